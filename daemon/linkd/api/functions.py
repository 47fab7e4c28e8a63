"""The Python interface, which `linkd` exports. It shares the daemon's store and corrections."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from linkd.api import matches
from linkd.api.engine import Engine
from linkd.api.report_file import read_report
from linkd.cricket.match import Match
from linkd.library.corrections import Corrections
from linkd.library.espn_client import EspnClient
from linkd.library.fetcher import Sources
from linkd.library.home import home
from linkd.library.library import Library
from linkd.library.store import Store
from linkd.linking.link import Link
from linkd.linking.linker import Linker

__all__ = ["annotate", "find_match", "get_match", "link", "read_report"]

_linker = cache(Linker.load)
# However many calls and threads there are, ESPN sees one client making one request at a time.
_espn = cache(EspnClient)
_ESPN_TURN = threading.Lock()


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
        sources = Sources.from_environment()
        with _ESPN_TURN, Store() as store:
            library = Library(store, sources, espn=_espn(sources))
            try:
                return await ask(library)
            finally:
                await library.close()

    if not _is_loop_running():
        return asyncio.run(answer())
    # As in a notebook. Ctrl-C cannot stop another thread, so this is not the only way.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, answer()).result()


def _is_loop_running() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True
