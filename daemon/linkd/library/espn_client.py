"""The requests that linkd makes of ESPN. Each is built from a match id, a league id or a date."""

import asyncio
import time
from contextlib import suppress
from datetime import date
from functools import partial

from linkd.library.errors import NotServed, SourceError, UnknownMatch
from linkd.library.fetcher import Fetcher, Sources
from linkd.sources.espn.day_list import MATCH_ID, Fixture, read_day_list
from linkd.sources.espn.match import Account, read_match
from linkd.sources.espn.replies import Item, Malformed, Page, Summary, read_page, read_summary

_CRICKET = "/apis/site/v2/sports/cricket"
_ANY_LEAGUE = "8048"  # reported to resolve any match
_BALLS_PER_PAGE = 500
_MOST_PAGES = 150  # enough for a Test even if ESPN falls back to 25 balls a page
_FAILED_LIST_LIFE_S = 15
_LIVE_LIST_LIFE_S = 120
_SETTLED_LIST_LIFE_S = 3600
_DAY_LISTS_KEPT = 32
_LEAGUES_KEPT = 5000

_Listed = tuple[Fixture, ...] | SourceError


class EspnClient:
    def __init__(self, sources: Sources) -> None:
        self._fetcher = Fetcher("ESPN", sources.espn, sources)
        self._leagues: dict[str, str] = {}
        self._days: dict[date, tuple[float, _Listed]] = {}
        self._listing = asyncio.Lock()

    def note_league(self, match_id: str, league: str) -> None:
        """A summary may be served only under its own league."""
        if MATCH_ID.fullmatch(league):
            self._leagues[match_id] = league
            if len(self._leagues) > _LEAGUES_KEPT:
                del self._leagues[next(iter(self._leagues))]

    async def day_list(self, day: date) -> tuple[Fixture, ...]:
        """Many tabs share one request, and its failure too."""
        async with self._listing:
            if day not in self._days or time.monotonic() >= self._days[day][0]:
                life, listed = await self._fresh_day_list(day)
                self._days[day] = time.monotonic() + life, listed
            listed = self._days[day][1]
            if len(self._days) > _DAY_LISTS_KEPT:
                del self._days[next(iter(self._days))]
        if isinstance(listed, SourceError):
            raise listed.afresh()
        for fixture in listed:
            self.note_league(fixture.id, fixture.league)
        return listed

    async def match(self, match_id: str, day: date | None = None) -> Account:
        """Fetch a match as far as it has been played. `day` helps to find its league."""
        league, summary = await self._summary(match_id, day)
        items: list[Item] = []
        number = pages = 1
        while number <= pages and summary.competition.status.type.state != "pre":
            query = f"event={match_id}&page={number}&limit={_BALLS_PER_PAGE}"
            path = f"{_CRICKET}/{league}/playbyplay?{query}"
            page = await self._fetcher.read(path, partial(_read_page, number))
            items += page.items
            number, pages = number + 1, min(page.count, _MOST_PAGES)
        try:
            return await asyncio.to_thread(read_match, match_id, summary, items)
        except Malformed as error:
            raise SourceError(f"ESPN failed: {error}. Try again later.") from None

    async def _fresh_day_list(self, day: date) -> tuple[float, _Listed]:
        """The list, with the seconds for which it holds."""
        path = f"/apis/v2/scoreboard/header?sport=cricket&dates={day:%Y%m%d}"
        try:
            fixtures = await self._fetcher.read(path, read_day_list)
        except SourceError as error:
            return _FAILED_LIST_LIFE_S, error
        settled = fixtures and (date.today() - day).days > 1
        return _SETTLED_LIST_LIFE_S if settled else _LIVE_LIST_LIFE_S, fixtures

    async def _summary(self, match_id: str, day: date | None) -> tuple[str, Summary]:
        leagues = list(dict.fromkeys([self._leagues.get(match_id, _ANY_LEAGUE), _ANY_LEAGUE]))
        for league in leagues:
            path = f"{_CRICKET}/{league}/summary?event={match_id}"
            with suppress(NotServed):
                if summary := await self._fetcher.read(path, partial(_read_summary, match_id)):
                    return league, summary
        if day:
            await self.day_list(day)
            if self._leagues.get(match_id, _ANY_LEAGUE) not in leagues:
                return await self._summary(match_id, None)
        raise UnknownMatch(
            f"ESPN does not serve a match {match_id}. Check the id, or import the match's "
            "Cricsheet file with linkd import."
        )


def _read_summary(match_id: str, raw: bytes) -> Summary | None:
    """None for a summary without teams, which another league id may cure."""
    summary = read_summary(raw)
    if str(summary.header.id or match_id) != match_id:
        raise Malformed("it sent another match")
    return summary if len(summary.competition.competitors) == 2 else None


def _read_page(number: int, raw: bytes) -> Page:
    page = read_page(raw)
    if page.items and page.index != number:
        raise Malformed("it sent the wrong page of commentary")
    return page
