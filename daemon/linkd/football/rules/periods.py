"""The start and end of each period, and the restarts between."""

from collections.abc import Iterator

from linkd.football.events import Event, Kind
from linkd.football.rules.stoppages import Restart, Stoppage
from linkd.football.tracking import HOME, NOBODY, Tracking

_JUST_STARTED_S = 30.0
_SHOOTING_RANGE_M = 32.0


def period_events(tracking: Tracking, stoppages: list[Stoppage]) -> Iterator[Event]:
    period = 0
    for stoppage in stoppages:
        frame, taker = stoppage.end, stoppage.taker
        team = HOME if taker == NOBODY else int(tracking.team_of[taker])
        if tracking.period[frame] != period:
            period = int(tracking.period[frame])
            manner = _opening(tracking, stoppage)
            yield Event(Kind.KICK_OFF, frame, frame, team, taker, manner=manner)
        elif stoppage.restart != Restart.UNSEEN:
            manner = stoppage.restart.value
            near = tracking.pitch.from_goal(tracking.ball_view(frame, team)) <= _SHOOTING_RANGE_M
            if stoppage.restart == Restart.FREE_KICK and near:
                manner = "free kick in range"
            yield Event(Kind.RESTART, frame - 1, frame, team, taker, manner=manner)

    for start in [*tracking.period_starts[1:], len(tracking)]:
        last = start - 1
        period = int(tracking.period[last])
        if start < len(tracking):
            manner = "half-time" if period == 1 else "break"
            yield Event(Kind.PERIOD_END, last, last, HOME, manner=manner)
        elif period >= 2 and tracking.clock[last] >= 2 * tracking.half_s - 1:
            yield Event(Kind.PERIOD_END, last, last, HOME, manner="full time")


def _opening(tracking: Tracking, stoppage: Stoppage) -> str:
    period = tracking.period[stoppage.end]
    if period > 1:
        return "second half" if period == 2 else "extra time"
    if stoppage.restart == Restart.KICK_OFF:
        return "seen"
    return "under way" if tracking.clock[stoppage.end] <= _JUST_STARTED_S else "joined"
