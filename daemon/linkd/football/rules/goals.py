"""Goals: seen crossing the line, proved by a kick-off, or inferred from a long blackout."""

from collections.abc import Iterator

import numpy as np

from linkd.football.events import Event, Kind
from linkd.football.rules.kicks import Kick, kicks_before
from linkd.football.rules.stoppages import Restart, Stoppage
from linkd.football.tracking import AWAY, GAP_S, HOME, NOBODY, Tracking, direction, length

CROSSBAR_M = 2.44
_NET_DEPTH_M = 3.0
# A ball over the bar or behind the goal passes the net's outline faster than this.
_SETTLED_S = 0.5
_SCORED_WITHIN_S = 8.0
# Broadcasts show replays until after the kick-off. A goal kick or a corner takes half this long.
_CELEBRATION_S = 55.0
_NEAR_GOAL_M = 25.0
_LAST_ATTACK_S = 3.0


def goal_events(
    tracking: Tracking, kicks: list[Kick], stoppages: list[Stoppage]
) -> Iterator[Event]:
    """Yield each goal once, and NO_GOAL if play then goes on as though it had not counted."""
    moments: list[tuple[int, int | Stoppage]] = [
        *((frame, team) for team in (HOME, AWAY) for frame in _in_net(tracking, team)),
        *((stoppage.end, stoppage) for stoppage in stoppages),
    ]
    called = None
    for frame, what in sorted(moments, key=lambda moment: moment[0]):
        if not isinstance(what, Stoppage):
            if called is None:
                called = _goal(tracking, kicks, what, frame, frame, "seen")
                yield called
        elif tracking.period[what.start] != tracking.period[frame] or what is stoppages[0]:
            called = None
        elif called:
            if not _may_follow_goal(tracking, what, called):
                yield Event(Kind.NO_GOAL, called.start, frame, called.team, called.player)
            called = None
        elif what.restart == Restart.KICK_OFF:
            team = 1 - int(tracking.team_of[what.taker])
            if _was_attacking(tracking, what.start, team):
                yield _goal(tracking, kicks, team, what.start, frame, "kick-off")
        elif _is_long_blackout(tracking, what):
            for team in (HOME, AWAY):
                if _was_attacking(tracking, what.start, team) and _moved_on(tracking, frame, team):
                    yield _goal(tracking, kicks, team, what.start, frame, "inferred")


def _in_net(tracking: Tracking, team: int) -> list[int]:
    """Return the frames at which the ball has settled in the net that `team` attacks."""
    depth = tracking.ball[:, 0] * direction(team) - tracking.pitch.length / 2
    inside = (depth > 0) & (depth < _NET_DEPTH_M) & ~(tracking.ball[:, 2] > CROSSBAR_M)
    inside &= np.abs(tracking.ball[:, 1]) < tracking.pitch.goal_width / 2
    seen = np.flatnonzero(np.isfinite(depth))
    frames = []
    for entry in seen[1:][inside[seen[1:]] & (depth[seen[:-1]] <= 0)].tolist():
        if tracking.dead is not None and tracking.dead[tracking.after(entry, -2.0) : entry].all():
            continue
        for frame in range(entry, min(tracking.after(entry, _SETTLED_S) + 1, len(tracking))):
            # Simulators put the ball straight back on the centre spot.
            centred = length(tracking.ball[frame]) < 0.5
            if centred or (inside[frame] and tracking.between(entry, frame) >= _SETTLED_S - 1e-3):
                frames.append(frame)
            if not inside[frame]:
                break
    return frames


def _is_long_blackout(tracking: Tracking, stoppage: Stoppage) -> bool:
    """Tell that a stoppage was long enough for a goal, and mostly not tracked at all."""
    steps = np.diff(tracking.time[stoppage.start : stoppage.end + 1])
    unseen = tracking.dead is None and steps[steps > GAP_S].sum() > steps.sum() / 2
    return bool(unseen and steps.sum() >= _CELEBRATION_S)


def _was_attacking(tracking: Tracking, frame: int, team: int) -> bool:
    path = tracking.ball[tracking.after(frame, -_LAST_ATTACK_S) : frame + 1, :2] * direction(team)
    return bool((length(path - [tracking.pitch.length / 2, 0]) <= _NEAR_GOAL_M).any())


def _moved_on(tracking: Tracking, frame: int, team: int) -> bool:
    """Tell that play has resumed too far from the goal for a corner, a penalty or a goal kick."""
    return bool(tracking.pitch.length / 2 - tracking.ball_view(frame, team)[0] > _NEAR_GOAL_M)


def _may_follow_goal(tracking: Tracking, stoppage: Stoppage, goal: Event) -> bool:
    if stoppage.restart == Restart.KICK_OFF or length(tracking.ball[stoppage.end]) < 10:
        return True
    long_wait = tracking.between(goal.frame, stoppage.end) >= _CELEBRATION_S
    return stoppage.restart == Restart.UNSEEN and long_wait


def _goal(
    tracking: Tracking, kicks: list[Kick], team: int, moment: int, frame: int, manner: str
) -> Event:
    """Name the last of the team to play the ball, and a defender who played it after him."""
    recent = kicks_before(tracking, kicks, moment, _SCORED_WITHIN_S)
    own = [kick for kick in recent if kick.team == team]
    start, player = (own[-1].frame, own[-1].player) if own else (moment, NOBODY)
    if manner == "seen" and recent and recent[-1].team != team:
        return Event(Kind.GOAL, start, frame, team, player, recent[-1].player, "deflected")
    return Event(Kind.GOAL, start, frame, team, player, manner=manner)
