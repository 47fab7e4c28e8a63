"""Passes in the layout of the MLSA 2018 pass prediction challenge."""

from pathlib import Path

import numpy as np

from linkd.errors import BadInput
from linkd.football.learned.receiver import Scenes
from linkd.football.readers.table import read_table
from linkd.football.tracking import Floats, Ints

_SQUAD = 14
_SMALLEST_SPREAD_M = 10.0
_PLACES = [f"{axis}_{player}" for player in range(1, 2 * _SQUAD + 1) for axis in "xy"]


def read_passes(path: Path) -> tuple[Scenes, Ints]:
    """Return the completed passes, and for each the receiver's place among the team-mates."""
    table = read_table(path, numbers=["sender_id", "receiver_id", *_PLACES])
    ids = np.stack([table.numbers["sender_id"], table.numbers["receiver_id"]], axis=1)
    for column in ids.T:
        table.require(np.isin(column, range(1, 29)), "give sender_id and receiver_id from 1 to 28")
    (team, their_team), (sender, receiver) = np.divmod(ids.T.astype(int) - 1, _SQUAD)
    centimetres = np.stack([table.numbers[name] for name in _PLACES], axis=1)
    squads = centimetres.reshape(-1, 2, _SQUAD, 2) / 100
    rows = np.arange(len(ids))
    mates, opponents = squads[rows, team], squads[rows, 1 - team]
    kicker = mates[rows, sender]
    completed = (team == their_team) & (sender != receiver)
    completed &= np.isfinite(kicker + mates[rows, receiver]).all(1)
    if not completed.any():
        raise BadInput(f"{path} holds no pass that reached a team-mate. Pass a file that does.")
    if np.nanmax(np.abs(squads)) < _SMALLEST_SPREAD_M:
        raise BadInput(
            f"{path} has everyone near the centre spot. "
            "Give positions in centimetres, without a thousands separator."
        )

    # The file does not say who attacks which way, but the goalkeepers stretch each team backwards.
    turn = np.where(_middle(mates) > _middle(opponents), -1, 1)[:, None, None]
    mates[rows, sender] = np.nan
    scenes = Scenes(
        (kicker * turn[:, 0])[completed], (mates * turn)[completed], (opponents * turn)[completed]
    )
    return scenes, receiver[completed]


def _middle(team: Floats) -> Floats:
    middle: Floats = np.fmin.reduce(team[..., 0], 1) + np.fmax.reduce(team[..., 0], 1)
    return middle
