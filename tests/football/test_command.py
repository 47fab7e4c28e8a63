import gzip
import json
import os
import re
import subprocess
import sys

import pytest

from linkd.cli import football_command
from linkd.football.learned.models import Models
from tests.football.invented import passes_csv, robocup_csv, trace_text


@pytest.fixture
def trace(demo, tmp_path):
    path = tmp_path / "trace.txt"
    path.write_text(trace_text(demo), encoding="utf-8")
    return path


def test_commentate_prints_each_format(linkd_cli, trace):
    text, lines, subtitles = (
        linkd_cli("football", "commentate", trace, "--format", form).stdout
        for form in ("text", "jsonl", "vtt")
    )
    goal = "GOAL! The Home number 9 scores, and it is Home 1, Away 0."
    assert f"0:35  {goal}" in text
    assert goal in [json.loads(line)["text"] for line in lines.splitlines()]
    assert subtitles.startswith("WEBVTT\n\n")
    assert goal in subtitles


def test_importance_keeps_the_highlights(linkd_cli, trace):
    assert "cuts out" in linkd_cli("football", "commentate", trace).stdout
    highlights = linkd_cli("football", "commentate", trace, "--importance", 7).stdout
    assert "GOAL" in highlights
    assert "cuts out" not in highlights


def test_a_trace_without_a_ball_says_so(linkd_cli, trace):
    general = "-----General Information\nSample period:0.1\n"
    trace.write_text(f"{general}-----Position samples for referee (Index:0)\n0, (5, 0, 0), 270")
    result = linkd_cli("football", "commentate", trace)
    assert (result.exit_code, result.stdout) == (0, "")
    assert "never seen in play" in result.stderr


def test_names_cannot_control_the_terminal(linkd_cli, demo, tmp_path):
    names = ("Blues\x1b[2J\x07", "Reds\u202e")
    (tmp_path / "match.csv").write_text(robocup_csv(demo, names), encoding="utf-8")
    [line] = linkd_cli("football", "commentate", tmp_path / "match.csv").stdout.splitlines()
    assert "Blues [2J" in line
    assert line.isprintable()


def test_a_name_outside_the_locale_is_printed(demo, tmp_path):
    (tmp_path / "match.csv").write_text(robocup_csv(demo, ("Łódź", "Reds")), encoding="utf-8")
    command = [sys.executable, "-m", "linkd", "football", "commentate", tmp_path / "match.csv"]
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "Łódź" in subprocess.check_output(command, env=windows).decode()


@pytest.mark.parametrize(("name", "pack"), [("a.csv", bytes), ("a.csv.gz", gzip.compress)])
def test_the_shipped_receiver_is_scored_on_completed_passes(linkd_cli, tmp_path, name, pack):
    intercepted = passes_csv().replace("2000,2,3,", "2000,2,16,", 5)
    (tmp_path / name).write_bytes(pack(intercepted.encode()))
    result = linkd_cli("football", "evaluate", "receiver", tmp_path / name, "--json")
    assert json.loads(result.stdout) == {"top1": 1.0, "top3": 1.0, "passes": 15}


def test_a_wrong_choice_is_scored_as_wrong(linkd_cli, tmp_path):
    (tmp_path / "a.csv").write_text(passes_csv().replace("2000,2,3,", "2000,2,1,", 5))
    assert "top-1 75.0%" in linkd_cli("football", "evaluate", "receiver", tmp_path / "a.csv").stdout


def test_passes_in_metres_are_refused(linkd_cli, tmp_path):
    (tmp_path / "a.csv").write_text(re.sub(r"(\d\d)\.0", r".\1", passes_csv()))
    assert "centimetres" in linkd_cli("football", "evaluate", "receiver", tmp_path / "a.csv").stderr


def test_a_data_set_without_its_files_is_named(linkd_cli, tmp_path):
    (tmp_path / "statsbomb_360").mkdir()
    assert "has no statsbomb_360/" in linkd_cli("football", "evaluate", "offside", tmp_path).stderr


def test_training_without_the_data_says_what_is_missing(linkd_cli, tmp_path):
    result = linkd_cli("football", "train", tmp_path)
    assert result.exit_code == 1
    assert "has no soccercpd_roles" in result.stderr


def test_models_from_a_newer_release_are_refused(linkd_cli, trace, home):
    folder = home / "football" / "models"
    Models.load().save(folder)
    index = folder / "models.json"
    index.write_text(json.dumps(json.loads(index.read_text()) | {"version": 2}))
    assert "newer release" in linkd_cli("football", "commentate", trace).stderr


def test_a_model_that_is_cut_short_is_refused(linkd_cli, trace, home):
    folder = home / "football" / "models"
    Models.load().save(folder)
    os.truncate(folder / "receiver-flight.txt", 100_000)
    assert "is cut short" in linkd_cli("football", "commentate", trace).stderr


@pytest.mark.parametrize("arguments", [(), ("watch",)])
def test_without_the_extra_it_says_how_to_install_it(linkd_cli, monkeypatch, arguments):
    monkeypatch.setattr(football_command, "find_spec", lambda name: None)
    result = linkd_cli("football", *arguments)
    assert result.exit_code == 1
    assert 'pip install ".[football]"' in result.stderr


def test_cricket_imports_nothing_of_football():
    script = (
        "import sys, linkd.web.daemon; from linkd.cli import main;"
        "main(['football', '--help'], standalone_mode=False);"
        "sys.exit(any(name in sys.modules for name in ('kloppy', 'linkd.football')))"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
