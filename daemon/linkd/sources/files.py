"""The match files among the files, folders and zips that a user names."""

import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NoReturn

from linkd.cricket.match import Match
from linkd.errors import BadInput
from linkd.sources.cricsheet import read_match
from linkd.sources.text import one_line

MB = 1_000_000
MOST_FILE_BYTES = 20 * MB  # the longest Tests take 1 MB
MOST_UNPACKED_BYTES = 16_000 * MB  # all of Cricsheet takes about 4,000 MB
MOST_ID_LENGTH = 100

# Python unpacks the other methods without a bound on memory.
_SAFE_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)
_DAMAGED_ZIP = "It is a damaged zip, or not a zip. Download it again."


@dataclass(frozen=True, slots=True)
class MatchFile:
    """`name` says where it is, for people. Its faults come out as BadInput when it is read."""

    name: str
    stem: str
    open: Callable[[], IO[bytes]]

    def read(self) -> Match:
        raw = read_bounded(self.open)
        if one_line(self.stem) != self.stem or not 0 < len(self.stem) <= MOST_ID_LENGTH:
            raise BadInput(
                f"Its name is the match id, so it must be plain text of at most {MOST_ID_LENGTH} "
                "characters, with single spaces. Rename it."
            )
        return read_match(self.stem, raw)


def read_bounded(open_file: Callable[[], IO[bytes]]) -> bytes:
    try:
        with open_file() as file:
            raw = file.read(MOST_FILE_BYTES + 1)
    except OSError as error:
        raise BadInput(f"It cannot be read: {error.strerror or error}. Check the path.") from None
    except _ZIP_ERRORS:
        raise BadInput(_DAMAGED_ZIP) from None
    if len(raw) > MOST_FILE_BYTES:
        raise BadInput(f"It is over {MOST_FILE_BYTES // MB} MB. Give one match to a file.")
    return raw


def match_file(path: Path) -> MatchFile:
    return MatchFile(str(path), path.stem, lambda: path.open("rb"))


def match_files(paths: Iterable[Path], zips: ExitStack) -> list[MatchFile]:
    """List the files to read. Zips stay open until `zips` is closed."""
    files = []
    for path in paths:
        none = _faulty(str(path), "It holds no .json files. Use Cricsheet's JSON downloads.")
        files += list(_files_at(path, zips)) or [none]
    return files


def _files_at(path: Path, zips: ExitStack) -> Iterator[MatchFile]:
    suffix = path.suffix.lower()
    if path.is_dir():
        for inner in sorted(path.rglob("*")):
            if _is_wanted(inner.name, ".json", ".zip") and inner.is_file():
                yield from _files_at(inner, zips)
    elif suffix == ".zip":
        try:
            yield from _files_in(zips.enter_context(zipfile.ZipFile(path)), str(path))
        except OSError as error:
            yield _faulty(str(path), f"It cannot be read: {error.strerror}. Check the path.")
        except _ZIP_ERRORS:
            yield _faulty(str(path), _DAMAGED_ZIP)
    elif suffix == ".csv":
        yield _faulty(str(path), "A CSV goes with its match: MATCH.json --commentary FILE.csv")
    else:
        yield match_file(path)


def _files_in(archive: zipfile.ZipFile, name: str) -> Iterator[MatchFile]:
    members = [m for m in archive.infolist() if _is_wanted(PurePosixPath(m.filename).name, ".json")]
    if sum(member.file_size for member in members) > MOST_UNPACKED_BYTES:
        yield _faulty(name, f"It unpacks to over {MOST_UNPACKED_BYTES // MB:,} MB. Split it.")
        return
    for member in members:
        place = f"{name}: {member.filename}"
        if member.flag_bits & 1 or member.compress_type not in _SAFE_METHODS:
            yield _faulty(place, "It is encrypted, or packed in an unusual way. Unpack it first.")
        else:
            stem = PurePosixPath(member.filename.replace("\\", "/")).stem
            yield MatchFile(place, stem, partial(archive.open, member))


def _is_wanted(name: str, *suffixes: str) -> bool:
    """Hidden files include the "._" twins that macOS puts in zips."""
    return name.lower().endswith(suffixes) and not name.startswith(".")


def _faulty(name: str, cause: str) -> MatchFile:
    def refuse() -> NoReturn:
        raise BadInput(cause)

    return MatchFile(name, "", refuse)
