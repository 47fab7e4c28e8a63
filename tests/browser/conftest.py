import pytest
from msgspec.structs import replace

from linkd import bundled, demo
from linkd.library.store import Store
from tests.browser.chromium import launch
from tests.browser.daemon import serving
from tests.browser.pages import MATCH_ID
from tests.browser.tab import Tab, service_worker


@pytest.fixture(scope="session")
def daemon_home(tmp_path_factory):
    """Holds the demo's match under a number, as if it had been crawled."""
    folder = tmp_path_factory.mktemp("daemon")
    with Store(folder) as store:
        store.add([replace(demo.match(), id=MATCH_ID, commentary_url="https://espn.test/balls")])
    return folder


@pytest.fixture(scope="session")
def session_port(daemon_home):
    with serving(daemon_home) as port:
        yield port


@pytest.fixture
def port(session_port, daemon_home):
    """The port of a running daemon that remembers no corrections."""
    yield session_port
    for path in daemon_home.glob("corrections/*"):
        path.unlink()


@pytest.fixture
def store(daemon_home):
    """The daemon's store. What a test adds to it is removed afterwards."""
    with Store(daemon_home) as opened:
        yield opened
        opened.remove([listing.id for listing in opened.search() if listing.id != MATCH_ID])


# Playwright holds the thread's event loop while it runs, so it must stop before any async test.
@pytest.fixture(scope="module")
def browser():
    with launch(bundled.EXTENSION, viewport={"width": 1000, "height": 800}) as context:
        yield context


@pytest.fixture
def worker(browser):
    return service_worker(browser)


@pytest.fixture
def configure(worker, port):
    """Changes the extension's settings, which start as a new user's but for the port."""

    def save(**settings):
        worker.evaluate("(settings) => chrome.storage.local.set(settings)", settings)

    worker.evaluate("() => chrome.storage.local.clear()")
    save(port=port)
    return save


@pytest.fixture
def open_tab(browser, configure):
    """Opens tabs. The test fails if a script in one of them throws."""
    pages, errors = [], []

    def open_():
        pages.append(browser.new_page())
        pages[-1].on("pageerror", lambda error: errors.append(error))
        return Tab(pages[-1])

    yield open_
    for page in pages:
        page.close()
    assert not errors


@pytest.fixture
def tab(open_tab):
    return open_tab()


@pytest.fixture
def report(tab):
    """The demo's report on Cricinfo, linked."""
    return tab.visit().wait_for_links()
