import re
from itertools import accumulate, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from linkd import demo
from linkd.errors import BadInput
from linkd.linking.linker import Linker
from linkd.linking.model import FILE, ModelsMissing
from linkd.linking.reading import MOST_MENTIONS

REPORT = demo.report()


def select(linker, match, phrase, text=REPORT):
    start = text.index(phrase)
    return linker.link(match, text, start, start + len(phrase))


def balls(match, test):
    return tuple(d.id for d in match.deliveries if test(d))


def out(name):
    return lambda d: any(wicket.player.endswith(name) for wicket in d.wickets)


@pytest.mark.parametrize(
    ("phrase", "subclass", "test"),
    [
        ("Ashgrove was stumped for 30", "OUT", out("Ashgrove")),
        ("He bowled Arjun Talwar for a duck", "OUT", out("Talwar")),
        ("Marchetti 98", "BAT", lambda d: d.batter.endswith("Marchetti")),
        ("finished with 3 for 23", "BOWL", lambda d: d.bowler.endswith("Halimi")),
        ("Pellow's 19th over went for 18", "OVERS", lambda d: (d.innings, d.over) == (2, 18)),
        (
            "three successive sixes off Baptiste",
            "SIX",
            lambda d: d.is_six and d.batter.endswith("Okonedo") and d.bowler.endswith("Baptiste"),
        ),
        (
            "He put on 87 with Rory Kincaid",
            "PARTNERSHIP",
            lambda d: (
                {n.split()[-1] for n in (d.batter, d.non_striker)} == {"Marchetti", "Kincaid"}
            ),
        ),
    ],
)
def test_a_selection_gives_its_balls(linker, match, phrase, subclass, test):
    best = select(linker, match, phrase).best
    assert (best.subclass, best.balls) == (subclass, balls(match, test))


def test_a_drop_is_told_from_the_commentary(linker, match):
    best = select(linker, match, "Marcus Okonedo was dropped on 19 by Hugo Sandeman").best
    (delivery,) = (d for d in match.deliveries if d.id in best.balls)
    assert best.subclass == "DROPPED"
    assert "Sandeman" in delivery.text


def test_a_union_has_both_dismissals(linker, match):
    text = "Garrity removed Talwar and Oyelaran."
    link = select(linker, match, "removed Talwar and Oyelaran", text)
    assert link.best.balls == balls(match, lambda d: out("Talwar")(d) or out("Oyelaran")(d))


def test_an_iterator_cuts_an_innings(linker, match):
    faced = [d for d in match.deliveries if d.batter.endswith("Okonedo") and not d.wides][-10:]
    phrase = f"hit {sum(d.runs for d in faced)} from his last ten balls"
    best = select(linker, match, phrase, f"Okonedo began slowly, but {phrase}.").best
    assert {d.id for d in faced} <= set(best.balls)
    assert best.label == "Okonedo's last 10 balls"


def test_a_relative_iterator_follows_the_one_before(linker, match):
    faced = [d for d in match.deliveries if d.batter.endswith("Marchetti") and not d.wides]
    start, then = (sum(d.runs for d in part) for part in (faced[:12], faced[12:36]))
    phrase = f"{then} off his next 24"
    text = f"Marchetti scored {start} off his first 12 balls and {phrase}."
    assert select(linker, match, phrase, text).best.label == "Marchetti's balls 13 to 36"


@pytest.mark.parametrize(
    ("phrase", "ball"),
    [
        ("the fifth ball of the tenth over of the Mariners' chase", "2:9.5.0"),
        ("the Falcons reached the last ball of the 12th over", "1:11.6.0"),
        ("Marchetti faced the second ball of the final over", "2:19.2.0"),
    ],
)
def test_a_composite_iterator_gives_one_ball(linker, match, phrase, ball):
    assert select(linker, match, phrase, f"The mood changed with {phrase}.").best.balls == (ball,)


@pytest.mark.parametrize(("side", "innings"), [("Falcons", 0), ("Mariners", 1)])
def test_a_sides_nth_wicket_and_landmark_are_counted(linker, match, side, innings):
    played = match.innings[innings].deliveries
    third = [d for d in played if d.dismissals][2]
    totals = accumulate(d.total for d in played)
    hundred = next(d for d, total in zip(played, totals, strict=True) if total >= 100)
    for phrase, ball in (("lost their third wicket", third), ("passed 100", hundred)):
        link = select(linker, match, f"{side} {phrase}", f"Soon the {side} {phrase}.")
        assert link.best.balls == (ball.id,)


