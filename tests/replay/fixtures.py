"""Import these into a conftest.py to use them."""

import pytest
from msgspec.structs import replace

from linkd import demo
from tests.replay.server import Replay


@pytest.fixture
def replay(monkeypatch):
    """A running Replay that linkd is pointed at, in this process and in those that it starts."""
    with Replay() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture(scope="session")
def invented_match():
    """The demo match under an id that can be crawled. `demo.report()` reports it."""
    return replace(demo.match(), id="9000001")
