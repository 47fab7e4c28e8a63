"""The match clock of sources that count from the start of each period."""

import numpy as np

from linkd.football.tracking import Floats, Ints

_STARTS_S = np.array([0, 0, 45, 90, 105]) * 60.0  # by period


def match_clock(period: Ints, seconds: Floats) -> Floats:
    clock: Floats = _STARTS_S[period] + np.maximum(seconds, 0)
    return clock
