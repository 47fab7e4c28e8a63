"""Looking for a report's match in ESPN's day lists. Only dates are sent."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta

from linkd.library.claims import Reading
from linkd.library.evidence import names_team
from linkd.library.store import Listing, listed_title
from linkd.sources.espn.day_list import Fixture

_FEWEST_CLAIMS = 3
_ISO_DATE = re.compile(r"(?:19|20)\d\d-\d\d-\d\d")
_MULTI_DAY = re.compile(
    r"\bTest\b|\b(?:at|by|before) stumps|\bday (?:\d|one|two|three|four|five)\b"
)
_SHE = re.compile(r"\b(?:she|her|women)\b", re.IGNORECASE)
_HE = re.compile(r"\b(?:he|his|him)\b", re.IGNORECASE)
_YOUTH = re.compile(r"\bu(?:nder)?[- ]?19", re.IGNORECASE)


def published_day(published: str | None) -> date | None:
    """The day in an ISO date or time. Pages garble the rest, and the rest is not needed."""
    found = _ISO_DATE.search(published or "")
    try:
        return date.fromisoformat(found[0]) if found else None
    except ValueError:
        return None


def days_to_ask(reading: Reading, published: date | None) -> list[date]:
    """Likeliest first. A report without a date is taken to be new.

    Lists are by UTC day, and a Test may be listed on its first day alone. News and interviews
    quote too little of any play to be worth a request.
    """
    if sum(claim.kind != "number" for claim in reading.claims) < _FEWEST_CLAIMS:
        return []
    today = datetime.now(UTC).date()
    earlier = (-2, -3, -4, -5) if _MULTI_DAY.search(reading.text) else ()
    days = ((published or today) + timedelta(offset) for offset in (0, -1, 1, *earlier))
    return [day for day in days if day <= today]


def fitting(reading: Reading, fixtures: Iterable[Fixture]) -> list[Fixture]:
    """Those between teams that the report names, by their totals, gender and age group."""
    numbers = {claim.runs for claim in reading.claims}
    womens = len(_SHE.findall(reading.text)) > len(_HE.findall(reading.text))
    youth = bool(_YOUTH.search(reading.text))

    def fit(fixture: Fixture) -> int:
        quoted = sum(total in numbers for total in fixture.totals)
        is_youth = bool(_YOUTH.search(fixture.teams[0]))
        return 2 * quoted + (fixture.womens == womens) + (is_youth == youth)

    named = (f for f in fixtures if all(names_team(reading, team) for team in f.teams))
    return sorted(named, key=fit, reverse=True)


def as_listing(fixture: Fixture) -> Listing:
    return Listing(
        id=fixture.id,
        title=listed_title(fixture.teams, womens=fixture.womens),
        date=fixture.dates[0],
        format=fixture.format,
        event=fixture.event,
        venue="",
        result=fixture.result,
        finished=fixture.finished,
    )
