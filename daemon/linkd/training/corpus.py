"""Labelled reports, read from the layouts in which they are published or exported."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, Self

import msgspec

from linkd.cricket.match import Match
from linkd.errors import BadInput
from linkd.linking.link import Kind
from linkd.sources.commentary_csv import with_commentary
from linkd.sources.cricsheet import read_match


class Label(msgspec.Struct, frozen=True):
    """A mention in code points. An unsettled one is about this match, but its balls are unknown."""

    start: int
    end: int
    kind: Literal["single", "multi", "none", "unsettled"]
    subclass: str | None = None
    balls: tuple[str, ...] = ()
    needs_prose: bool = False

    @classmethod
    def after(cls, text: str, mention: str, subclass: str | None, balls: tuple[str, ...]) -> Self:
        """Label a mention that is written straight after `text`. Its balls give its kind."""
        kind: Kind = "multi" if balls[1:] else "single" if balls else "none"
        return cls(len(text), len(text + mention), kind, subclass, balls)


@dataclass(frozen=True, slots=True)
class Document:
    """`is_covered` says that all of the text was labelled, so what is left is no mention."""

    group: str
    match: Match
    text: str
    labels: tuple[Label, ...]
    is_covered: bool


GUPTA = "2011"
LABELLED = "labelled"
OURS_WITH_PROSE = "ours, with prose"
OURS = "ours, no prose"
OURS_2011 = "ours, 2011"
CORRECTIONS = "corrections"
_TAG = re.compile(r"<(/?)(m\d+)>")


def read_corpus(data: Path, labels: Path | None, corrections: Sequence[Path]) -> list[Document]:
    """Read whichever of wc2011/ and labelled/ a data folder has, and labels kept apart from it."""
    try:
        documents = [
            *(read_gupta(data / "wc2011") if (data / "wc2011").is_dir() else ()),
            *read_labelled(data / "labelled", LABELLED),
            *(read_offsets(labels, data) if labels else ()),
            *(d for folder in corrections for d in read_labelled(folder, CORRECTIONS)),
        ]
    except (OSError, LookupError, ValueError, zipfile.BadZipFile) as error:
        raise BadInput(
            f"The training data cannot be read: {error}. See docs/linking.md."
        ) from error
    if not documents:
        raise BadInput(f"{data} has no wc2011/ or labelled/ reports. See docs/linking.md.")
    return documents


def _match(facts: Path, commentary: Path | None) -> Match:
    match = read_match(facts.stem, facts.read_bytes())
    return (
        with_commentary(match, commentary.read_bytes())
        if commentary and commentary.exists()
        else match
    )


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig")


def _document(group: str, match: Match, text: str, path: Path) -> Document:
    """Join a report to the labels in a file."""
    try:
        labels = msgspec.json.decode(_text(path), type=tuple[Label, ...])
    except ValueError as error:
        raise BadInput(f"{path} is no list of mentions: {error}. See docs/linking.md.") from error
    if not all(0 <= label.start < label.end <= len(text) for label in labels):
        raise BadInput(f"{path} has a mention outside its report. Correct its start and end.")
    return Document(group, match, text, labels, is_covered=group not in (OURS_2011, CORRECTIONS))


def read_labelled(folder: Path, group: str) -> Iterator[Document]:
    for path in sorted(folder.glob("*/*.mentions.json")):
        here = path.parent
        if (exported := here / "match.json").exists():
            match = msgspec.json.decode(exported.read_bytes(), type=Match)
        else:
            match = _match(here / f"{here.name}.json", here / "commentary.csv")
        report = here / path.name.replace(".mentions.json", ".txt")
        yield _document(group, match, _text(report), path)


def read_offsets(labels: Path, data: Path) -> Iterator[Document]:
    """Join our own labels, which hold offsets and ball ids only, to their reports."""
    articles = _articles(data / "wc2011") if (data / "wc2011").is_dir() else {}
    matches = cache(_match)
    for path in sorted(labels.glob("*.json")):
        match_id, _, article = path.stem.partition("-")
        if body := articles.get((match_id, article)):
            match = matches(
                data / "wc2011" / "matches" / f"{match_id}.json",
                data / "wc2011" / "commentary" / f"{match_id}.csv",
            )
            yield _document(OURS_2011, match, body, path)
        here, plain = data / "unlabelled" / path.stem, data / "reports" / f"{path.stem}.txt"
        if (here / "report.txt").exists():
            match = _match(here / path.name, here / "commentary.csv")
            yield _document(OURS_WITH_PROSE, match, _text(here / "report.txt"), path)
        elif plain.exists():
            with zipfile.ZipFile(data / "archive_json.zip") as archive:
                match = read_match(path.stem, archive.read(path.name))
            yield _document(OURS, match, _text(plain), path)


def _rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in _text(path).split("\n") if line]


def _match_ids(folder: Path) -> dict[str, str]:
    urls = _rows(folder / "data" / "scorecardUrls.txt")
    return {str(number): Path(row[0].strip()).stem for number, row in enumerate(urls, 1)}


def _articles(folder: Path) -> dict[tuple[str, str], str]:
    """Return each body, with its mention tags, by match id and article id."""
    ids, rows = _match_ids(folder), _rows(folder / "data" / "matchArticles.txt")
    return {(ids[row[0]], row[1]): row[-1].replace("#p#", "\n\n") for row in rows}


def read_gupta(folder: Path) -> Iterator[Document]:
    """Read Gupta's data set, without commentary or its list of full names, as a reader has it."""
    data, ids, articles = folder / "data", _match_ids(folder), _articles(folder)
    golden = {
        tuple(row[:3]): row[3].strip(", ").split(",") for row in _rows(data / "goldenLabels.txt")
    }
    mentions = defaultdict[tuple[str, str], list[list[str]]](list)
    for row in _rows(data / "linkedLabels.tsv"):
        if row[3] and tuple(row[:3]) in golden:
            mentions[ids[row[0]], row[1]].append(row)
    matches = cache(_match)
    for (match_id, article), rows in mentions.items():
        text, spans = _untagged(articles[match_id, article])
        labels = tuple(
            Label(
                *spans[row[2]],
                "single" if row[8] == "S" else "multi",
                row[10],
                tuple(golden[tuple(row[:3])]),
            )
            for row in rows
            if row[2] in spans
        )
        match = matches(folder / "matches" / f"{match_id}.json", None)
        yield Document(GUPTA, match, text, labels, is_covered=False)


def _untagged(body: str) -> tuple[str, dict[str, tuple[int, int]]]:
    """Strip the mention tags. A mistyped closing tag closes the mention opened last."""
    spans: dict[str, tuple[int, int]] = {}
    opened: dict[str, int] = {}
    removed = 0
    for tag in _TAG.finditer(body):
        offset = tag.start() - removed
        removed += len(tag[0])
        if not tag[1]:
            opened[tag[2]] = offset
        elif opened:
            name = tag[2] if tag[2] in opened else next(reversed(opened))
            spans[name] = opened.pop(name), offset
    return _TAG.sub("", body), spans
