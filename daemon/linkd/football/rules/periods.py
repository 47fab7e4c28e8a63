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
            manner = _resumption(tracking, frame) if period else _opening(tracking, stoppage)
            period = int(tracking.period[frame])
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
        elif period in (2, 4) and tracking.clock[last] >= tracking.whistle_due[last] - 1:
            yield Event(Kind.PERIOD_END, last, last, HOME, manner="full time")


def _opening(tracking: Tracking, stoppage: Stoppage) -> str:
    """Tell how the first play that is seen begins."""
    if tracking.period[stoppage.end] > 1 or tracking.clock[0] > _JUST_STARTED_S:
        return "joined"
    if stoppage.restart == Restart.KICK_OFF:
        return "seen"
    return "under way" if tracking.clock[stoppage.end] <= _JUST_STARTED_S else "joined"


def _resumption(tracking: Tracking, frame: int) -> str:
    return "second half" if tracking.period[frame] == 2 else "extra time"
