"""The paper's linking methods, to compare with. As in the paper, they are told each mention's
kind, and sequential proximity is given the other labelled mentions of the paragraph."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from linkd.cricket.match import Delivery
from linkd.cricket.sets import Balls, union
from linkd.linking.arrays import Array
from linkd.linking.index import MatchIndex
from linkd.linking.phrase import Phrase, Readers, read_phrase
from linkd.linking.slots import equation_1, slot_match
from linkd.training.examples import Example, Lesson

JACCARD, TFIDF, SLOTS, ITERATORS = "Jaccard", "TF-IDF", "Slot-based", "+ iterators"
# What a step costs for each ball that it spans, given its end's rank and score.
PROXIMITY: dict[str, Callable[[Array, Array], Array]] = {
    "+ minDiff": lambda ranks, scores: np.ones(len(ranks)),
    "+ minRankDiff": lambda ranks, scores: ranks,
    "+ minScoreReciprocalDiff": lambda ranks, scores: 1 / (scores + 1e-6),
}
METHODS = (JACCARD, TFIDF, SLOTS, ITERATORS, *PROXIMITY)
_KEPT = 10
# Proximity only reorders candidates that score nearly as well as the best.
_CONTENDING = 0.9
_ITERATOR = re.compile(r"\b(first|opening|last|final) (\d+) (ball|deliver|over|wicket)")


@dataclass(frozen=True, slots=True)
class Ranking:
    """Candidates, best first."""

    sets: list[Balls]
    scores: Array


def _ball_words(index: MatchIndex, position: int, d: Delivery) -> str:
    """The paper's structured representation of a ball, with the commentary where there is any."""
    facts, team = index.candidates, index.match.innings[d.innings - 1].team
    words = [d.bowler, d.batter, team, *(facts[name][position] for name in ("score", "over"))]
    words += ["four boundary"] * d.is_four + ["six"] * d.is_six + ["wide"] * bool(d.wides)
    for wicket in d.wickets:
        words += ["out wicket", wicket.player, wicket.kind, *wicket.fielders]
        words += [facts["batter_runs"][position], facts["fallen"][position]]
    return " ".join(map(str, (*words, d.text)))


def above_knee(scores: Array) -> Balls:
    """Keep the balls before the point at which the sorted scores sag furthest below their chord."""
    order = np.argsort(-scores, kind="stable")
    falling = scores[order]
    knee = (np.linspace(falling[0], falling[-1], len(falling)) - falling).argmax()
    return tuple(sorted(order[: max(int(knee), 1)].tolist()))


def _ranking(sets: Sequence[Balls], scores: Array) -> Ranking:
    best = np.argsort(-scores, kind="stable")[:_KEPT]
    return Ranking([sets[n] for n in best], scores[best])


def iterate(phrase: Phrase, balls: Balls) -> Balls:
    """Apply "first six balls" or "last three wickets" to a derived entity."""
    report, span, book = phrase.report, phrase.span, phrase.report.index.book
    counts = {n.position: n.value for n in report.numbers_in(span.start, span.stop) if n.value > 1}
    found = _ITERATOR.search(" ".join(str(counts.get(p, report.words.lower[p])) for p in span))
    if not found:
        return balls
    if found[3] == "over":
        units = book.overs(balls)
    else:
        counted = book.where(balls, lambda d: d.dismissals) if found[3] == "wicket" else balls
        units = [(ball,) for ball in counted]
    count = int(found[2])
    return union(units[:count] if found[1] in ("first", "opening") else units[-count:]) or balls


def nearest_path(
    rankings: Sequence[Ranking], cost: Callable[[Array, Array], Array]
) -> list[Ranking]:
    """Move to the front, in each ranking, the candidate on the cheapest path through them all."""
    options = [np.flatnonzero(r.scores >= _CONTENDING * r.scores[0]) for r in rankings]
    centres = [
        np.array([ranking.sets[n][len(ranking.sets[n]) // 2] for n in kept])
        for ranking, kept in zip(rankings, options, strict=True)
    ]
    totals, steps = np.zeros(len(options[0])), []
    for (before, here), kept, ranking in zip(
        pairwise(centres), options[1:], rankings[1:], strict=True
    ):
        paths = totals[:, None] + np.abs(here - before[:, None]) * cost(
            kept + 1, ranking.scores[kept]
        )
        steps.append(paths.argmin(axis=0))
        totals = paths.min(axis=0)
    path = [int(totals.argmin())]
    for step in reversed(steps):
        path.append(int(step[path[-1]]))
    return [
        Ranking([r.sets[n], *r.sets[:n], *r.sets[n + 1 :]], r.scores)
        for r, n in zip(rankings, reversed(path), strict=True)
    ]


def link_by_paper(lesson: Lesson, readers: Readers) -> Iterator[tuple[str, Example, list[Balls]]]:
    """Yield each method's candidates, best first, for each labelled mention."""
    report, index = lesson.report, lesson.report.index
    vectorizer = TfidfVectorizer(token_pattern=r"\w+", stop_words="english")
    lines = [_ball_words(index, n, d) for n, d in enumerate(index.book.deliveries)]
    vectors = vectorizer.fit_transform(lines)
    marks = (vectors > 0).astype(float)
    sets = [entity.balls for entity in index.candidates.entities]
    examples = sorted((e for e in lesson.examples if e.balls), key=lambda e: e.span.start)

    rankings = []
    for example in examples:
        is_single = example.label.kind == "single"
        query = vectorizer.transform([" ".join(report.words.lower[p] for p in example.span)])
        cosine = (vectors @ query.T).toarray().ravel()
        shared = (marks @ (query > 0).T).toarray().ravel()
        jaccard = shared / (marks.getnnz(axis=1) + query.nnz - shared)
        for method, scores in ((JACCARD, jaccard), (TFIDF, cosine)):
            yield (
                method,
                example,
                _ranking(sets, scores).sets if is_single else [above_knee(scores)],
            )

        phrase = read_phrase(report, example.span, readers)
        match = slot_match(phrase, index.candidates)
        # Where no slot tells them apart, the likelier sub-class and the larger set win.
        match += 0.01 + 1e-6 * index.candidates["size"]
        scores = equation_1(phrase, index.candidates, match, cosine[index.candidates["last"]])
        own = slice(index.size) if is_single else slice(index.size, None)
        ranking = _ranking(sets[own], scores[own])
        yield SLOTS, example, ranking.sets
        if not is_single:
            ranking = Ranking([iterate(phrase, balls) for balls in ranking.sets], ranking.scores)
        yield ITERATORS, example, ranking.sets
        rankings.append((example, ranking))

    for _, paragraph in groupby(rankings, lambda each: report.words.paragraph[each[0].span.start]):
        mentions, ranked = zip(*paragraph, strict=True)
        for method, cost in PROXIMITY.items():
            for example, ranking in zip(mentions, nearest_path(ranked, cost), strict=True):
                yield method, example, ranking.sets
