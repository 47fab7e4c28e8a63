"""The commentary of a match, indexed by word and by concept."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

import numpy as np

from linkd.cricket.match import Delivery
from linkd.linking.arrays import Array
from linkd.linking.lexicon import CONCEPT_TERMS, CONCEPTS, stem
from linkd.linking.squad import Squad
from linkd.linking.text import plain

_WORD = re.compile(r"[a-z]{2,}(?:'[a-z]{3,})?|o'[a-z]+")


class Prose:
    """Arrays over the balls. A ball without commentary has the concepts of its facts alone."""

    def __init__(self, deliveries: Sequence[Delivery], squad: Squad) -> None:
        lines = [_WORD.findall(plain(d.text).lower()) for d in deliveries]
        flat = list(chain.from_iterable(lines))
        self._columns: dict[str, int] = {}
        column_of = {
            word: self._columns.setdefault(stem(word), len(self._columns))
            for word in dict.fromkeys(flat)
        }
        columns = np.fromiter(map(column_of.__getitem__, flat), np.intp, len(flat))
        lengths = np.fromiter(map(len, lines), np.intp, len(lines))
        rows = np.repeat(np.arange(len(lines)), lengths)

        self.present = lengths > 0
        self.share = float(self.present.mean())
        # Commentators write most about the balls that reporters remember.
        self.length = lengths / (np.median(lengths[self.present]) if flat else 1)
        self.prominence = np.log(self.length + 0.3) * self.present
        # For each word in turn, the balls whose commentary has it.
        cells = np.sort(columns * len(lines) + rows)  # np.unique takes five times as long
        holders, self._balls = np.divmod(cells[np.diff(cells, prepend=-1) > 0], len(lines))
        self._starts = np.searchsorted(holders, np.arange(len(self._columns) + 1)).tolist()
        self._rarity = np.log((len(lines) + 1) / (np.diff(self._starts) + 0.5))
        self.norms = np.sqrt(np.bincount(self._balls, self._rarity[holders] ** 2, len(lines)) + 1)

        self.concepts = self._tag(deliveries, rows, columns)
        self.concept_rarity = np.log((len(lines) + 1) / (self.concepts.sum(axis=1) + 1))
        self.people = np.zeros(len(lines), np.uint64)  # named, apart from bowler and batter
        for part, players in squad.by_part.items():
            self.people[self._balls_with(stem(part))] |= np.uint64(sum(1 << p for p in players))
        pairs = [1 << squad.number(d.batter) | 1 << squad.number(d.bowler) for d in deliveries]
        self.people &= ~np.array(pairs, np.uint64)

    def having(self, concept: str) -> Array:
        return np.asarray(self.concepts[CONCEPTS.index(concept)])

    def similarity(self, stems: Iterable[str]) -> Array:
        """Return the TF-IDF cosine between these words and each ball's commentary."""
        scores, norm = np.zeros(len(self.present)), 1.0
        for word in sorted(set(stems) & self._columns.keys()):
            weight = self._rarity[self._columns[word]] ** 2
            scores[self._balls_with(word)] += weight
            norm += weight
        return np.asarray(scores / (self.norms * norm**0.5), np.float32)

    def _balls_with(self, word: str) -> Array:
        if word not in self._columns:
            return np.zeros(0, np.intp)
        column = self._columns[word]
        return np.asarray(self._balls[self._starts[column] : self._starts[column + 1]])

    def _tag(self, deliveries: Sequence[Delivery], rows: Array, columns: Array) -> Array:
        concepts = np.zeros((len(CONCEPTS), len(deliveries)), np.float32)
        pairs = columns[:-1] * len(self._columns) + columns[1:]
        order = np.argsort(pairs)
        pairs = pairs[order]
        for term, numbers in CONCEPT_TERMS.items():
            if len(term) == 1:
                balls = self._balls_with(term[0])
            elif term[0] in self._columns and term[1] in self._columns:
                pair = self._columns[term[0]] * len(self._columns) + self._columns[term[1]]
                balls = rows[order[slice(*np.searchsorted(pairs, (pair, pair + 1)))]]
            else:
                continue
            for number in numbers:
                concepts[number, balls] = 1

        concepts[CONCEPTS.index("drop")] *= 1 - concepts[CONCEPTS.index("no drop")]
        # How a batter was out is a fact, whatever the commentator's words suggest.
        concepts[: CONCEPTS.index("retired") + 1] = 0
        keepers = _keepers(deliveries)
        for ball, d in enumerate(deliveries):
            if d.wickets or d.review or d.extras:
                concepts[[CONCEPTS.index(name) for name in _facts(d, keepers)], ball] = 1
        for ball, (d, following) in enumerate(pairwise(deliveries)):
            if d.bowler != following.bowler and (d.innings, d.over) == (
                following.innings,
                following.over,
            ):
                concepts[CONCEPTS.index("injury"), ball] = 1  # the bowler could not finish the over
        return concepts


def _keepers(deliveries: Sequence[Delivery]) -> set[str]:
    """Guess each innings' wicketkeeper: whoever stumped, or else caught the most."""
    takers: dict[int, list[str]] = {}
    for d in deliveries:
        for wicket in d.wickets:
            weight = 10 if wicket.kind == "stumped" else 1
            takers.setdefault(d.innings, []).extend(wicket.fielders * weight)
    return {max(names, key=names.count) for names in takers.values() if names}


def _facts(d: Delivery, keepers: set[str]) -> list[str]:
    kinds = [wicket.kind for wicket in d.wickets]
    facts = {
        "caught": "caught and bowled" in kinds,
        "behind": any(w.kind == "caught" and keepers.intersection(w.fielders) for w in d.wickets),
        "retired": any(kind.startswith("retired") for kind in kinds),
        "injury": "retired hurt" in kinds,
        "review": d.review,
        "no-ball": d.noballs,
        "wide": d.wides,
        "bye": d.byes or d.legbyes,
    }
    return [name for name, holds in facts.items() if holds] + [k for k in kinds if k in CONCEPTS]
