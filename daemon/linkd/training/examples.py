"""Labels in the linker's own terms: spans of words and positions of balls."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from random import Random

import numpy as np

from linkd.cricket.sets import Balls
from linkd.linking.arrays import Array, flatten
from linkd.linking.candidates import Candidates
from linkd.linking.index import MatchIndex
from linkd.linking.report import Report
from linkd.linking.text import CLAUSE_MARKS
from linkd.training.corpus import Document, Label
from linkd.training.measures import nearest_label

_CHATTER_CLAUSES = 2  # from each report
_CHATTER_WORDS = 3


@dataclass(frozen=True, slots=True)
class Example:
    label: Label
    span: range
    balls: Balls

    def overlaps(self, candidates: Candidates) -> Array:
        """Return each candidate's F1 with the labelled balls."""
        members, starts = flatten([entity.balls for entity in candidates.entities])
        shared = np.add.reduceat(np.isin(members, self.balls), starts, dtype=int)
        return np.asarray(2 * shared / (candidates["size"] + len(self.balls)))


class Lesson:
    """One document, read. Set wordings would mislead as to the parts that people play."""

    def __init__(
        self, document: Document, index: MatchIndex, *, teaches_roles: bool = True
    ) -> None:
        self.document, self.teaches_roles = document, teaches_roles
        self.report = Report(index, document.text)

    @cached_property
    def examples(self) -> list[Example]:
        """Return the labelled mentions, and a few unlabelled clauses as examples of no ball."""
        positions = {ball: n for n, ball in enumerate(self.report.index.ids)}
        examples = []
        for label in (*self.document.labels, *self._chatter()):
            balls = tuple(sorted({positions[ball] for ball in label.balls if ball in positions}))
            span = self.report.words.covering(label.start, label.end)
            if span and (balls or not label.balls):
                examples.append(Example(label, span, balls))
        return examples

    def _chatter(self) -> list[Label]:
        """Take clauses from sentences that have no label, where the whole text was labelled."""
        words = self.report.words
        spans = (words.covering(label.start, label.end) for label in self.document.labels)
        labelled = {words.sentence[position] for span in spans for position in span}
        free = [
            word not in CLAUSE_MARKS and sentence not in labelled
            for word, sentence in zip(words.lower, words.sentence, strict=True)
        ]
        runs = (
            list(run) for is_free, run in groupby(range(len(free)), free.__getitem__) if is_free
        )
        clauses = [run for run in runs if len(run) >= _CHATTER_WORDS and self.document.is_covered]
        chosen = Random(len(words)).sample(clauses, min(len(clauses), _CHATTER_CLAUSES))
        return [Label(words.starts[run[0]], words.ends[run[-1]], "none") for run in chosen]

    def lone_sentences(self) -> list[range]:
        """Return the sentences that hold one mention, which readers may well select whole."""
        words = self.report.words
        counts = Counter(words.sentence_around(example.span) for example in self.examples)
        return [words.trimmed(sentence) for sentence, count in counts.items() if count == 1]

    def relabelled(self, spans: Iterable[range]) -> Iterator[Example]:
        """Give other spans the label that they overlap most, where they differ from it."""
        words = self.report.words
        for span in spans:
            label = nearest_label(
                self.document, words.starts[span.start], words.ends[span.stop - 1]
            )
            for example in self.examples:
                if example.label is label and example.span != span:
                    yield replace(example, span=span)


def prepare(documents: Sequence[Document]) -> list[Lesson]:
    matches = {id(document.match): document.match for document in documents}
    indexes = {key: MatchIndex(match) for key, match in matches.items()}
    return [Lesson(document, indexes[id(document.match)]) for document in documents]


def split(documents: Sequence[Document], folds: int) -> list[int]:
    """Give each document a fold. A match has one fold, and each group spreads over them all."""
    matches = sorted({(document.group, document.match.id) for document in documents})
    fold_of = {match: n % folds for n, (_, match) in enumerate(matches)}
    return [fold_of[document.match.id] for document in documents]
