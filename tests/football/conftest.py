import pytest

from linkd.football.commentary.commentator import commentate
from linkd.football.demo import demo_tracking
from linkd.football.learned.models import Models
from linkd.football.readers.files import read_tracking
from linkd.football.recognise import recognise


@pytest.fixture(scope="session")
def models():
    return Models.load()


@pytest.fixture(scope="session")
def demo():
    return demo_tracking()


@pytest.fixture(scope="session")
def said(models):
    """Gives the lines of commentary on a recording."""
    return lambda tracking: list(commentate(tracking, recognise(tracking, models)))


@pytest.fixture(scope="session")
def football_data(shared_data):
    return shared_data / "football"


@pytest.fixture(scope="session")
def broadcast(football_data):
    return read_tracking(football_data / "skillcorner_2417")


@pytest.fixture(scope="session")
def simulated(football_data):
    return read_tracking(football_data / "robocup2d")
