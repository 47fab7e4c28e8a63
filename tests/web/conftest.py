import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from linkd import demo
from linkd.library.corrections import Corrections
from linkd.library.library import Library
from linkd.library.store import Store
from linkd.linking.linker import Linker
from linkd.web.routes import create_app
from tests.replay.fixtures import invented_match, replay  # noqa: F401


class _Server(TestServer):
    """Like the daemon, and unlike aiohttp's test server, it lets a handler outlive its caller."""

    async def _make_runner(self, **options):
        return web.AppRunner(self.app, **options | {"handler_cancellation": False})


@pytest.fixture(scope="session")
def linker():
    return Linker.load()


@pytest.fixture
def start_daemon(aiohttp_client, home, linker):
    """Starts the real application on a loopback port, and gives a client for it."""
    with Store(home) as store:

        async def start(linker=linker, headers=(("X-Linkd", "1"),)):
            app = create_app(Library(store), linker, Corrections(home))
            return await aiohttp_client(_Server(app), headers=dict(headers))

        yield start


@pytest.fixture
async def client(start_daemon):
    return await start_daemon()


@pytest.fixture
def selection():
    """The body of a request that selects a phrase, with offsets as JavaScript counts them."""

    def select(phrase, text=None):
        text = text or demo.report()
        start = len(text[: text.index(phrase)].encode("utf-16-le")) // 2
        end = start + len(phrase.encode("utf-16-le")) // 2
        return {"match": demo.MATCH_ID, "text": text, "start": start, "end": end}

    return select
