import json
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given
from msgspec.structs import replace

from linkd import demo
from linkd.cricket.match import Wicket
from linkd.library.merge import enriched
from linkd.library.scorecard import scorecard
from linkd.sources import cricsheet
from linkd.sources.espn.addresses import match_page
from linkd.sources.espn.day_list import read_day_list
from linkd.sources.espn.header import local_dates
from linkd.sources.espn.match import read_match
from linkd.sources.espn.replies import Malformed, read_page, read_summary
from tests.replay import espn
from tests.replay.damage import damaged
from tests.replay.matches import facts, in_progress, with_balls, words

MATCH = replace(demo.match(), id="9000001")


def parsed(summary, items):
    page = read_page(json.dumps({"commentary": {"items": items}}).encode())
    return read_match("1", read_summary(json.dumps(summary).encode()), page.items)


def through_espn(match):
    return parsed(espn.summary(match), espn.items(match))


def test_a_match_keeps_its_balls_words_players_reviews_and_powerplays():
    account = through_espn(MATCH)
    match = account.match
    assert account.whole
    assert (facts(match), words(match)) == (facts(MATCH), words(MATCH))
    assert match.players == MATCH.players
    assert [b.review for b in match.deliveries] == [b.review for b in MATCH.deliveries]
    assert [i.powerplays for i in match.innings] == [i.powerplays for i in MATCH.innings]
    assert (match.result, match.winner, match.dates) == (MATCH.result, MATCH.winner, MATCH.dates)


def test_repeats_disorder_and_the_note_item_change_nothing():
    items = espn.items(MATCH)
    untidy = [espn.NOTE_ITEM, *items[::-1], *items[:4], items[9] | {"text": ""}, espn.NOTE_ITEM]
    assert parsed(espn.summary(MATCH), untidy) == through_espn(MATCH)


def test_a_repeat_does_not_make_up_for_a_missing_dot_ball():
    items = espn.items(MATCH)
    assert items[0]["scoreValue"] == 0
    assert not parsed(espn.summary(MATCH), [*items[1:], items[5]]).whole


@pytest.mark.parametrize(("lost", "whole"), [(0, True), (1, False)])
def test_without_a_count_the_overs_decide_completeness(lost, whole):
    summary = espn.summary(MATCH)
    del summary["header"]["competitions"][0]["commentaryCount"]
    assert parsed(summary, espn.items(MATCH)[lost:]).whole is whole


@pytest.mark.parametrize(
    ("play", "value", "over", "expected"),
    [
        ("3", 5, {"noBall": 1}, {"runs": 4, "boundary": True, "noballs": 1}),
        ("3", 5, {"noBall": 5}, {"runs": 4, "boundary": True, "noballs": 1}),
        ("1", 4, {}, {"runs": 4}),
        ("7", 3, {"noBall": 1, "byes": 2}, {"noballs": 1, "byes": 2}),
        ("5", 1, {}, {"noballs": 1}),
        ("6", 5, {"wide": 5}, {"wides": 5}),
    ],
)
def test_runs_and_extras_without_the_batters_own_figure(play, value, over, expected):
    item = espn.items(MATCH)[0]
    del item["batsman"]["runs"], item["innings"]
    item |= {"playType": {"id": play}, "scoreValue": value, "over": item["over"] | over}
    [ball] = facts(parsed(espn.summary(MATCH), [item]).match)
    assert ball == replace(facts(MATCH)[0], **expected)


def test_the_hundred_is_numbered_in_fives_however_it_is_served():
    match = through_espn(replace(MATCH, format="Hundred")).match
    legal = [ball.label for ball in match.deliveries if ball.is_legal]
    assert (match.balls_per_over, legal[4:7]) == (5, ["0.5", "1.1", "1.2"])


