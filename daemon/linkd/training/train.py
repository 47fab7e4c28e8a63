"""Training a whole model. Each stage learns from the earlier stages' answers on unseen matches."""

from collections.abc import Callable, Sequence

import numpy as np

from linkd.errors import BadInput
from linkd.linking.arrays import Array
from linkd.linking.candidates import SINGLE
from linkd.linking.decide import SUBCLASSES, subclass_cues
from linkd.linking.features import Shortlist
from linkd.linking.model import Model
from linkd.linking.phrase import Readers, read_phrase
from linkd.linking.ranker import Ranker
from linkd.linking.reading import Reading
from linkd.linking.shortlist import Weights, evidence, narrow
from linkd.training.classifiers import Recipe, Row, fit_classifier
from linkd.training.drills import drills
from linkd.training.examples import Example, Lesson, split
from linkd.training.likelihood import Likelihood, Question, fit_linear
from linkd.training.network import choose_expansion, fit_network
from linkd.training.readers import class_answers, fit_readers
from linkd.training.score_lines import at_stumps, with_slip
from linkd.training.trees import as_arrays, boost

Progress = Callable[[str], None]

_INNER_FOLDS = 5
_LINEAR_EXAMPLES = 1500  # ample for a few dozen weights, and each has thousands of candidates
_PROSE_WEIGHT = 3  # so few mentions need the commentary that it would otherwise be ignored
# Credit falls steeply with overlap, so that only a nearly exact set is worth learning from.
_CREDIT_POWER = 8
_UNLISTED_CREDIT = 0.72**_CREDIT_POWER


def train(lessons: Sequence[Lesson], progress: Progress = lambda _: None) -> Model:
    if not any(example.balls for lesson in lessons for example in lesson.examples):
        raise BadInput("No label names a ball of its match. Add some; see docs/linking.md.")
    progress("Fitting the readers")
    lessons = [
        *lessons,
        *(line for each in lessons for line in (*at_stumps(each), *with_slip(each), *drills(each))),
    ]
    folds = split([lesson.document for lesson in lessons], _INNER_FOLDS)
    held_out = [
        fit_readers([lesson for lesson, fold in zip(lessons, folds, strict=True) if fold != k])
        for k in range(_INNER_FOLDS)
    ]
    readers = [held_out[fold] for fold in folds]

    progress("Fitting the shortlist")
    linked = [(n, e) for n, lesson in enumerate(lessons) for e in lesson.examples if e.balls]
    sample = linked[:: max(len(linked) // _LINEAR_EXAMPLES, 1)]
    alone = fit_linear([_field_question(lessons[n], readers[n], example) for n, example in sample])
    readings = [Reading(a.report, b, alone) for a, b in zip(lessons, readers, strict=True)]
    in_context = fit_linear([_context_question(readings[n], example) for n, example in sample])

    progress("Describing the candidates")
    questions: list[Question] = []
    classed: list[Row] = []
    for lesson, reading in zip(lessons, readings, strict=True):
        spans = [*(mention.span for mention in reading.mentions), *lesson.lone_sentences()[::2]]
        variants = lesson.relabelled(spans if lesson.document.is_covered else ())
        for example in (*lesson.examples, *variants):
            shortlist = reading.shortlist(example.span, in_context)
            repeats = _PROSE_WEIGHT if example.label.needs_prose else 1
            questions += [(shortlist.features, credit(example, shortlist))] * repeats
            classed += _subclass_rows(example, shortlist)
    names = [
        f"{name}_{n}" if width > 1 else name
        for name, width in shortlist.names
        for n in range(width)
    ]

    progress("Fitting the ranker")
    likelihood, features = Likelihood.of(questions)
    expansion = choose_expansion(features, names)
    network = fit_network(likelihood, expansion.inputs(features))
    ranker = Ranker(as_arrays(boost(likelihood, features)), expansion, network)
    subclasses = fit_classifier(classed, Recipe(len(SUBCLASSES), freedom=0.2, least=1))
    return Model(fit_readers(lessons), Weights(alone, in_context), ranker, subclasses)


def _field_question(lesson: Lesson, readers: Readers, example: Example) -> Question:
    phrase = read_phrase(lesson.report, example.span, readers)
    candidates = lesson.report.index.candidates + narrow(phrase)
    return evidence(phrase, candidates).T, example.overlaps(candidates) > 0.9


def _context_question(reading: Reading, example: Example) -> Question:
    field = reading.field(example.span)
    candidates = field.candidates()
    outline = reading.context(field).outline(candidates)
    return np.vstack((field.scores, outline)).T, example.overlaps(candidates) > 0.9


def credit(example: Example, shortlist: Shortlist) -> Array:
    """Return what each row of the shortlist's features earns."""
    candidates = shortlist.candidates
    if not example.balls:
        is_decoy = example.label.kind == "none"
        return np.array([0] * len(candidates) + [is_decoy, not is_decoy], float)
    earned = example.overlaps(candidates) ** _CREDIT_POWER
    # One ball may be labelled as a set, such as the innings of a first-ball duck.
    is_set = candidates["form"] != SINGLE
    earned *= np.where(is_set == (example.label.kind == "multi"), 1, 0.1)
    return np.append(earned, (0, earned.max() < _UNLISTED_CREDIT))


def _subclass_rows(example: Example, shortlist: Shortlist) -> list[Row]:
    """Learn from the right candidate and from the likeliest, since the ranker also errs."""
    candidates = shortlist.candidates
    of_kind = np.flatnonzero((candidates["form"] == SINGLE) == (example.label.kind == "single"))
    if not example.balls or not len(of_kind):
        return []
    closest = of_kind[example.overlaps(candidates)[of_kind].argmax()]
    answers = class_answers(example.label)
    return [
        (subclass_cues(shortlist.phrase, candidates, c), answers) for c in (closest, of_kind[0])
    ]
