"""The parts of ESPN's replies that linkd reads. Any key may be missing or null."""

import json
from contextlib import suppress
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct, field

from linkd.errors import LinkdError
from linkd.sources.text import from_html

_Id = str | int
_Words = Annotated[str, Meta(max_length=500)]
_Runs = Annotated[int, Meta(ge=0, le=50)]
_Count = Annotated[int, Meta(ge=0, le=100_000)]
_Overs = Annotated[float, Meta(ge=0, le=5000)]
_T = TypeVar("_T")


class Malformed(LinkdError):
    """A reply that is not what was asked for. Asking again often helps."""


class _Part(Struct, frozen=True, rename="camel"):
    pass


class Athlete(_Part, frozen=True):
    id: _Id = ""
    display_name: _Words = ""
    batting_name: _Words = ""


class Team(_Part, frozen=True):
    id: _Id = ""
    display_name: _Words = ""


class Role(_Part, frozen=True):
    """A batter, bowler or fielder. `runs` are those that a batter scored off this ball."""

    athlete: Athlete = Athlete()
    runs: _Runs | None = None

    @property
    def is_named(self) -> bool:
        return bool(from_html(self.athlete.display_name))


class Dismissal(_Part, frozen=True):
    dismissal: bool = False
    type: _Words = ""
    batsman: Role = Role()
    fielder: Role = Role()
    text: _Words = ""


class Over(_Part, frozen=True):
    """`number` counts from 1, and `ball` counts extras too. The extras are this ball's."""

    number: Annotated[int, Meta(ge=1, le=5000)]
    ball: _Count
    actual: _Overs
    limit: _Overs = 0
    wide: _Runs = 0
    no_ball: _Runs = 0
    byes: _Runs = 0
    leg_byes: _Runs = 0


class Standing(_Part, frozen=True):
    """The innings after a ball."""

    runs: _Count | None = None
    target: _Count = 0
    day: _Count = 0
    session: _Count = 0


class PlayType(_Part, frozen=True):
    id: _Id = ""


class Item(_Part, frozen=True):
    id: _Id
    period: Annotated[int, Meta(ge=1, le=20)]
    over: Over
    batsman: Role
    bowler: Role
    score_value: _Runs
    other_batsman: Role = Role()
    play_type: PlayType = PlayType()
    short_text: _Words = ""
    text: str = ""
    team: Team = Team()
    innings: Standing = Standing()
    dismissal: Dismissal = Dismissal()


class Page(_Part, frozen=True):
    index: int
    count: int
    items: tuple[Item, ...]


class _Commentary(_Part, frozen=True):
    items: Annotated[tuple[Any, ...], Meta(max_length=10_000)]
    page_index: _Count = 1
    page_count: _Count = 1


class _PlayByPlay(_Part, frozen=True):
    commentary: _Commentary


class Linescore(_Part, frozen=True):
    period: _Count = 0
    is_batting: bool = False
    runs: _Count = 0
    overs: _Overs = 0
    target: _Count = 0
    description: _Words = ""


class Competitor(_Part, frozen=True):
    team: Team = Team()
    winner: bool = False
    linescores: tuple[Linescore, ...] = ()


class MatchClass(_Part, frozen=True):
    general_class_card: _Words = ""
    event_type: _Words = ""


class State(_Part, frozen=True):
    state: _Words = ""
    description: _Words = ""


class Status(_Part, frozen=True):
    type: State = State()
    summary: _Words = ""
    long_summary: _Words = ""


class Competition(_Part, frozen=True):
    competitors: tuple[Competitor, ...] = ()
    date: _Words = ""
    match_class: MatchClass = field(name="class", default=MatchClass())
    status: Status = Status()
    commentary_count: _Count = 0
    reduced_overs: bool = False


class League(_Part, frozen=True):
    id: _Id = ""
    name: _Words = ""


class Header(_Part, frozen=True):
    competitions: Annotated[tuple[Competition, ...], Meta(min_length=1)]
    id: _Id = ""
    description: _Words = ""
    leagues: tuple[League, ...] = ()


class OutDetails(_Part, frozen=True):
    dismissal_card: _Words = ""
    fielders: tuple[Role, ...] = ()


class _Batting(_Part, frozen=True):
    out_details: OutDetails = OutDetails()


class _Statistics(_Part, frozen=True):
    batting: _Batting = _Batting()


class _PlayerInnings(_Part, frozen=True):
    period: _Count = 0
    statistics: _Statistics = _Statistics()


class Member(_Part, frozen=True):
    athlete: Athlete = Athlete()
    captain: bool = False
    linescores: tuple[_PlayerInnings, ...] = ()


class Roster(_Part, frozen=True):
    team: Team = Team()
    roster: Annotated[tuple[Member, ...], Meta(max_length=100)] = ()


class Note(_Part, frozen=True):
    type: str = ""
    text: str = ""


class _Address(_Part, frozen=True):
    city: _Words = ""


class _Venue(_Part, frozen=True):
    full_name: _Words = ""
    address: _Address = _Address()


class _GameInfo(_Part, frozen=True):
    venue: _Venue = _Venue()


class Summary(_Part, frozen=True):
    header: Header
    rosters: tuple[Roster, ...] = ()
    notes: tuple[Note, ...] = ()
    game_info: _GameInfo = _GameInfo()

    @property
    def competition(self) -> Competition:
        return self.header.competitions[0]


def decode(raw: bytes, shape: type[_T]) -> _T:
    try:
        found = json.loads(raw, object_hook=lambda o: {k: v for k, v in o.items() if v is not None})
        return msgspec.convert(found, shape, strict=False)
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        raise Malformed(f"its reply has an unknown shape ({error})") from None
    except (ValueError, RecursionError):
        raise Malformed("its reply is not JSON") from None


def read_summary(raw: bytes) -> Summary:
    return decode(raw, Summary)


def read_page(raw: bytes) -> Page:
    """Keep the items that are balls. One that is dropped wrongly shows as a gap in the match."""
    commentary = decode(raw, _PlayByPlay).commentary
    items = []
    for found in commentary.items:
        with suppress(msgspec.ValidationError, UnicodeEncodeError):
            items.append(msgspec.convert(found, Item, strict=False))
    # The note item, with remarks from before or after play, has nobody batting or bowling.
    balls = (i for i in items if i.batsman.is_named and i.bowler.is_named)
    return Page(commentary.page_index, commentary.page_count, tuple(balls))
