"""When play stops, and how it starts again."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from linkd.football.tracking import (
    GAP_S,
    NOBODY,
    Bools,
    Floats,
    Tracking,
    direction,
    length,
)

# The ball is often hidden, or thought to be out, for less than this while play goes on.
_STOPPED_S = 3.0
_AT_REST_M_S = 0.5
# Faster than any shot: the ball was put somewhere else, or the tracker jumped.
_MOVED_BY_HAND_M_S = 50.0
_ON_THE_SPOT_M = 2.5
_FETCHED_M = 40.0
_THROW_M = 10.0
_TAKERS_REACH_M = 4.0
# Opponents must stand 9.15 m off, and creep.
_WALL_M = 6.0


class Restart(StrEnum):
    KICK_OFF = "kick-off"
    THROW_IN = "throw-in"
    CORNER = "corner"
    GOAL_KICK = "goal kick"
    PENALTY = "penalty"
    FREE_KICK = "free kick"
    UNSEEN = "unseen"


@dataclass(frozen=True, slots=True)
class Stoppage:
    """No play is seen after the frame `start` until `end`, when the ball is moving again."""

    start: int
    end: int
    restart: Restart
    taker: int


def in_play(tracking: Tracking) -> Bools:
    """Tell, by frame, whether the ball is seen moving on the pitch, and not signalled dead."""
    half = np.array([tracking.pitch.length, tracking.pitch.width]) / 2
    speed = _speed(tracking)
    live: Bools = (speed >= _AT_REST_M_S) & (speed < _MOVED_BY_HAND_M_S)
    live &= (np.abs(tracking.ball[:, :2]) < half).all(axis=1)
    return live if tracking.dead is None else live & ~tracking.dead


def find_stoppages(tracking: Tracking) -> list[Stoppage]:
    """Return the stoppages that have ended. The wait for each period's first kick is one."""
    resting = _speed(tracking) < _AT_REST_M_S
    frames = np.flatnonzero(in_play(tracking))
    previous = np.concatenate([[0], frames])[:-1]
    opening = np.diff(tracking.period[frames], prepend=0) != 0
    stopped = tracking.time[frames] - tracking.time[previous] >= _STOPPED_S
    # Simulators put the ball straight back on the centre spot after a goal, and hardly wait.
    from_centre = length(tracking.ball)
    stopped |= (from_centre[frames] <= _ON_THE_SPOT_M) & (from_centre[previous] >= _FETCHED_M)
    stoppages = []
    for index in np.flatnonzero(opening | stopped):
        start, end = int(previous[index]), int(frames[index])
        whistled = tracking.dead is not None and bool(tracking.dead[start:end].any())
        if tracking.dead is not None and not whistled and not opening[index]:
            continue
        placed = end - 1
        taker = _nearest(tracking, placed)
        waited = resting[max(start, tracking.after(end, -_STOPPED_S)) : end].sum()
        certain = whistled or waited * tracking.between(placed, end) >= _STOPPED_S - GAP_S
        restart = _restart(tracking, start, placed, taker, certain=certain)
        stoppages.append(Stoppage(start, end, restart, taker))
    return stoppages


def _speed(tracking: Tracking) -> Floats:
    return length(tracking.velocity(tracking.ball[:, :2], 0.1))


def _nearest(tracking: Tracking, frame: int) -> int:
    distance = tracking.ball_distance[frame]
    return int(distance.argmin()) if (distance <= _TAKERS_REACH_M).any() else NOBODY


def _restart(tracking: Tracking, start: int, frame: int, taker: int, *, certain: bool) -> Restart:
    """Name a restart from where it is taken. `certain` says that play did stop."""
    if taker == NOBODY:
        return Restart.UNSEEN
    pitch, team = tracking.pitch, int(tracking.team_of[taker])
    ball = tracking.ball_view(frame, team)
    to_goal_line, to_touchline = pitch.length / 2 - ball[0], pitch.width / 2 - abs(ball[1])
    room = tracking.ball_distance[frame, tracking.squad(1 - team)].min(initial=np.inf)
    if length(ball) <= _ON_THE_SPOT_M and room >= _WALL_M and _in_own_halves(tracking, frame):
        return Restart.KICK_OFF
    # Providers signal the restart a little late, by when a thrown ball is well inside the line.
    went_out = abs(tracking.ball[start + 1, 1]) >= pitch.width / 2
    if went_out and to_touchline <= (_ON_THE_SPOT_M if tracking.dead is None else _THROW_M):
        # The true thrower may be out of view.
        inside = pitch.width / 2 - abs(tracking.positions[frame, taker, 1])
        sure = tracking.dead is not None or inside <= _TAKERS_REACH_M
        return Restart.THROW_IN if sure else Restart.UNSEEN
    if max(to_goal_line, to_touchline) <= _ON_THE_SPOT_M and room >= _WALL_M:
        return Restart.CORNER
    if to_touchline <= 1.0:
        return Restart.THROW_IN
    if pitch.length - to_goal_line <= 7.0 and abs(ball[1]) <= 10.5 and room >= 10.0:
        return Restart.GOAL_KICK if certain else Restart.UNSEEN
    if not certain or room < _WALL_M:
        return Restart.FREE_KICK if certain and tracking.dead is not None else Restart.UNSEEN
    if np.hypot(to_goal_line - 11, ball[1]) <= 1.5:
        return Restart.PENALTY
    # A still ball in a team's own area may only be in the goalkeeper's hands.
    held = pitch.in_box(-ball) and tracking.dead is None
    return Restart.UNSEEN if held else Restart.FREE_KICK


def _in_own_halves(tracking: Tracking, frame: int) -> bool:
    ahead: Floats = tracking.positions[frame, :, 0] * [direction(t) for t in tracking.team_of]
    return bool((ahead > 3.0).sum() <= 1)
