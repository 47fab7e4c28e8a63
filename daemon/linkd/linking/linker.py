"""The linker: a report and a match in, links out."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator, Sequence
from pathlib import Path
from typing import Generic, Self, TypeVar
from weakref import WeakKeyDictionary

from linkd import bundled
from linkd.cricket.match import Match
from linkd.linking.contradictions import contradiction_odds
from linkd.linking.decide import NO_BALL, decide
from linkd.linking.features import NONE
from linkd.linking.index import MatchIndex
from linkd.linking.link import Choice, Link
from linkd.linking.model import Model
from linkd.linking.reading import Reading
from linkd.linking.report import Report
from linkd.linking.rules import rule_odds

Value = TypeVar("Value")

# Unprompted, a link must be this likely to be right, and its words this likely to be a mention.
SHOWN_CONFIDENCE = 0.7
SHOWN_STRENGTH = 0.35
# Phrases go through each stage together, while its arrays are in the processor's cache.
_BATCH = 64
_BALLS_KEPT = 12_000
_CHARACTERS_KEPT = 60_000
# What even the smallest entry weighs, in the same units, so that their number is bounded too.
_INDEX_OVERHEAD = 200
_READING_OVERHEAD = 500


class _Recent(Generic[Value]):
    """The values used last, up to a total weight; the very last is kept whatever it weighs."""

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._lock = threading.Lock()
        self._entries = OrderedDict[Hashable, tuple[Value, int]]()

    def get(self, key: Hashable, weight: int, make: Callable[[], Value]) -> Value:
        with self._lock:
            entry = self._entries.get(key)
        entry = entry or (make(), weight)
        with self._lock:
            self._entries[key] = entry
            self._entries.move_to_end(key)
            while (
                len(self._entries) > 1 and sum(w for _, w in self._entries.values()) > self._budget
            ):
                self._entries.popitem(last=False)
        return entry[0]


class Linker:
    """Offsets count code points. One linker may be shared between threads."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._indexes = _Recent[MatchIndex](_BALLS_KEPT)
        self._readings = _Recent[Reading](_CHARACTERS_KEPT)
        self._annotations = WeakKeyDictionary[Reading, list[Link]]()

    @classmethod
    def load(cls, folder: Path = bundled.MODELS) -> Self:
        return cls(Model.from_disk(folder))

    def link(self, match: Match, text: str, start: int, end: int) -> Link:
        """Link one selection, in the context of the whole report."""
        reading = self.read(match, text)
        if reading is None or not (span := reading.intended(start, end)):
            return Link(start, end, Choice("none", None, NO_BALL, 1.0, ()))
        return next(self._links(reading, [span]))

    def annotate(self, match: Match, text: str) -> list[Link]:
        """Find the report's mentions, and return the confident links in order."""
        reading = self.read(match, text)
        if reading is None:
            return []
        if reading not in self._annotations:
            spans = [m.span for m in reading.mentions if m.strength >= SHOWN_STRENGTH]
            self._annotations[reading] = [
                link
                for link in self._links(reading, spans)
                if link.best.balls and link.best.confidence >= SHOWN_CONFIDENCE
            ]
        return list(self._annotations[reading])

    def read(self, match: Match, text: str) -> Reading | None:
        """Return the report as read against the match, or None before a ball is bowled."""
        balls = sum(len(innings.deliveries) for innings in match.innings)
        if not balls:
            return None

        # What is cached holds its match, so no other match can have that id() meanwhile.
        def read() -> Reading:
            index = self._indexes.get(id(match), balls + _INDEX_OVERHEAD, lambda: MatchIndex(match))
            return Reading(Report(index, text), self._model.readers, self._model.shortlist.alone)

        return self._readings.get((id(match), text), len(text) + balls + _READING_OVERHEAD, read)

    def _links(self, reading: Reading, spans: Sequence[range]) -> Iterator[Link]:
        model = self._model
        for first in range(0, len(spans), _BATCH):
            batch = spans[first : first + _BATCH]
            shortlists = [reading.shortlist(span, model.shortlist.in_context) for span in batch]
            ranked = [model.ranker.scores(shortlist.features) for shortlist in shortlists]
            for shortlist, scores in zip(shortlists, ranked, strict=True):
                scores[:NONE] += rule_odds(shortlist.phrase, shortlist.candidates)
                scores[:NONE] += contradiction_odds(shortlist.phrase, shortlist.candidates)
                yield decide(shortlist, scores, model.subclasses)
