import pytest

from linkd.library.library import Library
from linkd.library.store import Store
from tests.replay.fixtures import invented_match, replay

__all__ = ["invented_match", "replay"]


@pytest.fixture
def store():
    with Store() as opened:
        yield opened


@pytest.fixture
async def library(store, replay):
    """A library whose sources are the replay server."""
    opened = Library(store)
    yield opened
    await opened.close()
