"""Crawling and caching, against the replay server."""

import asyncio
import json
import socket
import time
from dataclasses import replace as changed
from datetime import date
from itertools import pairwise

import pytest
from msgspec.structs import replace

from linkd.library import crawler, fetcher
from linkd.library.errors import Refused, SourceError, UnknownMatch
from linkd.library.espn_client import EspnClient
from linkd.library.fetcher import Sources
from linkd.library.library import Library
from linkd.sources.cricsheet import read_match
from tests.replay import cricsheet, espn
from tests.replay.matches import facts, in_progress, with_balls, wordless, words
from tests.replay.server import Replay, Reply

ID = "9000001"
EMPTY = {"commentary": {"count": 0, "pageIndex": 1, "pageSize": 6, "pageCount": 0, "items": []}}
NOTE_ONLY = {"commentary": {"count": 1, "pageIndex": 1, "pageCount": 1, "items": [espn.NOTE_ITEM]}}


@pytest.fixture
def match(replay, invented_match):
    replay.serve(invented_match)
    return invented_match


@pytest.fixture
def later(monkeypatch):
    """Lets every wait between crawls run out."""
    for wait in ("_REFRESH_LIVE_S", "_REFRESH_INCOMPLETE_S", "_RETRY_FAILED_S"):
        monkeypatch.setattr(crawler, wait, 0)


async def test_a_finished_match_is_fetched_once_and_then_works_offline(
    library, replay, match, later
):
    crawled = await library.ensure(ID)
    assert (facts(crawled), words(crawled)) == (facts(match), words(match))
    assert await library.ensure(ID) is crawled
    assert await Library(library.store, Sources(offline=True)).ensure(ID) is crawled
    assert replay.count() == 2


async def test_pages_are_followed_one_at_a_time_under_linkds_own_name(store, replay, match):
    replay.page_size, replay.on_every_page = 100, [espn.NOTE_ITEM]
    replay.serve(replace(match, id="9000002"))
    library = Library(store, changed(Sources.at(replay.url), pause_s=0.03))
    both = await asyncio.gather(library.ensure(ID), library.ensure("9000002"))
    assert [facts(crawled) for crawled in both] == [facts(match)] * 2
    assert (replay.count("playbyplay"), replay.most_at_once) == (6, 1)
    assert min(b.at - a.at for a, b in pairwise(replay.requests)) >= 0.03
    assert {r.headers["User-Agent"].split("/")[0] for r in replay.requests} == {"linkd"}


async def test_ten_tabs_make_one_crawl_even_if_the_first_is_closed(library, replay, match):
    arrived = replay.hold("playbyplay")
    first, *others = [asyncio.create_task(library.ensure(ID)) for _ in range(10)]
    await asyncio.to_thread(arrived.wait, 10)
    first.cancel()
    replay.release()
    assert len({id(crawled) for crawled in await asyncio.gather(*others)}) == 1
    assert replay.count() == 2


@pytest.mark.parametrize("part", ["summary", "playbyplay"])
@pytest.mark.parametrize(
    "fault",
    [
        Reply(502, b"Bad Gateway"),
        Reply(500, b"<html>Error</html>"),
        Reply(429),
        Reply(200, b"<html>Welcome</html>"),
        Reply(200, {"moved": {}}),
        Reply(200, b"x" * 1000, cut=True),
    ],
    ids=["502", "500", "429", "html", "moved", "cut"],
)
async def test_a_passing_fault_is_tried_again(library, replay, match, part, fault):
    replay.fail(part, fault, fault)
    assert facts(await library.ensure(ID)) == facts(match)
    assert replay.count(part) == 3


async def test_silence_times_out(store, replay, match):
    replay.hold("summary")
    library = Library(store, changed(Sources.at(replay.url), timeout_s=0.05))
    with pytest.raises(SourceError, match="did not answer in time"):
        await library.ensure(ID)


async def test_a_lasting_fault_is_given_up_with_back_off_and_not_retried_at_once(
    library, replay, match
):
    replay.fail("playbyplay", *[Reply(503)] * 9)
    for _ in range(2):
        with pytest.raises(SourceError, match="answered 503"):
            await library.ensure(ID)
    waits = [b.at - a.at for a, b in pairwise(replay.requests[1:])]
    assert all(wait >= least for wait, least in zip(waits, (0.01, 0.02, 0.04), strict=True))
    assert library.get(ID) is None


async def test_a_request_to_wait_is_obeyed(library, replay, match):
    replay.fail("summary", Reply(429, headers={"Retry-After": "600"}))
    with pytest.raises(SourceError, match="10 minutes"):
        await library.ensure(ID)
    assert replay.count() == 1


