import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkd import demo
from linkd.errors import BadInput
from linkd.library.scorecard import scorecard
from linkd.sources.cricsheet import read_match
from tests.replay import cricsheet, matches
from tests.replay.damage import damaged


def real(shared_data, match_id):
    return read_match(match_id, (shared_data / "variety" / f"{match_id}.json").read_bytes())


def test_balls_and_result_are_read(invented_match):
    match = read_match("1", cricsheet.as_json(invented_match))
    assert matches.facts(match) == matches.facts(invented_match)
    assert match.result == "Alderport Mariners won by 4 wickets"


def test_a_bowler_who_is_not_in_the_squads_joins_the_fielding_side(invented_match):
    file = cricsheet.as_dict(invented_match)
    file["innings"][0]["overs"][0]["deliveries"][0]["bowler"] = "A Substitute"
    player = read_match("1", json.dumps(file).encode()).players[-1]
    assert (player.name, player.team) == ("A Substitute", "Alderport Mariners")


@pytest.mark.parametrize("typed", [b'"Bowled"', b'" bowled."'])
def test_a_dismissal_typed_another_way_is_still_the_bowlers(invented_match, typed):
    raw = cricsheet.as_json(invented_match)
    assert b'"bowled"' in raw
    assert read_match("1", raw.replace(b'"bowled"', typed)) == read_match("1", raw)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_windows_reads_the_same(invented_match, encoding):
    raw = cricsheet.as_json(invented_match)
    assert read_match("1", raw.decode().encode(encoding)) == read_match("1", raw)


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "empty"),
        (b"<html>", "not valid JSON"),
        (b'{"info": {"teams": ["A", "B"]', "not valid JSON"),
        (b"[]", "not a Cricsheet match"),
        (b'{"meta": "caf\xe9"}', "UTF-8"),
        (b'{"meta": ' + b"[" * 1_000_000, "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_its_cause(raw, cause):
    with pytest.raises(BadInput, match=cause):
        read_match("1", raw)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (
            lambda f: f["innings"][0]["overs"][0]["deliveries"][0]["runs"].update(total=9),
            "Ball 0.1",
        ),
        (lambda f: f["innings"][1]["overs"][3].update(over=2), "over 2 follows over 2"),
        (lambda f: f["innings"][0].update(team="Nobody"), "'Nobody' is not among"),
        (lambda f: f["info"].update(dates=["22/08/2026"]), r"info\.dates"),
        (lambda f: f["info"].update(match_type="T5"), "match_type"),
        (lambda f: f["innings"][0].update(overs=f["innings"][0]["overs"] * 90), "10,000 balls"),
    ],
)
def test_a_file_that_contradicts_itself_is_refused(invented_match, spoil, cause):
    file = cricsheet.as_dict(invented_match)
    spoil(file)
    with pytest.raises(BadInput, match=cause):
        read_match("1", json.dumps(file).encode())


@given(damaged(cricsheet.as_dict(matches.in_progress(demo.match(), 14))) | st.binary(max_size=40))
def test_any_file_gives_a_usable_match_or_a_message(raw):
    with suppress(BadInput):
        match = read_match("1", raw)
        assert len({ball.id for ball in match.deliveries}) == len(match.deliveries)
        assert scorecard(match).teams == match.teams


@pytest.mark.parametrize(
    ("match_id", "result"),
    [
        ("1152848", "England won by 1 wicket"),
        ("1453294", "South Africa won by an innings and 273 runs"),
        ("1432216", "Pakistan won by 36 runs (D/L)"),
        ("1426557", "Match drawn"),
        ("1456445", "No result"),
        ("1216517", "Match tied (Kings XI Punjab won the tie-break)"),
        ("287862", "Match tied (India won the bowl-out)"),
        ("1407719", "Indonesia won (Awarded)"),
    ],
)
def test_real_results_in_words(shared_data, match_id, result):
    assert real(shared_data, match_id).result == result


def test_real_formats(shared_data):
    assert [i.super_over for i in real(shared_data, "1216517").innings] == [False] * 2 + [True] * 4
    assert real(shared_data, "1521253").format == "Hundred"
    assert [i.runs for i in real(shared_data, "1389401").innings] == [445, 319, 430, 122]
