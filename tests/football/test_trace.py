from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkd.errors import BadInput
from linkd.football.readers.files import read_tracking
from linkd.football.readers.trace import from_trace
from linkd.football.readers.trace_syntax import MAX_PEOPLE, parse_trace
from linkd.football.tracking import Touch
from tests.football.invented import select, still_life, trace_text

HEADER = "-----General Information\nVersion:1\nSample period:0.1■■■■\n\n"
TRACE = f"""{HEADER}-----Position & orientation samples for referee (Index:0)
(Index, Position, Facing angle)
0, (40, 0, 2), 270
:
:
900, (35, 0, 2), 110■■■■

-----Position & orientation samples for player:(Squad type:Home, Index:0)
(Index, Position, Facing angle)
0, (10, 0, -20.5), 90
1, (10, 0, -20), 90■■■■

-----Position samples for ball
(Index, Position)
0, (10, 0.5, -20)
1, (10, 0.5, -19)■■■■

-----Action type for player:(Squad type:Home, Index:0)
(Time, ActionType)
(0.001, eActionTypeWalking1)
(0.1, ePersonBallActionKick)
:
-----Action type for linesman (Index:1)
(Time, ActionType)
(89.95, eActionTypeLinesmanSignalOffside)
"""


def read(text):
    return from_trace(parse_trace(text.split("\n")))


def test_axes_angles_gaps_and_actions_are_the_papers():
    tracking = read(TRACE)
    assert tracking.clock.tolist() == [0, 0.1, 90]
    assert tracking.positions[0, 0].tolist() == [-20.5, -10]
    assert tracking.ball[1].tolist() == [-19, -10, 0.5]
    assert tracking.officials[2, 0].tolist() == [2, -35]
    assert tracking.facing(0)[0] == pytest.approx(-np.pi / 2)
    assert np.isnan(tracking.positions[2]).all()
    assert tracking.touches == (Touch(1, 1, 0),)
    assert tracking.flags == (2,)


def test_without_an_angle_a_player_faces_the_way_he_moves():
    assert read(TRACE.replace("), 90", ")")).facing(1)[0] == pytest.approx(0)


@pytest.mark.parametrize(
    "change",
    [str.upper, lambda text: text.replace("\n", "\r\n"), lambda text: text.replace(" ", "\xa0")],
)
def test_case_and_white_space_do_not_matter(change):
    assert read(change(TRACE)).touches == read(TRACE).touches
    np.testing.assert_array_equal(read(change(TRACE)).ball, read(TRACE).ball)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Version:1", "Version:2", "line 2.*only version 1"),
        ("period:0.1", "period:0", "line 3.*from 0.01"),
        ("Sample period:0.1", "", "no sample period"),
        ("(40, 0, 2)", "(40, nan, 2)", "line 7.*write a sample"),
        ("900,", "0,", "line 10.*samples once, in order"),
        ("900,", "250000,", "at most 250,000 samples"),
        ("-----Position & orientation samples for referee", "Referee", "line 7.*put samples under"),
        ("for ball", "for dog", "name the ball"),
        ("eActionTypeWalking1", "9" * 600, "over 500 characters"),
    ],
)
def test_a_fault_is_named(old, new, message):
    with pytest.raises(BadInput, match=message):
        read(TRACE.replace(old, new))


def test_too_many_people_are_refused():
    section = "-----Position samples for referee (Index:{})\n0, (0, 0, 0), 0\n"
    with pytest.raises(BadInput, match="at most 64"):
        read(HEADER + "".join(map(section.format, range(MAX_PEOPLE + 1))))


def test_a_change_of_ends_starts_the_second_half(demo, tmp_path):
    match = select(demo, slice(200))
    turn = np.where(np.arange(200) < 100, 1, -1)
    ends_changed = replace(
        match, ball=match.ball * turn[:, None], positions=match.positions * turn[:, None, None]
    )
    (tmp_path / "trace.txt").write_text(trace_text(ends_changed), encoding="utf-8")
    tracking = read_tracking(tmp_path / "trace.txt")
    assert tracking.period_starts == [0, 100]
    np.testing.assert_allclose(tracking.positions[:, :22], match.positions[:, :22], atol=0.01)


PLACES = st.tuples(st.integers(-52, 52), st.integers(-34, 34))


@given(st.lists(PLACES, min_size=1, max_size=11), PLACES, PLACES)
def test_what_is_written_is_read_back(home, start, end):
    written = still_life(home, [(0, *start), (1, *end)])
    tracking = read(trace_text(written))
    np.testing.assert_allclose(tracking.positions, written.positions)
    np.testing.assert_allclose(tracking.ball, written.ball, atol=0.01)


LINES = trace_text(still_life([(0, 0), (9, 0)], [(0, 0, 0), (0.3, 0, 0), (0.9, 9, 0)])).split("\n")
LINES += TRACE.split("\n")
NUMBERS = st.integers(-60, 60) | st.floats() | st.integers()
INSERTED = st.one_of(
    st.sampled_from(LINES),
    st.text(max_size=20),
    st.builds("{}, ({}, {}, {}), {}".format, st.integers(0, 40), *[NUMBERS] * 4),
    st.builds("({}, ePersonBallActionKick)".format, NUMBERS | st.floats(0, 1)),
    st.builds("({}, eActionTypeSignalOffside)".format, NUMBERS | st.floats(0, 1)),
)


@given(st.lists(st.tuples(st.integers(0, len(LINES)), st.integers(0, 30), INSERTED), max_size=5))
def test_a_damaged_trace_is_commentated_or_refused(said, tmp_path, edits):
    lines = list(LINES)
    for place, removed, inserted in edits:
        lines[place : place + removed] = [inserted]
    (tmp_path / "trace.txt").write_text("\n".join(lines), encoding="utf-8")
    with suppress(BadInput):
        tracking = read_tracking(tmp_path / "trace.txt")
        assert (np.diff(tracking.time) > 0).all()
        assert all(line.event.frame < len(tracking) for line in said(tracking))
