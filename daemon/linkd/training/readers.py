"""Fitting the classifiers that read words, phrases, numbers and references."""

from collections.abc import Iterator, Sequence
from functools import cache
from sys import intern

import numpy as np

from linkd.linking.arrays import Array
from linkd.linking.candidates import (
    FORM_CLASSES,
    MULTI_CLASSES,
    PLAYER_ROWS,
    SINGLE,
    SINGLE_CLASSES,
    SLOT_ROWS,
    SLOTS,
    TAG_ROWS,
    Candidates,
)
from linkd.linking.cues import number_cues, phrase_cues, role_cues, word_cues
from linkd.linking.detect import WORD_QUESTIONS
from linkd.linking.entities import FORMS, Entity
from linkd.linking.narrowing import Narrower
from linkd.linking.phrase import (
    KINDS,
    QUESTIONS,
    ROLES,
    Readers,
    nearby_references,
    read_phrase,
    similarity,
)
from linkd.training.classifiers import Recipe, Row, fit_classifier, undecided
from linkd.training.corpus import Label
from linkd.training.examples import Example, Lesson

_RECIPES = {
    "words": Recipe(len(WORD_QUESTIONS), freedom=0.2, least=6, units=32, epochs=3, batch=256),
    "phrases": Recipe(sum(map(len, QUESTIONS)), freedom=0.25, least=3, units=64, epochs=8),
    "slots": Recipe(2 * len(SLOTS), freedom=0.3, least=3),
    "roles": Recipe(len(ROLES), freedom=0.1, least=3),
}
# These think everything possible, so that every narrowing is proposed.
_UNDECIDED = Readers(*map(undecided, _RECIPES.values()))
_CLOSE_OVERLAP = 0.85


def class_answers(label: Label) -> Array:
    """Answer the eight single-ball and twelve multi-ball questions; only one kind's are asked."""
    return np.array(
        [
            label.subclass == name if label.kind == kind else np.nan
            for kind, names in (("single", SINGLE_CLASSES), ("multi", MULTI_CLASSES))
            for name in names
        ]
    )


def _answers(lesson: Lesson, example: Example) -> Candidates:
    """Return the candidates that are the labelled balls, the closest first, or else a new one."""
    index = lesson.report.index
    if example.label.kind == "single":
        return index.candidates.take(np.array(example.balls[:1]))
    narrowed = Narrower(read_phrase(lesson.report, example.span, _UNDECIDED)).entities()
    own = Entity("overs", "", example.balls)
    candidates = index.candidates + index.tabulate([*narrowed, own])
    overlaps = example.overlaps(candidates)[:-1] * (candidates["form"][:-1] != SINGLE)
    if overlaps.max() < _CLOSE_OVERLAP:
        return candidates.take(np.array([-1]))
    columns = np.flatnonzero(overlaps == overlaps.max())
    classes = np.array(MULTI_CLASSES)[FORM_CLASSES[candidates["form"][columns]]]
    agreeing = columns[classes == example.label.subclass]
    return candidates.take(agreeing if len(agreeing) else columns)


def _word_rows(lesson: Lesson) -> Iterator[Row]:
    if not lesson.document.is_covered:
        return
    answers = np.zeros((len(lesson.report.words), 3))
    for label in lesson.document.labels:
        span = lesson.report.words.covering(label.start, label.end)
        if span and label.kind != "none":
            answers[span.start, 0] = answers[span.stop - 1, 1] = answers[span, 2] = 1
    yield from zip(word_cues(lesson.report), answers, strict=True)


def _phrase_row(lesson: Lesson, example: Example, answers: Candidates | None) -> Row:
    report, label = lesson.report, example.label
    tags, forms, traits = (np.full(len(group), np.nan) for group in QUESTIONS[-3:])
    if answers is not None:
        traits[:] = answers["team_innings"][0] == 2, answers["is_chase"][0]
        if label.kind == "single":
            tags[:] = answers.facts[TAG_ROWS, 0]
        else:
            found = {entity.form for entity in answers.entities if entity.label}
            forms[:] = [form in found for form in FORMS]
    kinds = [label.kind == kind for kind in KINDS]
    cues = phrase_cues(report, example.span, similarity(report, example.span))
    return cues, np.hstack((kinds, class_answers(label), tags, forms, traits))


def _slot_rows(lesson: Lesson, example: Example, answers: Candidates) -> Iterator[Row]:
    for number in lesson.report.numbers_in(example.span.start, example.span.stop):
        filled = np.full((2, len(SLOTS)), np.nan)
        filled[KINDS.index(example.label.kind)] = (answers.facts[SLOT_ROWS] == number.value).any(
            axis=1
        )
        yield number_cues(lesson.report, number), filled.ravel()


def _role_rows(lesson: Lesson, example: Example, answers: Candidates) -> Iterator[Row]:
    references = nearby_references(lesson.report, example.span)
    players, side = answers.facts[PLAYER_ROWS, 0].tolist(), answers["side"][0]
    for ref, cues in zip(
        references, role_cues(lesson.report, example.span, references), strict=True
    ):
        parts = [player in ref.players for player in players]
        yield cues, np.array([*parts, ref.side == side, ref.side == 1 - side], float)


@cache
def _rows(lesson: Lesson) -> dict[str, list[Row]]:
    """Return what each reader can learn from one lesson."""
    rows: dict[str, list[Row]] = {name: [] for name in _RECIPES}
    rows["words"] += _word_rows(lesson)
    for example in lesson.examples:
        if example.label.kind == "unsettled":
            continue
        answers = _answers(lesson, example) if example.balls else None
        rows["phrases"].append(_phrase_row(lesson, example, answers))
        if answers is not None:
            rows["slots"] += _slot_rows(lesson, example, answers)
        if answers is not None and lesson.teaches_roles:
            rows["roles"] += _role_rows(lesson, example, answers)
    # The same few strings recur in every row.
    return {name: [(list(map(intern, c)), a) for c, a in each] for name, each in rows.items()}


def fit_readers(lessons: Sequence[Lesson]) -> Readers:
    return Readers(
        *(
            fit_classifier([row for lesson in lessons for row in _rows(lesson)[name]], recipe)
            for name, recipe in _RECIPES.items()
        )
    )
