import gc
import gzip
import shutil
from pathlib import Path

import kloppy
import numpy as np
import pytest

from linkd.errors import BadInput
from linkd.football.readers import text
from linkd.football.readers.files import read_tracking
from linkd.football.readers.table import read_table
from linkd.football.tracking import AWAY, HOME

SAMPLES = Path(kloppy.__file__).parent / "tests" / "files"


@pytest.fixture
def samples(tmp_path):
    """Copies files that come with kloppy into an empty folder."""
    if not SAMPLES.is_dir():
        pytest.skip("this build of kloppy has no sample files")
    return lambda *names: [Path(shutil.copy(SAMPLES / name, tmp_path)) for name in names]


@pytest.mark.parametrize(
    ("frames", "companion", "ball"),
    [
        ("metrica_home.csv", "metrica_away.csv", (4.75, 7.68)),
        ("epts_metrica_tracking.txt", "epts_metrica_metadata.xml", (3.01, 14.07)),
        ("tracab_raw.dat", "tracab_meta.xml", (27.1, 37.22)),
        ("tracab_raw.json", "tracab_meta.json", (27.1, 37.22)),
        ("second_spectrum_fake_data.jsonl", "second_spectrum_fake_metadata.xml", (35.68, 7.9)),
        ("sportec_positional.xml", "sportec_meta.xml", (2.69, 0.26)),
        ("skillcorner_v3_raw_data.jsonl", "skillcorner_meta_data.json", (0, 0.31)),
    ],
)
def test_each_provider_is_recognised_and_read_in_metres(samples, said, frames, companion, ball):
    tracking = read_tracking(samples(frames, companion)[0])
    assert np.abs(tracking.ball[0, :2]) == pytest.approx(ball, abs=0.01)
    assert 25 < np.nanmax(np.abs(tracking.positions)) < 56
    assert {HOME, AWAY} == set(tracking.team_of)
    assert not [line for line in said(tracking) if line.score != (0, 0)]


def test_metadata_is_not_guessed_in_a_folder_of_matches(samples):
    frames, meta, _ = samples("tracab_raw.dat", "tracab_meta.xml", "tracab_raw.json")
    with pytest.raises(BadInput, match="Name its metadata file with --meta"):
        read_tracking(frames)
    assert len(read_tracking(frames, meta=meta)) == 4


# When kloppy fails, it leaves its temporary files to the garbage collector.
@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_the_wrong_metadata_is_named(samples):
    frames, meta = samples("tracab_raw.dat", "sportec_meta.xml")
    with pytest.raises(BadInput, match=r"sportec_meta\.xml as tracab data"):
        read_tracking(frames, meta=meta)
    gc.collect()


def test_the_home_goalkeeper_stays_at_one_end(broadcast):
    keeper = [player.name for player in broadcast.players].index("Neuer")
    for period in (1, 2):
        assert np.nanmean(broadcast.positions[broadcast.period == period, keeper, 0]) < -30


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("empty.txt", b"", "no tracking format"),
        ("report.txt", b"Rovers won.", "no tracking format"),
        ("match.gz", b"not gzip", "Cannot read"),
        ("trace.txt", b"-----General Information\n\xff", "not UTF-8"),
        ("game.parquet", b"PAR1", "DataBallPy"),
        ("match.csv", b"cycle,player_num\n1,1\n", "no column named team_name"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(BadInput, match=message):
        read_tracking(tmp_path / name)


def test_the_unpacked_size_is_limited(tmp_path, monkeypatch):
    monkeypatch.setattr(text, "MAX_TEXT_BYTES", 2**20)
    (tmp_path / "trace.gz").write_bytes(gzip.compress(b"---General Information" + b" " * 2**20))
    with pytest.raises(BadInput, match="over 1 MiB unpacked"):
        read_tracking(tmp_path / "trace.gz")


@pytest.mark.parametrize(
    "saved",
    [
        "ball_x,y\n1.5,\n",
        '\ufeff"Y";"Ball X"\r\nNA;1,5\r\n;\r\n',
        "Passes, 2024\n\nball_x\ty\n\n1.5\n",
    ],
)
def test_tables_are_read_as_people_save_them(tmp_path, saved):
    (tmp_path / "table.csv").write_bytes(saved.encode())
    table = read_table(tmp_path / "table.csv", ["ball_x", "y"])
    assert table.numbers("ball_x").tolist() == [1.5]
    assert np.isnan(table.numbers("y")).all()


def test_a_cell_that_is_no_number_is_named(tmp_path):
    (tmp_path / "table.csv").write_text("x,y\n1,2\n\nfar,2\n")
    with pytest.raises(BadInput, match="line 4: x is 'far'"):
        read_table(tmp_path / "table.csv", ["x"]).numbers("x")
