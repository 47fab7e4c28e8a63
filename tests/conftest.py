"""Keeps every test away from the user's store and the network."""

from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from linkd.cli import main

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
# For minutes of fuzzing: pytest --hypothesis-profile fuzz
settings.register_profile(
    "fuzz", settings.get_profile("quick"), derandomize=False, max_examples=20_000
)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def _sealed_session(tmp_path_factory):
    """Covers fixtures wider than one test, which are set up before `home`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LINKD_HOME", str(tmp_path_factory.mktemp("session-home")))
        patch.setenv("LINKD_OFFLINE", "1")
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty LINKD_HOME for each test."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("LINKD_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def shared_data():
    """Real matches and reports, which belong to others and so lie outside the repository."""
    if not SHARED_DATA.is_dir():
        pytest.skip("needs the real data in ../shared/data")
    return SHARED_DATA


@pytest.fixture
def linkd_cli():
    """Runs a command in this process. An error that is not a message for users is raised."""

    def run(*arguments):
        return CliRunner().invoke(main, [str(word) for word in arguments], catch_exceptions=False)

    return run
