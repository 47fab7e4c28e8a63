"""Which lines of the scorecard a number equals: a first hint at its role."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from linkd.linking.candidates import FORM_NUMBERS, SINGLE, Candidates
from linkd.linking.squad import NOBODY

# The form of entity, its figure, and whose the figure is; a team's has nobody as its batter.
_FIGURES = (
    ("innings", "score", "batter"),
    ("innings", "margin", "batter"),
    ("innings", "balls_left", "batter"),
    ("batting", "runs", "batter"),
    ("batting", "mark", "batter"),
    ("bowling", "conceded", "bowler"),
    ("bowling", "taken", "bowler"),
    ("stand", "total", "batter"),
    ("stand", "total", "partner"),
    ("stand", "score", "bowler"),
)
# Figures that are quoted together, in either order; no form means any single ball.
_PAIRS = (
    ("", "score", "fallen"),
    ("", "need", "balls_left"),
    ("", "need", "overs_left"),
    ("batting", "runs", "faced"),
    ("bowling", "taken", "conceded"),
    ("stand", "total", "legal"),
    ("collapse", "size", "span_runs"),
)


class Hints:
    def __init__(self, table: Candidates) -> None:
        def figures(form: str, *names: str) -> Iterable[tuple[int, ...]]:
            chosen = np.flatnonzero(table["form"] == FORM_NUMBERS.get(form, SINGLE))
            return zip(*(table[name][chosen].tolist() for name in names), strict=True)

        self._figures = defaultdict[int, list[tuple[str, int]]](list)
        for form, figure, owner in _FIGURES:
            for value, player in figures(form, figure, owner):
                self._figures[value].append((f"{form}.{figure}", player))
        self._pairs = [
            (f"{own} with {other}", set(figures(form, own, other)))
            for form, *names in _PAIRS
            for own, other in (names, names[::-1])
        ]

    def alone(self, value: int, players: list[int]) -> list[str]:
        """Name the figures of a side, or of one of these players, that have this value."""
        owners = {NOBODY, *players}
        return sorted({name for name, owner in self._figures.get(value, ()) if owner in owners})

    def together(self, value: int, neighbour: int) -> list[str]:
        return [name for name, pairs in self._pairs if (value, neighbour) in pairs]