async def test_a_sound_body_under_an_error_status_is_used(library, replay, match):
    replay.fail("summary", Reply(500, replay.summaries[ID]))
    await library.ensure(ID)
    assert replay.count("summary") == 1


async def test_a_refusal_stops_all_asking(library, replay, match, later):
    replay.fail("summary", Reply(403, b"Access Denied"))
    for match_id in (ID, ID, "9000002"):
        with pytest.raises(Refused, match="403"):
            await library.ensure(match_id)
    assert replay.count() == 1


async def test_the_users_proxy_is_used_and_no_login_is_sent(
    store, replay, match, tmp_path, monkeypatch
):
    (tmp_path / "netrc").write_text("default login invented password invented")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.setenv("http_proxy", replay.url)
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setattr(fetcher, "_LOOPBACK", ())
    with Replay() as behind_the_proxy:
        await Library(store, Sources(espn=behind_the_proxy.url, pause_s=0)).ensure(ID)
    assert (replay.count(behind_the_proxy.url), behind_the_proxy.count()) == (2, 0)
    assert not [request for request in replay.requests if "Authorization" in request.headers]


async def test_a_redirect_is_not_followed(library, replay, match):
    replay.fail("summary", Reply(302, headers={"Location": f"{replay.url}/elsewhere"}))
    with pytest.raises(SourceError, match="302"):
        await library.ensure(ID)
    assert replay.count() == 1


async def test_an_endless_reply_is_cut_off(library, replay, match):
    replay.fail("summary", Reply(200, b" " * 31_000_000))
    with pytest.raises(SourceError, match="over 10 MB"):
        await library.ensure(ID)


async def test_no_connection_is_said_plainly(store):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        library = Library(store, Sources.at(f"http://127.0.0.1:{deaf.getsockname()[1]}"))
        with pytest.raises(SourceError, match="cannot be reached"):
            await library.ensure(ID)


@pytest.mark.parametrize("body", [EMPTY, NOTE_ONLY], ids=["empty", "note only"])
async def test_a_false_empty_is_not_kept(library, replay, match, later, body):
    replay.fail("playbyplay", Reply(body=body))
    with pytest.raises(SourceError, match="no commentary"):
        await library.ensure(ID)
    assert len(library.store) == 0
    assert words(await library.ensure(ID)) == words(match)


async def test_half_a_match_is_not_served(library, replay, match):
    del replay.items[ID][120:]
    with pytest.raises(SourceError, match="only 120 of the 244 balls"):
        await library.ensure(ID)


async def test_a_match_that_lacks_a_ball_is_served_with_a_notice_until_it_is_whole(
    library, replay, match, later
):
    del replay.items[ID][40]
    assert len((await library.ensure(ID)).deliveries) == len(match.deliveries) - 1
    assert "lacks some balls" in library.notice(ID)
    replay.serve(match)
    assert facts(await library.ensure(ID)) == facts(match)
    assert library.notice(ID) == ""


async def test_a_match_in_progress_is_refreshed_after_a_while(library, replay, match, monkeypatch):
    replay.serve(in_progress(match, 100))
    assert not (await library.ensure(ID)).finished
    replay.serve(match)
    assert len((await library.ensure(ID)).deliveries) == 100
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + 61)
    assert facts(await library.ensure(ID)) == facts(match)


@pytest.mark.parametrize("fault", ["empty", "shorter", "wordless", "down"])
async def test_a_worse_reply_never_replaces_a_better(library, replay, match, later, fault):
    live = in_progress(match, 150)
    replay.serve(live)
    await library.ensure(ID)
    if fault == "down":
        replay.fail("playbyplay", *[Reply(500)] * 4)
    else:
        worse = {"empty": [], "shorter": espn.items(live)[30:60]}
        replay.items[ID] = worse.get(fault, espn.items(wordless(live)))
    kept = await library.ensure(ID)
    assert replay.count("summary") == 2
    assert (facts(kept), words(kept)) == (facts(live), words(live))


@pytest.mark.parametrize("crawl_first", [True, False])
async def test_a_crawl_and_an_import_merge_without_loss(library, replay, match, crawl_first):
    def renamed(raw):
        return raw.replace(b"T Renwick", b"Tobias AJ Renwick").replace(b"Highmoor F", b"Old F")

    first = match.deliveries[0].id
    imported = with_balls(
        read_match(ID, renamed(cricsheet.as_json(match))),
        lambda ball: replace(ball, text="my own words") if ball.id == first else ball,
    )
    if crawl_first:
        await library.ensure(ID)
    library.store.add([imported])
    merged = await library.ensure(ID)
    assert facts(merged) == facts(imported)
    assert words(merged) == ["my own words", *words(match)[1:]]
    assert [(p.full_name, p.captain) for p in merged.players] == [
        (p.full_name, p.captain) for p in match.players
    ]
    assert {ball.review.by for ball in merged.deliveries if ball.review} <= set(imported.teams)


