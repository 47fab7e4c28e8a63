"""Opens the files that users bring, plain or gzipped, within a limit on their size."""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path

from linkd.errors import BadInput

# A match at 25 frames a second is about 400 MB in the wordiest format, Sportec's XML.
MAX_BYTES = 2**30
# Traces and tables are read whole. A trace of two hours is about 80 MB.
MAX_TEXT_BYTES = 200 * 2**20
_CHUNK_BYTES = 2**20


def read_bytes(path: Path, count: int) -> bytes:
    """Return at most `count` bytes from the start of a file, unpacked."""
    return b"".join(_chunks(path, count))


def read_text(path: Path) -> str:
    check_size(path, MAX_TEXT_BYTES)
    try:
        return read_bytes(path, MAX_TEXT_BYTES).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise BadInput(f"{path} is not UTF-8 text. Save it as UTF-8.") from error


def check_size(path: Path, limit: int = MAX_BYTES) -> None:
    if sum(map(len, _chunks(path, limit + 1))) > limit:
        raise BadInput(f"{path} is over {limit // 2**20} MiB unpacked. Pass one match at a time.")


def _chunks(path: Path, count: int) -> Iterator[bytes]:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            while chunk := file.read(min(count, _CHUNK_BYTES)):
                count -= len(chunk)
                yield chunk
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise BadInput(f"Cannot read {path}: {reason}. Check the file.") from error
