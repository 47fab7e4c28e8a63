"""The offside trap: a back line that steps up together to leave attackers behind it."""

import msgspec
import numpy as np
from scipy.special import expit

from linkd.football.tracking import Floats, Tracking, direction, length

_KEEPERS_RANGE_M = 14.0
_LINE_DEPTH_M = 7.0
_LEVEL_M = 2.0
_BACKS = range(3, 6)


class TrapModel(msgspec.Struct, frozen=True):
    """Logistic regression."""

    weights: list[float]
    bias: float

    def probability(self, features: Floats) -> Floats:
        probabilities: Floats = expit(features @ self.weights + self.bias)
        return probabilities


def trap_features(tracking: Tracking, frame: int, team: int) -> Floats | None:
    """Describe a defending team's back line. None unless one stands between ball and goal."""
    view, squad = tracking.view(frame, team), tracking.squad(team)
    seen = squad[np.isfinite(view[squad, 0])]
    seen = seen[np.argsort(view[seen, 0])]
    goal = np.array([-tracking.pitch.length / 2, 0])
    if len(seen) > 10 or (len(seen) and length(view[seen[0]] - goal) <= _KEEPERS_RANGE_M):
        seen = seen[1:]
    backs = seen[view[seen, 0] <= view[seen[:1], 0] + _LINE_DEPTH_M][: _BACKS[-1]]
    forwards = view[tracking.squad(1 - team), 0]
    if len(backs) not in _BACKS or np.isnan(forwards).all():
        return None
    depths, ball = view[backs, 0], tracking.ball_view(frame, team)[0]
    if not depths.mean() < min(ball, 0):
        return None
    speeds = np.nan_to_num(tracking.velocities[frame, backs, 0]) * direction(team)
    advance = np.nan_to_num(depths - tracking.view(tracking.after(frame, -1.0), team)[backs, 0])
    # A back who is standing still faces nowhere, which counts as out of step.
    agreement = np.abs(np.nan_to_num(np.exp(1j * tracking.facing(frame)[backs])).mean())
    gap = np.nanmin(forwards) - depths[0]
    return np.array(
        [
            # The four attributes of the paper's Table 12.
            depths.mean() - goal[0],
            ball - depths.mean(),
            gap,
            1 - agreement,
            # Whether the line moves up, as one, and catches a forward level or behind it.
            speeds.mean(),
            speeds.min(),
            advance.mean(),
            np.ptp(depths),
            expit(_LEVEL_M - gap),
        ]
    )
