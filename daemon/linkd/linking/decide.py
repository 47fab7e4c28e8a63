"""From the ranker's scores to a link: the reading likeliest to be right, and how likely."""

import numpy as np

from linkd.linking.arrays import Array, flatten, softmax
from linkd.linking.candidates import MULTI_CLASSES, SINGLE, SINGLE_CLASSES, TAG_ROWS, Candidates
from linkd.linking.classifier import Classifier
from linkd.linking.features import NONE, Shortlist
from linkd.linking.link import Choice, Link
from linkd.linking.phrase import Phrase

RIGHT_OVERLAP = 0.8  # the F1 between two sets of balls at which they count as the same answer
NO_BALL = "No ball of this match"
SUBCLASSES = (*SINGLE_CLASSES, *MULTI_CLASSES)
_RANKED = 10
_ALTERNATIVES = 3
_LEAST_ALTERNATIVE = 0.03
# What a reading is worth beside being right: being close, and being of the right kind.
_CLOSENESS = 0.75
_KIND = 0.25
# A doubtful link is shown as a guess with "no ball" beside it, so abstaining must be likelier.
_ABSTAINING = 0.8


def _overlaps(shortlist: Shortlist) -> Array:
    """Return the F1 between every two candidates."""
    candidates = shortlist.candidates
    balls, _ = flatten([entity.balls for entity in candidates.entities])
    members = np.zeros((len(candidates), shortlist.phrase.report.index.size), bool)
    members[np.arange(len(candidates)).repeat(candidates["size"]), balls] = True
    used = members.compress(members.any(axis=0), axis=1).astype(np.float32)
    shared = used @ used.T
    return np.asarray(2 * shared / np.add.outer(shared.diagonal(), shared.diagonal()))


def subclass_cues(phrase: Phrase, candidates: Candidates, column: int) -> list[str]:
    """Describe the chosen balls, and how strongly the words suggest each sub-class."""
    form = candidates.entities[column].form
    chances = phrase.multi_classes if form else phrase.single_classes
    tags = [] if form else np.flatnonzero(candidates.facts[TAG_ROWS, column]).tolist()
    kind = "multi" if form else "single"
    return [
        f"form {form}",
        *(f"tag {tag}" for tag in tags),
        *(
            f"{kind} {n} over {step}"
            for n, chance in enumerate(chances.tolist())
            for step in (0.003, 0.01, 0.03, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.97)
            if chance > step
        ),
    ]


def _choice(shortlist: Shortlist, column: int, confidence: float, subclasses: Classifier) -> Choice:
    if column == NONE:
        return Choice("none", None, NO_BALL, confidence, ())
    index, entity = shortlist.phrase.report.index, shortlist.candidates.entities[column]
    logits = subclasses.logits([subclass_cues(shortlist.phrase, shortlist.candidates, column)])[0]
    balls = tuple([index.ids[ball] for ball in entity.balls])
    if entity.form:
        subclass = MULTI_CLASSES[logits[len(SINGLE_CLASSES) :].argmax()]
        return Choice("multi", subclass, entity.label, confidence, balls)
    ball, called = index.book.deliveries[entity.balls[0]], index.squad.called
    label = f"{called(ball.bowler)} to {called(ball.batter)}, {ball.label}"
    subclass = SINGLE_CLASSES[logits[: len(SINGLE_CLASSES)].argmax()]
    return Choice("single", subclass, label, confidence, balls)


def decide(shortlist: Shortlist, scores: Array, subclasses: Classifier) -> Link:
    """Candidates with nearly the same balls pool their chances, since each would be right."""
    phrase, candidates = shortlist.phrase, shortlist.candidates
    chances = softmax(scores.astype(float))
    listed, overlaps = chances[:NONE], _overlaps(shortlist)
    agree = overlaps >= RIGHT_OVERLAP
    right = agree @ listed
    is_single = candidates["form"] == SINGLE
    same_kind = np.where(is_single, listed @ is_single, listed @ ~is_single)
    merit = right + _CLOSENESS * (overlaps @ listed - right) + _KIND * same_kind + 0.05 * listed
    options = {NONE: (_ABSTAINING * chances[NONE], chances[NONE])}
    covered = np.zeros(len(listed), bool)
    for column in np.argsort(-merit).tolist():
        if not covered[column] and len(options) <= _ALTERNATIVES + 1:
            options[column] = merit[column], right[column]
            covered |= agree[column]

    order = sorted(options, key=options.__getitem__, reverse=True)
    others = [c for c in order[1:] if options[c][1] >= _LEAST_ALTERNATIVE][:_ALTERNATIVES]
    best, *alternatives = (
        _choice(shortlist, column, round(float(options[column][1]), 4), subclasses)
        for column in (order[0], *others)
    )
    singles = candidates["last"][is_single][np.argsort(-listed[is_single])[:_RANKED]]
    words, ids = phrase.report.words, phrase.report.index.ids
    return Link(
        words.starts[phrase.span.start],
        words.ends[phrase.span.stop - 1],
        best,
        tuple(alternatives),
        tuple(ids[ball] for ball in singles.tolist()),
    )
