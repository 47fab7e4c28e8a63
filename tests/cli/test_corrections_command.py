import json

import msgspec
from msgspec.structs import replace

from linkd import demo
from linkd.cricket.match import Match
from linkd.library.corrections import Correction, Corrections
from linkd.library.store import Store
from linkd.training.corpus import CORRECTIONS, read_labelled

MATCH = replace(demo.match(), id="7")
TEXT = "Talwar was bowled."
BOWLED = Correction(0, 17, "single", "OUT", "Talwar b Garrity", ("2:0.3.0",))


def test_corrections_are_exported_as_labels(linkd_cli, home, tmp_path):
    with Store(home) as store:
        store.add([MATCH])
    Corrections(home).remember(MATCH, TEXT, BOWLED)
    assert "Wrote 1 correction to" in linkd_cli("corrections", tmp_path).stdout
    (report,) = tmp_path.glob("7/*.txt")
    (label,) = json.loads(report.with_suffix(".mentions.json").read_text())
    assert report.read_text()[label["start"] : label["end"]] == "Talwar was bowled"
    assert (label["kind"], label["subclass"], label["balls"]) == ("single", "OUT", ["2:0.3.0"])
    assert msgspec.json.decode((tmp_path / "7/match.json").read_bytes(), type=Match) == MATCH
    (document,) = read_labelled(tmp_path, CORRECTIONS)
    assert (document.text, document.labels[0].balls) == (TEXT, BOWLED.balls)


def test_a_removed_match_is_named(linkd_cli, home, tmp_path):
    Corrections(home).remember(MATCH, TEXT, BOWLED)
    result = linkd_cli("corrections", tmp_path)
    assert "Left out 7" in result.stderr
    assert "No corrections" in result.stdout


def test_a_folder_that_cannot_be_made_is_explained(linkd_cli, home, tmp_path):
    with Store(home) as store:
        store.add([MATCH])
    Corrections(home).remember(MATCH, TEXT, BOWLED)
    (tmp_path / "file").touch()
    result = linkd_cli("corrections", tmp_path / "file" / "labels")
    assert result.exit_code == 1
    assert "Not a directory" in result.stderr
