"""What the neighbouring mentions say about where in the match a phrase lies."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from math import exp

import numpy as np

from linkd.linking.arrays import Array
from linkd.linking.candidates import ROW, Candidates
from linkd.linking.phrase import Phrase

_MOST_INNINGS = 8
_NEIGHBOURS = 6  # on each side
_FAR_NEIGHBOURS = 40
_FADE_WORDS = 40
_ANCHOR_FACTS = ("first", "last", "innings", "innings_balls", "over", "batter", "bowler")
_ANCHOR_ROWS = np.array([[ROW[name]] for name in _ANCHOR_FACTS])


@dataclass(frozen=True, slots=True)
class Anchor:
    """A mention with its likeliest candidates."""

    span: range
    facts: Array  # a row for each of _ANCHOR_FACTS, a column for each candidate, best first
    chances: Array
    innings: Array  # the probability of each innings
    is_event: bool  # one ball in the story's flow, as opposed to a set or a total


def anchor(span: range, candidates: Candidates, chances: Array) -> Anchor:
    best = np.argsort(-chances)[:5]
    innings = np.bincount(
        np.minimum(candidates["innings"], _MOST_INNINGS), chances, _MOST_INNINGS + 1
    )
    facts = candidates.facts[_ANCHOR_ROWS, best].astype(np.int32)
    is_event = candidates["size"][best[0]] <= 12 and not candidates["ends_innings"][best[0]]
    return Anchor(span, facts, chances[best], innings, bool(is_event))


class Context:
    """The anchors around one phrase, without those that overlap it."""

    def __init__(self, phrase: Phrase, anchors: list[Anchor]) -> None:
        self._phrase, span = phrase, phrase.span
        stop = bisect_right(anchors, span.start, key=lambda a: a.span.stop)
        start = bisect_left(anchors, span.stop, key=lambda a: a.span.start)
        self._earlier = anchors[max(stop - _NEIGHBOURS, 0) : stop][::-1]
        self._later = anchors[start : start + _NEIGHBOURS]
        self._around = (
            anchors[max(stop - _FAR_NEIGHBOURS, 0) : stop]
            + anchors[start : start + _FAR_NEIGHBOURS]
        )
        self._events = [
            next((other for other in side if other.is_event), None)
            for side in (self._earlier, self._later)
        ]
        near = self._earlier + self._later
        shares = sum(
            (other.innings * exp(-self._gap(other) / _FADE_WORDS) for other in near),
            np.full(_MOST_INNINGS + 1, 0.01),
        )
        self._innings = shares / shares.sum()

    def _gap(self, other: Anchor) -> int:
        span = self._phrase.span
        return max(span.start - other.span.stop, other.span.start - span.stop)

    def outline(self, candidates: Candidates) -> Array:
        """Return a few features that are cheap enough to work out for every candidate."""
        innings = np.minimum(candidates["innings"], _MOST_INNINGS)
        rows = [np.log(self._innings).take(innings)]
        for event in self._events:
            if event is None:
                rows.append(np.zeros(len(candidates)))
                continue
            distance = np.abs(candidates["last"] - event.facts[1, 0], dtype=np.float32)
            rows.append(event.chances[0] * -np.log1p(np.minimum(distance, 300)))
        return np.array([*rows, self._follows_step(candidates)[0] == 0], np.float32)

    def _follows_step(self, candidates: Candidates) -> Array:
        """Return by how much each candidate misses "two balls later", from two earlier events."""
        step = self._phrase.step
        misses = np.full((2, len(candidates)), np.nan, np.float32)
        if step is None:
            return misses
        events = (other for other in self._earlier if other.is_event)
        for row, event in zip(misses, events, strict=False):
            _, _, innings, balls, over = event.facts[:5, 0]
            if step.unit == "ball":
                moved = candidates["innings_balls"] - candidates["span_balls"] + 1 - balls
            else:
                moved = candidates["first_over"] - over
            row[:] = np.where(candidates["innings"] == innings, moved - step.count, 99)
        return misses

    def features(self, candidates: Candidates) -> dict[str, Array | float]:
        innings, step = np.minimum(candidates["innings"], _MOST_INNINGS), self._phrase.step
        nothing = np.zeros((len(_ANCHOR_FACTS), 0), np.int32)
        facts = np.concatenate([nothing, *(other.facts for other in self._around)], axis=1)
        chances = np.concatenate([np.zeros(0), *(other.chances for other in self._around)])
        same = (facts[0] == candidates["first"][:, None]) & (
            facts[1] == candidates["last"][:, None]
        )
        return {
            "innings_around": self._innings[innings],
            "step_miss": self._follows_step(candidates),
            "step_unit": np.nan if step is None else step.unit == "ball",
            "step_inside": np.nan if step is None else step.position in self._phrase.span,
            "previous": self._relation(next(iter(self._earlier), None), candidates),
            "next": self._relation(next(iter(self._later), None), candidates),
            "previous_event": self._relation(self._events[0], candidates),
            "told_elsewhere": same @ chances,
            "told_in_innings": (facts[2] == innings[:, None]) @ chances / (chances.sum() + 1),
        }

    def _relation(self, other: Anchor | None, candidates: Candidates) -> Array:
        rows = np.full((10, len(candidates)), np.nan)
        if other is None:
            return rows
        first, last, innings, _, _, batter, bowler = other.facts[:, 0].tolist()
        sentence = self._phrase.report.words.sentence
        apart = abs(sentence[other.span.start] - sentence[self._phrase.span.start])
        starts, ends = candidates["first"], candidates["last"]
        together = candidates["innings"] == innings
        rows[:3] = np.where(together, (starts - last, ends - last, ends - first), np.nan)
        rows[3] = other.innings[np.minimum(candidates["innings"], _MOST_INNINGS)]
        rows[4] = (other.facts[1] == ends[:, None]) @ other.chances
        rows[5] = (candidates["batter"] == batter) + 2 * (candidates["bowler"] == bowler)
        rows[6:].T[:] = other.chances[0], last - first, self._gap(other), apart
        return rows
