import re
from collections import Counter
from dataclasses import replace

import numpy as np
import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkd.football.commentary.formats import as_json_lines, as_text, as_webvtt
from linkd.football.events import Kind
from linkd.football.tracking import HOME
from tests.football.invented import select, still_life, until


def test_the_demo_tells_its_story(demo, said):
    lines = said(demo)
    assert [line.event.kind.value for line in lines] == [
        "kick_off",
        "interception",
        "trap",
        "trap_beaten",
        "shot",
        "goal",
        "substitution",
    ]
    assert "Wren is on for Voss" in lines[-1].text


def assert_causal(tracking, said, counts):
    whole = said(tracking)
    for count in counts:
        assert said(until(tracking, count)) == [line for line in whole if line.event.frame < count]


def test_no_line_uses_a_later_frame(demo, said):
    frames = [line.event.frame for line in said(demo)]
    assert_causal(demo, said, [*frames, *(frame + 1 for frame in frames), *range(1, 480, 37)])


def test_no_line_of_a_real_match_uses_a_later_frame(broadcast, simulated, said):
    for tracking in (until(broadcast, 7000), until(simulated, 2900)):
        assert_causal(tracking, said, [line.event.frame + 1 for line in said(tracking)][3::9])


@given(st.integers(0, 2**32 - 1), st.floats(0, 1))
def test_missing_players_balls_and_frames_are_normal(demo, said, seed, share):
    random = np.random.default_rng(seed)
    ball, positions = demo.ball.copy(), demo.positions.copy()
    ball[random.random(len(demo)) < share] = np.nan
    positions[random.random(positions.shape[:2]) < share] = np.nan
    kept = np.flatnonzero(random.random(len(demo)) >= share * 0.9)
    lines = said(select(replace(demo, ball=ball, positions=positions), kept))
    assert all(line.score in ((0, 0), (1, 0)) and "None" not in line.text for line in lines)


def test_nothing_is_said_while_nothing_happens(said):
    lines = said(still_life([(-20, 0)], [(0, -21, 0), (1, -20, 0), (300, -20, 0)]))
    assert [line.event.kind for line in lines] == [Kind.KICK_OFF]


def test_subtitles_are_timed_and_escaped(demo, said):
    tracking = replace(demo, teams=("<b>Rovers</b> --> {x}", "A&B"))
    cues = "\n".join(as_webvtt(tracking, said(tracking))).split("\n\n")
    assert cues[0] == "WEBVTT"
    assert cues[1].startswith("00:00:01.100 --> 00:00:0")
    assert "A&amp;B kick off against &lt;b&gt;Rovers&lt;/b&gt; --&gt; {x}" in cues[1]


def test_text_and_json_carry_the_clock(demo, said):
    late = replace(demo, clock=demo.clock + 2680)
    lines = said(late)
    goal = orjson.loads(list(as_json_lines(late, lines))[-2])
    assert (goal["clock"], goal["player"], goal["score"]) == ("45+0:15", "Ibarra", [1, 0])
    assert list(as_text(late, lines))[-2] == f"45+0:15  {goal['text']}"


@pytest.mark.parametrize(("period", "clock"), [(1, 1200), (2, 2700), (3, 5400)])
def test_a_recording_that_starts_late_does_not_claim_the_score(demo, said, period, clock):
    lines = said(replace(demo, period=demo.period * period, clock=demo.clock + clock))
    assert lines[0].text.startswith("We join")
    assert lines[-2].text.endswith("Rovers 1, Saltmarsh Athletic 0, since we joined.")
    assert lines[-1].event.kind != Kind.PERIOD_END


def test_both_simulated_goals_and_the_offside_are_called(simulated, said):
    called = [
        (line.event.kind, round(simulated.clock[line.event.frame]))
        for line in said(simulated)
        if line.event.kind in (Kind.GOAL, Kind.NO_GOAL, Kind.OFFSIDE)
    ]
    assert called == [(Kind.GOAL, 46), (Kind.OFFSIDE, 322), (Kind.GOAL, 502)]


def test_a_whole_match_reads_like_that_match(broadcast, said):
    lines = said(broadcast)
    goals = [line.event for line in lines if line.event.kind == Kind.GOAL]
    assert [goal.team for goal in goals] == [HOME] * 4
    minutes = [broadcast.clock[goal.start] / 60 for goal in goals]
    assert minutes == pytest.approx([16.5, 46, 75, 79], abs=0.5)
    assert sum(line.event.kind == Kind.SUBSTITUTION for line in lines) == 6
    assert lines[-1].text.startswith("Full time: Bayern Munchen 4, Borussia Dortmund 0")
    after_the_guess = [line.text for line in lines if line.event.frame > goals[1].frame]
    scores = [text for text in after_the_guess if re.search(r"Dortmund \d", text)]
    assert all(re.search("by our count|If so|would", text) for text in scores)
    assert not re.search("Kimmich, the centre back|wing back", " ".join(x.text for x in lines))
    assert 200 < len(lines) < 500
    assert max(Counter(line.text for line in lines).values()) <= 3
