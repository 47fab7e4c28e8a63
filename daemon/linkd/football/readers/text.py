"""Opens the files that users bring, plain or gzipped, within limits on their size."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import orjson

from linkd.errors import BadInput

# A match at 25 frames a second is about 400 MB in the wordiest format, Sportec's XML.
MAX_BYTES = 2**30
# For traces and tables. A trace of two hours is about 80 MB, in 2 million lines.
MAX_TEXT_BYTES = 200 * 2**20
MAX_LINES = 6_000_000
_MAX_LINE_LENGTH = 100_000
_CHUNK_BYTES = 2**20
# Zip, gzip, bzip2 and xz. kloppy would unpack some of these itself, past any limit.
_PACKED = (b"PK\x03\x04", b"\x1f\x8b", b"BZh", b"\xfd7zXZ")


def is_gzip(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def read_bytes(path: Path, count: int) -> bytes:
    """Return at most `count` bytes from the start of a file, unpacked."""
    return b"".join(_chunks(path, count))


def read_json(path: Path) -> Any:
    check_size(path)
    try:
        return orjson.loads(read_bytes(path, MAX_BYTES))
    except orjson.JSONDecodeError as error:
        raise BadInput(f"{path} is not JSON ({error}). Check that it is whole.") from error


def read_lines(path: Path) -> Iterator[str]:
    size = count = 0
    for chunk in _chunks(path, MAX_TEXT_BYTES + 1):
        size, count = size + len(chunk), count + max(chunk.count(b"\n"), chunk.count(b"\r"))
        if count > MAX_LINES:
            raise BadInput(f"{path} has over {MAX_LINES:,} lines. Pass one match at a time.")
    _limit(path, size, MAX_TEXT_BYTES)
    with _opened(path) as file, io.TextIOWrapper(file, "utf-8-sig") as text:
        while line := text.readline(_MAX_LINE_LENGTH + 1):
            if len(line) > _MAX_LINE_LENGTH:
                raise BadInput(
                    f"{path} has a line of over {_MAX_LINE_LENGTH:,} characters. Check the file."
                )
            yield line


def tidy_lines(path: Path) -> io.BytesIO:
    """Return a text file without what editors add: a BOM, other line ends and empty lines."""
    tidy = io.BytesIO()
    with _opened(path) as file, io.TextIOWrapper(file, "utf-8-sig") as text:
        tidy.writelines(line.encode() for line in text if line != "\n")
    tidy.seek(0)
    return tidy


def check_size(path: Path) -> None:
    _limit(path, sum(map(len, _chunks(path, MAX_BYTES + 1))), MAX_BYTES)


def _limit(path: Path, size: int, limit: int) -> None:
    if size > limit:
        raise BadInput(f"{path} is over {limit // 2**20} MiB unpacked. Pass one match at a time.")


def _chunks(path: Path, count: int) -> Iterator[bytes]:
    with _opened(path) as file:
        chunk = file.read(min(count, _CHUNK_BYTES))
        if chunk.startswith(_PACKED):
            raise BadInput(
                f"{path} is an archive or a workbook. Unpack it, or save it as CSV. "
                "Only gzip is read as it is, from a name that ends in .gz."
            )
        while chunk:
            yield chunk
            count -= len(chunk)
            chunk = file.read(min(count, _CHUNK_BYTES))


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes] | gzip.GzipFile]:
    try:
        with gzip.open(path) if is_gzip(path) else path.open("rb") as file:
            yield file
    except UnicodeDecodeError as error:
        raise BadInput(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise BadInput(f"Cannot read {path}: {reason}. Check the file.") from error
