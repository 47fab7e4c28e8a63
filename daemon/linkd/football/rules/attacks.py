"""Dangerous attacks, and runs with the ball."""

from collections.abc import Iterator
from itertools import groupby

from linkd.football.events import Event, Kind
from linkd.football.rules.possession import Possession
from linkd.football.tracking import Touch, Tracking, length

_COUNTER_S = 10.0
_COUNTER_M = 40.0
_SHOOTING_RANGE_M = 27.0
_FREE_M = 3.0
_RUN_M = 18.0


def attack_events(tracking: Tracking, possessions: list[Possession]) -> Iterator[Event]:
    for possession in possessions:
        yield from _dangers(tracking, possession)
        yield from _runs(tracking, possession)


def _dangers(tracking: Tracking, possession: Possession) -> Iterator[Event]:
    """Yield each sort of danger once in a possession."""
    said = {""}
    for touch in possession.touches:
        if touch.known >= possession.secured:
            manner = _danger(tracking, possession, touch)
            if manner not in said:
                said.add(manner)
                team, player = possession.team, touch.player
                yield Event(Kind.DANGER, touch.frame, touch.known, team, player, manner=manner)


def _danger(tracking: Tracking, possession: Possession, touch: Touch) -> str:
    team, pitch, first = possession.team, tracking.pitch, possession.touches[0]
    ball = tracking.ball_view(touch.frame, team)
    if ball[0] < pitch.length / 6:
        return ""
    if pitch.in_box(ball):
        return "box"
    if (
        possession.lost_by
        and tracking.between(first.frame, touch.frame) <= _COUNTER_S
        and ball[0] - tracking.ball_view(first.frame, team)[0] >= _COUNTER_M
    ):
        return "counter"
    if ball[0] > pitch.length / 2 - 12:
        return "left" if ball[1] > 0 else "right"
    view = tracking.view(touch.frame, team)
    marked = (length(view[tracking.squad(1 - team)] - ball) < _FREE_M).any()
    return "range" if pitch.from_goal(ball) <= _SHOOTING_RANGE_M and not marked else ""


def _runs(tracking: Tracking, possession: Possession) -> Iterator[Event]:
    team = possession.team
    for player, turn in groupby(possession.touches, lambda touch: touch.player):
        first, *rest = turn
        origin = tracking.ball_view(first.frame, team)[0]
        for touch in rest:
            x = tracking.ball_view(touch.frame, team)[0]
            if x - origin >= _RUN_M and touch.known >= possession.secured:
                manner = "attack" if x > 10 else ""
                yield Event(Kind.CARRY, first.frame, touch.known, team, player, manner=manner)
                break
