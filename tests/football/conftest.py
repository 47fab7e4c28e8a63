import shutil
from pathlib import Path

import kloppy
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


@pytest.fixture
def samples(tmp_path):
    """Copies files that come with kloppy into an empty folder."""
    folder = Path(kloppy.__file__).parent / "tests" / "files"
    if not folder.is_dir():
        pytest.skip("this build of kloppy has no sample files")
    return lambda *names: [Path(shutil.copy(folder / name, tmp_path)) for name in names]


@pytest.fixture(scope="session")
def football_data(shared_data):
    return shared_data / "football"


@pytest.fixture(scope="session")
def broadcast(football_data):
    return read_tracking(football_data / "skillcorner_2417")


@pytest.fixture(scope="session")
def simulated(football_data):
    return read_tracking(football_data / "robocup2d")
