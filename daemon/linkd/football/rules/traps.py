"""When the offside trap is played, and when it is beaten."""

from collections.abc import Iterator

import numpy as np

from linkd.football.events import Event, Kind
from linkd.football.learned.trap import TrapModel, trap_features
from linkd.football.rules.control import last_actors
from linkd.football.rules.kicks import receiver
from linkd.football.rules.offside import line_at, margins
from linkd.football.rules.play import Play
from linkd.football.rules.stoppages import in_play
from linkd.football.tracking import NOBODY, Tracking

_LOOK_EVERY_S = 0.5
_SURE = 0.7
# A trap is one movement, and is there to be beaten for about this long.
_LASTS_S = 6.0


def trap_events(tracking: Tracking, play: Play, model: TrapModel) -> Iterator[Event]:
    traps = list(_traps(tracking, play, model))
    yield from traps
    times = tracking.time[[trap.frame for trap in traps]]
    for kick in play.kicks:
        runner = receiver(tracking, kick)
        latest = int(np.searchsorted(times, tracking.time[kick.frame], side="right")) - 1
        if runner == NOBODY or kick.arrival is None or latest < 0:
            continue
        trap, arrival = traps[latest], kick.arrival
        if (
            trap.team != kick.team
            and tracking.between(trap.frame, kick.frame) <= _LASTS_S
            and margins(tracking, kick)[runner] <= 0
            and tracking.view(arrival.frame, kick.team)[runner, 0]
            > line_at(tracking, kick.frame, kick.team) + 2
            and _is_through(tracking, arrival.frame, runner)
        ):
            yield Event(Kind.TRAP_BEATEN, trap.start, arrival.known, kick.team, runner, kick.player)


def _traps(tracking: Tracking, play: Play, model: TrapModel) -> Iterator[Event]:
    actors = last_actors(tracking, play.touches)
    looks = np.diff(tracking.time // _LOOK_EVERY_S, prepend=-1) != 0
    rested = 0
    for frame in map(int, np.flatnonzero(looks & in_play(tracking) & (actors != NOBODY))):
        team = 1 - int(tracking.team_of[actors[frame]])
        features = trap_features(tracking, frame, team) if frame >= rested else None
        if features is not None and model.probability(features) >= _SURE:
            rested = tracking.after(frame, _LASTS_S / 2)
            yield Event(Kind.TRAP, tracking.after(frame, -1.0), frame, team)


def _is_through(tracking: Tracking, frame: int, runner: int) -> bool:
    team = int(tracking.team_of[runner])
    x = tracking.view(frame, team)[:, 0]
    return bool((x[tracking.squad(1 - team)] > x[runner] + 1).sum() <= 1)
