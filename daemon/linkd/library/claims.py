"""What a report says that a scorecard can confirm: names, scores, figures and the margin."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, permutations
from typing import Literal

from linkd.library.scorecard import NOTABLE_RUNS, clue
from linkd.sources.text import unaccented

# A report has said which match it is about long before this many characters.
MOST_READ = 20_000
_NAME_REACH = 90  # characters on each side of a number
_NAMES_PER_NUMBER = 8

_SMALL = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_N = rf"(?:\d{{1,3}}|{'|'.join(_SMALL)})"
_OTHER_UNITS = "years?|overs?|minutes?|tests?|matches|games|kph|mph"
_NOT_BALLS = rf"(?![ -](?:{_OTHER_UNITS})\b)"
_NOT_RUNS = rf"(?![ -](?:{_OTHER_UNITS}|balls?|deliveries)\b)"
_CLAIM = re.compile(
    rf"(?<![\w.,:/$£-])(?:"
    rf"by (?:an innings and )?(?P<margin>{_N}) (?P<unit>run|w(?:ic)?ke?t)"
    rf"|(?P<won_by>{_N})-(?P<won_unit>run|wicket) (?:win|victory|defeat|loss|triumph)"
    r"|(?:add(?:ed|ing)?|put(?:ting)? on|(?:stand|partnership) (?:of|worth)) (?P<added>\d{2,3})\b"
    r"|(?P<stand>\d{2,3})-run (?:[\w-]+ )?(?:stand|partnership)"
    rf"|(?P<left>{_N})(?: ?[-/] ?|[ -]for[ -]| wickets for )(?P<right>{_N})(?![\w/-]|\.\d)"
    rf"|(?P<runs>\d{{1,3}})\*?(?: not out| runs)? (?:off|from|in) (?:just |only )?"
    rf"(?P<balls>\d{{1,3}})(?![\w.]\d|\w){_NOT_BALLS}"
    rf"|(?P<faced>\d{{1,3}})-ball (?P<made>\d{{1,3}})\b"
    rf"|(?P<number>\d{{2,3}})(?![\w%]|[.,:]\d){_NOT_RUNS}"
    r"|(?P<out>caught|bowled (?:by|him|for)|was bowled|lbw|stumped|trapped|edg(?:ed|ing)|nicked"
    r"|dismiss(?:ed|ing)|remov(?:ed|ing)|holed out|fell to|accounted for|castled|catch)\b"
    rf")",
    re.IGNORECASE | re.ASCII,
)
_WORD = re.compile(r"[^\W\d_]+")

Kind = Literal["margin", "score", "knock", "stand", "number", "dismissal"]


@dataclass(frozen=True, slots=True)
class Claim:
    """Runs, with what completes them.

    `other` is a score's wickets, a knock's balls, or 1 for a margin in wickets. `names` are the
    capitalised words nearby, in lower case.
    """

    kind: Kind
    runs: int
    other: int
    at: int
    names: frozenset[str]

    def clues(self) -> Iterator[int]:
        if self.kind == "dismissal":
            yield from (clue(one, other) for one, other in permutations(self.names, 2))
        elif self.kind != "margin":
            yield from (clue(name, self.runs) for name in self.names)
        if self.kind == "score":
            yield from (clue(name, self.runs, self.other) for name in self.names)


@dataclass(frozen=True, slots=True)
class Reading:
    text: str
    names: frozenset[str]
    claims: tuple[Claim, ...]

    def clues(self) -> set[int]:
        return {found for claim in self.claims for found in claim.clues()}


def read(text: str) -> Reading:
    text = " ".join(unaccented(text[:MOST_READ])[:MOST_READ].split())
    names = [word for word in _WORD.finditer(text) if word[0][0].isupper()]
    starts = [name.start() for name in names]
    # Scorecards have "RG Sharma" where a report, having said "Rohit Sharma", goes on with "Rohit".
    surnames = defaultdict[str, set[str]](set)
    for name, following in pairwise(names):
        if following.start() == name.end() + 1 and text[name.end()] == " ":
            surnames[name[0].lower()] |= {following[0].lower()}

    def names_near(at: int) -> frozenset[str]:
        first, last = bisect_left(starts, at - _NAME_REACH), bisect_left(starts, at + _NAME_REACH)
        nearest = sorted(names[first:last], key=lambda name: abs(name.end() - at))
        words = [name[0].lower() for name in nearest[:_NAMES_PER_NUMBER]]
        return frozenset(words).union(*(surnames[w] for w in words if len(surnames[w]) <= 2))

    claims = (
        Claim(kind, runs, other, found.start(), names_near(found.start()))
        for found in _CLAIM.finditer(text)
        for kind, runs, other in _figures(found)
    )
    return Reading(text, frozenset(name[0].lower() for name in names), tuple(claims))


def _figures(found: re.Match[str]) -> Iterator[tuple[Kind, int, int]]:
    if margin := found["margin"] or found["won_by"]:
        yield "margin", _value(margin), (found["unit"] or found["won_unit"])[0] in "wW"
    elif found["left"]:
        # Either may come first: "174 for 6", "6 for 174", "4-29". A series stands at "2-1".
        wickets, runs = sorted((_value(found["left"]), _value(found["right"])))
        if wickets <= 10 and runs > 5:
            yield "score", runs, wickets
    elif runs_text := found["runs"] or found["made"]:
        yield "knock", int(runs_text), int(found["balls"] or found["faced"])
    elif stand := found["added"] or found["stand"]:
        yield "stand", int(stand), 0
    elif found["out"]:
        yield "dismissal", 0, 0
    elif int(found["number"]) >= NOTABLE_RUNS:
        yield "number", int(found["number"]), 0


def _value(number: str) -> int:
    return int(number) if number.isdigit() else _SMALL.index(number.lower())
