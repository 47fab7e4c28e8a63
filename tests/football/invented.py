"""Invented recordings for the tests."""

from dataclasses import replace

import numpy as np

from linkd.football.tracking import AWAY, HOME, Player, Tracking

# The away team's goalkeeper, and a back line at x = 30.
DEFENCE = [(50, 0), (30, -22), (30, -8), (30, 8), (30, 22), (5, -25), (5, 25)]


def still_life(home, ball, away=DEFENCE, **fields):
    """Players who stand still, and a ball through waypoints of (seconds, x, y)."""
    seconds, *axes = np.array(ball, dtype=float).T
    time = np.arange(round(seconds[-1] * 10) + 1) / 10
    teams = [HOME] * len(home) + [AWAY] * len(away)
    return Tracking(
        teams=("Blues", "Reds"),
        players=tuple(Player(team, number) for number, team in enumerate(teams, start=1)),
        period=np.ones(len(time), dtype=int),
        clock=time,
        ball=np.column_stack([*(np.interp(time, seconds, axis) for axis in axes), 0 * time]),
        positions=np.tile(np.array([*home, *away], dtype=float), (len(time), 1, 1)),
        **fields,
    )


def select(tracking, frames):
    """The recording with only these frames."""
    by_frame = ("period", "clock", "ball", "positions", "angles", "officials", "dead")
    arrays = {name: getattr(tracking, name) for name in by_frame}
    return replace(tracking, **{name: a[frames] for name, a in arrays.items() if a is not None})


def until(tracking, count):
    flags = tracking.flags and tuple(flag for flag in tracking.flags if flag < count)
    return replace(select(tracking, slice(count)), flags=flags)


def trace_text(tracking, actions=""):
    """A recording in the paper's format."""

    def section(subject, track):
        rows = [
            f"{index}, ({-y:.2f}, 0, {x:.2f}), 0"
            for index, (x, y) in enumerate(track)
            if np.isfinite(x)
        ]
        heading = f"-----Position & orientation samples for {subject}"
        return "\n".join([heading, "(Index, Position, Facing angle)", *rows]) + "■■■■\n\n"

    text = "-----General Information\nVersion:1\nSample period:0.1■■■■\n\n"
    text += section("ball", tracking.ball[:, :2])
    for team, side in ((HOME, "Home"), (AWAY, "Away")):
        for index, player in enumerate(tracking.squad(team)):
            subject = f"player:(Squad type:{side}, Index:{index})"
            text += section(subject, tracking.positions[:, player])
    return text + actions


def robocup_csv(tracking, teams=("Blues", "Reds")):
    """The first three seconds of a recording, with one player a side."""
    rows = ["cycle,team_name,player_num,ball_x,ball_y,player_x,player_y"]
    for frame in range(30):
        for team, player in zip(teams, (8, 19), strict=True):
            places = (*tracking.ball[frame, :2], *tracking.positions[frame, player])
            rows.append(",".join(map(str, (frame, team, 9, *places))))
    return "\n".join(rows) + "\n"


def metrica_csv(side, x):
    """One player, a quarter of the way down from the top touchline."""
    return (
        f",,,{side},,,\n,,,7,,,\nPeriod,Frame,Time [s],Player7,,Ball,\n"
        f"1,1,0.04,{x},0.25,0.5,0.5\n1,2,0.08,{x},0.25,0.5,0.5\n1,3,0.12,NaN,NaN,0.6,0.5\n"
    )


def passes_csv(count=20):
    """Passes in the MLSA18 layout. The receiver stands alone, ten metres from the sender."""
    random = np.random.default_rng(0)
    names = [f"{axis}_{player}" for axis in "xy" for player in range(1, 29)]
    rows = [",".join(["time_start", "time_end", "sender_id", "receiver_id", *names])]
    for _ in range(count):
        places = np.full((28, 2), np.nan)
        places[[0, 14]] = (-4800, 0), (4800, 0)
        places[1:3] = (-1500, -1500), (-1300, -500)
        places[3:11] = random.integers((1500, 0), (3000, 3000), (8, 2))
        places[15:25] = random.integers((1000, 0), (3500, 3000), (10, 2))
        cells = ["" if np.isnan(value) else f"{value:.1f}" for value in places.T.ravel()]
        rows.append(",".join(["1000", "2000", "2", "3", *cells]))
    return "\n".join(rows) + "\n"
