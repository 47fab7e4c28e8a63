import gzip

import numpy as np
import pytest

from linkd.errors import BadInput
from linkd.football.readers.files import read_tracking
from linkd.football.readers.table import read_table
from linkd.football.tracking import AWAY, HOME
from tests.football.invented import metrica_csv

PROVIDERS = pytest.mark.parametrize(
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


@PROVIDERS
def test_each_provider_is_recognised_and_read_in_metres(samples, said, frames, companion, ball):
    tracking = read_tracking(samples(frames, companion)[0])
    assert np.abs(tracking.ball[0, :2]) == pytest.approx(ball, abs=0.01)
    assert 25 < np.nanmax(np.abs(tracking.positions)) < 56
    assert {HOME, AWAY} == set(tracking.team_of)
    assert not [line for line in said(tracking) if line.score != (0, 0)]


@PROVIDERS
@pytest.mark.parametrize(
    ("mark", "line_end"),
    [("", "\r"), ("", "\n\n"), ("\ufeff", "\r\n")],
    ids=["CR", "empty lines", "BOM and CRLF"],
)
def test_frames_read_the_same_from_any_editor(samples, frames, companion, ball, mark, line_end):
    path, _ = samples(frames, companion)
    clean = read_tracking(path)
    path.write_bytes((mark + path.read_text("utf-8").replace("\n", line_end)).encode())
    np.testing.assert_array_equal(read_tracking(path).positions, clean.positions)


def test_metadata_is_not_guessed_in_a_folder_of_matches(samples):
    frames, meta, _ = samples("tracab_raw.dat", "tracab_meta.xml", "tracab_raw.json")
    with pytest.raises(BadInput, match="Name its metadata file with --meta"):
        read_tracking(frames)
    assert len(read_tracking(frames, meta=meta)) == 4


def test_the_wrong_metadata_is_named(samples):
    frames, meta = samples("tracab_raw.dat", "sportec_meta.xml")
    with pytest.raises(BadInput, match=r"sportec_meta\.xml as tracab data"):
        read_tracking(frames, meta=meta)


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
        ("game.parquet", b"PAR1", "metadata.json: No such file"),
        ("match.csv", b"cycle,player_num\n1,1\n", "no column named team_name"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(BadInput, match=message):
        read_tracking(tmp_path / name)


def test_the_second_file_is_not_taken_for_the_frames(samples):
    with pytest.raises(BadInput, match="is a match's second file"):
        read_tracking(*samples("tracab_meta.xml"))


def test_gzipped_frames_are_read(samples):
    frames, _ = samples("skillcorner_v3_raw_data.jsonl", "skillcorner_meta_data.json")
    frames.write_bytes(gzip.compress(frames.read_bytes()))
    assert len(read_tracking(frames.rename(frames.with_suffix(".GZ")))) == 6


def test_second_spectrum_is_named_from_its_other_metadata(samples):
    parts = ("data.jsonl", "metadata.xml", "metadata.json")
    frames, *_ = samples(*(f"second_spectrum_fake_{part}" for part in parts))
    assert read_tracking(frames.parent).teams == ("FK1", "FK2")


def test_names_are_as_people_write_them(samples):
    frames, escaped, bare = samples("tracab_raw.dat", "tracab_meta_4.xml", "tracab_meta_2.xml")
    assert read_tracking(frames, meta=escaped).teams[HOME] == "Widzew Łódź"
    assert read_tracking(frames, meta=bare).teams == ("Home", "Away")
    frames, meta = samples("epts_metrica_tracking.txt", "epts_metrica_metadata.xml")
    assert "Track_1" not in [player.name for player in read_tracking(frames, meta=meta).players]


def test_opponents_who_share_a_surname_are_told_apart(samples):
    frames, meta = samples("sportec_positional.xml", "sportec_meta.xml")
    meta.write_bytes(meta.read_bytes().replace(b'LastName="Sommer"', b'LastName="Schwolow"'))
    names = [player.name for player in read_tracking(frames).players if player.name]
    assert "Schwolow" not in names
    assert len(set(names)) == len(names)


@pytest.mark.parametrize(
    "save",
    [
        str,
        lambda text: "\ufeff" + text.replace("\n", "\r\n") + ",,,,,,\r\n",
        lambda text: "Game 1\n" + text.replace(",", ";").replace(".", ",").replace("NaN", ""),
    ],
)
def test_metrica_csv_keeps_left_and_right_however_it_is_saved(tmp_path, save):
    (tmp_path / "a.csv").write_bytes(save(metrica_csv("Home", 0.1)).encode())
    (tmp_path / "b.csv").write_bytes(save(metrica_csv("Away", 0.9)).encode())
    tracking = read_tracking(tmp_path)
    assert tracking.positions[0].tolist() == [[-42, 17], [42, 17]]
    assert np.isnan(tracking.positions[1]).all()
    assert tracking.ball[1, :2].tolist() == [10.5, 0]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("1,3,", "1,4,", "do not hold the same frames"), ("Ball", "Voss,,Ball", "such as Player7")],
)
def test_metrica_files_that_would_be_misread_are_refused(tmp_path, old, new, message):
    (tmp_path / "a.csv").write_text(metrica_csv("Home", 0.1))
    (tmp_path / "b.csv").write_text(metrica_csv("Away", 0.9).replace(old, new))
    with pytest.raises(BadInput, match=message):
        read_tracking(tmp_path)


@pytest.mark.parametrize(
    "saved",
    [
        "ball_x,y\n1.5,\n",
        '"speed, m/s",ball_x,y\n9,1.5,\n',
        '\ufeff"Y";"Ball X"\r\nNA;1,5\r\n;\r\n',
        "Passes, 2024\n\nball_x\ty\n\n1.5\n",
    ],
)
def test_tables_are_read_as_people_save_them(tmp_path, saved):
    (tmp_path / "table.csv").write_bytes(saved.encode())
    table = read_table(tmp_path / "table.csv", numbers=["ball_x", "y"])
    assert table.numbers["ball_x"].tolist() == [1.5]
    assert np.isnan(table.numbers["y"]).all()


def test_a_cell_that_is_no_number_is_named(tmp_path):
    (tmp_path / "table.csv").write_text("x,y\n1,2\n\nfar,2\n")
    with pytest.raises(BadInput, match="line 4: x is 'far'"):
        read_table(tmp_path / "table.csv", numbers=["x"])
