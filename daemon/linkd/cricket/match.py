"""One model of a match, for every format and every source."""

from typing import Literal

from msgspec import Struct

Format = Literal["Test", "ODI", "T20", "Hundred"]
"""First-class matches count as Tests, and List A matches as ODIs."""

BOWLER_KINDS = frozenset({"bowled", "caught", "caught and bowled", "hit wicket", "lbw", "stumped"})
NOT_OUT_KINDS = frozenset({"retired hurt", "retired not out"})


class Player(Struct, frozen=True):
    """`name` is unique in the match and is what deliveries use: "JM Bairstow"."""

    name: str
    team: str
    full_name: str = ""
    captain: bool = False


class Wicket(Struct, frozen=True):
    """A batter leaving the crease. `kind` is in Cricsheet's words: "caught", "run out"."""

    player: str
    kind: str
    fielders: tuple[str, ...] = ()

    @property
    def is_out(self) -> bool:
        return self.kind not in NOT_OUT_KINDS


class Review(Struct, frozen=True):
    """`by` is the reviewing team; an upheld review overturns the umpire."""

    by: str
    upheld: bool


class Delivery(Struct, frozen=True, gc=False, omit_defaults=True):
    """One ball. The innings counts from 1 through the match, the over from 0, the ball from 1.

    `rebowl` counts the wides and no-balls already bowled under the same label.
    """

    innings: int
    over: int
    ball: int
    rebowl: int
    batter: str
    bowler: str
    non_striker: str
    runs: int = 0  # off the bat
    boundary: bool = False  # off the bat; four runs that were run are no boundary
    wides: int = 0
    noballs: int = 0
    byes: int = 0
    legbyes: int = 0
    penalty: int = 0
    wickets: tuple[Wicket, ...] = ()
    review: Review | None = None
    text: str = ""  # the commentator's words as plain text; empty where there are none
    day: int = 0  # from 1; 0 where the source does not say
    session: int = 0  # of the day, likewise

    @property
    def id(self) -> str:
        return f"{self.innings}:{self.over}.{self.ball}.{self.rebowl}"

    @property
    def label(self) -> str:
        """As readers know it: "18.5"."""
        return f"{self.over}.{self.ball}"

    @property
    def is_legal(self) -> bool:
        return not (self.wides or self.noballs)

    @property
    def extras(self) -> int:
        return self.wides + self.noballs + self.byes + self.legbyes + self.penalty

    @property
    def total(self) -> int:
        return self.runs + self.extras

    @property
    def conceded(self) -> int:
        """Runs charged to the bowler."""
        return self.runs + self.wides + self.noballs

    @property
    def is_four(self) -> bool:
        return self.boundary and self.runs == 4

    @property
    def is_six(self) -> bool:
        return self.boundary and self.runs == 6

    @property
    def dismissals(self) -> tuple[Wicket, ...]:
        return tuple(wicket for wicket in self.wickets if wicket.is_out)

    @property
    def is_bowlers_wicket(self) -> bool:
        return any(wicket.kind in BOWLER_KINDS for wicket in self.wickets)


class Powerplay(Struct, frozen=True):
    """Overs count from 0 and both ends are included. `kind`: mandatory, batting or fielding."""

    kind: str
    first_over: int
    last_over: int


class Innings(Struct, frozen=True):
    number: int
    team: str
    deliveries: tuple[Delivery, ...]
    target: int | None = None
    target_overs: float | None = None  # as written: 17.3 is 17 overs and 3 balls
    declared: bool = False
    super_over: bool = False
    powerplays: tuple[Powerplay, ...] = ()
    penalty_before: int = 0  # runs awarded before the first ball
    penalty_after: int = 0

    @property
    def runs(self) -> int:
        return self.penalty_before + sum(d.total for d in self.deliveries) + self.penalty_after

    @property
    def wickets(self) -> int:
        return sum(len(d.dismissals) for d in self.deliveries if d.wickets)


class Match(Struct, frozen=True):
    """`id` is ESPNcricinfo's number, which Cricsheet shares. Dates are local, in ISO form."""

    id: str
    format: Format
    teams: tuple[str, str]
    dates: tuple[str, ...]
    players: tuple[Player, ...]
    innings: tuple[Innings, ...]
    gender: Literal["male", "female"] = "male"
    event: str = ""
    venue: str = ""
    city: str = ""
    result: str = ""  # in words: "India won by 6 wickets"
    winner: str = ""
    overs: int | None = None  # per side, as scheduled
    balls_per_over: int = 6
    finished: bool = True
    commentary_url: str = ""  # the source's own page, where it has one

    @property
    def deliveries(self) -> tuple[Delivery, ...]:
        return tuple(d for innings in self.innings for d in innings.deliveries)

    @property
    def title(self) -> str:
        return " v ".join(self.teams)
