"""The role labels of the SoccerCPD data set, joined to the players' mean positions."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from linkd.football.readers.table import read_table
from linkd.football.tracking import Floats


@dataclass(frozen=True, slots=True)
class Shape:
    """A team's outfield players over a spell. An unlabelled player's role is empty."""

    match: str
    positions: Floats  # player, (x, y): metres from the middle of the team
    roles: tuple[str, ...]


def read_shapes(folder: Path) -> list[Shape]:
    """Give each labelled player his position in the recorded spell that overlaps the label most."""
    recorded: dict[tuple[str, ...], dict[str, tuple[float, float]]] = defaultdict(dict)
    for *spell, shirt, x, y in _rows(
        folder / "role_records.csv.gz", "player_period role_period squad_num x y"
    ):
        recorded[tuple(spell)][shirt] = float(x) / 100, float(y) / 100
    spells = defaultdict(list)
    for match, session, *spell, start, end in _rows(
        folder / "role_periods.csv.gz", "session player_period role_period start_time end_time"
    ):
        spells[match, session].append((float(start), float(end), recorded[match, *spell]))
    labelled: dict[tuple[str, ...], dict[str, str]] = defaultdict(dict)
    for *spell, shirt, role in _rows(
        folder / "role_tags_true.csv.gz", "session start_time end_time squad_num aligned_role"
    ):
        labelled[tuple(spell)][shirt] = role

    shapes = []
    for (match, session, start, end), roles in labelled.items():
        *_, players = max(
            spells[match, session],
            key=lambda spell: min(spell[1], float(end)) - max(spell[0], float(start)),
        )
        if players:
            positions = np.array(list(players.values()))
            shapes.append(Shape(match, positions, tuple(roles.get(shirt, "") for shirt in players)))
    return shapes


def _rows(path: Path, names: str) -> Iterator[tuple[str, ...]]:
    table = read_table(path, texts=["activity_id", *names.split()])
    return zip(*table.texts.values(), strict=True)
