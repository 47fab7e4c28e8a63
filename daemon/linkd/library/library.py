"""Matches by id or by report: from the store where possible, and from ESPN where not."""

import asyncio
from datetime import date

from msgspec.structs import replace

from linkd.cricket.match import Match
from linkd.errors import LinkdError
from linkd.library import claims, discovery, genre
from linkd.library.crawler import Crawler
from linkd.library.errors import SourceError, UnknownMatch
from linkd.library.espn_client import EspnClient
from linkd.library.fetcher import Sources
from linkd.library.identify import Identity, decide, weigh
from linkd.library.store import Listing, Store
from linkd.sources.espn.addresses import match_page
from linkd.sources.espn.day_list import MATCH_ID

_MOST_CRAWLS_PER_REPORT = 3
_MOST_TITLE_LENGTH = 300


class Library:
    """Use it from one event loop. The store stays its caller's to close.

    Libraries that follow one another can share `espn`, and so keep its pace and heed its refusal.
    """

    def __init__(
        self, store: Store, sources: Sources | None = None, *, espn: EspnClient | None = None
    ) -> None:
        self.store = store
        self._sources = sources or Sources.from_environment()
        self._espn = espn or EspnClient(self._sources)
        self._crawler = Crawler(store, self._espn)

    async def close(self) -> None:
        """Abandon the crawls that are running."""
        await self._crawler.close()

    def get(self, match_id: str) -> Match | None:
        """The match as it is stored, with no crawl."""
        return self.store.get(match_id)

    async def ensure(self, match_id: str) -> Match:
        """The match, crawled first if it is missing, stale or without commentary.

        If the crawl fails, a stored copy will do, and `notice` says what went wrong. A caller
        that gives up leaves the crawl running.
        """
        if not self._sources.offline and self._crawler.is_due(match_id):
            try:
                await self._crawler.crawl(match_id)
            except LinkdError:
                if not self.get(match_id):
                    raise
        return self._stored(match_id)

    async def fetch(self, match_id: str) -> Match:
        """Crawl a match now unless all of it has been crawled, and raise any failure."""
        if not MATCH_ID.fullmatch(match_id):
            raise UnknownMatch(
                f"{match_id[:80]!r} is not a match id. Give the number that ends the match's name "
                "in its Cricinfo address, or the address itself. A story's number will not do."
            )
        crawled = self.store.crawled(match_id)
        if not (crawled and crawled.final):
            await self._crawler.crawl(match_id)
        return self._stored(match_id)

    def id_in(self, url: str) -> str | None:
        """The match id in a Cricinfo or ESPN address. The address itself is never fetched."""
        if page := match_page(url):
            self._espn.note_league(page.match, page.league)
        return page.match if page else None

    def notice(self, match_id: str) -> str:
        """What a reader should know of a stored match's commentary, or "" if all is well."""
        listing, crawled = self.store.listing(match_id), self.store.crawled(match_id)
        if not listing or (crawled and crawled.final):
            return ""
        if (failure := self._crawler.failure(match_id)) and self._crawler.is_due(match_id):
            return str(failure)
        if crawled and listing.finished:
            return (
                "ESPN's commentary lacks some balls, so figures may be out. linkd will ask again."
            )
        return ""

    async def identify(
        self,
        text: str,
        url: str | None = None,
        title: str | None = None,
        published: str | None = None,
        page_match: str | None = None,
    ) -> Identity:
        """Find a report's match. `page_match` is the id in the page's own data, if it has one."""
        page = match_page(url or "")
        if page and page.is_report:
            self._espn.note_league(page.match, page.league)
            return self._known(page.match)
        if page:
            return Identity(report=False, message="This page of the match is not its report.")
        headed = f"{title[:_MOST_TITLE_LENGTH]}. {text}" if title else text
        reading = await asyncio.to_thread(claims.read, headed)
        if objection := genre.objection(reading):
            return Identity(report=False, message=objection)
        if page_match and MATCH_ID.fullmatch(page_match):
            return self._known(page_match)
        day = discovery.published_day(published)
        identity = decide(await asyncio.to_thread(weigh, self.store, reading, day))
        if identity.match:
            return identity
        if self._sources.offline:
            advice = "" if identity.candidates else " Import it, or unset LINKD_OFFLINE."
            return replace(identity, message=identity.message + advice)
        return await self._discover(reading, day)

    async def _discover(self, reading: claims.Reading, day: date | None) -> Identity:
        """Crawl the listed matches between the report's teams until one bears it out."""
        tried: set[str] = set()
        unweighed: list[Listing] = []
        trouble = ""
        try:
            for listed_on in discovery.days_to_ask(reading, day):
                if len(tried) == _MOST_CRAWLS_PER_REPORT:
                    break
                for fixture in discovery.fitting(reading, await self._espn.day_list(listed_on)):
                    if fixture.id in tried or len(tried) == _MOST_CRAWLS_PER_REPORT:
                        continue
                    tried.add(fixture.id)
                    try:
                        await self.ensure(fixture.id)
                    except (SourceError, UnknownMatch) as error:
                        unweighed.append(discovery.as_listing(fixture))
                        trouble = str(error)
                        continue
                    identity = decide(await asyncio.to_thread(weigh, self.store, reading, day))
                    if identity.match:
                        return identity
        except SourceError as error:
            trouble = str(error)
        identity = decide(await asyncio.to_thread(weigh, self.store, reading, day), unweighed)
        if trouble and not identity.match:
            return replace(identity, message=trouble, failed=True)
        return identity

    def _known(self, match_id: str) -> Identity:
        listing = self.store.listing(match_id)
        return Identity(match_id, (listing,) if listing else ())

    def _stored(self, match_id: str) -> Match:
        if match := self.get(match_id):
            return match
        off = ", and LINKD_OFFLINE forbids fetching it" if self._sources.offline else ""
        raise UnknownMatch(
            f"The match {match_id[:80]!r} is not stored{off}. Import it with linkd import, or see "
            "what is stored with linkd matches."
        )
