"""Sets of balls and their algebra."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import chain
from operator import attrgetter
from typing import TypeVar

from linkd.cricket.match import Delivery

Balls = tuple[int, ...]
"""Positions in `Match.deliveries`, in order of play, without repeats."""

Key = TypeVar("Key", bound=Hashable)

# A bowler who changes ends waits three overs, not two, and is still in the same spell.
SPELL_GAP_OVERS = 3


def union(sets: Iterable[Balls]) -> Balls:
    return tuple(sorted(set(chain.from_iterable(sets))))


def intersect(balls: Balls, others: Balls) -> Balls:
    return tuple(sorted(set(balls).intersection(others)))


def overlap(balls: Sequence[Key], others: Sequence[Key]) -> float:
    """Return the F1 between two sets; two empty sets agree."""
    if not balls and not others:
        return 1.0
    return 2 * len(set(balls).intersection(others)) / (len(balls) + len(others))


def runs_of(balls: Balls, longest: int) -> Iterator[Balls]:
    """Yield every stretch of two to `longest` neighbouring members."""
    for start in range(len(balls)):
        for end in range(start + 2, min(start + longest, len(balls)) + 1):
            yield balls[start:end]


class Scorebook:
    """The operations on sets that need to look at the deliveries."""

    def __init__(self, deliveries: Sequence[Delivery]) -> None:
        self.deliveries = deliveries
        self.everything: Balls = tuple(range(len(deliveries)))

    def where(self, balls: Balls, test: Callable[[Delivery], object]) -> Balls:
        deliveries = self.deliveries
        return tuple([ball for ball in balls if test(deliveries[ball])])

    def split(self, balls: Balls, key: Callable[[Delivery], Key]) -> dict[Key, Balls]:
        groups = defaultdict[Key, list[int]](list)
        for ball in balls:
            groups[key(self.deliveries[ball])].append(ball)
        return {name: tuple(group) for name, group in groups.items()}

    def overs(self, balls: Balls) -> list[Balls]:
        return list(self.split(balls, attrgetter("innings", "over")).values())

    def spells(self, balls: Balls) -> list[Balls]:
        """Split one bowler's balls in one innings wherever the bowler was rested."""
        spells: list[Balls] = []
        for over in self.overs(balls):
            last = self.deliveries[spells[-1][-1]].over if spells else None
            if last is not None and self.deliveries[over[0]].over - last <= SPELL_GAP_OVERS:
                spells[-1] += over
            else:
                spells.append(over)
        return spells

    def first(self, balls: Balls, count: int) -> Balls:
        """Return the first `count` balls faced, with the wides among them."""
        for taken, ball in enumerate(balls):
            if count <= 0:
                return balls[:taken]
            count -= not self.deliveries[ball].wides
        return balls

    def last(self, balls: Balls, count: int) -> Balls:
        return self.first(balls[::-1], count)[::-1]
