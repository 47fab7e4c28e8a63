"""The invented report must agree with the invented balls."""

import pytest

from linkd import demo
from linkd.cricket.figures import batting, bowling, tally

MATCH = demo.match()
BALLS = MATCH.deliveries


def between(first, last):
    ids = [ball.id for ball in BALLS]
    return BALLS[ids.index(first) : ids.index(last) + 1]


def up_to(last):
    return between(f"{last[0]}:0.1.0", last)


def bat(surname, balls=BALLS):
    return batting([ball for ball in balls if ball.batter.endswith(surname)])


def bowl(surname, balls=BALLS):
    return bowling([ball for ball in balls if ball.bowler.endswith(surname)], 6)


def over(innings, ordinal):
    return tally([ball for ball in BALLS if (ball.innings, ball.over + 1) == (innings, ordinal)])


def test_every_ball_has_its_own_commentary():
    assert [tally(innings.deliveries).balls for innings in MATCH.innings] == [120, 120]
    assert (
        len({ball.text for ball in BALLS}) == len(BALLS) == demo._read("scorebook.txt").count("|")
    )
    assert MATCH.result == "Alderport Mariners won by 4 wickets"


@pytest.mark.parametrize(
    ("claim", "figures"),
    [
        ("Mariners {0.runs} for {0.wickets}", MATCH.innings[1]),
        ("Falcons {0.runs} for {0.wickets}", MATCH.innings[0]),
        ("Garrity {0.wickets}-{0.runs})", bowl("Garrity")),
        ("finished with {0.wickets} for {0.runs}.", bowl("Halimi")),
        ("spell of {0.wickets} for {0.runs} ", bowl("Garrity", up_to("2:4.6.0"))),
        ("with {0.runs} off {0.balls} balls", bat("Marchetti")),
        ("His {0.runs} off {0.balls} balls", bat("Okonedo")),
        ("whose {0.runs} from {0.balls} balls", bat("Kincaid")),
        ("stumped for {0.runs},", bat("Ashgrove")),
        ("dropped on {0.runs} ", bat("Okonedo", up_to("1:6.3.0"))),
        ("lbw on {0.runs},", bat("Marchetti", up_to("2:7.3.0"))),
        ("fifty from {0.balls} balls", bat("Okonedo", up_to("1:14.2.0"))),
        ("added {0.runs} for the third", tally(between("1:4.6.0", "1:12.3.0"))),
        ("put on {0.runs} with", tally(between("2:4.6.0", "2:14.3.0"))),
        ("were {0.runs} for {0.wickets}.", tally(up_to("2:4.5.0"))),
        ("an over that cost {0.runs}.", over(1, 16)),
        ("took {0.runs} from the final over", over(1, 20)),
        ("19th over went for {0.runs}.", over(2, 19)),
        ("needed {0} from 12", MATCH.innings[1].target - tally(up_to("2:17.6.0")).runs),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_reports_numbers_are_the_matchs(claim, figures):
    assert claim.format(figures) in demo.report()
