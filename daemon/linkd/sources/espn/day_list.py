"""The matches of one day, across all competitions."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import Struct, field

from linkd.cricket.match import Format
from linkd.sources.espn import header
from linkd.sources.espn.replies import Malformed, MatchClass, Status, decode
from linkd.sources.text import from_html

MATCH_ID = re.compile(r"[0-9]{1,10}")
_TOTAL = re.compile(r"(?:^|& )(\d{1,4})")


@dataclass(frozen=True, slots=True)
class Fixture:
    """A match that has begun. `totals` has the runs of each innings so far."""

    id: str
    league: str
    teams: tuple[str, str]
    womens: bool
    dates: tuple[str, ...]
    format: Format
    event: str
    result: str
    finished: bool
    totals: tuple[int, ...]


class _Side(Struct, rename="camel"):
    display_name: str
    score: str = ""


class _Event(Struct, rename="camel"):
    id: str | int
    competitors: tuple[_Side, _Side]
    date: str = ""
    description: str = ""
    status: str = ""
    full_status: Status = Status()
    match_class: MatchClass = field(name="class", default=MatchClass())


class _League(Struct):
    id: str | int = ""
    name: str = ""
    events: tuple[dict[str, Any], ...] = ()


class _Sport(Struct):
    leagues: tuple[_League, ...] = ()


class _DayList(Struct):
    sports: tuple[_Sport, ...]


def read_day_list(raw: bytes) -> tuple[Fixture, ...]:
    fixtures = {}
    for sport in decode(raw, _DayList).sports:
        for league in sport.leagues:
            for found in league.events:
                if not found.get("id"):
                    raise Malformed("its list of matches has a blank entry")
                # A fixture whose sides are not yet known says nothing against the others.
                with suppress(msgspec.ValidationError, UnicodeEncodeError, Malformed):
                    event = msgspec.convert(found, _Event, strict=False)
                    if event.status != "pre" and MATCH_ID.fullmatch(str(event.id)):
                        fixtures[event.id] = _fixture(event, league)
    return tuple(fixtures.values())


def _fixture(event: _Event, league: _League) -> Fixture:
    one, other = event.competitors
    dates = header.local_dates(event.description, event.date)
    scores = (from_html(side.score) for side in event.competitors)
    return Fixture(
        id=str(event.id),
        league=from_html(str(league.id)),
        teams=(header.team_name(one.display_name), header.team_name(other.display_name)),
        womens=header.is_womens(event.match_class, one.display_name),
        dates=dates,
        format=header.match_format(event.match_class, {str(league.id)}, len(dates)),
        event=from_html(league.name),
        result=from_html(event.full_status.long_summary),
        finished=event.status == "post",
        totals=tuple(int(runs) for score in scores for runs in _TOTAL.findall(score)),
    )
