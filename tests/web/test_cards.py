import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from linkd import demo
from linkd.cricket.match import Delivery, Innings, Match, Wicket
from linkd.linking.candidates import MULTI_CLASSES
from linkd.linking.link import Choice
from linkd.sources import cricsheet
from linkd.web import cards
from tests.replay.matches import in_progress

DEMO = demo.match()


def card(subclass, test, match=DEMO, confidence=1.0):
    balls = tuple(ball.id for ball in match.deliveries if test(ball))
    return cards.link_card(match, Choice("multi", subclass, "", confidence, balls))


def sheet_balls(match):
    return {b["id"]: b for innings in cards.match_sheet(match)["innings"] for b in innings["balls"]}


def small_match(*scores, match_format="Test", **last_innings):
    """An innings for each list of runs, with the sides batting in turn."""
    innings = [
        Innings(
            n,
            "AB"[(n - 1) % 2],
            tuple(Delivery(n, 0, b, 0, "Bat", "Bowl", "Other", r) for b, r in enumerate(runs, 1)),
        )
        for n, runs in enumerate(scores, 1)
    ]
    innings[-1] = replace(innings[-1], **last_innings)
    return Match("1", match_format, ("A", "B"), ("2026-01-01",), (), tuple(innings))


@pytest.mark.parametrize(
    ("subclass", "test", "headline", "detail"),
    [
        (
            "BAT",
            lambda b: b.batter == "M Okonedo",
            "78 off 47",
            "5 fours, 4 sixes, strike rate 166",
        ),
        ("BOWL", lambda b: b.bowler == "L Garrity", "4-0-19-3", "3 wickets for 19, economy 4.75"),
        (
            "PARTNERSHIP",
            lambda b: {b.batter, b.non_striker} == {"M Okonedo", "F Ashgrove"},
            *("62 off 46", "Okonedo 32, Ashgrove 30"),
        ),
        ("OVERS", lambda b: (b.innings, b.over) == (2, 18), "18 runs", "6 balls, 2 fours, 1 six"),
        ("BAT", lambda b: (b.innings, b.over) == (1, 15) and b.is_six, "3 sixes", "in 3 balls"),
        (
            "WICKETS",
            lambda b: (b.innings, b.over) == (1, 12) and b.wickets,
            *("2 wickets", "for 0 runs in 2 balls"),
        ),
    ],
)
def test_a_set_has_the_figure_that_a_report_would_give(subclass, test, headline, detail):
    drawn = card(subclass, test)
    assert (drawn["headline"], drawn["detail"]) == (headline, detail)


def test_a_bowlers_scattered_wickets_are_placed_and_not_told_as_a_collapse():
    drawn = card("WICKETS", lambda b: b.bowler == "P van Oss" and b.is_bowlers_wicket)
    assert drawn["detail"] == "between overs 2 and 18"


def test_only_a_whole_unbeaten_innings_has_an_asterisk():
    assert "*" in card("BAT", lambda b: b.batter == "N Baptiste")["headline"]
    assert "*" not in card("BAT", lambda b: b.batter == "M Okonedo" and b.over < 10)["headline"]


def test_two_innings_of_a_batter_are_given_apart():
    match = small_match([1, 2], [1], [4, 1], [1])
    assert card("BAT", lambda b: b.innings % 2, match)["headline"] == "3* & 5*"


def test_key_moments_of_an_innings_include_its_fifty_and_its_end():
    moments = card("BAT", lambda b: b.batter == "M Okonedo")["moments"]
    assert {"1:14.2.0", "1:17.4.0"} < set(moments)


def test_a_batter_run_out_at_the_other_end_is_out():
    [innings] = (match := small_match([1, 2, 0])).innings
    last = replace(innings.deliveries[2], batter="Other", wickets=(Wicket("Bat", "run out"),))
    match = replace(match, innings=(replace(innings, deliveries=(*innings.deliveries[:2], last)),))
    drawn = card("BAT", lambda b: b.batter == "Bat", match)
    assert (drawn["headline"], drawn["moments"][-1]) == ("3 off 2", last.id)
    assert sheet_balls(match)[last.id]["dismissals"] == ("Bat run out 3 (2)",)


def test_doubt_is_shown_below_a_confidence():
    doubts = [card("BAT", lambda b: b.is_six, confidence=c)["doubtful"] for c in (0.5, 0.95)]
    assert doubts == [True, False]


def test_a_test_has_leads_and_then_a_target():
    balls = sheet_balls(small_match([4, 2], [4, 2, 1], [3, 3], [1, 1, 4]))
    assert [ball.get("situation") for ball in balls.values()] == [
        *(None, None, "trail by 2", "scores level", "lead by 1", "lead by 2", "lead by 5"),
        *("need 5 to win", "need 4 to win", "target reached"),
    ]


def test_a_shortened_chase_counts_down_its_own_balls():
    match = small_match([6], [1, 1], match_format="ODI", target=9, target_overs=1.3)
    situations = [ball.get("situation") for ball in sheet_balls(match).values()]
    assert situations == [None, "need 8 from 8 balls", "target was 9"]


def test_the_latest_ball_of_a_match_in_progress_ends_nothing():
    *_, latest = sheet_balls(in_progress(DEMO, 150)).values()
    assert latest["situation"].startswith("need ")
    assert "notes" not in latest


@given(
    st.sets(st.integers(0, len(DEMO.deliveries) - 1)),
    st.sampled_from([None, *MULTI_CLASSES]),
)
def test_any_set_has_a_headline_and_moments_in_order(positions, subclass):
    ids = [ball.id for ball in DEMO.deliveries]
    balls = tuple(ids[position] for position in sorted(positions))
    drawn = cards.link_card(DEMO, Choice("multi", subclass, "", 1.0, balls))
    assert bool(drawn["headline"]) == bool(drawn["moments"]) == bool(balls)
    assert drawn["moments"] == sorted(set(drawn["moments"]), key=ids.index)


def test_sheets_of_unusual_real_matches_add_up(shared_data):
    paths = sorted((shared_data / "variety").glob("*.json"))
    assert paths
    for path in paths:
        match = cricsheet.read_match(path.stem, path.read_bytes())
        for innings, drawn in zip(match.innings, cards.match_sheet(match)["innings"], strict=True):
            assert all(ball["text"] and ball["generated"] for ball in drawn["balls"])
            if innings.deliveries:
                last = drawn["balls"][-1]
                score = innings.runs - innings.penalty_after, innings.wickets
                assert (last["total"], last["wickets"]) == score
