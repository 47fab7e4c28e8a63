"""Labelled reports, read from the layouts in which they are published or exported."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

from linkd.cricket.match import Match
from linkd.errors import BadInput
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
    except (OSError, msgspec.DecodeError) as error:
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


def _labels(path: Path) -> tuple[Label, ...]:
    return msgspec.json.decode(path.read_bytes(), type=tuple[Label, ...])


def read_labelled(folder: Path, group: str) -> Iterator[Document]:
    for path in sorted(folder.glob("*/*.mentions.json")):
        here = path.parent
        if (exported := here / "match.json").exists():
            match = msgspec.json.decode(exported.read_bytes(), type=Match)
        else:
            match = _match(here / f"{here.name}.json", here / "commentary.csv")
        report = here / path.name.replace(".mentions.json", ".txt")
        text = report.read_bytes().decode("utf-8")
        yield Document(group, match, text, _labels(path), is_covered=group != CORRECTIONS)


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
            yield Document(OURS_2011, match, body, _labels(path), is_covered=False)
        here, plain = data / "unlabelled" / path.stem, data / "reports" / f"{path.stem}.txt"
        if (here / "report.txt").exists():
            match = _match(here / path.name, here / "commentary.csv")
            text = (here / "report.txt").read_text(encoding="utf-8")
            yield Document(OURS_WITH_PROSE, match, text, _labels(path), is_covered=True)
        elif plain.exists():
            with zipfile.ZipFile(data / "archive_json.zip") as archive:
                match = read_match(path.stem, archive.read(path.name))
            yield Document(OURS, match, plain.read_text(encoding="utf-8"), _labels(path), True)


def _rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text(encoding="utf-8").split("\n") if line]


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
