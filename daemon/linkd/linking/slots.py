"""The paper's slot match score (its Eq. 2) and its mixture over sub-classes (Eq. 1)."""

import numpy as np

from linkd.linking.arrays import Array
from linkd.linking.candidates import (
    FORM_CLASSES,
    MULTI_CLASSES,
    SINGLE,
    SINGLE_CLASSES,
    SLOT_ROWS,
    SLOTS,
    Candidates,
)
from linkd.linking.phrase import Phrase

LAMBDA = 0.7  # the weight of similarity in wording, for single balls

_SHOT = "over ball ball_runs batter_runs"
_SINGLE_SLOTS = {
    "OUT": "batter_runs batter_balls over score fallen",
    "LASTBALL": "score fallen margin target balls_left",
    "BALL": "score fallen overs_done over batter_runs batter_balls batter_mark team_mark",
    "DROPPED": "batter_runs_before over",
    "SIX": _SHOT,
    "FOUR": _SHOT,
    "REFERRAL": "batter_runs over",
    "OTHERS": "need balls_left overs_left over ball batter_balls",
}
_MULTI_SLOTS = {
    "BAT": "runs faced fours sixes mark",
    "BOWL": "taken conceded overs decimal",
    "BATBOWL": "runs faced",
    "FOUR": "size over",
    "SIX": "size over",
    "PARTNERSHIP": "total legal first_wicket total_mark",
    "WICKETS": "size span_runs",
    "OVERS": "over overs total",
    "POWERPLAY": "total wickets first_over count",
}
_CLASS_SLOTS = np.array(
    [
        [slot in slots.get(subclass, "size total").split() for slot in SLOTS]
        for classes, slots in ((SINGLE_CLASSES, _SINGLE_SLOTS), (MULTI_CLASSES, _MULTI_SLOTS))
        for subclass in classes
    ],
    np.float32,
)


def slot_match(phrase: Phrase, candidates: Candidates) -> Array:
    """Return, by sub-class and candidate, the share of the phrase's values that fill a slot."""
    values = phrase.inside.values
    equal = candidates.facts[SLOT_ROWS] == values[:, None, None]
    filled = (_CLASS_SLOTS @ equal > 0).sum(axis=0)
    inside = [ref for ref in phrase.references if ref.start in phrase.span]
    people = {sum(1 << player for player in ref.players) for ref in inside if ref.players}
    sides = {ref.side for ref in inside if ref.how == "team"}
    filled += sum((candidates.people[0] & np.uint64(players)) != 0 for players in people)
    filled += sum(candidates["side"] == side for side in sides)
    return np.asarray(filled / max(len(values) + len(people) + len(sides), 1))


def equation_1(phrase: Phrase, candidates: Candidates, match: Array, similarity: Array) -> Array:
    """Score balls and sets, each by the classifier of its own kind."""
    singles, multis = np.split(match, [len(SINGLE_CLASSES)])
    members = phrase.report.index.members[:, candidates["last"]]
    as_ball = phrase.single_classes @ (members * (LAMBDA * similarity + (1 - LAMBDA) * singles))
    is_set = candidates["form"] != SINGLE
    subclass = FORM_CLASSES[np.where(is_set, candidates["form"], 0)]
    as_set = phrase.multi_classes[subclass] * multis[subclass, np.arange(len(candidates))]
    return np.asarray(np.where(is_set, as_set, as_ball))
