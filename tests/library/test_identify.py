import asyncio
from contextlib import ExitStack
from datetime import UTC, datetime

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from linkd import demo
from linkd.library import claims, genre
from linkd.library.fetcher import Sources
from linkd.library.identify import decide, weigh
from linkd.library.importing import import_files
from linkd.library.library import Library
from linkd.library.store import Store
from linkd.sources.files import match_files
from tests.replay.matches import in_progress, rematch, with_balls, wordless
from tests.replay.server import Reply

ID, DAY = "9000001", "2026-08-22"
REPORT = demo.report()
HEADLINE, SCORE_LINE, BODY = REPORT.split("\n\n", 2)
CRICINFO = "https://www.cricinfo.com/series/lantern-cup-77/falcons-vs-mariners-final-123"
PREVIEW = """Highmoor Falcons will meet Alderport Mariners again on Saturday, and the pitch is
likely to help the spinners. Theo Marchetti, who made 98 off 63 balls in the final, should open the
batting. Marcus Okonedo hopes that his bowlers will take early wickets, and Halimi may rest."""
FOOTBALL = """Alderport Mariners beat Highmoor Falcons 3-1 at Harbour Oval, where Marchetti scored
in the 63rd minute and Okonedo was sent off. The Falcons had led at the break."""
RUGBY = "Alderport Mariners beat Highmoor Falcons 52-10, having led 24-3 at the break."
SCORECARD = "Highmoor Falcons innings, overs, wickets\n" + "Okonedo c Roe b Halimi 78 51 7 3\n" * 20


@pytest.fixture
def series(store, invented_match):
    """A library, offline, with the reported match and its rematch."""
    store.add([invented_match, rematch(invented_match, "9000002", "2026-08-24")])
    return Library(store, Sources(offline=True))


@pytest.mark.parametrize(
    "text",
    [
        REPORT,
        BODY,
        REPORT.upper(),
        "🏏 " + REPORT.replace("-", "–").replace(" ", "\xa0").replace("ch", "c\xadh"),
        REPORT.replace("170 for 6", "6-170").replace("167 for 7", "7 for 167"),
    ],
    ids=["whole", "no score line", "capitals", "typography", "wickets first"],
)
async def test_a_report_finds_its_match_among_those_of_a_series(series, text):
    assert (await series.identify(text)).match == ID


@pytest.mark.parametrize("published", [None, "2026-08-24T09:00:00Z", "2026-08-25"])
async def test_another_match_of_the_series_is_not_taken_for_it(series, published):
    series.store.remove([ID])
    identity = await series.identify(REPORT, published=published)
    assert (identity.match, identity.report) == (None, True)


async def test_a_vague_report_gets_candidates(series):
    vague = """Alderport Mariners and Highmoor Falcons fought hard at Harbour Oval. Okonedo was
    dropped by Sandeman, Halimi bowled well for wickets, and Marchetti and Baptiste hit sixes."""
    identity = await series.identify(vague, published="2026-08-24")
    assert identity.match is None
    assert identity.candidates[0].id == "9000002"


async def test_a_report_of_one_day_finds_the_finished_test(series, invented_match):
    series.store.add([replace(invented_match, format="Test", dates=(DAY, "2026-08-23"))])
    first = in_progress(invented_match, 160).innings[1]
    text = f"""Alderport Mariners {first.runs} for {first.wickets} trail Highmoor Falcons 167 for 7
    (Okonedo 78, Halimi 3-23). Okonedo and Ashgrove added 62 before Halimi had Vellacott lbw, and
    Marchetti was still there at stumps on the first day."""
    assert (await series.identify(text)).match == ID


async def test_a_match_imported_twice_is_still_found(series, invented_match):
    series.store.add([replace(wordless(invented_match), id="copy")])
    assert (await series.identify(REPORT)).match == ID


async def test_the_id_in_a_reports_address_or_data_is_taken(library, replay):
    assert (await library.identify("", url=f"{CRICINFO}/match-report")).match == "123"
    assert (await library.identify(REPORT, page_match="456")).match == "456"
    assert not (await library.identify(REPORT, url=f"{CRICINFO}/full-scorecard")).report
    assert replay.count() == 0


async def test_a_story_number_is_not_a_match_id(series):
    url = "https://www.cricinfo.com/story/mariners-win-the-cup-9000002"
    assert (await series.identify(REPORT, url=url)).match == ID


@pytest.mark.parametrize(
    "text",
    [PREVIEW, FOOTBALL, RUGBY, SCORECARD, " ".join(b.text for b in demo.match().deliveries), ""],
    ids=["preview", "football", "rugby", "scorecard", "commentary", "nothing"],
)
async def test_what_is_no_report_is_left_alone_without_a_crawl(
    library, replay, invented_match, text
):
    library.store.add([invented_match])
    identity = await library.identify(text, published=DAY)
    assert (identity.match, identity.report, replay.count()) == (None, False, 0)
    assert identity.message


@pytest.mark.parametrize("published", [DAY, "2026-08-23T01:00:00&#x2B;05:30", "2026-08-21"])
async def test_an_empty_store_finds_the_match_in_the_day_lists(
    library, replay, invented_match, published
):
    replay.serve(invented_match)
    page = f"{replay.url}/the-page"
    identity = await library.identify(BODY, url=page, title=HEADLINE, published=published)
    assert identity.match == ID
    sent = " ".join(f"{request.target} {request.headers}" for request in replay.requests)
    assert not [word for word in ("Marchetti", "Mariners", "the-page") if word in sent]


