"""Law 11: who is in an offside position, and when that is an offence."""

from collections.abc import Iterator

import numpy as np

from linkd.football.events import Event, Kind
from linkd.football.rules.kicks import Kick, kicks_before, receiver
from linkd.football.rules.stoppages import Restart
from linkd.football.tracking import NOBODY, Floats, Tracking, length

EXEMPT = frozenset({Restart.THROW_IN, Restart.CORNER, Restart.GOAL_KICK})

_FULL_TEAM = 11
# A team's last man in view is taken for its goalkeeper if he stands this close to the goal.
_KEEPERS_RANGE_M = 14.0
# Without a flag, the tracker's error must not be able to explain the call.
_CLEAR_M = 1.0
_ENOUGH_DEFENDERS = 8
_FLAG_DELAY_S = 6.0


def offside_line(defenders: Floats, ball_x: float, *, keeper_seen: bool = True) -> float:
    """Return the x beyond which an attacker is offside, for an attack towards +x.

    It is the furthest of the second-last opponent, the ball and the halfway line. A goalkeeper
    who is out of view counts as the last opponent. With too few in view it is infinite.
    """
    depths = np.sort(defenders[np.isfinite(defenders[:, 0]), 0])
    last = 2 if keeper_seen else 1
    return float(np.nanmax([depths[-last], ball_x, 0.0])) if len(depths) >= last else np.inf


def line_at(tracking: Tracking, frame: int, team: int) -> float:
    """Return the offside line that `team` faces, as that team sees the pitch."""
    defenders = tracking.view(frame, team)[tracking.squad(1 - team)]
    keeper_seen = _near_goal(tracking, defenders) or _seen(defenders) >= _FULL_TEAM
    return offside_line(defenders, tracking.ball_view(frame, team)[0], keeper_seen=keeper_seen)


def margins(tracking: Tracking, kick: Kick) -> Floats:
    """Return how far offside each player is at a kick; -inf for those who cannot be."""
    beyond = tracking.view(kick.frame, kick.team)[:, 0] - line_at(tracking, kick.frame, kick.team)
    liable = (tracking.team_of == kick.team) & np.isfinite(beyond) & (kick.restart not in EXEMPT)
    liable[kick.player] = False
    return np.where(liable, beyond, -np.inf)


def defence_in_view(tracking: Tracking, frame: int, team: int) -> bool:
    """Tell whether the line that `team` faces can be trusted: a camera may miss the backs."""
    defenders = tracking.view(frame, team)[tracking.squad(1 - team)]
    enough = min(_ENOUGH_DEFENDERS, len(defenders))
    return _seen(defenders) >= enough or _near_goal(tracking, defenders)


def offside_events(tracking: Tracking, kicks: list[Kick]) -> Iterator[Event]:
    """Follow the flag where the source has one. Elsewhere, call only what is clear."""
    if tracking.flags is not None:
        for flag in tracking.flags:
            yield from _flagged(tracking, kicks, flag)
        return
    for kick in kicks:
        player = receiver(tracking, kick)
        if player == NOBODY or kick.arrival is None:
            continue
        in_view = defence_in_view(tracking, kick.frame, kick.team)
        if in_view and margins(tracking, kick)[player] > _CLEAR_M:
            yield Event(
                Kind.OFFSIDE, kick.frame, kick.arrival.known, kick.team, player, kick.player
            )


def _flagged(tracking: Tracking, kicks: list[Kick], flag: int) -> Iterator[Event]:
    """Name the player nearest the ball of those who were offside at the last such kick."""
    recent = [
        kick
        for kick in kicks_before(tracking, kicks, flag, _FLAG_DELAY_S)
        if kick.evident is not None and kick.evident <= flag
    ]
    for kick in reversed(recent):
        offside = np.flatnonzero(margins(tracking, kick) > 0)
        if offside.size:
            offender = int(offside[tracking.ball_distance[flag, offside].argmin()])
            yield Event(Kind.OFFSIDE, kick.frame, flag, kick.team, offender, kick.player, "flag")
            return
    if recent:
        yield Event(Kind.OFFSIDE, recent[-1].frame, flag, recent[-1].team, manner="flag only")


def _near_goal(tracking: Tracking, defenders: Floats) -> bool:
    return bool((length(defenders - [tracking.pitch.length / 2, 0]) <= _KEEPERS_RANGE_M).any())


def _seen(players: Floats) -> int:
    return int(np.isfinite(players[:, 0]).sum())
