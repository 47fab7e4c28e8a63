import errno
import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from linkd import demo
from linkd.errors import BadInput
from linkd.library import corrections as module
from linkd.library.corrections import Correction, Corrections, CorrectionsUnusable

MATCH = demo.match()
TEXT = demo.report()
VERSION_1 = (
    '{"version":1,"reports":[{"text":"Talwar was bowled.","corrections":[{"start":0,"end":17,'
    '"kind":"single","subclass":"OUT","label":"Talwar b Garrity","balls":["2:0.3.0"]}]}]}'
)


def correction(phrase, ball="1:0.1.0", text=TEXT):
    start = text.index(phrase)
    return Correction(start, start + len(phrase), "single", "OUT", "A ball", (ball,))


@pytest.fixture
def corrections(home):
    return Corrections(home)


def write_file(home, content):
    path = home / "corrections" / "demo.json"
    path.parent.mkdir()
    path.write_text(content)
    return path


def test_the_first_format_still_opens(corrections, home):
    write_file(home, VERSION_1)
    assert corrections.find(MATCH, "Talwar was bowled.") == [
        Correction(0, 17, "single", "OUT", "Talwar b Garrity", ("2:0.3.0",))
    ]


@pytest.mark.parametrize(
    ("content", "advice"), [(VERSION_1[:50], "Repair"), ('{"version":2}', "Upgrade")]
)
def test_a_damaged_or_newer_file_is_named_and_kept(corrections, home, content, advice):
    path = write_file(home, content)
    with pytest.raises(CorrectionsUnusable, match=f"demo.json.*{advice}"):
        corrections.remember(MATCH, TEXT, correction("a duck"))
    assert path.read_text() == content


def test_a_full_disk_loses_no_earlier_correction(corrections, home, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    path = write_file(home, VERSION_1)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(CorrectionsUnusable, match="No space left"):
        corrections.remember(MATCH, TEXT, correction("a duck"))
    assert (list(path.parent.iterdir()), path.read_text()) == ([path], VERSION_1)


def test_a_choice_on_a_changed_page_replaces_the_old_one_and_keeps_the_rest(corrections, tmp_path):
    changed = "Updated.\n" + TEXT
    corrections.remember(MATCH, TEXT, correction("a duck"))
    corrections.remember(MATCH, TEXT, correction("direct hit"))
    corrections.remember(MATCH, changed, correction("a duck", "2:0.3.0", changed))
    expected = [correction("direct hit"), correction("a duck", "2:0.3.0")]
    assert corrections.find(MATCH, TEXT) == expected
    assert corrections.export(MATCH, tmp_path) == 2


def test_a_phrase_that_could_be_in_two_places_is_put_in_neither(corrections):
    text = "He was bowled.\nHe was bowled."
    corrections.remember(MATCH, text, correction("bowled", text=text))
    assert [found.start for found in corrections.find(MATCH, text)] == [7]
    assert corrections.find(MATCH, "Later:\n" + text) == []


def test_a_ball_that_the_match_no_longer_has_is_not_shown(corrections):
    corrections.remember(MATCH, TEXT, correction("a duck", "2:0.3.0"))
    assert corrections.find(replace(MATCH, innings=MATCH.innings[:1]), TEXT) == []


def test_reports_of_one_match_are_limited(corrections, monkeypatch):
    monkeypatch.setattr(module, "MAX_REPORTS_PER_MATCH", 1)
    corrections.remember(MATCH, TEXT, correction("a duck"))
    corrections.remember(MATCH, TEXT, correction("direct hit"))
    with pytest.raises(BadInput, match="linkd corrections"):
        corrections.remember(MATCH, "six", correction("six", text="six"))


@pytest.mark.parametrize("match_id", ["..", "../up", "final v2.1", "भारत/" * 12])
def test_a_match_id_is_never_a_path(corrections, tmp_path, match_id):
    match = replace(MATCH, id=match_id)
    corrections.remember(match, TEXT, correction("a duck"))
    corrections.export(match, tmp_path / "labels")
    assert corrections.match_ids() == [match_id]
    assert len(list(tmp_path.glob("labels/*/match.json"))) == 1


def test_exported_offsets_hold_when_the_text_is_read_back(corrections, tmp_path):
    text = "🏏\r\n" + TEXT.replace("\n", "\r\n")
    corrections.remember(MATCH, text, correction("a duck", text=text))
    corrections.export(MATCH, tmp_path)
    (report,) = tmp_path.glob("demo/*.txt")
    (label,) = json.loads(report.with_suffix(".mentions.json").read_text())
    assert report.read_text(encoding="utf-8")[label["start"] : label["end"]] == "a duck"


@given(st.text(), st.sampled_from([" ", "  ", "\n", "\xa0"]), st.text())
def test_a_phrase_is_found_again_whatever_surrounds_and_spaces_the_report(before, space, after):
    report = module.CorrectedReport(TEXT, (correction("for a duck"),))
    text = before + TEXT.replace(" ", space) + after
    ((_, placed),) = report.placed_in(text)
    assert text[placed.start : placed.end] == space.join(["for", "a", "duck"])
