"""The daemon's routes."""

import asyncio
from collections.abc import Callable
from functools import partial
from importlib.metadata import version

from aiohttp import web

from linkd import bundled, demo
from linkd.api import matches
from linkd.api.engine import Engine
from linkd.cricket.match import Match
from linkd.library.corrections import Corrections
from linkd.library.library import Library
from linkd.linking.link import Choice, Link
from linkd.linking.linker import Linker
from linkd.web import cards, links, requests
from linkd.web.files import file_routes
from linkd.web.guard import guarded_app
from linkd.web.lane import Lane
from linkd.web.offsets import Offsets
from linkd.web.replies import json_reply, read_body

# Long enough for most crawls, and far short of the time after which a browser gives up.
CRAWL_WAIT_S = 3.0
_MATCHES_LISTED = 20


def create_app(library: Library, linker: Linker, corrections: Corrections) -> web.Application:
    """Return the daemon. It closes the library when it stops."""
    routes = _Routes(library, Engine(linker, corrections))
    app = guarded_app()
    app.add_routes(
        [
            web.get("/v1/health", routes.health),
            web.get("/v1/demo", routes.demo_report),
            web.post("/v1/identify", routes.identify),
            web.post("/v1/matches", routes.search),
            web.post("/v1/match", routes.match_sheet),
            web.post("/v1/link", routes.link),
            web.post("/v1/annotate", routes.annotate),
            web.post("/v1/correct", routes.correct),
            *file_routes(bundled.EXTENSION, index="reader.html"),
        ]
    )
    app.on_cleanup.append(routes.close)
    return app


class _Routes:
    def __init__(self, library: Library, engine: Engine) -> None:
        self._library = library
        self._engine = engine
        self._version = version("linkd")
        # A reader's selection or popup must not queue behind other tabs' whole reports.
        self._quick = Lane()
        self._reports = Lane()

    async def close(self, app: web.Application) -> None:
        await self._library.close()
        self._quick.close()
        self._reports.close()

    async def health(self, request: web.Request) -> web.Response:
        return json_reply({"version": self._version})

    async def demo_report(self, request: web.Request) -> web.Response:
        text = demo.report()
        return json_reply({"match": demo.MATCH_ID, "title": text.partition("\n")[0], "text": text})

    async def identify(self, request: web.Request) -> web.Response:
        page = await read_body(request, requests.IdentifyRequest)
        return json_reply(
            await self._library.identify(
                page.text, page.url, page.title, page.published, page.page_match
            )
        )

    async def search(self, request: web.Request) -> web.Response:
        body = await read_body(request, requests.SearchRequest)
        found = await self._quick.run(
            lambda: self._library.store.search(body.query, _MATCHES_LISTED)
        )
        return json_reply({"matches": found})

    async def match_sheet(self, request: web.Request) -> web.Response:
        body = await read_body(request, requests.MatchRequest)
        if not (match := await self._fetched_soon(body.match)):
            return _still_loading()
        notice = {"notice": self._library.notice(match.id)}
        return await self._quick.run(lambda: json_reply(cards.match_sheet(match) | notice))

    async def annotate(self, request: web.Request) -> web.Response:
        body = await read_body(request, requests.AnnotateRequest)
        if body.fetch and not await self._fetched_soon(body.match):
            return _still_loading()
        match = await self._match(body.match, self._reports)

        def reply() -> web.Response:
            if request.transport is None:  # the caller gave up waiting, and may have asked again
                return web.Response(status=408)
            found = self._engine.annotate(match, body.text)
            return json_reply({"links": links.annotation(match, body.text, found)})

        return await self._reports.run(reply)

    async def link(self, request: web.Request) -> web.Response:
        return await self._link(await read_body(request, requests.LinkRequest), self._engine.link)

    async def correct(self, request: web.Request) -> web.Response:
        body = await read_body(request, requests.CorrectRequest)
        chosen = body.choice
        choice = Choice(chosen.kind, chosen.subclass, chosen.label, 1.0, chosen.balls)
        return await self._link(body, partial(self._engine.correct, choice=choice))

    async def _link(
        self, body: requests.LinkRequest, answer: Callable[[Match, str, int, int], Link]
    ) -> web.Response:
        offsets = Offsets(body.text)
        start, end = offsets.to_points(body.start, body.end)
        match = await self._match(body.match, self._quick)

        def reply() -> web.Response:
            link = answer(match, body.text, start, end)
            return json_reply(links.link_fields(match, link, offsets) | {"ranked": link.ranked})

        return await self._quick.run(reply)

    async def _match(self, match_id: str, lane: Lane) -> Match:
        stored = await lane.run(lambda: matches.at_hand(self._library, match_id))
        return stored or await self._library.ensure(match_id)

    async def _fetched_soon(self, match_id: str) -> Match | None:
        """The match, up to date, or None if its crawl is taking long. The crawl goes on."""
        try:
            return await asyncio.wait_for(matches.fetched(self._library, match_id), CRAWL_WAIT_S)
        except TimeoutError:
            return None


def _still_loading() -> web.Response:
    return json_reply({"state": "loading"}, status=202)
