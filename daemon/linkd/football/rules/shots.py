"""Pass or shot: a kick at the goal that is meant for no team-mate is a shot."""

from collections.abc import Iterator, Mapping

import numpy as np

from linkd.football.events import Event, Kind
from linkd.football.learned.flight import Aim, Flight, ball_velocity
from linkd.football.rules.goals import CROSSBAR_M
from linkd.football.rules.kicks import Kick
from linkd.football.rules.passes import sort_of_pass
from linkd.football.rules.stoppages import Restart
from linkd.football.tracking import NOBODY, Tracking, direction, length

_RANGE_M = 32.0
# A shot is struck at least this hard, and harder for every metre from the goal.
_STRUCK_M_S = 8.0
_HARDER_PER_M = 0.4
_NEAR_MISS_M = 4.0
_MEANT_FOR_HIM = 0.6
_FLIGHT_OVER_S = 2.5
_KEEPERS_RANGE_M = 7.0
_HEADER_M = 1.5


def kick_events(tracking: Tracking, aims: Mapping[Kick, Aim]) -> Iterator[Event]:
    """Say, while the ball is still travelling, what each kick is meant to be."""
    for kick, aim in aims.items():
        assert kick.away is not None
        if is_shot(tracking, kick, aim):
            yield _shot(tracking, kick, kick.away)
            yield from _outcome(tracking, kick, kick.away)
        elif aim.probability >= _MEANT_FOR_HIM and not kick.snatched:
            manner = sort_of_pass(tracking, kick, tracking.view(kick.away, kick.team)[aim.player])
            yield Event(
                Kind.PASS_AIMED, kick.frame, kick.away, kick.team, kick.player, aim.player, manner
            )


def is_shot(tracking: Tracking, kick: Kick, aim: Aim) -> bool:
    if kick.away is None or kick.restart in (Restart.THROW_IN, Restart.CORNER):
        return False
    pitch = tracking.pitch
    origin = tracking.ball_view(kick.frame, kick.team)
    velocity = ball_velocity(tracking, Flight(kick.player, kick.frame, kick.away))
    depth = pitch.length / 2 - origin[0]
    distance = pitch.from_goal(origin)
    if not (distance <= _RANGE_M and length(velocity) >= _STRUCK_M_S + _HARDER_PER_M * distance):
        return False
    # From a tight angle, a ball towards the goal is a cross.
    if velocity[0] <= 0 or abs(origin[1]) > 0.6 * depth + 8:
        return False
    crosses_at = origin[1] + velocity[1] / velocity[0] * depth
    at_goal = abs(crosses_at) <= pitch.goal_width / 2 + _NEAR_MISS_M
    return bool(at_goal and aim.probability < _MEANT_FOR_HIM)


def _shot(tracking: Tracking, kick: Kick, frame: int) -> Event:
    origin = tracking.ball_view(kick.frame, kick.team)
    manner = "" if tracking.pitch.in_box(origin) else "long"
    if not manner and tracking.ball[kick.frame, 2] > _HEADER_M:
        manner = "header"
    metres = round(tracking.pitch.from_goal(origin))
    return Event(Kind.SHOT, kick.frame, frame, kick.team, kick.player, NOBODY, manner, metres)


def _outcome(tracking: Tracking, kick: Kick, away: int) -> Iterator[Event]:
    """Yield a miss, a save or a block, if one is seen. Goals have their own rule."""
    over = tracking.after(kick.frame, _FLIGHT_OVER_S)
    arrival = kick.arrival if kick.arrival and kick.arrival.known < over else None
    path = tracking.ball[away : arrival.known if arrival else over]
    beyond = np.flatnonzero(path[:, 0] * direction(kick.team) > tracking.pitch.length / 2)
    if beyond.size:
        _, y, height = path[beyond[0]]
        wide = abs(y) > tracking.pitch.goal_width / 2
        if wide or height > CROSSBAR_M:
            frame, manner = away + int(beyond[0]), "wide" if wide else "over"
            yield Event(Kind.SHOT_ENDED, kick.frame, frame, kick.team, kick.player, NOBODY, manner)
    elif arrival and tracking.team_of[arrival.player] != kick.team:
        view = tracking.view(arrival.frame, kick.team)
        last_man = not (view[tracking.squad(1 - kick.team), 0] > view[arrival.player, 0]).any()
        in_goal = last_man and tracking.pitch.from_goal(view[arrival.player]) <= _KEEPERS_RANGE_M
        manner = "saved" if in_goal else "blocked"
        yield Event(
            Kind.SHOT_ENDED,
            kick.frame,
            arrival.known,
            kick.team,
            kick.player,
            arrival.player,
            manner,
        )
