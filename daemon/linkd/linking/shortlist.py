"""A cheap linear score of every candidate, which picks the few that the ranker looks at."""

from dataclasses import dataclass

import numpy as np

from linkd.linking.arrays import Array, softmax
from linkd.linking.candidates import FORM_CLASSES, SINGLE, SLOT_ROWS, Candidates
from linkd.linking.context import Anchor, Context, anchor
from linkd.linking.narrowing import Narrower
from linkd.linking.phrase import Figures, Phrase
from linkd.linking.squad import NOBODY

# The ten likeliest balls are reported whatever the kind, and sets always get a hearing too.
_LEAST_SINGLES = 12
_LEAST_SETS = 8
SHORTLIST = 32
_SLOTS_TRIED = 6
_FLOOR = 1e-4


@dataclass(frozen=True, slots=True)
class Field:
    """Every candidate for a phrase, the balls first, with its score."""

    phrase: Phrase
    candidates: Candidates
    scores: Array

    def anchor(self) -> Anchor:
        chances = softmax(self.scores) * (1 - self.phrase.kinds[-1])
        best = np.argsort(-chances)[:SHORTLIST] if len(chances) < 99 else top(chances, SHORTLIST)
        return anchor(self.phrase.span, self.candidates.take(best), chances[best])

    def in_context(self, context: Context, weights: Array) -> "Field":
        scores = weights[0] * self.scores + weights[1:] @ context.outline(self.candidates)
        return Field(self.phrase, self.candidates, scores)

    def shortlist(self) -> Array:
        """Return the columns of the best candidates, best first."""
        size, scores = self.phrase.report.index.size, self.scores.copy()
        scores[top(self.scores[:size], _LEAST_SINGLES)] += 1000
        scores[size + top(self.scores[size:], _LEAST_SETS)] += 1000
        columns = np.sort(top(scores, SHORTLIST))
        return np.asarray(columns[np.argsort(-self.scores[columns], kind="stable")])


def top(scores: Array, count: int) -> Array:
    if len(scores) <= count:
        return np.arange(len(scores))
    return np.argpartition(-scores, count)[:count]


def propose(phrase: Phrase) -> Candidates:
    index = phrase.report.index
    narrowed = Narrower(phrase).entities()
    return index.candidates + index.tabulate(narrowed) if narrowed else index.candidates


def worth(values: Array) -> Array:
    """Large numbers seldom match by chance, so they say more."""
    return np.asarray(np.minimum(values, 60) + 6.0, np.float32)


def _number_evidence(figures: Figures, candidates: Candidates, size: int) -> Array:
    evidence = np.zeros(len(candidates), np.float32)
    likeliest = np.argsort(-figures.slots, axis=2)[:, :, :_SLOTS_TRIED]
    for n, (value, weight) in enumerate(zip(figures.values, worth(figures.values), strict=True)):
        for kind, columns in enumerate((slice(size), slice(size, None))):
            slots = likeliest[kind, n]
            filled = candidates.facts[SLOT_ROWS[slots], columns] == value
            evidence[columns] += np.log1p(weight * figures.slots[kind, n, slots] @ filled)
    return evidence


def evidence(phrase: Phrase, candidates: Candidates) -> Array:
    """Return the rows of features that the linear score weighs."""
    index = phrase.report.index
    size, prose = index.size, index.prose
    singles, sets = (
        np.zeros((6, len(candidates)), np.float32),
        np.zeros((5, len(candidates)), np.float32),
    )
    in_class = (phrase.single_classes / np.maximum(index.members.sum(axis=1), 1)) @ index.members
    singles[:, :size] = (
        np.log(phrase.kinds[0] * in_class + _FLOOR / size),
        (phrase.tags - index.tag_odds) @ index.tags,
        phrase.similarity,
        (phrase.concepts * prose.concept_rarity) @ prose.concepts,
        np.log(prose.length + 0.3) * prose.present,
        np.bitwise_count(prose.people & np.uint64(sum(set(phrase.named)) % 2**63)),
    )
    form = candidates["form"][size:]
    sets[:, size:] = (
        np.log(phrase.kinds[1] * phrase.forms + _FLOOR)[form],
        np.log(phrase.multi_classes + _FLOOR)[FORM_CLASSES][form],
        np.log(index.form_counts + 1)[form],
        np.arange(size, len(candidates)) >= len(index.candidates),
        np.ones(len(form)),
    )

    roles = []
    is_single = candidates["form"] == SINGLE
    for name, chances in zip(("batter", "partner", "bowler", "fielder"), phrase.roles, strict=True):
        odds = np.log1p(chances * 30)
        if name in ("batter", "partner"):  # either may be named first in a stand
            odds = np.maximum(odds, np.log1p(phrase.roles[:2].max(axis=0) * 10))
        role = odds[candidates[name]]
        roles += [role * is_single, role * ~is_single]
    strangers = sum((candidates.people[0] & np.uint64(name)) == 0 for name in phrase.named)
    nobody = (candidates["batter"] == NOBODY) & (candidates["bowler"] == NOBODY)
    shared = (
        *roles,
        strangers + np.zeros(len(candidates)),
        nobody,
        phrase.batting_side[candidates["side"]],
        np.log(np.where(candidates["is_chase"], phrase.traits[1], 1 - phrase.traits[1]) + _FLOOR),
        _number_evidence(phrase.inside, candidates, size),
        _number_evidence(phrase.before, candidates, size),
        _number_evidence(phrase.after, candidates, size),
    )
    return np.vstack((singles, sets, *shared), dtype=np.float32)


def score_field(phrase: Phrase, weights: Array) -> Field:
    candidates = propose(phrase)
    return Field(phrase, candidates, weights @ evidence(phrase, candidates))
