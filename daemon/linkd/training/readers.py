"""Fitting the linear classifiers that read words, phrases, numbers and references."""

import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import cast

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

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
from linkd.linking.entities import FORMS, Entity
from linkd.linking.linear import BIAS, Linear, cue_matrix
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
from linkd.training.examples import Example, Lesson

Row = tuple[list[str], Array]
"""Cues, and the answer to each question: 1, 0, or NaN where it is not asked."""

# Inverse regularisation, and how often a cue must occur to be kept.
_SETTINGS = {"words": (0.15, 3), "phrases": (0.5, 2), "slots": (0.7, 2), "roles": (0.3, 3)}
_CLOSE_OVERLAP = 0.85


def _undecided() -> Readers:
    """Return readers that think everything possible, so that every narrowing is proposed."""
    widths = (3, sum(map(len, QUESTIONS)), 2 * len(SLOTS), len(ROLES))
    return Readers(*(Linear([BIAS], np.zeros((1, width))) for width in widths))


def _answers(lesson: Lesson, example: Example) -> Candidates:
    """Return the candidates that are the labelled balls, the closest first, or else a new one."""
    index = lesson.report.index
    if example.label.kind == "single":
        return index.candidates.take(np.array(example.balls[:1]))
    narrowed = Narrower(read_phrase(lesson.report, example.span, _undecided())).entities()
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
    _, singles, multis, tags, forms, traits = (np.full(len(q), np.nan) for q in QUESTIONS)
    if answers is not None:
        traits[:] = answers["team_innings"][0] == 2, answers["is_chase"][0]
        if label.kind == "single":
            singles[:] = [label.subclass == name for name in SINGLE_CLASSES]
            tags[:] = answers.facts[TAG_ROWS, 0]
        else:
            multis[:] = [label.subclass == name for name in MULTI_CLASSES]
            found = {entity.form for entity in answers.entities if entity.label}
            forms[:] = [form in found for form in FORMS]
    kinds = [label.kind == kind for kind in KINDS]
    cues = phrase_cues(report, example.span, similarity(report, example.span))
    return cues, np.hstack((kinds, singles, multis, tags, forms, traits))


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


def rows_of(lesson: Lesson) -> dict[str, list[Row]]:
    """Return what each reader can learn from one lesson."""
    rows: dict[str, list[Row]] = {name: [] for name in _SETTINGS}
    rows["words"] += _word_rows(lesson)
    for example in lesson.examples:
        answers = _answers(lesson, example) if example.balls else None
        rows["phrases"].append(_phrase_row(lesson, example, answers))
        if answers is not None:
            rows["slots"] += _slot_rows(lesson, example, answers)
            rows["roles"] += _role_rows(lesson, example, answers)
    return rows


def fit_readers(lessons: Sequence[dict[str, list[Row]]]) -> Readers:
    blank = _undecided()
    fitted = {}
    for name, (freedom, least) in _SETTINGS.items():
        rows = list(chain.from_iterable(lesson[name] for lesson in lessons))
        fitted[name] = _fit(rows, freedom, least) if rows else cast(Linear, getattr(blank, name))
    return Readers(**fitted)


def _fit(rows: Sequence[Row], freedom: float, least: int) -> Linear:
    counts = Counter(chain.from_iterable(cues for cues, _ in rows))
    cues = [BIAS, *sorted(cue for cue, count in counts.items() if count >= least and cue != BIAS)]
    marks = cue_matrix([row[0] for row in rows], {cue: n for n, cue in enumerate(cues)}).astype(
        float
    )
    answers = np.array([row[1] for row in rows])
    weights = np.zeros((len(cues), answers.shape[1]))
    for question, answer in enumerate(answers.T):
        asked = ~np.isnan(answer)
        yes, no = (answer == 1).sum(), (answer == 0).sum()
        if not (yes and no):
            weights[0, question] = np.log((yes + 0.5) / (no + 0.5))
            continue
        classifier = LogisticRegression(
            C=freedom, solver="liblinear", dual=True, tol=0.1, intercept_scaling=3, random_state=0
        )
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            classifier.fit(marks[asked], answer[asked])
        weights[:, question] = classifier.coef_[0]
        weights[0, question] += classifier.intercept_[0]
    # Weights are stored to two places, which compresses well and changes no answer that matters.
    return Linear(cues, weights.round(2).astype(np.float16))
