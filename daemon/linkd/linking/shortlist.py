"""A cheap linear score of every candidate, which picks the few that the ranker looks at."""

from dataclasses import dataclass
from functools import reduce
from operator import or_

import numpy as np

from linkd.linking.arrays import Array, softmax
from linkd.linking.candidates import FORM_CLASSES, SINGLE, SLOT_ROWS, Candidates
from linkd.linking.context import Anchor, Context, anchor
from linkd.linking.narrowing import Narrower
from linkd.linking.phrase import Figures, Phrase
from linkd.linking.rules import rule_odds
from linkd.linking.squad import NOBODY

# The ten likeliest balls are reported whatever the kind, and sets always get a hearing too.
_LEAST_SINGLES = 18
_LEAST_SETS = 16
SHORTLIST = 46
_SLOTS_TRIED = 6
_FLOOR = 1e-4


@dataclass(frozen=True, slots=True)
class Weights:
    alone: Array  # of the rows of `evidence`
    in_context: Array  # of that score, then of the rows of the context's outline


@dataclass(frozen=True, slots=True)
class Field:
    """The score of every candidate for a phrase: the match's own, then those narrowed for it."""

    phrase: Phrase
    narrowed: Candidates
    scores: Array

    def candidates(self) -> Candidates:
        return self.phrase.report.index.candidates + self.narrowed

    def anchor(self) -> Anchor:
        chances = softmax(self.scores) * (1 - self.phrase.kinds[-1])
        best = top(chances, SHORTLIST)
        return anchor(self.phrase.span, self.candidates().take(best), chances[best])

    def shortlist(self, context: Context, weights: Array) -> tuple[Candidates, Array, Array]:
        """Return the best candidates, best first, with their scores and probabilities."""
        size, candidates = self.phrase.report.index.size, self.candidates()
        scores = weights[0] * self.scores + weights[1:] @ context.outline(candidates)
        favoured = scores.copy()
        favoured[top(scores[:size], _LEAST_SINGLES)] += 1000
        favoured[size + top(scores[size:], _LEAST_SETS)] += 1000
        columns = np.sort(top(favoured, SHORTLIST))
        columns = columns[np.argsort(-scores[columns], kind="stable")]
        return candidates.take(columns), scores[columns], softmax(scores)[columns]


def top(scores: Array, count: int) -> Array:
    if len(scores) <= count:
        return np.arange(len(scores))
    return np.argpartition(-scores, count)[:count]


def narrow(phrase: Phrase) -> Candidates:
    index, entities = phrase.report.index, Narrower(phrase).entities()
    return index.tabulate(entities) if entities else index.candidates.take(np.zeros(0, np.intp))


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
    in_class = (phrase.single_classes / index.member_counts) @ index.members
    singles[:, :size] = (
        np.log(phrase.kinds[0] * in_class + _FLOOR / size),
        (phrase.tags - index.tag_odds) @ index.tags,
        phrase.similarity,
        (phrase.concepts * prose.concept_rarity) @ prose.concepts,
        np.log(prose.length + 0.3) * prose.present,
        np.bitwise_count(prose.people & np.uint64(reduce(or_, phrase.named, 0))),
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
    narrowed = narrow(phrase)
    candidates = phrase.report.index.candidates + narrowed
    scores = weights @ evidence(phrase, candidates) + rule_odds(phrase, candidates)
    return Field(phrase, narrowed, scores)
