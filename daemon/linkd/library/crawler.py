"""When to fetch a match, and what of a fetch to keep."""

import asyncio
import time
from datetime import date

from linkd.cricket.match import Match
from linkd.errors import LinkdError
from linkd.library.errors import SourceError, UnknownMatch
from linkd.library.espn_client import EspnClient
from linkd.library.store import Store
from linkd.sources.espn.day_list import MATCH_ID
from linkd.sources.espn.match import Account

_REFRESH_LIVE_S = 60
_REFRESH_INCOMPLETE_S = 600
_RETRY_FAILED_S = 30
_FAILURES_KEPT = 1000
# An import with words for this share of its balls has no need of ESPN's.
_WELL_DESCRIBED = 0.5
# The summary and the commentary of a live match are cached apart, and can differ by a few overs.
_BALLS_OF_LAG = 18


class Crawler:
    """Runs at most one crawl of a match at a time, whoever asks and however many give up."""

    def __init__(self, store: Store, espn: EspnClient) -> None:
        self._store, self._espn = store, espn
        self._running: dict[str, asyncio.Task[LinkdError | None]] = {}
        self._failures: dict[str, tuple[float, LinkdError]] = {}

    def is_due(self, match_id: str) -> bool:
        if not MATCH_ID.fullmatch(match_id):
            return False
        listing, crawled = self._store.listing(match_id), self._store.crawled(match_id)
        if not listing:
            return True
        if not crawled:
            return not listing.finished or listing.described < _WELL_DESCRIBED * listing.balls
        life = _REFRESH_INCOMPLETE_S if listing.finished else _REFRESH_LIVE_S
        return not crawled.final and not 0 <= time.time() - crawled.at < life

    def failure(self, match_id: str) -> LinkdError | None:
        """Why the latest crawl failed, if it did."""
        return self._failures[match_id][1] if match_id in self._failures else None

    async def crawl(self, match_id: str) -> None:
        """Fetch and store a match. A failure is repeated to those who ask soon after it."""
        failed_at, error = self._failures.get(match_id, (0.0, None))
        if not error or time.time() - failed_at >= _RETRY_FAILED_S:
            if match_id not in self._running:
                self._running[match_id] = asyncio.create_task(self._run(match_id))
            error = await asyncio.shield(self._running[match_id])
        if error:
            raise error.afresh()

    async def close(self) -> None:
        running = list(self._running.values())
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)

    async def _run(self, match_id: str) -> LinkdError | None:
        try:
            stored = self._store.get(match_id)
            day = date.fromisoformat(stored.dates[0]) if stored else None
            account = await self._espn.match(match_id, day)
            _check_usable(account, stored)
            final = account.whole and account.match.finished
            await asyncio.to_thread(self._store.add_crawled, account.match, final=final)
        except LinkdError as error:
            self._failures[match_id] = time.time(), error.afresh()
            if len(self._failures) > _FAILURES_KEPT:
                del self._failures[next(iter(self._failures))]
            return error
        finally:
            del self._running[match_id]
        self._failures.pop(match_id, None)
        return None


def _check_usable(account: Account, stored: Match | None) -> None:
    """Figures from a match with many balls missing would be wrong, so it cannot stand alone."""
    match, balls = account.match, len(account.match.deliveries)
    if not balls and not account.expected and not match.finished:
        raise UnknownMatch(f"{match.title} has not begun. Try again once play has started.")
    if not balls:
        raise SourceError(
            f"ESPN sent no commentary for {match.title}. It has none for some matches, and loses "
            "others for a while: try again in a few minutes, or run: linkd fetch --archive NAME"
        )
    if not stored and balls < account.expected - _BALLS_OF_LAG:
        raise SourceError(
            f"ESPN sent only {balls} of the {account.expected} balls of {match.title}. "
            "Try again in a few minutes."
        )
