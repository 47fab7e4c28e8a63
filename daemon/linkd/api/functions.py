"""The Python interface, which `linkd` exports. It shares the daemon's store and corrections."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from linkd.api import matches
from linkd.api.engine import Engine
from linkd.api.report_file import read_report
from linkd.cricket.match import Match
from linkd.library.corrections import Corrections
from linkd.library.home import home
from linkd.library.library import Library
from linkd.library.store import Store
from linkd.linking.link import Link
from linkd.linking.linker import Linker

__all__ = ["annotate", "find_match", "get_match", "link", "read_report"]

_linker = cache(Linker.load)


def get_match(match_id: str | int) -> Match:
    """Return the match with this Cricinfo id from the store, crawling it first if need be."""
    return _from_library(lambda library: matches.fetched(library, str(match_id)))


def find_match(text: str) -> Match:
    """Return the match that a report describes. If unsure, raise an error listing candidates."""
    return _from_library(lambda library: matches.reported_in(library, text))


def annotate(match: Match, text: str) -> list[Link]:
    """Find a report's phrases, and return the confident links in order."""
    return _engine().annotate(match, text)


def link(match: Match, text: str, start: int, end: int) -> Link:
    """Link `text[start:end]`, where `text` is the whole report."""
    return _engine().link(match, text, start, end)


def _engine() -> Engine:
    return Engine(_linker(), Corrections(home()))


def _from_library(ask: Callable[[Library], Awaitable[Match]]) -> Match:
    async def answer() -> Match:
        with Store() as store:
            library = Library(store)
            try:
                return await ask(library)
            finally:
                await library.close()

    # On a thread of its own, because a notebook already runs an event loop on this one.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(lambda: asyncio.run(answer())).result()