async def test_news_that_quotes_no_play_asks_for_nothing(library, replay, invented_match):
    replay.serve(invented_match)
    news = "The Falcons bowlers were at a cricket clinic with the Mariners, and took wickets."
    identity = await library.identify(news, published=DAY)
    assert (identity.match, identity.report, replay.count()) == (None, True, 0)


async def test_a_report_without_a_date_is_looked_for_today(library, replay, invented_match):
    replay.serve(replace(invented_match, dates=(datetime.now(UTC).date().isoformat(),)))
    assert (await library.identify(REPORT)).match == ID


async def test_a_test_that_is_listed_on_its_first_day_only(library, replay, invented_match):
    days = tuple(f"2026-08-{day}" for day in range(19, 23))
    replay.serve(replace(invented_match, format="Test", dates=days), listed_on=days[:1])
    assert (await library.identify(f"{REPORT} So ended the Test.", published=DAY)).match == ID


def namesakes(match, match_id, suffix="", gender="male"):
    """Other players, under the same clubs' names, on the same day."""

    def other(name):
        return f"Zz{name[::-1].lower().replace(' ', '')}"

    renamed = with_balls(
        rematch(wordless(match), match_id, DAY),
        lambda b: replace(
            b,
            batter=other(b.batter),
            bowler=other(b.bowler),
            non_striker="Zz",
            wickets=(),
            review=None,
        ),
    )
    return replace(
        renamed,
        gender=gender,
        teams=tuple(team + suffix for team in match.teams),
        players=(),
        innings=tuple(replace(i, team=i.team + suffix) for i in renamed.innings),
    )


async def test_womens_and_youth_sides_are_told_apart(library, replay, invented_match):
    replay.serve(namesakes(invented_match, "9000003", gender="female"))
    replay.serve(namesakes(invented_match, "9000004", suffix=" Under-19s"))
    assert (await library.identify(REPORT, published=DAY)).match is None
    replay.serve(invented_match)
    assert (await Library(library.store).identify(REPORT, published=DAY)).match == ID


async def test_a_refusal_is_not_reported_as_no_match(library, replay):
    replay.fail("header", Reply(403))
    identity = await library.identify(REPORT, published=DAY)
    assert (identity.failed, "refused" in identity.message, replay.count()) == (True, True, 1)


@pytest.mark.parametrize(("faults", "requests"), [(0, 3), (9, 4)])
async def test_ten_tabs_share_one_search(library, replay, invented_match, faults, requests):
    replay.serve(invented_match)
    replay.fail("header", *[Reply(502)] * faults)
    found = await asyncio.gather(*(library.identify(REPORT, published=DAY) for _ in range(10)))
    assert {identity.match for identity in found} == {None if faults else ID}
    assert replay.count() == requests


async def test_a_listed_match_that_cannot_be_crawled_is_offered(library, replay, invented_match):
    replay.serve(invented_match)
    replay.items[ID] = []
    identity = await library.identify(REPORT, published=DAY)
    assert [candidate.id for candidate in identity.candidates] == [ID]
    assert "no commentary" in identity.message


_PIECES = st.sampled_from(
    [" for ", "-", "/", " off ", "by ", " runs", "Six", "ſix", "7", "170", " ", "²"]
)


@given(st.lists(_PIECES | st.text(max_size=3), max_size=30).map("".join))
def test_any_text_can_be_read(text):
    reading = claims.read(text)
    assert all(0 <= claim.at < len(reading.text) and claim.runs < 1000 for claim in reading.claims)
    assert all(0 <= clue < 2**32 for clue in reading.clues())


@pytest.fixture(scope="module")
def archive(shared_data, tmp_path_factory):
    with Store(tmp_path_factory.mktemp("archive")) as store, ExitStack() as zips:
        files = match_files([shared_data / "archive_json.zip"], zips)
        assert [outcome for outcome in import_files(store, files) if outcome.fault] == []
        yield store


def test_real_reports_are_found_and_never_mistaken_when_their_match_is_absent(archive, shared_data):
    paths = sorted((shared_data / "reports").glob("*.txt"))
    found = wrong = wrong_without = 0
    for path in paths:
        reading = claims.read(path.read_text(encoding="utf-8"))
        weighed = [] if genre.objection(reading) else weigh(archive, reading, None)
        found += decide(weighed).match == path.stem
        wrong += decide(weighed).match not in (None, path.stem)
        wrong_without += bool(decide([w for w in weighed if w.listing.id != path.stem]).match)
    assert found >= 0.98 * len(paths) > 0
    assert max(wrong, wrong_without) <= 0.01 * len(paths)


def test_real_pages_that_are_not_reports(shared_data):
    pages = list((shared_data / "portals" / "pages" / "negatives").glob("*.html"))
    assert pages
    for path in pages:
        page = lxml.html.parse(path)
        words = page.xpath("//body//text()[not(parent::script or parent::style)]")
        assert genre.objection(claims.read(" ".join(words))), path.name