def test_a_text_of_nothing_but_mentions_is_refused(linker, match):
    with pytest.raises(BadInput, match="Split it"):
        linker.annotate(match, "Marchetti 98, " * (MOST_MENTIONS + 500))


@pytest.mark.parametrize(
    "phrase",
    ["took 5 for 17 against the same opponents last season", "lost last year's final by 40 runs"],
)
def test_other_matches_are_not_linked(linker, match, phrase):
    best = select(linker, match, phrase).best
    assert (best.kind, best.subclass, best.balls) == ("none", None, ())


@pytest.mark.parametrize("sloppy", ["chetti 98", "(Marchetti 98, ", "98, "])
def test_a_sloppy_selection_gives_the_link_that_was_meant(linker, match, sloppy):
    link = select(linker, match, sloppy)
    assert REPORT[link.start : link.end] == "Marchetti 98"
    assert link.best.label == "Marchetti's innings"


def test_a_slip_in_the_report_still_finds_the_innings(linker, match):
    text = REPORT.replace("Okonedo 78", "Okonedo 68")
    assert select(linker, match, "Okonedo 68", text).best.label == "Okonedo's innings"


@pytest.mark.parametrize("style", ["{0}-{1}", "{0}/{1}", "{1}/{0}", "{1} for {0}"])
def test_a_score_in_any_style_is_the_ball_that_brought_it_up(linker, match, style):
    balls = match.innings[1].deliveries
    fall = [n for n, d in enumerate(balls) if d.wickets][2]
    score = style.format(sum(d.total for d in balls[: fall + 1]), 3)
    link = select(linker, match, score, f"The Mariners were in a hole at {score}.")
    assert link.best.balls == (balls[fall].id,)


@pytest.mark.parametrize("phrase", ["Marchetti made 141", "Garrity took 6 for 33"])
def test_figures_that_nobody_made_are_another_matchs(linker, match, phrase):
    assert select(linker, match, phrase, f"{phrase} at the old ground.").best.kind == "none"


@pytest.mark.parametrize(
    "text",
    [
        "Quigley made 98 off 63 balls.",
        "Zander Quigley was stumped for 30.",
        "Elsewhere, Quigley finished with 3 for 23.",
        "Northgate 180 for 4 (Quigley 98, Upjohn 3-19) won the other match.",
    ],
)
def test_a_strangers_figures_are_not_given_to_a_player_who_shares_them(linker, match, text):
    assert linker.annotate(match, text) == []


def test_an_unknown_name_with_a_players_initial_and_figures_is_that_player(linker, match):
    (player,) = (p for p in match.players if p.name.endswith("Marchetti"))
    phrase = f"{player.name[0]}izzo made 98 off 63 balls"
    assert select(linker, match, phrase, f"{phrase}.").best.label == "Marchetti's innings"


def test_a_side_keeps_its_total_under_an_unknown_nickname(linker, match):
    played = match.innings[0].deliveries
    phrase = f"Zephyrs made {match.innings[0].runs} for {sum(len(d.dismissals) for d in played)}"
    assert select(linker, match, phrase, f"{phrase}.").best.balls == (played[-1].id,)


@pytest.mark.parametrize(
    ("result", "is_this_match"),
    [
        ("The Mariners won by four wickets", True),
        ("It was a 4-wicket win for the Mariners", True),
        ("Elsewhere, Northgate won by seven wickets", False),
        ("Northgate beat Southgate by 43 runs", False),
        ("It was a 43-run win for Northgate", False),
    ],
)
def test_a_result_is_the_last_ball_only_with_this_margin(linker, match, result, is_this_match):
    found = [link.best.balls for link in linker.annotate(match, f"{result}.")]
    assert found == [(match.deliveries[-1].id,)] * is_this_match


@pytest.mark.parametrize("fours", ["two consecutive fours", "back-to-back fours"])
def test_a_streak_has_no_other_ball_in_it(linker, match, fours):
    faced = [d for d in match.deliveries if d.batter.endswith("Marchetti")]
    (streak,) = ((a.id, b.id) for a, b in pairwise(faced) if a.is_four and b.is_four)
    assert select(linker, match, fours, f"Marchetti hit {fours}.").best.balls == streak


