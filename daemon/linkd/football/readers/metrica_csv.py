"""Metrica's pair of CSV files.

kloppy mirrors their left and right, and cannot read them once a spreadsheet has saved them.
"""

import re
from itertools import pairwise
from pathlib import Path

import numpy as np

from linkd.errors import BadInput
from linkd.football.readers.clock import match_clock
from linkd.football.readers.table import SECOND, Table, read_header, read_table
from linkd.football.tracking import AWAY, HOME, Floats, Pitch, Player, Tracking

_FRAMES_PER_S = 25
_PITCH = Pitch()
_PLAYER = re.compile(r"player_?(\d{1,3})")
_MAX_SQUAD = 32


def read_metrica_csv(home_path: Path, away_path: Path) -> Tracking:
    (home, home_shirts), (away, away_shirts) = _side(home_path), _side(away_path)
    if not np.array_equal(home.numbers["frame"], away.numbers["frame"]):
        raise BadInput(
            f"{home_path} and {away_path} do not hold the same frames. "
            "Check that both are whole and of one match."
        )
    period, frame = home.numbers["period"].astype(int), home.numbers["frame"]
    seconds = (frame - frame[np.searchsorted(period, period)]) / _FRAMES_PER_S
    ball = _track(home, "ball")
    tracks = [_track(home, name) for name in home_shirts]
    tracks += [_track(away, name) for name in away_shirts]
    return Tracking(
        teams=("Home", "Away"),
        players=tuple(
            Player(team, shirt)
            for team, shirts in ((HOME, home_shirts), (AWAY, away_shirts))
            for shirt in shirts.values()
        ),
        period=period[::2],
        clock=match_clock(period, seconds)[::2],
        ball=np.pad(ball, ((0, 0), (0, 1)), constant_values=np.nan),
        positions=np.stack(tracks, axis=1),
    )


def _side(path: Path) -> tuple[Table, dict[str, int]]:
    """Return a team's table, and its shirt numbers by the heading of each player's columns."""
    header = read_header(path, ["period", "frame", "ball"])
    before_ball = header[: header.index("ball")]
    paired = [name for name, after in pairwise(before_ball) if name and after == name + SECOND]
    shirts = {name: int(found[1]) for name in paired if (found := _PLAYER.fullmatch(name))}
    if not 1 <= len(shirts) == len(paired) <= _MAX_SQUAD:
        raise BadInput(
            f"{path} must have 1 to {_MAX_SQUAD} players before the ball. "
            "Give each a heading of his own, such as Player7, over two columns."
        )
    pairs = [name + axis for name in (*shirts, "ball") for axis in ("", SECOND)]
    table = read_table(path, numbers=["period", "frame", *pairs])
    table.require(np.isin(table.numbers["period"], range(1, 5)), "give a period from 1 to 4")
    table.require(np.diff(table.numbers["frame"], prepend=-1) > 0, "give the frames in order")
    return table, shirts


def _track(table: Table, name: str) -> Floats:
    """Return every other frame in metres. The file has shares of the pitch, from its top left."""
    shares = np.stack([table.numbers[name], table.numbers[name + SECOND]], axis=1)[::2]
    metres: Floats = ((shares - 0.5) * [_PITCH.length, -_PITCH.width]).astype(np.float32)
    return metres
