"""Proof that the sources work. Each check says what it found, or raises."""

from datetime import date

from linkd.library import archives
from linkd.library.errors import SourceError
from linkd.library.espn_client import EspnClient
from linkd.library.fetcher import Sources

# Any past day with a finished one-day or T20 match will do; this one had two.
SAMPLE_DAY = date(2025, 12, 30)


async def espn(sources: Sources) -> str:
    """Go the whole way of a crawl, from a day list to a checked match, and store nothing."""
    client = EspnClient(sources)
    finished = [fixture for fixture in await client.day_list(SAMPLE_DAY) if fixture.finished]
    changed = "Try again later; if it stays so, ESPN has changed and linkd needs an update."
    if not finished:
        raise SourceError(f"ESPN lists no finished match for {SAMPLE_DAY}. {changed}")
    fixture = min(finished, key=lambda fixture: (not fixture.totals, fixture.format != "T20"))
    account = await client.match(fixture.id)
    title, balls = account.match.title, account.match.deliveries
    if not account.whole:
        raise SourceError(f"ESPN's {len(balls)} balls of {title} do not fit its summary. {changed}")
    described = sum(bool(ball.text) for ball in balls)
    return f"fetched {title}: all {len(balls)} balls, {described} with commentary"


async def cricsheet(sources: Sources) -> str:
    await archives.check(sources)
    return "its archives are on offer"
