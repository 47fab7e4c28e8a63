"""Who acts on the ball, and who controls it."""

import numpy as np

from linkd.football.tracking import NOBODY, Ints, Touch, Tracking, length

# The paper's zone round the ball.
ZONE_M = 1.8
_HEAD_HEIGHT_M = 2.6
# The ball's velocity is compared over this time before and after a frame.
_WINDOW_S = 0.2
# More than grass and air take off a ball in that time, beside a share of its speed.
_DEFLECTION_M_S = 2.0
_DRAG = 0.2
_AT_HIS_FEET_M = 1.0
_WITH_HIM_M_S = 2.5
# Between two players who are both in reach, the one who had the ball is taken to keep it.
_HOLDERS_EDGE_M = 0.5


def find_touches(tracking: Tracking) -> list[Touch]:
    """Return the recorded ball actions or, without any, those that the ball's movement shows."""
    if tracking.touches or not tracking.players:
        return list(tracking.touches)
    velocity = tracking.velocity(tracking.ball[:, :2], _WINDOW_S)
    before = tracking.earlier(_WINDOW_S)
    change = length(velocity - velocity[before])
    deflected = change > _DEFLECTION_M_S + _DRAG * length(velocity[before])
    # A ball that comes into view already moving away from a player was kicked by him.
    deflected |= np.isnan(change) & np.isfinite(velocity[:, 0])
    distance = tracking.ball_distance
    playable = (distance.min(axis=1) <= ZONE_M) & ~(tracking.ball[:, 2] > _HEAD_HEIGHT_M)

    touches: list[Touch] = []
    for known in np.flatnonzero(playable[before] & np.isfinite(velocity[:, 0])):
        frame = int(before[known])
        player = int(distance[frame].argmin())
        if touches:
            last = touches[-1].player
            if distance[frame, last] <= min(distance[frame, player] + _HOLDERS_EDGE_M, ZONE_M):
                player = last
        carried = (
            distance[frame, player] <= _AT_HIS_FEET_M
            and length(velocity[known] - np.nan_to_num(tracking.velocities[known, player]))
            <= _WITH_HIM_M_S
        )
        if deflected[known] or carried:
            touches.append(Touch(frame, int(known), player))
    return touches


def last_actors(tracking: Tracking, touches: list[Touch]) -> Ints:
    """Return, by frame, the last player known to have touched the ball."""
    actors = np.array([NOBODY] + [touch.player for touch in touches])
    known = [touch.known for touch in touches]
    return actors[np.searchsorted(known, np.arange(len(tracking)), side="right")]


def controllers(tracking: Tracking, touches: list[Touch]) -> Ints:
    """Return, by frame, who is acting on the ball, or acted last and is still in its zone."""
    actors = last_actors(tracking, touches)
    frames = np.flatnonzero(actors != NOBODY)
    in_control = np.zeros(len(tracking), dtype=bool)
    in_control[frames] = tracking.ball_distance[frames, actors[frames]] <= ZONE_M
    in_control[[touch.frame for touch in touches if touch.known == touch.frame]] = True
    return np.where(in_control, actors, NOBODY)