def test_a_third_innings_of_a_t20_is_a_super_over():
    over = tuple(replace(ball, innings=3) for ball in MATCH.innings[1].deliveries[:3])
    tied = replace(
        MATCH, innings=(*MATCH.innings, replace(MATCH.innings[1], number=3, deliveries=over))
    )
    assert [i.super_over for i in through_espn(tied).match.innings] == [False, False, True]


def test_retiring_hurt_is_no_dismissal():
    first = MATCH.deliveries[0]
    hurt = replace(first, wickets=(Wicket(first.batter, "retired hurt"),))
    match = through_espn(with_balls(MATCH, lambda ball: hurt if ball == first else ball)).match
    assert match.deliveries[0].wickets == hurt.wickets


@pytest.mark.parametrize(
    ("ending", "first", "days"),
    [
        ("Dec 30 2025", "2025-12-30", 1),
        ("Nov 22-25 2024", "2024-11-22", 4),
        ("Nov 30-Dec 4 2024", "2024-11-30", 5),
        ("Dec 30 2024-Jan 3 2025", "2024-12-30", 5),
        ("Feb 31 2025", "2020-01-01", 1),
    ],
)
def test_local_dates_come_before_the_start_in_utc(ending, first, days):
    dates = local_dates(f"1st Test, A tour of B at C, {ending}", "2020-01-01T23:30Z")
    assert (dates[0], len(dates)) == (first, days)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        (
            "https://www.cricinfo.com/series/a-2024-25-11/a-vs-b-1st-test-22/match-report",
            ("22", True),
        ),
        ("https://www.espncricinfo.com/series/a-11/a-vs-b-22/match-report-2?x=1", ("22", True)),
        ("https://www.cricinfo.com/series/a-11/a-vs-b-22/full-scorecard", ("22", False)),
        ("https://www.espn.in/cricket/series/11/report/22/day/4/a-vs-b", ("22", True)),
        ("https://www.espn.com/cricket/series/11/preview/22/a-vs-b", ("22", False)),
        ("https://www.espncricinfo.com/ci/engine/match/22.html", ("22", False)),
        ("https://www.cricinfo.com/story/a-beat-b-1426555", None),
        ("https://www.espncricinfo.com/ci/content/story/501845.html", None),
        ("https://www.espn.com/cricket/story/_/id/42593992/a-beat-b", None),
        ("https://www.cricinfo.com/series/a-11/points-table-standings", None),
        ("https://www.cricbuzz.com/cricket-news/132456/a-beat-b", None),
        ("https://notcricinfo.com/series/a-11/a-vs-b-22/match-report", None),
        ("http://[", None),
    ],
)
def test_match_id_in_an_address(url, expected):
    page = match_page(url)
    assert (page and (page.match, page.is_report)) == expected


@pytest.mark.parametrize("read", [read_page, read_summary, read_day_list])
@pytest.mark.parametrize("raw", [b"", b"<html>", b"{}", b"null", b"[" * 100_000], ids=len)
def test_a_body_of_another_kind_is_malformed(read, raw):
    with pytest.raises(Malformed):
        read(raw)


def _sample():
    """A few balls of both innings, with a wicket, a review and extras among them."""
    picked = [
        next(ball for ball in MATCH.deliveries if wanted(ball))
        for wanted in (bool, lambda b: b.wides, lambda b: b.review, lambda b: b.innings == 2)
    ]
    match = with_balls(MATCH, lambda ball: ball if ball in picked else None)
    return replace(match, players=match.players[::8])


@given(damaged({"summary": espn.summary(_sample()), "items": espn.items(_sample())}))
def test_any_reply_gives_a_sound_match_or_is_malformed(raw):
    both = json.loads(raw)
    with suppress(Malformed):
        match = parsed(both.get("summary"), both.get("items")).match
        balls, names = match.deliveries, {player.name for player in match.players}
        assert len({ball.id for ball in balls}) == len(balls)
        assert all(b.total >= 0 and {b.batter, b.bowler} <= names for b in balls)
        assert all(i.team in match.teams and i.number == n for n, i in enumerate(match.innings, 1))
        assert msgspec.msgpack.decode(msgspec.msgpack.encode(match), type=type(match)) == match
        assert scorecard(enriched(MATCH, match)).teams == MATCH.teams


