"""The groundwork that every other rule builds on."""

from dataclasses import dataclass

from linkd.football.rules.control import find_touches
from linkd.football.rules.kicks import Kick, find_kicks, touches_in_play
from linkd.football.rules.possession import Possession, find_possessions
from linkd.football.rules.stoppages import Stoppage, find_stoppages
from linkd.football.tracking import Touch, Tracking


@dataclass(frozen=True, slots=True)
class Play:
    touches: list[Touch]
    stoppages: list[Stoppage]
    kicks: list[Kick]
    possessions: list[Possession]


def follow(tracking: Tracking) -> Play:
    stoppages = find_stoppages(tracking)
    touches = touches_in_play(tracking, find_touches(tracking), stoppages)
    return Play(
        touches,
        stoppages,
        find_kicks(tracking, touches, stoppages),
        find_possessions(tracking, touches, stoppages),
    )
