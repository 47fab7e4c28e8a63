"""Training a whole model. Each stage learns from the earlier stages' answers on unseen matches."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from linkd.linking.arrays import Array
from linkd.linking.context import Context
from linkd.linking.features import Shortlist
from linkd.linking.linker import Reading, shortlist, survey
from linkd.linking.model import Model
from linkd.linking.phrase import Readers, read_phrase
from linkd.linking.shortlist import evidence, propose, score_field
from linkd.training.examples import Example, Lesson, split
from linkd.training.rankers import Question, fit_linear, fit_trees
from linkd.training.readers import Row, fit_readers, rows_of

_INNER_FOLDS = 4
_LINEAR_EXAMPLES = 1000  # ample for a few dozen weights, and each has thousands of candidates
# Credit falls steeply with overlap, so that only a nearly exact set is worth learning from.
_CREDIT_POWER = 8
_UNLISTED_CREDIT = 0.72**_CREDIT_POWER


def train(
    lessons: Sequence[Lesson],
    rows: Callable[[Lesson], dict[str, list[Row]]] = rows_of,
    progress: Callable[[str], None] = lambda _: None,
) -> Model:
    progress("Fitting the readers")
    taught, folds = [rows(lesson) for lesson in lessons], split(lessons, _INNER_FOLDS)
    held_out = [
        fit_readers([each for each, fold in zip(taught, folds, strict=True) if fold != k])
        for k in range(_INNER_FOLDS)
    ]
    unseen = [(lesson, held_out[fold]) for lesson, fold in zip(lessons, folds, strict=True)]

    progress("Fitting the shortlist")
    linked = [(n, e) for n, lesson in enumerate(lessons) for e in lesson.examples if e.balls]
    sample = linked[:: max(len(linked) // _LINEAR_EXAMPLES, 1)]
    weights = fit_linear([_field_question(*unseen[n], example) for n, example in sample])
    readings = [survey(lesson.report, readers, weights) for lesson, readers in unseen]
    context = fit_linear(
        [_context_question(readings[n], unseen[n][1], weights, example) for n, example in sample]
    )

    progress("Fitting the ranker")
    questions = []
    for (lesson, readers), reading in zip(unseen, readings, strict=True):
        for example in lesson.examples:
            short = shortlist(reading, example.span, readers, weights, context)
            questions.append((short.features, credit(example, short)))
    names = [
        f"{name}_{n}" if width > 1 else name for name, width in short.names for n in range(width)
    ]
    ranker = fit_trees(questions, names)
    return Model(fit_readers(taught), weights, context, ranker, np.array([1.0, 0.0]))


def _field_question(lesson: Lesson, readers: Readers, example: Example) -> Question:
    phrase = read_phrase(lesson.report, example.span, readers)
    candidates = propose(phrase)
    return evidence(phrase, candidates).T, example.overlaps(candidates) > 0.9


def _context_question(
    reading: Reading, readers: Readers, weights: Array, example: Example
) -> Question:
    field = score_field(read_phrase(reading.report, example.span, readers), weights)
    outline = Context(field.phrase, reading.anchors).outline(field.candidates)
    return np.vstack((field.scores, outline)).T, example.overlaps(field.candidates) > 0.9


def credit(example: Example, short: Shortlist) -> Array:
    if not example.balls:
        return np.array([0] * len(short.candidates) + [1, 0], float)
    earned = example.overlaps(short.candidates) ** _CREDIT_POWER
    is_single = short.candidates["size"] == 1
    if len(example.balls) == 1:  # one ball may be labelled as a set, such as a first-ball duck
        is_set = np.array([bool(entity.form) for entity in short.candidates.entities])
        earned *= is_single * np.where(is_set == (example.label.kind == "multi"), 1, 0.1)
    return np.append(earned, (0, earned.max() < _UNLISTED_CREDIT))