@given(damaged({"sports": [{"leagues": [espn.listed(in_progress(MATCH, 9))]}]}))
def test_any_day_list_gives_fixtures_or_is_malformed(raw):
    with suppress(Malformed):
        assert all(fixture.id.isdigit() and fixture.dates for fixture in read_day_list(raw))


@pytest.fixture
def recorded(shared_data):
    return lambda name: json.loads((shared_data / "portals" / "espn" / f"{name}.json").read_bytes())


@pytest.fixture
def from_cricsheet(shared_data):
    folder = shared_data / "portals" / "cricsheet" / "matches"
    return lambda name: cricsheet.read_match(name, (folder / f"{name}.json").read_bytes())


@pytest.mark.parametrize(
    ("match_id", "captains"),
    [
        ("1381212", {"Kraigg Brathwaite", "Rohit Sharma"}),
        ("1426555", {"Pat Cummins", "Jasprit Bumrah"}),
    ],
)
def test_recorded_summaries_agree_with_cricsheet(recorded, from_cricsheet, match_id, captains):
    summary, known = recorded(f"summary/{match_id}"), from_cricsheet(match_id)
    closing = list(summary["header"]["competitions"][0]["commentaries"].values())
    account = parsed(summary, closing)
    match = account.match
    assert facts(match) == facts(known)[-18:]
    assert match.deliveries[-1].review == known.deliveries[-1].review
    assert (match.dates, match.result, match.format) == (known.dates, known.result, "Test")
    assert (account.expected, account.whole) == (len(known.deliveries), False)
    assert {player.full_name for player in match.players if player.captain} == captains
    assert (match.deliveries[-1].day, match.deliveries[-1].session) == (len(known.dates), 3)


def test_recorded_pages_agree_with_cricsheet(recorded, from_cricsheet):
    known = from_cricsheet("1031439")
    pages = [recorded(f"playbyplay/1031439_period1_page{n}")["commentary"]["items"] for n in (1, 3)]
    summary = espn.summary(known)
    summary["rosters"] = []
    crawled = parsed(summary, pages[0] + pages[1]).match
    expected = [*known.deliveries[:25], *known.deliveries[50:75]]
    assert [(b.id, b.runs, b.extras, b.boundary) for b in crawled.deliveries] == [
        (b.id, b.runs, b.extras, b.boundary) for b in expected
    ]
    merged = enriched(known, crawled)
    assert [ball.id for ball in merged.deliveries if ball.text] == [ball.id for ball in expected]
    assert "Heino Kuhn" in [p.full_name for p in merged.players if p.name == "HG Kuhn"]


def test_recorded_day_list(recorded):
    raw = json.dumps(recorded("discovery/header_20251230_excerpt")).encode()
    assert [
        (f.id, f.league, f.teams, f.womens, f.format, f.totals) for f in read_day_list(raw)
    ] == [
        ("1493253", "8044", ("Sydney Thunder", "Perth Scorchers"), False, "T20", (131, 202)),
        ("1513739", "24046", ("India", "Sri Lanka"), True, "T20", (175, 160)),
    ]


def test_every_kind_of_real_match_gives_the_same_balls_in_espns_shape(shared_data):
    for path in (shared_data / "variety").glob("*.json"):
        known = cricsheet.read_match(path.stem, path.read_bytes())
        account = through_espn(known)
        # An item has room for one wicket.
        expected = [replace(ball, wickets=ball.wickets[:1]) for ball in facts(known)]
        assert account.whole, path.stem
        assert facts(account.match) == expected, path.stem
        assert [i.runs for i in account.match.innings] == [i.runs for i in known.innings]
