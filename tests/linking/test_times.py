import pytest
from msgspec.structs import replace

from tests.replay.matches import with_balls


@pytest.fixture(scope="module")
def two_days(match):
    """The demo match played over a weekend: an innings a day, with lunch after ten overs."""
    timed = with_balls(match, lambda d: replace(d, day=d.innings, session=1 + d.over // 10))
    return replace(timed, dates=("2026-08-22", "2026-08-23"))


def linked(linker, match, marked):
    text = marked.replace("[", "").replace("]", "")
    ids = linker.link(match, text, marked.index("["), marked.index("]") - 1).best.balls
    return [d for d in match.deliveries if d.id in ids]


@pytest.mark.parametrize(
    ("marked", "day", "session"),
    [
        ("Runs flowed in [the morning session on day two].", 2, 1),
        ("Runs flowed in [the afternoon session on Saturday].", 1, 2),
    ],
)
def test_a_session_gives_its_balls(linker, two_days, marked, day, session):
    expected = [d for d in two_days.deliveries if (d.day, d.session) == (day, session)]
    assert linked(linker, two_days, marked) == expected


def test_a_session_cuts_an_innings(linker, two_days):
    balls = linked(linker, two_days, "[Marchetti's batting before lunch] was patient.")
    assert balls == [
        d for d in two_days.deliveries if d.batter.endswith("Marchetti") and d.session == 1
    ]


@pytest.mark.parametrize(("when", "day"), [("on the first day", 1), ("on Sunday", 2)])
def test_a_day_tells_two_like_events_apart(linker, two_days, when, day):
    (ball,) = linked(linker, two_days, f"[The first wicket fell] {when}.")
    assert (ball.day, bool(ball.wickets)) == (day, True)
