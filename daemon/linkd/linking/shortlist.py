"""A cheap linear score of every candidate, which picks the few that the ranker looks at."""

from dataclasses import dataclass
from functools import reduce
from operator import or_

import numpy as np

from linkd.linking.arrays import Array, softmax
from linkd.linking.candidates import FORM_CLASSES, SLOT_ROWS, Candidates
from linkd.linking.context import Anchor, Context, anchor
from linkd.linking.narrowing import Narrower
from linkd.linking.phrase import Figures, Phrase
from linkd.linking.rules import rule_odds
from linkd.linking.squad import NOBODY
from linkd.linking.state import PLAYERS

# The ten likeliest balls are reported whatever the kind, and sets always get a hearing too.
_LEAST_SINGLES = 18
_LEAST_SETS = 16
SHORTLIST = 46
_SLOTS_TRIED = 6
_FLOOR = 1e-4
_EVIDENCE_ROWS = 27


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
    anchor: Anchor

    def candidates(self) -> Candidates:
        return self.phrase.report.index.candidates + self.narrowed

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
    if not len(figures.values):
        return evidence
    weights = figures.slots * worth(figures.values)[:, None]
    numbers = np.arange(len(figures.values))[:, None]
    for kind, columns in enumerate((slice(size), slice(size, None))):
        slots = (-weights[kind]).argsort()[:, :_SLOTS_TRIED]
        filled = candidates.facts[SLOT_ROWS[slots], columns] == figures.values[:, None, None]
        evidence[columns] = np.log1p(weights[kind, numbers, slots][:, None] @ filled).sum((0, 1))
    return evidence


def evidence(phrase: Phrase, candidates: Candidates) -> Array:
    """Return the rows of features that the linear score weighs."""
    size = phrase.report.index.size
    table = np.zeros((_EVIDENCE_ROWS, len(candidates)), np.float32)
    singles, sets, roles, shared = table[:6], table[6:11], table[11:19], table[19:]
    singles[:, :size] = _ball_evidence(phrase)
    sets[:, size:] = _set_evidence(phrase, candidates["form"][size:])

    odds = np.log1p(phrase.roles * 30)
    # Either batter may be named first in a stand.
    odds[:2] = np.maximum(odds[:2], np.log1p(phrase.roles[:2].max(axis=0) * 10))
    for n, name in enumerate(PLAYERS):
        role = odds[n].take(candidates[name])
        roles[2 * n, :size], roles[2 * n + 1, size:] = role[:size], role[size:]

    chasing = np.log(np.array([1 - phrase.traits[1], phrase.traits[1]]) + _FLOOR)
    shared[0] = sum((candidates.people[0] & np.uint64(name)) == 0 for name in phrase.named)
    shared[1] = (candidates["batter"] == NOBODY) & (candidates["bowler"] == NOBODY)
    shared[2] = phrase.batting_side.take(candidates["side"])
    shared[3] = phrase.told_side is not None and candidates["side"] != phrase.told_side
    shared[4] = chasing.take(candidates["is_chase"])
    for row, figures in zip(shared[5:], (phrase.inside, phrase.before, phrase.after), strict=True):
        row[:] = _number_evidence(figures, candidates, size)
    return table


def _ball_evidence(phrase: Phrase) -> tuple[Array, ...]:
    index, prose = phrase.report.index, phrase.report.index.prose
    in_class = (phrase.single_classes / index.member_counts) @ index.members
    return (
        np.log(phrase.kinds[0] * in_class + _FLOOR / index.size),
        (phrase.tags - index.tag_odds) @ index.tags,
        phrase.similarity,
        (phrase.concepts * prose.concept_rarity).astype(np.float32) @ prose.concepts,
        prose.prominence,
        np.bitwise_count(prose.people & np.uint64(reduce(or_, phrase.named, 0))),
    )


def _set_evidence(phrase: Phrase, forms: Array) -> tuple[Array, ...]:
    index = phrase.report.index
    return (
        np.log(phrase.kinds[1] * phrase.forms + _FLOOR).take(forms),
        np.log(phrase.multi_classes + _FLOOR)[FORM_CLASSES].take(forms),
        np.log(index.form_counts + 1).take(forms),
        np.arange(len(forms)) >= len(index.candidates) - index.size,  # narrowed for this phrase
        np.ones(len(forms)),
    )


def score_field(phrase: Phrase, weights: Array) -> Field:
    narrowed = narrow(phrase)
    candidates = phrase.report.index.candidates + narrowed
    scores = weights @ evidence(phrase, candidates) + rule_odds(phrase, candidates)
    chances = softmax(scores) * (1 - phrase.kinds[-1])
    best = top(chances, SHORTLIST)
    likeliest = anchor(phrase.span, candidates.take(best), chances[best])
    return Field(phrase, narrowed, scores, likeliest)
