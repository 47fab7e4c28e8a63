"""Files that are too big, and disks that are too small."""

import gzip
import io
import lzma
import subprocess
import sys
import zipfile
from dataclasses import replace

import pyarrow
import pytest
from pyarrow import parquet

from linkd.errors import BadInput, LinkdError
from linkd.football.corrections import RoleCorrection, add_correction, read_corrections
from linkd.football.readers import databallpy, table, trace_syntax
from linkd.football.readers.files import read_tracking
from tests.disk import disk_full_at
from tests.football.invented import robocup_csv, trace_text

resource = pytest.importorskip("resource")

TRACE = b"-----General Information\nSample period:0.1\n"
TABLE = b"cycle,team_name,player_num,ball_x,ball_y,player_x,player_y\n"
CAPPED = """
import pathlib, resource, sys
from linkd.football.readers.files import read_tracking
used = int(pathlib.Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 50 * 2**20,) * 2)
read_tracking(pathlib.Path(sys.argv[1]))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads the memory in use from /proc")
@pytest.mark.parametrize(
    ("start", "repeated", "mebibytes", "message"),
    [
        (TRACE, b" ", 201, "over 200 MiB unpacked"),
        (TRACE, b"0,eActionType\n", 150, "over 6,000,000 lines"),
        (TRACE, b"ab ", 150, "line of over 100,000 characters"),
        (TABLE, b",", 150, "line of over 100,000 characters"),
        (TABLE, b'"\n"' + b"," * 9999, 150, "does not fit in memory"),
    ],
    ids=["size", "lines", "trace line", "table line", "row"],
)
def test_a_huge_file_is_refused_in_little_memory(tmp_path, start, repeated, mebibytes, message):
    member = gzip.compress(repeated * (2**20 // len(repeated)))
    (tmp_path / "huge.gz").write_bytes(gzip.compress(start) + member * mebibytes)
    command = [sys.executable, "-c", CAPPED, tmp_path / "huge.gz"]
    last_line = subprocess.run(command, capture_output=True, text=True).stderr.splitlines()[-1]
    assert "BadInput" in last_line
    assert message in last_line


def test_values_and_actions_are_limited(demo, tmp_path, monkeypatch):
    monkeypatch.setattr(table, "MAX_CELLS", 100)
    monkeypatch.setattr(databallpy, "_MAX_CELLS", 100)
    monkeypatch.setattr(trace_syntax, "MAX_ACTIONS", 100)
    actions = "-----Action type for ball\n" + "(0, eActionTypeRoll)\n" * 101
    (tmp_path / "trace.txt").write_text(trace_text(demo, actions), encoding="utf-8")
    (tmp_path / "match.csv").write_text(robocup_csv(demo))
    (tmp_path / "metadata.json").write_text('{"tracking_data_frame_rate": 25}')
    parquet.write_table(pyarrow.table({"period_id": [1] * 101}), tmp_path / "game.parquet")
    for name in ("trace.txt", "match.csv", "game.parquet"):
        with pytest.raises(BadInput, match=r"100 (values|actions)"):
            read_tracking(tmp_path / name)


def zipped(content):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("match", content)
    return packed.getvalue()


@pytest.mark.parametrize("pack", [zipped, lzma.compress, gzip.compress])
def test_no_archive_is_unpacked_past_the_limit(tmp_path, pack):
    (tmp_path / "match").write_bytes(pack(b"{}"))
    with pytest.raises(BadInput, match="is an archive"):
        read_tracking(tmp_path / "match", meta=tmp_path / "match", provider="tracab")


@pytest.mark.parametrize("room", [0, 20])
def test_a_full_disk_loses_no_correction(tmp_path, room):
    path = tmp_path / "corrections.jsonl"
    first, second = (RoleCorrection(moment=m, positions=[(0, 0)], roles=["LB"]) for m in "ab")
    add_correction(path, first)
    with pytest.raises(LinkdError, match="Cannot write"), disk_full_at(path.stat().st_size + room):
        add_correction(path, second)
    assert read_corrections(path) == [first]
    add_correction(path, second)
    assert read_corrections(path) == [first, second]


def test_a_full_disk_spoils_no_model(tmp_path, models):
    models.save(tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    other = replace(models, by_position=models.by_flight, by_flight=models.by_position)
    with pytest.raises(LinkdError, match="Cannot write"), disk_full_at(2**20):
        other.save(tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_match_is_read_without_room_on_the_disk(samples):
    frames, _ = samples("sportec_positional.xml", "sportec_meta.xml")
    frames.write_bytes(frames.read_bytes() + b"<!-- padding -->\n" * 2**19)
    with disk_full_at(0):
        tracking = read_tracking(frames)
    assert len(tracking) == 102
