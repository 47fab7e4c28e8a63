"""What is timed: real matches and reports where there are some, and otherwise the demo."""

import random
import re
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

from msgspec.structs import replace

from linkd import demo
from linkd.api.report_file import read_report
from linkd.cricket.match import Match
from linkd.errors import BadInput
from linkd.sources import commentary_csv, cricsheet

_REPORT_WORDS = 1_000
_FEATURE_WORDS = 10_000
_SELECTIONS = 100
_SENTENCES_PER_PARAGRAPH = 3


@dataclass(frozen=True, slots=True)
class Workload:
    """`copies` are one match under several ids, so that no run finds it in a cache."""

    name: str
    copies: tuple[Match, ...]
    text: str

    def selections(self) -> list[tuple[int, int]]:
        """Seeded spans of up to eight words around the report's numbers."""
        words = list(re.finditer(r"\S+", self.text))
        numbers = [n for n, word in enumerate(words) if word[0][0].isdigit()]
        draw = random.Random(0)
        return [
            (
                words[max(0, n - draw.randrange(5))].start(),
                words[min(len(words) - 1, n + draw.randrange(4))].end(),
            )
            for n in draw.choices(numbers, k=_SELECTIONS)
        ]


def workloads(data: Path | None, runs: int) -> list[Workload]:
    """A T20 and the longest Test with 1,000 words each, and 10,000 words on the longer match."""
    reported = _reported_matches(data) if data else {"T20": (demo.match(), demo.report())}
    sizes = [(name, _REPORT_WORDS, *pair) for name, pair in reported.items()]
    sizes.append((f"{_FEATURE_WORDS:,} words", _FEATURE_WORDS, *sizes[-1][2:]))
    return [
        Workload(
            name,
            tuple(replace(match, id=f"99{number}{run:04}") for run in range(runs)),
            _stretched(text, words),
        )
        for number, (name, words, match, text) in enumerate(sizes)
    ]


def archive(data: Path) -> Path:
    return data / "archive_json.zip"


def archive_reports(data: Path) -> list[tuple[str, str]]:
    """Match ids with their reports."""
    return [(path.stem, read_report(path)) for path in sorted(data.glob("reports/*.txt"))]


def _reported_matches(data: Path) -> dict[str, tuple[Match, str]]:
    pairs = []
    for report in sorted(data.glob("unlabelled/*/report.txt")):
        match_id = report.parent.name
        facts = cricsheet.read_match(match_id, report.with_name(f"{match_id}.json").read_bytes())
        prose = report.with_name("commentary.csv").read_bytes()
        pairs.append((commentary_csv.with_commentary(facts, prose), read_report(report)))
    t20s = [pair for pair in pairs if pair[0].format == "T20"]
    tests = [pair for pair in pairs if pair[0].format == "Test"]
    if not (t20s and tests and archive(data).is_file()):
        raise BadInput(
            f"{data} needs archive_json.zip, reports/, and a T20 and a Test in unlabelled/. "
            "See docs/speed.md, or leave the folder out to time the demo."
        )
    return {
        "T20": max(t20s, key=lambda pair: len(pair[1])),
        "Test": max(tests, key=lambda pair: len(pair[0].deliveries)),
    }


def _stretched(report: str, words: int) -> str:
    """The report's sentences, repeated or cut to this many words."""
    parts = []
    for number, sentence in enumerate(cycle(re.split(r"(?<=\.)\s+|\n+", report.strip())), 1):
        if words <= 0:
            break
        parts += [sentence, " " if number % _SENTENCES_PER_PARAGRAPH else "\n\n"]
        words -= len(sentence.split())
    return "".join(parts[:-1])
