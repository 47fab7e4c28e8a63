"""What readers chose where a link was wrong, kept as one JSON file for each match.

A page's text changes between visits, so a correction is found again by its phrase and the words
around it, whatever their spacing.
"""

import threading
from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote, unquote

import msgspec
from msgspec import Struct

from linkd.cricket.match import Match
from linkd.errors import BadInput, LinkdError
from linkd.linking.link import Kind
from linkd.saving import replace_files

FORMAT_VERSION = 1
MAX_REPORTS_PER_MATCH = 200

# Characters either side of a phrase, within its paragraph: enough to tell two uses of it apart.
_CONTEXT = 32
_LONGEST_NAME = 250  # bytes of a file's name, before ".json"


class CorrectionsUnusable(LinkdError):
    code = "corrections_unusable"


class Correction(Struct, frozen=True):
    """A half-open span in code points and what it means, in the fields of a training label."""

    start: int
    end: int
    kind: Kind
    subclass: str | None
    label: str
    balls: tuple[str, ...]

    def overlap(self, start: int, end: int) -> int:
        return max(0, min(end, self.end) - max(start, self.start))


class CorrectedReport(Struct, frozen=True):
    text: str
    corrections: tuple[Correction, ...]

    def placed_in(self, text: str) -> Iterator[tuple[Correction, Correction]]:
        """Yield each correction that `text` has a place for, and its copy with the new offsets."""
        if text == self.text:
            yield from zip(self.corrections, self.corrections, strict=True)
            return
        then, now = _unspaced(self.text), _unspaced(text)
        for correction in self.corrections:
            start, end = correction.start, correction.end
            before = _unspaced(self.text[max(0, start - _CONTEXT) : start].rpartition("\n")[2])
            phrase = _unspaced(self.text[start:end])
            after = _unspaced(self.text[end : end + _CONTEXT].partition("\n")[0])
            anchor = before + phrase + after
            if phrase and now.count(anchor) == then.count(anchor) == 1:
                first = now.index(anchor) + len(before)
                places = _places(text)
                start, end = places[first], places[first + len(phrase) - 1] + 1
                yield correction, msgspec.structs.replace(correction, start=start, end=end)


class _Header(Struct):
    version: int


class _File(_Header):
    reports: list[CorrectedReport]


class Corrections:
    def __init__(self, home: Path) -> None:
        self._folder = home / "corrections"
        self._writing = threading.Lock()

    def match_ids(self) -> list[str]:
        return sorted(unquote(path.stem) for path in self._folder.glob("*.json"))

    def find(self, match: Match, text: str) -> list[Correction]:
        """Return the corrections that apply to this text, in order and not overlapping."""
        found: list[Correction] = []
        for report in reversed(self._read(match.id)):
            for _, placed in report.placed_in(text):
                if not any(newer.overlap(placed.start, placed.end) for newer in found):
                    found.append(placed)
        return _still_true(found, match)

    def remember(self, match: Match, text: str, correction: Correction) -> None:
        """Store a correction in place of any that it overlaps."""
        with self._writing:
            reports, own = [], [correction]
            for report in self._read(match.id):
                replaced = [
                    stored
                    for stored, placed in report.placed_in(text)
                    if placed.overlap(correction.start, correction.end)
                ]
                kept = tuple(c for c in report.corrections if c not in replaced)
                if report.text == text:
                    own += kept
                elif kept:
                    reports.append(CorrectedReport(report.text, kept))
            if len(reports) >= MAX_REPORTS_PER_MATCH:
                raise BadInput(
                    f"{MAX_REPORTS_PER_MATCH} reports of this match have corrections already. "
                    f"Export them with `linkd corrections`, then delete {self._path(match.id)}."
                )
            self._write(match.id, [*reports, CorrectedReport(text, tuple(own))])

    def export(self, match: Match, folder: Path) -> int:
        """Write a match's corrections as `linkd train` reads them, and return how many."""
        folder /= _file_name(match.id)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "match.json").write_bytes(msgspec.json.encode(match))
        # An earlier export may hold labels that the reader has since changed.
        for stale in folder.glob("corrected-" + "[0-9a-f]" * 12 + ".*"):
            stale.unlink()
        count = 0
        for report in self._read(match.id):
            text = report.text.encode()
            name = f"corrected-{sha256(text).hexdigest()[:12]}"
            labels = _still_true(list(report.corrections), match)
            # A text file's reader would shrink CRLF to one character, and so move every offset.
            (folder / f"{name}.txt").write_bytes(text.replace(b"\r\n", b" \n"))
            (folder / f"{name}.mentions.json").write_bytes(msgspec.json.encode(labels))
            count += len(labels)
        return count

    def _path(self, match_id: str) -> Path:
        return self._folder / f"{_file_name(match_id)}.json"

    def _read(self, match_id: str) -> list[CorrectedReport]:
        path = self._path(match_id)
        try:
            raw = path.read_bytes()
            if msgspec.json.decode(raw, type=_Header).version > FORMAT_VERSION:
                raise CorrectionsUnusable(f"{path} is from a newer linkd. Upgrade linkd.")
            return msgspec.json.decode(raw, type=_File).reports
        except FileNotFoundError:
            return []
        except (OSError, ValueError) as error:
            raise CorrectionsUnusable(
                f"Cannot read the corrections in {path}: {error}. Repair the file or move it away."
            ) from error

    def _write(self, match_id: str, reports: list[CorrectedReport]) -> None:
        try:
            content = msgspec.json.encode(_File(FORMAT_VERSION, reports))
            replace_files(self._folder, {self._path(match_id).name: content})
        except OSError as error:
            raise CorrectionsUnusable(
                f"Cannot save the correction in {self._folder}: {error.strerror}. "
                "Free some space or make the folder writable, then choose again."
            ) from error


def _file_name(match_id: str) -> str:
    name = quote(match_id, safe="").replace(".", "%2E")
    if len(name) <= _LONGEST_NAME:
        return name
    # Quoting makes nine characters of one in most other scripts.
    return "".join(_file_name(c) if c.isascii() else c for c in match_id)


def _unspaced(text: str) -> str:
    return "".join(text.split())


@lru_cache(maxsize=1)
def _places(text: str) -> list[int]:
    """Where each character of the unspaced text stands in the text."""
    return [place for place, character in enumerate(text) if not character.isspace()]


def _still_true(corrections: list[Correction], match: Match) -> list[Correction]:
    """Put corrections in order, without those whose balls a refreshed match no longer has."""
    ids = {delivery.id for delivery in match.deliveries} if corrections else set()
    return sorted((c for c in corrections if ids.issuperset(c.balls)), key=lambda c: c.start)