def test_ranked_has_ten_balls_whatever_the_kind(linker, match):
    assert len(set(select(linker, match, "Marchetti 98").ranked)) == 10


def test_annotations_are_in_order_and_agree_with_selections(linker, match):
    links = linker.annotate(match, REPORT)
    assert len(links) > 20
    assert all(a.end <= b.start for a, b in pairwise(links))
    assert [linker.link(match, REPORT, link.start, link.end) for link in links] == links


DRESSINGS = {
    "curly quotes": lambda text: text.replace("'", "’"),
    "en dashes": lambda text: text.replace("-", "–"),
    "non-breaking hyphens": lambda text: text.replace("-", "\u2011"),
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0"),
    "double spaces": lambda text: text.replace(" ", "  "),
    "zero-width spaces": lambda text: text.replace(" ", " \u200b"),
    "soft hyphens": lambda text: re.sub(r"(?<=\w{3})(?=\w{3})", "\u00ad", text),
    "accents": lambda text: re.sub(r"e(?=\w)", "e\u0301", text),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "emoji": lambda text: "🏏 " + text.replace(". ", ". 🎉 "),
    "other scripts": lambda text: "क्रिकेट 板球 " + text.replace("\n\n", " كريكت\n\n"),
    "capitals": str.upper,
}


@pytest.mark.parametrize("dressing", DRESSINGS)
def test_odd_text_links_as_clean_text_does(linker, match, dressing):
    def found(text):
        return [
            (re.sub(r"[^a-z0-9]", "", text[link.start : link.end].lower()), link.best.balls)
            for link in linker.annotate(match, text)
        ]

    clean, dressed = found(REPORT), found(DRESSINGS[dressing](REPORT))
    if dressing == "capitals":  # which hide the names of places and trophies
        assert len(set(clean) & set(dressed)) >= 0.9 * len(clean)
    else:
        assert dressed == clean


TOKENS = [*REPORT.split()[:120], "0", "9999", "999.9", "first", "next", "-", "(", '"', "\n", "²"]


@given(st.lists(st.sampled_from(TOKENS) | st.text(max_size=4), max_size=40), st.data())
def test_any_text_and_selection_give_a_sound_link(linker, match, words, data):
    text = " ".join(words)
    start = data.draw(st.integers(0, len(text)))
    link = linker.link(match, text, start, data.draw(st.integers(start, len(text))))
    order = [d.id for d in match.deliveries]
    for found in (link, *linker.annotate(match, text)):
        assert 0 <= found.start <= found.end <= len(text)
        for choice in (found.best, *found.alternatives):
            assert 0 <= choice.confidence <= 1
            assert list(choice.balls) == sorted(set(choice.balls), key=order.index)
            assert (choice.kind == "none") == (not choice.balls)


@pytest.mark.parametrize("bowled", [0, 1, 7])
def test_a_match_that_has_hardly_begun_can_be_read(linker, match, bowled):
    opening = replace(match.innings[0], deliveries=match.innings[0].deliveries[:bowled])
    begun = replace(match, innings=(opening,), finished=False)
    known = {d.id for d in begun.deliveries}
    links = [select(linker, begun, "Marchetti 98"), *linker.annotate(begun, REPORT)]
    assert all(known.issuperset(link.best.balls) for link in links)


@pytest.mark.parametrize(
    ("test", "copies", "cause"),
    [(lambda d: not d.wickets, 200, "20,000 balls"), (out("Ashgrove"), 41, "batters or wickets")],
)
def test_a_match_of_impossible_size_is_refused(linker, match, test, copies, cause):
    first, *later = match.innings
    swollen = replace(first, deliveries=tuple(filter(test, match.deliveries)) * copies)
    with pytest.raises(BadInput, match=cause):
        linker.annotate(replace(match, innings=(swollen, *later)), REPORT)


def test_a_damaged_model_says_what_to_do(tmp_path):
    (tmp_path / FILE).write_bytes(b"PK\x03\x04 not a model")
    with pytest.raises(ModelsMissing, match="Install linkd again"):
        Linker.load(tmp_path)