async def test_an_import_survives_a_crawl_of_another_match_with_its_number(library, match, later):
    mine = replace(wordless(match), dates=("2001-01-01",))
    library.store.add([mine])
    assert await library.ensure(ID) == mine


async def test_imported_facts_are_served_when_the_crawl_fails(library, replay, match):
    library.store.add([wordless(match)])
    replay.fail("summary", Reply(403))
    assert await library.ensure(ID) == wordless(match)
    assert "refused" in library.notice(ID)


async def test_an_import_with_commentary_is_not_crawled(library, replay, match):
    library.store.add([match])
    assert await library.ensure(ID) == match
    assert replay.count() == 0


async def test_the_league_is_looked_up_by_date_when_the_usual_one_fails(library, replay, match):
    replay.leagues[ID] = espn.LEAGUE
    library.store.add([wordless(match)])
    assert words(await library.ensure(ID)) == words(match)


async def test_a_summary_without_teams_is_asked_for_under_the_usual_league(library, replay, match):
    hollow = espn.summary(match)
    hollow["header"]["competitions"][0]["competitors"] = []
    replay.fail("/77/summary", Reply(body=hollow))
    library.id_in(f"https://www.cricinfo.com/series/cup-77/a-vs-b-{ID}/match-report")
    assert facts(await library.ensure(ID)) == facts(match)
    assert replay.count("/77/summary") == replay.count("/8048/summary") == 1


async def test_a_match_that_is_not_served_or_not_begun(library, replay, match):
    with pytest.raises(UnknownMatch, match="does not serve"):
        await library.ensure("1473495")
    replay.serve(in_progress(match, 0))
    with pytest.raises(UnknownMatch, match="has not begun"):
        await library.ensure(ID)


@pytest.mark.parametrize("match_id", ["", "../x", "1&page=2", "١٢٣", "9" * 11, "1\n", "\ud800"])
async def test_only_a_number_is_ever_asked_for(library, replay, match_id):
    with pytest.raises(UnknownMatch):
        await library.ensure(match_id)
    assert replay.count() == 0


async def test_offline_forbids_every_request(store, replay, match, monkeypatch):
    monkeypatch.setenv("LINKD_OFFLINE", "1")
    with pytest.raises(UnknownMatch, match="LINKD_OFFLINE"):
        await Library(store).ensure(ID)
    with pytest.raises(SourceError, match="LINKD_OFFLINE"):
        await Library(store).fetch(ID)
    assert replay.count() == 0


@pytest.mark.parametrize("body", [{}, {"sports": [{"leagues": [{"events": [{}]}]}]}])
async def test_a_failed_day_list_is_asked_for_again(replay, match, body):
    replay.fail("header", Reply(body=body))
    listed = await EspnClient(Sources.at(replay.url)).day_list(date.fromisoformat(match.dates[0]))
    assert [fixture.id for fixture in listed] == [ID]


async def test_the_recorded_t20_is_crawled_whole(library, replay, match, shared_data):
    """Its recorder kept the rosters without their teams, and nothing else of the summary."""
    folder = shared_data / "portals" / "espn"
    page = json.loads((folder / "playbyplay" / "1537349_all_trimmed.json").read_bytes())
    summary = espn.summary(replace(match, id="1537349"))
    competition = summary["header"]["competitions"][0]
    competition["commentaryCount"] = 253
    for side, runs in zip(competition["competitors"], (201, 188), strict=True):
        next(line for line in side["linescores"] if line["isBatting"])["runs"] = runs
    summary |= json.loads((folder / "summary" / "1537349_trimmed.json").read_bytes())
    replay.summaries["1537349"], replay.items["1537349"] = summary, page["commentary"]["items"]
    replay.page_size = 100

    crawled = await library.ensure("1537349")
    assert library.store.crawled("1537349").final
    assert [innings.runs for innings in crawled.innings] == [201, 188]
    in_last_over = [(b.id, b.total) for b in crawled.innings[0].deliveries if b.over == 19]
    assert in_last_over[1:4] == [("1:19.2.0", 6), ("1:19.3.0", 1), ("1:19.3.1", 6)]
    last = crawled.deliveries[-1]
    [run_out] = last.wickets
    assert (last.runs, run_out.kind, run_out.player) == (1, "run out", last.non_striker)
    assert run_out.fielders
