"""RoboCup 2D matches: a CSV of one row per player and cycle, and perhaps the server's log."""

import re
from pathlib import Path

import numpy as np

from linkd.errors import BadInput
from linkd.football.readers.table import read_table
from linkd.football.readers.text import read_text
from linkd.football.tracking import Pitch, Player, Tracking

_CYCLE_S = 0.1
_HALF_CYCLES = 3000
_PITCH = Pitch(goal_width=14.02)
_COLUMNS = ("cycle", "player_num", "ball_x", "ball_y", "player_x", "player_y")
_OFFSIDE = re.compile(r"^(\d{1,6}),\d+\s\(referee offside_", re.MULTILINE)


def read_robocup(path: Path, log: Path | None) -> Tracking:
    """Read the positions, and from the log only the offside flags."""
    table = read_table(path, ["team_name", *_COLUMNS])
    cycle, number, ball_x, ball_y, x, y = (table.numbers(name) for name in _COLUMNS)
    table.require(cycle >= 0, "give the row's cycle")
    table.require(np.isin(number, range(1, 12)), "give a player_num from 1 to 11")
    teams = list(dict.fromkeys(table.columns["team_name"]))
    if len(teams) != 2:
        raise BadInput(f"{path} must name two teams, and names {len(teams)}: {teams[:4]}.")
    cycles, frame = np.unique(cycle, return_inverse=True)
    side = np.array([teams.index(name) for name in table.columns["team_name"]])
    # The simulator's y axis points down.
    positions = np.full((len(cycles), 22, 2), np.nan, dtype=np.float32)
    positions[frame, side * 11 + number.astype(int) - 1] = np.stack([x, -y], axis=1)
    ball = np.zeros((len(cycles), 3), dtype=np.float32)
    ball[frame, :2] = np.stack([ball_x, -ball_y], axis=1)
    flags = None
    if log:
        called = [int(found) for found in _OFFSIDE.findall(read_text(log))]
        flags = tuple(int(at) for at in np.searchsorted(cycles, called) if at < len(cycles))
    return Tracking(
        teams=(teams[0], teams[1]),
        players=tuple(Player(team, shirt) for team in (0, 1) for shirt in range(1, 12)),
        period=np.where(cycles > _HALF_CYCLES, 2, 1),
        clock=cycles * _CYCLE_S,
        ball=ball,
        positions=positions,
        pitch=_PITCH,
        half_s=_HALF_CYCLES * _CYCLE_S,
        flags=flags,
    )
