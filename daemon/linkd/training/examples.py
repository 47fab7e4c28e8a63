"""Labels in the linker's own terms: spans of words and positions of balls."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linkd.cricket.sets import Balls
from linkd.linking.arrays import Array, flatten
from linkd.linking.candidates import Candidates, MatchIndex
from linkd.linking.report import Report
from linkd.training.corpus import Document, Label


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
    """One document, read."""

    def __init__(self, document: Document, index: MatchIndex) -> None:
        self.document = document
        self.report = Report(index, document.text)

    @cached_property
    def examples(self) -> list[Example]:
        positions = {d.id: n for n, d in enumerate(self.report.index.book.deliveries)}
        examples = []
        for label in self.document.labels:
            balls = tuple(sorted({positions[ball] for ball in label.balls if ball in positions}))
            span = self.report.words.covering(label.start, label.end)
            if span and (balls or label.kind == "none"):
                examples.append(Example(label, span, balls))
        return examples


def prepare(documents: Sequence[Document]) -> list[Lesson]:
    matches = {id(document.match): document.match for document in documents}
    indexes = {key: MatchIndex(match) for key, match in matches.items()}
    return [Lesson(document, indexes[id(document.match)]) for document in documents]


def split(lessons: Sequence[Lesson], folds: int) -> list[int]:
    """Give each lesson a fold. A match has one fold, and each group spreads over them all."""
    matches = sorted({(each.document.group, each.document.match.id) for each in lessons})
    fold_of = {match: n % folds for n, (_, match) in enumerate(matches)}
    return [fold_of[lesson.document.match.id] for lesson in lessons]
