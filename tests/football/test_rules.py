from dataclasses import replace

import numpy as np
import pytest

from linkd.football.events import Kind
from linkd.football.recognise import recognise
from linkd.football.rules.control import controllers, find_touches
from linkd.football.rules.offside import offside_line
from linkd.football.tracking import AWAY, HOME, NOBODY, Touch
from tests.football.invented import DEFENCE, select, still_life

HIDDEN = (np.nan, np.nan)


@pytest.fixture
def found(models):
    def events(tracking, *kinds):
        return [event for event in recognise(tracking, models).events if event.kind in kinds]

    return events


def played(start, end, wait=1):
    """A ball that is dribbled, or lies still for `wait`, and is then played and controlled."""
    near = np.subtract(start, (0.9 if wait == 1 else 0, 0))
    return [(0, *near), (wait, *start), (wait + 1.5, *end), (wait + 3, end[0], end[1] + 1.2)]


def test_the_last_actor_controls_the_ball_while_it_is_within_the_zone():
    tracking = still_life([(0, 0)], [(0, 0, 0), (1, 10, 0)], touches=(Touch(0, 0, 0),))
    assert controllers(tracking, find_touches(tracking))[:4].tolist() == [0, 0, NOBODY, NOBODY]


def test_a_ball_that_rolls_past_a_player_is_not_his(found):
    tracking = still_life([(-20, 0), (0, 0), (-10, 1)], played((-20, 0), (0, 0)))
    assert [(e.player, e.other) for e in found(tracking, Kind.PASS)] == [(0, 1)]


def test_a_pass_that_an_opponent_takes_is_an_interception(found):
    tracking = still_life([(15, 8)], played((15, 8), (30, 8)))
    [event] = found(tracking, Kind.PASS, Kind.INTERCEPTION, Kind.TACKLE)
    assert (event.kind, event.team, event.player, event.other) == (Kind.INTERCEPTION, AWAY, 4, 0)


@pytest.mark.parametrize(
    ("defenders", "ball", "keeper_seen", "line"),
    [
        ([50, 30, 20], 0, True, 30),
        ([35, 40, 45], 0, True, 40),
        ([30, 20], 0, False, 30),
        ([50, 30], 41, True, 41),
        ([50, -10], -20, True, 0),
        ([50, np.nan], 0, True, np.inf),
    ],
)
def test_the_offside_line(defenders, ball, keeper_seen, line):
    places = np.column_stack([defenders, np.zeros(len(defenders))])
    assert offside_line(places, ball, keeper_seen=keeper_seen) == line


@pytest.mark.parametrize(
    ("passer", "target", "wait", "offside"),
    [
        pytest.param((15, 0), (35, 0), 1, True, id="beyond the line"),
        pytest.param((15, 0), (30, 0), 1, False, id="level"),
        pytest.param((40, 15), (36, 0), 1, False, id="behind the ball"),
        pytest.param((25, 34), (35, 28), 4, False, id="throw-in"),
        pytest.param((15, 0), (35, 0), 4, True, id="free kick"),
    ],
)
def test_offside_without_a_flag(found, passer, target, wait, offside):
    tracking = still_life([passer, target], played(passer, target, wait))
    assert found(tracking, Kind.PASS)
    assert [event.player for event in found(tracking, Kind.OFFSIDE)] == ([1] if offside else [])


def test_no_offside_is_called_while_the_backs_may_be_out_of_view(found):
    tracking = still_life(
        [(15, 0), (35, 0)], played((15, 0), (35, 0)), [*DEFENCE[1:], *[HIDDEN] * 5]
    )
    assert found(tracking, Kind.PASS)
    assert not found(tracking, Kind.OFFSIDE)


def test_a_ball_that_is_lost_from_view_for_long_is_no_pass(found):
    path = [(0, -21, 0), (1, -20, 0), (8, 15, 0), (9.5, 15, 1.2)]
    assert not found(still_life([(-20, 0), (15, 0)], path), Kind.PASS)


def test_a_throw_is_not_given_to_a_bystander(found):
    ball = [(0, -10, 30), (1, -10, 35), (1.1, *HIDDEN), (5.9, -10, 32), (6, -10, 32), (7, -13, 20)]
    assert [e.manner for e in found(still_life([(-10, 33)], ball), Kind.RESTART)] == ["throw-in"]
    assert not found(still_life([(-10, 28.5)], ball), Kind.RESTART)


def test_where_there_are_flags_only_a_flag_gives_offside(found):
    tracking = still_life([(15, 0), (30.3, 0), (31, 30)], played((15, 0), (30.3, 0)), flags=())
    assert not found(tracking, Kind.OFFSIDE)
    [event] = found(replace(tracking, flags=(30,)), Kind.OFFSIDE)
    assert (event.frame, event.player, event.other) == (30, 1, 0)


