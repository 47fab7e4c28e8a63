"""What both summaries and day lists say of a match: its days, its format and its sides."""

import re
from contextlib import suppress
from datetime import date, timedelta

from linkd.cricket.match import Format
from linkd.sources.espn.replies import Malformed, MatchClass
from linkd.sources.text import from_html

_HUNDRED_LEAGUES = frozenset({"19601", "21376"})
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
# "Dec 30 2025", "Nov 22-25 2024", "Nov 30-Dec 4 2024", "Dec 30 2024-Jan 3 2025"
_DAYS = re.compile(
    r"(?P<month>[A-Z][a-z]{2}) (?P<day>\d\d?),?(?: \d{4})?"
    r"(?: ?- ?(?:(?P<last_month>[A-Z][a-z]{2}) )?(?P<last_day>\d\d?))?,? (?P<year>\d{4})$"
)
_MOST_DAYS = 14
_WOMEN = re.compile(r" Women\b")


def local_dates(description: str, utc_start: str) -> tuple[str, ...]:
    """The description has the local dates. The start is in UTC, so it can be a day out."""
    if found := _DAYS.search(description):
        with suppress(ValueError):
            month = _MONTHS.index(found["month"]) + 1
            last_month = _MONTHS.index(found["last_month"] or found["month"]) + 1
            last = date(int(found["year"]), last_month, int(found["last_day"] or found["day"]))
            first = date(last.year - (month > last_month), month, int(found["day"]))
            if 0 <= (days := (last - first).days) < _MOST_DAYS:
                return tuple((first + timedelta(n)).isoformat() for n in range(days + 1))
    try:
        return (date.fromisoformat(utc_start[:10]).isoformat(),)
    except ValueError:
        raise Malformed("its reply gives no date for the match") from None


def event_name(description: str) -> str:
    """Take "India tour of Australia" from "1st Test, India tour of Australia at Perth, ..."."""
    return from_html(description).partition(", ")[2].rpartition(" at ")[0]


def match_format(match_class: MatchClass, league_ids: set[str], days: int) -> Format:
    """The class decides, as a rain-shortened match has other limits from its first ball."""
    words = f"{match_class.event_type} {match_class.general_class_card}".lower()
    if league_ids & _HUNDRED_LEAGUES:
        return "Hundred"
    if "t20" in words or "twenty" in words:
        return "T20"
    if "odi" in words or "list a" in words:
        return "ODI"
    return "Test" if "test" in words or "first" in words or days > 2 else "ODI"


def is_womens(match_class: MatchClass, team: str) -> bool:
    return "women" in f"{match_class.general_class_card} {team}".lower()


def team_name(display_name: str) -> str:
    """As in Cricsheet, where the match has a gender and the names have none."""
    return _WOMEN.sub("", from_html(display_name))
