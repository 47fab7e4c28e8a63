"""From the ranker's scores to a link: the reading likeliest to be right, and how likely."""

import numpy as np

from linkd.linking.arrays import Array, sigmoid, softmax
from linkd.linking.candidates import FORM_CLASSES, MULTI_CLASSES, SINGLE, SINGLE_CLASSES
from linkd.linking.features import NONE, Shortlist
from linkd.linking.link import Choice, Link

RIGHT_OVERLAP = 0.8  # the F1 between two sets of balls at which they count as the same answer
_RANKED = 10
_ALTERNATIVES = 3
_LEAST_ALTERNATIVE = 0.03


def _overlaps(shortlist: Shortlist) -> Array:
    """Return the F1 between every two candidates."""
    entities = shortlist.candidates.entities
    members = np.zeros((len(entities), shortlist.phrase.report.index.size), np.float32)
    for row, entity in zip(members, entities, strict=True):
        row[list(entity.balls)] = 1
    shared = members @ members.T
    return np.asarray(2 * shared / np.add.outer(shared.diagonal(), shared.diagonal()))


def _subclass(shortlist: Shortlist, column: int) -> str:
    """Weigh what the words suggest against what the chosen balls can be."""
    phrase, candidates = shortlist.phrase, shortlist.candidates
    form = candidates["form"][column]
    if form == SINGLE:
        possible = phrase.report.index.members[:, candidates["last"][column]]
        return SINGLE_CLASSES[np.argmax(phrase.single_classes * (possible + 0.02))]
    is_own = np.arange(len(MULTI_CLASSES)) == FORM_CLASSES[form]
    return MULTI_CLASSES[np.argmax(phrase.multi_classes * (is_own + 0.05))]


def _choice(shortlist: Shortlist, column: int, confidence: float) -> Choice:
    if column == NONE:
        return Choice("none", None, "No ball of this match", confidence, ())
    index, entity = shortlist.phrase.report.index, shortlist.candidates.entities[column]
    deliveries = [index.book.deliveries[ball] for ball in entity.balls]
    first, called = deliveries[0], index.squad.called
    return Choice(
        "multi" if entity.form else "single",
        _subclass(shortlist, column),
        entity.label or f"{called(first.bowler)} to {called(first.batter)}, {first.label}",
        confidence,
        tuple(delivery.id for delivery in deliveries),
    )


def decide(shortlist: Shortlist, scores: Array, calibration: Array) -> Link:
    """Candidates with nearly the same balls pool their chances, since each would be right."""
    chances = softmax(scores)
    listed, overlaps = chances[:NONE], _overlaps(shortlist)
    agree = overlaps >= RIGHT_OVERLAP
    right = agree @ listed
    # Between readings that are equally often right, the closer and the likelier one wins.
    merit = right + 0.5 * (overlaps @ listed - right) + 0.05 * listed
    options = {NONE: (float(chances[NONE]), float(chances[NONE]))}
    covered = np.zeros(len(listed), bool)
    for column in np.argsort(-merit).tolist():
        if not covered[column] and len(options) <= _ALTERNATIVES + 1:
            options[column] = float(merit[column]), float(right[column])
            covered |= agree[column]

    choices = []
    for column in sorted(options, key=options.__getitem__, reverse=True)[: _ALTERNATIVES + 1]:
        chance = np.clip(options[column][1], 1e-4, 1 - 1e-4)
        confidence = float(sigmoid(calibration[0] * np.log(chance / (1 - chance)) + calibration[1]))
        if not choices or chance >= _LEAST_ALTERNATIVE:
            choices.append(_choice(shortlist, column, confidence))

    phrase, candidates = shortlist.phrase, shortlist.candidates
    singles = [c for c in np.argsort(-listed).tolist() if candidates["form"][c] == SINGLE]
    deliveries, words = phrase.report.index.book.deliveries, phrase.report.words
    return Link(
        words.starts[phrase.span.start],
        words.ends[phrase.span.stop - 1],
        choices[0],
        tuple(choices[1:]),
        tuple(deliveries[candidates["last"][column]].id for column in singles[:_RANKED]),
    )
