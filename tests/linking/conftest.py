import pytest

from linkd import demo
from linkd.linking.linker import Linker


@pytest.fixture(scope="session")
def linker():
    return Linker.load()


@pytest.fixture(scope="session")
def match():
    return demo.match()
