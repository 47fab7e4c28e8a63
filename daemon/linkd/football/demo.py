"""An invented passage of play between invented teams, for a first look without any data."""

from collections.abc import Sequence

import numpy as np
from scipy.interpolate import PchipInterpolator

from linkd.football.tracking import AWAY, HOME, Floats, Player, Tracking, direction

_SECONDS = 48
# Name, and place relative to the middle of a team that attacks towards +x. The goalkeeper is first.
_ROVERS = {
    "Aldous": (0, 0), "Brenner": (-9, -19), "Castell": (-9, 19), "Dunmore": (-13, -7),
    "Ekwueme": (-13, 7), "Farrow": (-4, 0), "Galvani": (10, -20), "Hollis": (2, -9),
    "Ibarra": (16, 0), "Jessop": (2, 9), "Kovar": (10, 20),
}  # fmt: skip
_ATHLETIC = {
    "Lindqvist": (0, 0), "Marlow": (-11, -18), "Nakata": (-11, 18), "Osgood": (-12, -6),
    "Pereda": (-12, 6), "Quill": (0, -6), "Rashleigh": (3, -18), "Sandoval": (0, 6),
    "Thorne": (14, 4), "Umber": (14, -5), "Voss": (3, 18),
}  # fmt: skip
_SUBSTITUTE, _REPLACED, _CHANGE_S = "Wren", "Voss", 42.0
# Seconds, and the x of each team's middle, in the home team's view.
_MIDDLES = (
    (0, -17, 16), (1, -17, 16), (6, -8, 6), (10, -10, 3), (16, -6, 6), (23, 6, 18),
    (27, 11, 23), (28, 10, 21), (30.5, 3, 14), (32, 7, 15), (36, 18, 25), (38, 18, 25),
    (45, -17, 16), (48, -17, 16),
)  # fmt: skip
# Runs off a player's usual place: seconds, and metres in the home team's view.
_RUNS = {
    "Thorne": ((0, -1.5, 4), (1, -1.5, 4), (4, 0, 0), (40, 0, 0), (45, -1.5, 4)),
    "Umber": ((0, 1, 7), (3, 1, 7), (6, 0, 0), (40, 0, 0), (45, 1, 7)),
    "Ibarra": ((0, -9, 0), (2, -9, 0), (6, 0, 0), (20, 1, 0), (26, 5, 0), (29, 9, 0), (30.7, 6, 0),
               (32.5, 12, 1), (34.5, 11, 2), (38, 8, 6), (45, -9, 0)),
    "Kovar": ((20, 0, 0), (26, 9, 4), (31, 9, 2), (36, 6, -4), (42, 0, 0)),
}  # fmt: skip
# Who has the ball, from when and until when.
_MOVES = (
    ("Thorne", 0, 1), ("Sandoval", 2.2, 3.2), ("Rashleigh", 5, 6.5), ("Quill", 7.4, 8.4),
    ("Farrow", 9.3, 11.5), ("Dunmore", 12.4, 13.2), ("Ekwueme", 14.2, 15), ("Castell", 16, 17),
    ("Jessop", 18.1, 19), ("Hollis", 20.2, 21), ("Galvani", 22, 23.5), ("Hollis", 24.6, 25.4),
    ("Farrow", 26.3, 29), ("Jessop", 29.8, 30.8), ("Ibarra", 32.5, 34.3),
)  # fmt: skip
# Then it flies into the net, and lies there until it is fetched.
_FINISH = ((34.85, 53.8, -2.6), (38, 53.8, -2.6), (38.1, np.nan, np.nan), (48, np.nan, np.nan))


def demo_tracking() -> Tracking:
    time = np.arange(_SECONDS * 10 + 1) / 10
    players = []
    tracks: dict[str, Floats] = {}
    for team, squad in ((HOME, _ROVERS), (AWAY, _ATHLETIC)):
        middle = _smooth([(row[0], row[1 + team], 0) for row in _MIDDLES], time)
        for number, (name, place) in enumerate(squad.items(), start=1):
            players.append(Player(team, number, name))
            sway = 0.4 * np.sin(time[:, None] * [0.5, 0.7] + len(players))
            tracks[name] = middle + np.multiply(place, direction(team)) + sway * (time[:, None] > 1)
            if number == 1:
                tracks[name] = sway + np.array([-48 * direction(team), 0])
            if name in _RUNS:
                tracks[name] += _smooth(_RUNS[name], time)
    players.append(Player(AWAY, 14, _SUBSTITUTE))
    changed = time[:, None] >= _CHANGE_S
    tracks[_SUBSTITUTE] = np.where(changed, tracks[_REPLACED], np.nan)
    tracks[_REPLACED] = np.where(changed, np.nan, tracks[_REPLACED])

    ball = _ball(tracks, time)
    x = np.interp(time, *np.array(_MIDDLES)[:, :2].T)
    beats = [(x + 8, -12), (np.minimum(x - 12, 0), -35), (np.maximum(x + 22, 0), 35), (0 * x, -37)]
    return Tracking(
        teams=("Larkfield Rovers", "Saltmarsh Athletic"),
        players=tuple(players),
        period=np.ones(len(time), dtype=int),
        clock=time,
        ball=np.column_stack([ball, np.zeros(len(time))]),
        positions=np.stack(list(tracks.values()), axis=1),
        officials=np.stack([np.column_stack([x, 0 * x + y]) for x, y in beats], axis=1),
    )


def _smooth(waypoints: Sequence[tuple[float, float, float]], time: Floats) -> Floats:
    rows = np.array(waypoints)
    path: Floats = PchipInterpolator(rows[:, 0], rows[:, 1:])(time.clip(rows[0, 0], rows[-1, 0]))
    return path


def _ball(tracks: dict[str, Floats], time: Floats) -> Floats:
    held = [
        (time[frame], *(tracks[name][frame] + [0.4 if name in _ROVERS else -0.4, 0]))
        for name, start, end in _MOVES
        for frame in range(round(start * 10), round(end * 10) + 1)
    ]
    seconds, *axes = np.array([*held, *_FINISH]).T
    return np.column_stack([np.interp(time, seconds, axis) for axis in axes])
