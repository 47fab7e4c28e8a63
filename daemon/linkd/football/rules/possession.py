"""Which team has the ball, how it won it, and how much of it each has had."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from linkd.football.events import Event, Kind
from linkd.football.rules.kicks import Kick, is_attempt
from linkd.football.rules.stoppages import Stoppage
from linkd.football.tracking import AWAY, HOME, Touch, Tracking, length

# A team that touches the ball for less time than this has only got in its way.
_SECURED_S = 0.8
_LOOSE_M = 5.0
_REVIEWS_A_HALF = 3
_ENOUGH_PLAY_S = 60.0


@dataclass(frozen=True, slots=True)
class Possession:
    """A team's touches until the other team secures the ball or play stops."""

    team: int
    touches: list[Touch]
    secured: int  # the frame from which the ball is plainly theirs
    lost_by: Touch | None  # the opponents' last touch; None after a stoppage


def find_possessions(
    tracking: Tracking, touches: list[Touch], stoppages: list[Stoppage]
) -> list[Possession]:
    ends = [stoppage.end for stoppage in stoppages]
    possessions = []
    for _, passage in groupby(touches, lambda touch: bisect_right(ends, touch.known)):
        current = last = None
        for team, run in groupby(passage, lambda touch: int(tracking.team_of[touch.player])):
            own = list(run)
            if current and current.team == team:
                current.touches.extend(own)
            elif held := [t for t in own if tracking.between(own[0].frame, t.frame) >= _SECURED_S]:
                current = Possession(team, own, held[0].known, last if current else None)
                possessions.append(current)
            last = own[-1]
    return possessions


def turnover_events(
    tracking: Tracking, kicks: list[Kick], possessions: list[Possession]
) -> Iterator[Event]:
    by_arrival = {kick.arrival: kick for kick in kicks}
    for possession in possessions:
        if lost := possession.lost_by:
            won = possession.touches[0]
            travelled = length(tracking.ball[won.frame] - tracking.ball[lost.frame])
            passed = won in by_arrival and is_attempt(tracking, by_arrival[won])
            kind = Kind.INTERCEPTION if passed or travelled > _LOOSE_M else Kind.TACKLE
            x = tracking.ball_view(won.frame, possession.team)[0]
            manner = "high" if x > 15 else "deep" if x < -34 else ""
            if kind == Kind.INTERCEPTION and (not passed or travelled > 25):
                manner = "loose"
            yield Event(
                kind,
                lost.frame,
                possession.secured,
                possession.team,
                won.player,
                lost.player,
                manner,
            )


def share_events(tracking: Tracking, possessions: list[Possession]) -> Iterator[Event]:
    """A few times a half, as a possession begins, say who has had more of the ball since last."""
    held = np.zeros(2)
    stretch_s = tracking.half_s / _REVIEWS_A_HALF
    due = tracking.time[0] + stretch_s
    for possession in possessions:
        frame = possession.secured
        if tracking.time[frame] >= due and held.sum() >= _ENOUGH_PLAY_S:
            team = HOME if held[HOME] >= held[AWAY] else AWAY
            share = round(100 * held[team] / held.sum())
            manner = "ahead" if share >= 56 else "even"
            yield Event(Kind.POSSESSION, frame, frame, team, manner=manner, amount=share)
            held[:], due = 0, tracking.time[frame] + stretch_s
        first, last = possession.touches[0], possession.touches[-1]
        held[possession.team] += tracking.between(first.frame, last.frame)
