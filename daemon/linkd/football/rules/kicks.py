"""Cuts play into kicks: the ball's journeys from one player to whatever it meets next."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from linkd.football.rules.control import ZONE_M
from linkd.football.rules.stoppages import Restart, Stoppage, in_play
from linkd.football.tracking import NOBODY, Touch, Tracking, length

# How much of the ball's flight is watched before saying where it is going.
FLIGHT_S = 0.3
# A ball that goes no further than this has been lost or poked, not passed.
_JOURNEY_M = 2.0
_FIRST_TIME_S = 0.5
_DUEL_M = 1.2
# A taker who is on the ball for longer than this is dribbling in open play.
_TAKEN_WITHIN_S = 1.5
# A ball that takes longer than this to arrive was probably played on by someone out of view.
_LONGEST_PASS_S = 5.0


@dataclass(frozen=True, slots=True)
class Kick:
    """`player` played the ball at `frame`."""

    player: int
    team: int
    frame: int
    restart: Restart | None
    # When the ball is first seen to be well on its way. None if it was touched again before that.
    away: int | None
    # The next touch. None if play stops first, or the recording does.
    arrival: Touch | None
    travelled: bool
    # A first-time touch of an opponent's ball: a block or a clearance, unless it finds a team-mate.
    snatched: bool

    @property
    def evident(self) -> int | None:
        """The first frame at which it is plain that the player has parted with the ball."""
        return self.arrival.known if self.away is None and self.arrival else self.away


def receiver(tracking: Tracking, kick: Kick) -> int:
    """Return the team-mate whom a kick reached, or NOBODY."""
    if not kick.travelled or kick.arrival is None or kick.arrival.player == kick.player:
        return NOBODY
    if tracking.between(kick.frame, kick.arrival.frame) > _LONGEST_PASS_S:
        return NOBODY
    return kick.arrival.player if tracking.team_of[kick.arrival.player] == kick.team else NOBODY


def is_attempt(tracking: Tracking, kick: Kick) -> bool:
    """Tell a pass or a shot, good or bad, from a dribble, a tackle or a block."""
    if receiver(tracking, kick) != NOBODY:
        return True
    dribbled = kick.arrival is not None and kick.arrival.player == kick.player
    challenged = (tracking.ball_distance[kick.frame, tracking.squad(1 - kick.team)] < _DUEL_M).any()
    return kick.travelled and not (kick.snatched or dribbled or challenged)


def kicks_before(tracking: Tracking, kicks: list[Kick], frame: int, seconds: float) -> list[Kick]:
    """Return the kicks of the seconds that lead up to a frame."""
    first, last = (
        bisect_left(kicks, limit, key=lambda kick: kick.frame)
        for limit in (tracking.after(frame, -seconds), frame)
    )
    return kicks[first:last]


def touches_in_play(
    tracking: Tracking, touches: list[Touch], stoppages: list[Stoppage]
) -> list[Touch]:
    """Drop the handling of a dead ball, and add the restarts."""
    live = in_play(tracking)
    played = [t for t in touches if tracking.touches or live[t.frame : t.known + 1].any()]
    return sorted(dict.fromkeys([*_restarts(stoppages), *played]), key=lambda touch: touch.known)


def _restarts(stoppages: list[Stoppage]) -> dict[Touch, Restart]:
    return {
        Touch(stoppage.end - 1, stoppage.end, stoppage.taker): stoppage.restart
        for stoppage in stoppages
        if stoppage.taker != NOBODY and stoppage.restart != Restart.UNSEEN
    }


def find_kicks(tracking: Tracking, touches: list[Touch], stoppages: list[Stoppage]) -> list[Kick]:
    """Return a kick for each touch after which the ball leaves the player."""
    restarts = _restarts(stoppages)
    ends = [stoppage.end for stoppage in stoppages]

    kicks = []
    previous = first = None  # the touch before this one, and the first of this player's turn
    from_opponent = False
    for touch, following in zip_longest(touches, touches[1:]):
        team = int(tracking.team_of[touch.player])
        if first is None or touch.player != first.player or touch in restarts:
            first = touch
            from_opponent = previous is not None and tracking.team_of[previous.player] != team
        passage = bisect_right(ends, touch.known)
        limit = ends[passage] if passage < len(ends) else len(tracking)
        arrival = following if following and following.known < limit else None
        away = _away(tracking, touch, arrival.known if arrival else limit)
        if away is not None or arrival is None or arrival.player != touch.player:
            path = tracking.ball[touch.frame : arrival.known + 1 if arrival else limit]
            held_s = tracking.between(first.frame, touch.frame)
            restart = restarts.get(first) if held_s <= _TAKEN_WITHIN_S else None
            kicks.append(
                Kick(
                    player=touch.player,
                    team=team,
                    frame=touch.frame,
                    restart=restart,
                    away=away,
                    arrival=arrival,
                    travelled=bool((length(path - path[0]) >= _JOURNEY_M).any()),
                    snatched=bool(from_opponent) and held_s < _FIRST_TIME_S and not restart,
                )
            )
        previous, first = (touch, first) if arrival else (None, None)
    return kicks


def _away(tracking: Tracking, touch: Touch, limit: int) -> int | None:
    first = max(tracking.after(touch.frame, FLIGHT_S), touch.known)
    if first >= limit:
        return None
    last = min(limit, tracking.after(touch.frame, 1.0))
    distance = tracking.ball_distance[first:last, touch.player]
    clear = np.flatnonzero((distance > ZONE_M) & np.isfinite(distance))
    return first + int(clear[0]) if clear.size else None
