import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkd.cricket import describe
from linkd.cricket.match import Delivery, Wicket


def ball(**facts):
    return Delivery(1, 0, 1, 0, "A Bat", "B Bowl", "C Other", **facts)


def surname(name):
    return name.split()[-1]


@pytest.mark.parametrize(
    ("facts", "mark", "outcome", "line"),
    [
        ({}, "•", "no run", "Bat does not score off Bowl."),
        ({"runs": 1}, "1", "1 run", "Bat takes a single off Bowl."),
        ({"runs": 4}, "4", "4 runs", "Bat takes four off Bowl."),
        ({"runs": 6, "boundary": True}, "6", "six", "Bat hits Bowl for six."),
        ({"legbyes": 2}, "2lb", "2 leg byes", "Bowl to Bat: 2 leg byes."),
        (
            {"runs": 4, "boundary": True, "noballs": 1},
            *("5nb", "1 no-ball, four", "Bowl to Bat: 1 no-ball. Bat hits Bowl for four."),
        ),
        (
            {"runs": 1, "wickets": (Wicket("C Other", "run out", ("D One", "E Two")),)},
            *("W", "1 run, out", "Bat takes a single off Bowl. Other is run out by One and Two."),
        ),
        (
            {"wickets": (Wicket("A Bat", "retired hurt"),)},
            *("•", "retired", "Bat does not score off Bowl. Bat retires hurt."),
        ),
        ({"wickets": (Wicket("A Bat", "timed out"),)}, "W", "out", "Bat is out, timed out."),
    ],
)
def test_a_ball_is_told_from_its_facts(facts, mark, outcome, line):
    told = ball(**facts)
    assert (describe.mark(told), describe.outcome(told)) == (mark, outcome)
    assert describe.line(told, surname) == line


@pytest.mark.parametrize(
    ("kind", "fielders", "words"),
    [
        ("bowled", (), "b Bowl"),
        ("caught", ("D One",), "c One b Bowl"),
        ("caught", (), "caught b Bowl"),
        ("caught and bowled", (), "c & b Bowl"),
        ("lbw", (), "lbw b Bowl"),
        ("stumped", ("D One",), "st One b Bowl"),
        ("run out", ("D One", "E Two"), "run out (One/Two)"),
        ("obstructing the field", (), "obstructing the field"),
    ],
)
def test_dismissals_read_as_on_a_scorecard(kind, fielders, words):
    assert describe.how_out(Wicket("A Bat", kind, fielders), "B Bowl", surname) == words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Bowl to de Bat, no run, left alone", "Left alone"),
        ("Bowl to Bat, FOUR runs, 4 more for him", "4 more for him"),
        ("Bowl to Bat, 1 run, OUT, a direct hit", "A direct hit"),
        ("Bowl to Bat, (no ball) 1 run, oversteps", "Oversteps"),
        ("Bowl to Bat, no run gets forward", "Gets forward"),
        ("Bowl to Bat, no run, wide of off stump", "Wide of off stump"),
        ("Bowl to Bat, 2 leg byes", ""),
        ("Bowl to Bat, 1 wide slides down leg", "Slides down leg"),
        ("Bowl to Bat, out Caught by One!! Skied it", "Skied it"),
        ("Bowl to Bat, 1 run, out comes the sweep", "Out comes the sweep"),
        ("pushed to cover, where it is stopped", "Pushed to cover, where it is stopped"),
        ("pushed to cover, no run", "Pushed to cover, no run"),
        ("Driven hard to the fence, FOUR", "Driven hard to the fence, FOUR"),
    ],
)
def test_commentary_loses_only_its_opening_formula(text, words):
    assert describe.commentary(ball(text=text)) == words


@pytest.mark.parametrize(
    "line",
    [
        ";Al Bat c ?One b Bowl 23 (41m 27b 12x4 0x6) SR: 85.18",
        ";Al Bat run out (One/Two) 3 (7b 0x4 0x6) SR: 42.85",
        " Bat c One b Bowl 23(27) [4s-4]Bowl to Bat, THAT'S OUT!! Caught!!",
        " Bat b Bowl 0(1)",
        "",
    ],
)
def test_a_wicket_loses_the_scorecard_line_after_it(line):
    words = "He had raced to 23(12) by then; now he is gone."
    fell = ball(text=words + line, wickets=(Wicket("A Bat", "bowled"),))
    assert describe.commentary(fell) == words


@given(st.text())
def test_any_words_after_the_formula_are_kept(words):
    assert describe.commentary(ball(text=f"Bowl to Bat, SIX, Oh{words}")) == f"Oh{words}"
