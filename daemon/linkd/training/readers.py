"""Fitting the linear classifiers that read words, phrases, numbers and references."""

import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from sys import intern

import numpy as np
from scipy.sparse import csr_array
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
from linkd.linking.detect import WORD_QUESTIONS
from linkd.linking.entities import FORMS, Entity
from linkd.linking.linear import BIAS, Linear, marked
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
from linkd.training.corpus import Label
from linkd.training.examples import Example, Lesson

Row = tuple[list[str], Array]
"""Cues, and the answer to each question: 1, 0, or NaN where it is not asked."""

# For each reader: its questions, its inverse regularisation, and how often a cue must occur.
_SETTINGS = {
    "words": (len(WORD_QUESTIONS), 0.15, 4),
    "phrases": (sum(map(len, QUESTIONS)), 0.5, 3),
    "slots": (2 * len(SLOTS), 0.7, 3),
    "roles": (len(ROLES), 0.3, 3),
}
_CLOSE_OVERLAP = 0.85


def _undecided() -> Readers:
    """Return readers that think everything possible, so that every narrowing is proposed."""
    return Readers(*(Linear([BIAS], np.zeros((1, width))) for width, *_ in _SETTINGS.values()))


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
    rows: dict[str, list[Row]] = {name: [] for name in _SETTINGS}
    rows["words"] += _word_rows(lesson)
    for example in lesson.examples:
        answers = _answers(lesson, example) if example.balls else None
        rows["phrases"].append(_phrase_row(lesson, example, answers))
        if answers is not None:
            rows["slots"] += _slot_rows(lesson, example, answers)
            rows["roles"] += _role_rows(lesson, example, answers)
    # The same few strings recur in every row.
    return {name: [(list(map(intern, c)), a) for c, a in each] for name, each in rows.items()}


def fit_readers(lessons: Sequence[Lesson]) -> Readers:
    return Readers(
        *(
            fit_classifiers([row for lesson in lessons for row in _rows(lesson)[name]], *settings)
            for name, settings in _SETTINGS.items()
        )
    )


def fit_classifiers(rows: Sequence[Row], questions: int, freedom: float, least: int) -> Linear:
    counts = Counter(chain.from_iterable(cues for cues, _ in rows))
    cues = [BIAS, *sorted(cue for cue, count in counts.items() if count >= least and cue != BIAS)]
    columns, starts = marked((row[0] for row in rows), {cue: n for n, cue in enumerate(cues)})
    places = columns.astype(np.int32), np.append(starts, len(columns)).astype(np.int32)
    marks = csr_array((np.ones(len(columns)), *places), shape=(len(rows), len(cues)))
    marks.sort_indices()
    weights = np.zeros((len(cues), questions))
    for question, answer in enumerate(np.array([row[1] for row in rows]).T):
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
    # Two decimal places compress well and change no answer that matters.
    return Linear(cues, weights.round(2).astype(np.float16))
