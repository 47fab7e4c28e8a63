"""The linker: a report and a match in, links out."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self, TypeVar

import numpy as np

from linkd import bundled
from linkd.cricket.match import Match
from linkd.linking.arrays import Array
from linkd.linking.candidates import MatchIndex
from linkd.linking.context import Anchor, Context
from linkd.linking.cues import word_cues
from linkd.linking.decide import decide
from linkd.linking.detect import Mention, find_mentions
from linkd.linking.features import Shortlist, describe
from linkd.linking.link import Choice, Link
from linkd.linking.model import Model
from linkd.linking.phrase import Readers, read_phrase
from linkd.linking.report import Report
from linkd.linking.shortlist import score_field

Value = TypeVar("Value")

SHOWN_CONFIDENCE = 0.6
SHOWN_STRENGTH = 0.45
_MATCHES_KEPT = 6
_REPORTS_KEPT = 12
_NO_LINK = Choice("none", None, "No ball of this match", 1.0, ())


@dataclass(frozen=True, slots=True)
class Reading:
    """A report with its mentions found and roughly placed, ready for any phrase to be linked."""

    report: Report
    mentions: list[Mention]
    anchors: list[Anchor]


def survey(report: Report, readers: Readers, weights: Array) -> Reading:
    mentions = find_mentions(report, readers.words.logits(word_cues(report)))
    fields = (score_field(read_phrase(report, m.span, readers), weights) for m in mentions)
    return Reading(report, mentions, [field.anchor() for field in fields])


def shortlist(
    reading: Reading, span: range, readers: Readers, weights: Array, context_weights: Array
) -> Shortlist:
    phrase = read_phrase(reading.report, span, readers)
    context = Context(phrase, reading.anchors)
    return describe(score_field(phrase, weights).in_context(context, context_weights), context)


def intended(reading: Reading, start: int, end: int) -> range:
    """Return the words that a selection means: a stray word or number stands for its mention."""
    span = reading.report.words.covering(start, end)
    if len(span) == 1:
        return next((m.span for m in reading.mentions if span.start in m.span), span)
    return span


class Linker:
    """Offsets count code points. One linker may be shared between threads."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._lock = threading.Lock()
        self._indexes = OrderedDict[Hashable, MatchIndex]()
        self._readings = OrderedDict[Hashable, Reading]()

    @classmethod
    def load(cls, folder: Path = bundled.MODELS) -> Self:
        return cls(Model.from_disk(folder))

    def link(self, match: Match, text: str, start: int, end: int) -> Link:
        """Link one selection, in the context of the whole report."""
        reading = self._reading(match, text)
        if reading is None or not (span := intended(reading, start, end)):
            return Link(start, end, _NO_LINK)
        return self._links(reading, [span])[0]

    def annotate(self, match: Match, text: str) -> list[Link]:
        """Find the report's mentions, and return the confident links in order."""
        reading = self._reading(match, text)
        if reading is None:
            return []
        spans = [m.span for m in reading.mentions if m.strength >= SHOWN_STRENGTH]
        return [
            replace(link, ranked=())
            for link in self._links(reading, spans)
            if link.best.balls and link.best.confidence >= SHOWN_CONFIDENCE
        ]

    def _links(self, reading: Reading, spans: Sequence[range]) -> list[Link]:
        model = self._model
        links = []
        for span in spans:
            short = shortlist(reading, span, model.readers, model.shortlist, model.context)
            scores = np.asarray(model.ranker.predict(short.features, num_threads=1))
            links.append(decide(short, scores, model.calibration))
        return links

    def _reading(self, match: Match, text: str) -> Reading | None:
        if not any(innings.deliveries for innings in match.innings):
            return None

        # What is cached holds its match, so no other match can have that id() meanwhile.
        def read() -> Reading:
            index = self._recall(self._indexes, id(match), _MATCHES_KEPT, lambda: MatchIndex(match))
            return survey(Report(index, text), self._model.readers, self._model.shortlist)

        return self._recall(self._readings, (id(match), text), _REPORTS_KEPT, read)

    def _recall(
        self,
        cache: OrderedDict[Hashable, Value],
        key: Hashable,
        kept: int,
        make: Callable[[], Value],
    ) -> Value:
        with self._lock:
            value = cache.get(key)
        value = value or make()
        with self._lock:
            cache[key] = value
            cache.move_to_end(key)
            if len(cache) > kept:
                cache.popitem(last=False)
        return value
