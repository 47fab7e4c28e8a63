"""Turns a recording so that the home team attacks towards +x in every period."""

from dataclasses import replace

import numpy as np

from linkd.football.tracking import AWAY, HOME, Floats, Tracking


def lead(positions: Floats, home: list[int], away: list[int]) -> Floats:
    """Return, by frame, how far the away team's extent lies towards +x of the home team's.

    Goalkeepers and goal-side marking keep this positive while the home team attacks towards +x.
    """
    middles = [
        np.fmin.reduce(x, axis=1, initial=np.nan) + np.fmax.reduce(x, axis=1, initial=np.nan)
        for x in (positions[:, away, 0], positions[:, home, 0])
    ]
    difference: Floats = (middles[0] - middles[1]) / 2
    return difference


def turned(tracking: Tracking) -> Tracking:
    leads = lead(tracking.positions, list(tracking.squad(HOME)), list(tracking.squad(AWAY)))
    by_period = np.bincount(tracking.period, weights=np.nan_to_num(leads))
    turn = np.where(by_period[tracking.period] < 0, -1, 1).astype(np.float32)[:, None]
    ball = tracking.ball.copy()
    ball[:, :2] *= turn
    return replace(
        tracking,
        ball=ball,
        positions=tracking.positions * turn[..., None],
        angles=None if tracking.angles is None else tracking.angles + np.pi * (turn < 0),
        officials=None if tracking.officials is None else tracking.officials * turn[..., None],
    )
