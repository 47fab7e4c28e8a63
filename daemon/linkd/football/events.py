"""The concepts that commentary is made from."""

from dataclasses import dataclass
from enum import StrEnum, auto

from linkd.football.tracking import NOBODY


class Kind(StrEnum):
    KICK_OFF = auto()
    PERIOD_END = auto()
    RESTART = auto()
    SUBSTITUTION = auto()
    PASS_AIMED = auto()
    PASS = auto()
    INTERCEPTION = auto()
    TACKLE = auto()
    CARRY = auto()
    SPELL = auto()
    DANGER = auto()
    SHOT = auto()
    SHOT_ENDED = auto()
    GOAL = auto()
    NO_GOAL = auto()
    OFFSIDE = auto()
    TRAP = auto()
    TRAP_BEATEN = auto()
    POSSESSION = auto()


@dataclass(frozen=True, slots=True)
class Event:
    """Something that began at the frame `start` and is evident at `frame`."""

    kind: Kind
    start: int
    frame: int
    team: int
    player: int = NOBODY
    other: int = NOBODY  # the receiver, the player robbed, the player replaced
    manner: str = ""  # which restart, what sort of pass, how a goal is known
    amount: int = 0  # passes, metres or per cent