@pytest.mark.parametrize(
    ("spot", "restart"),
    [
        ((-10, 34), "throw-in"),
        ((52, 33.5), "corner"),
        ((-47, 5), "goal kick"),
        ((41.5, 0), "penalty"),
        ((-15, 10), "free kick"),
    ],
)
def test_a_restart_is_named_from_its_place(found, spot, restart):
    ball = [(0, -20, -20), (1, -20, -10), (1.1, *spot), (6, *spot), (7, spot[0] - 3, spot[1] - 9)]
    events = found(still_life([spot], ball), Kind.RESTART)
    assert [(event.manner, event.team) for event in events] == [(restart, HOME)]


def struck(end):
    return [(0, 37, 0), (1, 38, 0), (1.6, *end), (4, *end)]


@pytest.mark.parametrize(
    ("end", "outcome"), [((54, 3), (Kind.GOAL, "seen")), ((54, 7), (Kind.SHOT_ENDED, "wide"))]
)
def test_a_kick_at_goal_for_nobody_is_a_shot(found, end, outcome):
    tracking = still_life([(38, 0), (20, 20)], struck(end))
    events = found(tracking, Kind.SHOT, Kind.SHOT_ENDED, Kind.GOAL)
    assert [(event.kind, event.manner) for event in events] == [(Kind.SHOT, ""), outcome]


def test_the_same_kick_towards_a_team_mate_is_a_pass(found):
    ball = [(0, 27, 0), (1, 28, 0), (1.7, 42, 2), (3, 42, 3)]
    assert found(still_life([(28, 0), (10, 20), (10, -20)], ball), Kind.SHOT)
    assert not found(still_life([(28, 0), (42, 2), (10, 20), (10, -20)], ball), Kind.SHOT)


def test_a_ball_over_the_bar_is_no_goal(found):
    tracking = still_life([(38, 0)], struck((54, 3)))
    tracking.ball[13:, 2] = 3.5
    assert [event.manner for event in found(tracking, Kind.SHOT_ENDED, Kind.GOAL)] == ["over"]


def test_a_goal_without_a_kick_off_is_taken_back(said):
    ball = [*struck((54, 3)), (4.1, *HIDDEN), (20, 30, 8), (24, 30, 8), (25, 20, 8)]
    scores = [line.score for line in said(still_life([(38, 0)], ball))]
    assert (1, 0) in scores
    assert scores[-1] == (0, 0)


@pytest.mark.parametrize(
    ("wait", "resumes_at", "goals"), [(70, 10, ["inferred"]), (30, 10, []), (70, 45, [])]
)
def test_only_a_long_blackout_that_moves_play_on_is_a_goal(found, wait, resumes_at, goals):
    ball = [
        (0, 37, 0),
        (2, 42, 0),
        (2.1, *HIDDEN),
        (wait, resumes_at, 9),
        (wait + 1, resumes_at, 0),
    ]
    tracking = still_life([(38, 0)], ball)
    assert not found(tracking, Kind.GOAL)
    blackout = select(tracking, np.isfinite(tracking.ball[:, 0]))
    assert [event.manner for event in found(blackout, Kind.GOAL)] == goals


def test_a_spell_counts_unbroken_passes(found):
    ends = [(-20, 0), (-10, 10)]
    ball = [(2 * turn + late, *ends[turn % 2]) for turn in range(10) for late in (0, 1)]
    assert [event.amount for event in found(still_life(ends, ball, DEFENCE), Kind.SPELL)] == [8]


def test_a_line_that_stands_still_plays_no_trap(found):
    tracking = still_life([(15, 0), (29, 0)], played((15, 0), (29, 0)))
    assert not found(tracking, Kind.TRAP, Kind.TRAP_BEATEN)


def test_the_deepest_back_in_view_is_not_taken_for_the_goalkeeper(models):
    tracking = still_life([(-33, 5), (-20, 0)], played((-20, 0), (-33, 5)))
    assert "GK" not in recognise(tracking, models).line_ups[0].roles.values()


def test_a_goalkeeper_out_of_view_keeps_his_role_through_a_substitution(demo, models):
    positions = demo.positions.copy()
    positions[100:, 11] = np.nan
    later = replace(demo, positions=positions, clock=demo.clock + 5)
    away = recognise(later, models).line_ups[-1].roles
    assert (away[11], 22 in away, 21 in away) == ("GK", True, False)


def test_roles_are_assigned_to_a_whole_team(demo, models):
    home = recognise(demo, models).line_ups[-2].roles
    assert " ".join(home[p] for p in range(11)) == "GK RB LB RCB LCB CDM RM RCM CF LCM LM"
