"""RoboCup 2D matches: a CSV of one row per player and cycle, and perhaps the server's log."""

import re
from pathlib import Path

import numpy as np

from linkd.errors import BadInput
from linkd.football.readers.table import read_table
from linkd.football.readers.text import read_lines
from linkd.football.tracking import Pitch, Player, Tracking

_CYCLE_S = 0.1
_HALF_CYCLES = 3000
_MAX_CYCLE = 250_000
_PITCH = Pitch(goal_width=14.02)
_COLUMNS = ("cycle", "player_num", "ball_x", "ball_y", "player_x", "player_y")
_OFFSIDE = re.compile(r"(\d{1,6}),\d+\s\(referee offside_")


def read_robocup(path: Path, log: Path | None = None) -> Tracking:
    """Read the positions, and from the log only the offside flags."""
    table = read_table(path, numbers=_COLUMNS, texts=["team_name"])
    cycle, number, ball_x, ball_y, x, y = table.numbers.values()
    table.require((cycle >= 0) & (cycle <= _MAX_CYCLE), f"give a cycle from 0 to {_MAX_CYCLE:,}")
    table.require(np.isin(number, range(1, 12)), "give a player_num from 1 to 11")
    teams = list(dict.fromkeys(table.texts["team_name"]))
    if len(teams) != 2:
        found = ", ".join(repr(name[:40]) for name in teams[:4]) or "none"
        raise BadInput(f"{path} must have two names under team_name, and has {found}.")
    cycles, frame = np.unique(cycle, return_inverse=True)
    side = np.array([teams.index(name) for name in table.texts["team_name"]])
    # The simulator's y axis points down.
    positions = np.full((len(cycles), 22, 2), np.nan, dtype=np.float32)
    positions[frame, side * 11 + number.astype(int) - 1] = np.stack([x, -y], axis=1)
    ball = np.zeros((len(cycles), 3), dtype=np.float32)
    ball[frame, :2] = np.stack([ball_x, -ball_y], axis=1)
    flags = None
    if log:
        called = [int(found[1]) for found in map(_OFFSIDE.match, read_lines(log)) if found]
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
