"""From a page to its article, and from the article to its match."""

import json

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from linkd import demo
from tests.browser.daemon import serving
from tests.browser.pages import (
    DISMISSAL,
    DISMISSAL_SAYS,
    GUARDIAN_URL,
    HEADLINE,
    MATCH_ID,
    PARAGRAPHS,
    REPORT_URL,
    UNDATED_URL,
    as_html,
    published,
    report_page,
)
from tests.browser.stub import TEXT, Stub
from tests.replay.matches import rematch
from tests.replay.server import Replay, Reply

NOISE = "Elsewhere, Pellow took 5 for 20 and was bowled for a duck. What a day for him it was."
COMMENTS = f"<div><b>A reader</b><p>{NOISE}</p><p>{NOISE}</p></div>" * 40
LAYOUTS = {
    "plain": as_html(PARAGRAPHS),
    "each wrapped": "".join(f"<div><span><p>{text}</p></span></div>" for text in PARAGRAPHS),
    "line breaks": "<br><br>".join(PARAGRAPHS),
    "split by an advert": f"<div class='a b'>{as_html(PARAGRAPHS[:5])}</div><div>Advert</div>"
    f"<div class='a c'>{as_html(PARAGRAPHS[5:])}</div>",
    "furniture within": f"""{as_html(PARAGRAPHS[:3])}
        <figure><figcaption>{NOISE}</figcaption></figure><aside><p>{NOISE}</p></aside>
        <div class="live-ticker"><p>{NOISE}</p></div><p hidden>{NOISE}</p>
        <p><a href="/more">{NOISE}</a></p>{as_html(PARAGRAPHS[3:])}""",
}


@pytest.fixture
def asked(tab, configure):
    """Gives what the extension asks the daemon about a page."""

    def ask(html, url=REPORT_URL):
        with Stub() as stub:
            configure(port=stub.port)
            tab.visit(html, url).wait_for_state("0 links")
            return stub.requests["identify"]

    return ask


@pytest.fixture
def crawling(tmp_path, configure):
    """ESPN with one match, and a daemon with an empty store."""
    with Replay() as replay, serving(tmp_path, environment=replay.environment) as port:
        replay.serve(replace(demo.match(), id=MATCH_ID))
        configure(port=port)
        yield replay


@pytest.mark.parametrize("layout", LAYOUTS)
def test_only_the_article_is_read(asked, layout):
    page = report_page(
        LAYOUTS[layout], after=f"<section><h2>Have your say</h2>{COMMENTS}</section>"
    )
    assert asked(page)["text"] == TEXT


def test_teasers_are_no_article(asked):
    teasers = f"<div><h3><a href='/story'>{HEADLINE}</a></h3><p>{PARAGRAPHS[0]}</p></div>" * 12
    assert asked(report_page(teasers))["text"] == ""


def test_date_is_read_from_linked_data(asked):
    data = json.dumps({"@graph": [{"@type": "NewsArticle", "datePublished": "2026-08-22"}]})
    scripts = (f'<script type="application/ld+json">{text}</script>' for text in ("{oops", data))
    assert asked(report_page(head="".join(scripts)))["published"] == "2026-08-22"


def test_a_storys_match_is_taken_from_its_own_entry_in_the_pages_data(asked):
    stories = [
        {"objectId": story, "genreType": "REPORT", "matchMeta": {"objectId": match}}
        for story, match in [(111, 5), (222, 6)]
    ]
    data = f'<script id="__NEXT_DATA__" type="application/json">{json.dumps(stories)}</script>'
    request = asked(report_page(head=data), "https://www.cricinfo.com/story/mariners-win-222")
    assert request["page_match"] == "6"


def test_from_an_empty_store_to_crawled_commentary(tab, crawling):
    crawling.hold("playbyplay")
    tab.visit(report_page(head=published(demo.match().dates[0])), GUARDIAN_URL)
    expect(tab.toast).to_contain_text("Finding the match")
    assert tab.button("getBadgeText") == "…"
    tab.select(DISMISSAL)
    expect(tab.card).to_contain_text("Finding the match")
    crawling.release()
    expect(tab.card).to_contain_text("Lured out and stumped!")
    expect(tab.toast).to_be_hidden()
    tab.wait_for_links("78 off 47")


def test_slow_crawl_shows_as_loading_until_it_ends(tab, crawling):
    crawling.hold("playbyplay")
    expect(tab.visit().toast).to_contain_text("Fetching the commentary")
    tab.page.wait_for_timeout(3500)  # longer than the daemon holds one request
    expect(tab.toast).to_be_visible()
    crawling.release()
    tab.wait_for_links("stumped")


def test_refused_crawl_says_why(tab, crawling):
    crawling.fail("header", Reply(403))
    tab.visit(report_page(head=published(demo.match().dates[0])), GUARDIAN_URL)
    expect(tab.toast).to_contain_text("ESPN refused")
    assert tab.button("getBadgeText") == "!"
    tab.toast.get_by_role("button", name="Dismiss").click()
    expect(tab.toast).to_be_hidden()


def test_reader_picks_between_candidates_and_the_pick_is_kept(tab, store):
    store.add([replace(demo.match(), id="9000002", dates=("2026-08-29",))])
    tab.visit(url=UNDATED_URL)
    expect(tab.toast.get_by_role("listitem")).to_have_count(2)
    assert tab.underlined() == []
    tab.toast.get_by_role("button", name="22 Aug 2026").click()
    tab.wait_for_links().hover(DISMISSAL)
    expect(tab.card).to_contain_text(DISMISSAL_SAYS)
    expect(tab.toast).to_be_hidden()
    tab.visit(url=f"{UNDATED_URL}?utm_source=mail").wait_for_links()


def test_two_tabs_keep_their_own_matches(open_tab, store):
    store.add([rematch(demo.match(), "9000002", "2026-08-29")])
    first = open_tab().visit().wait_for_links()
    second = open_tab().visit(url=REPORT_URL.replace(MATCH_ID, "9000002")).wait_for_links()
    for tab, result in [(second, "won by 11 runs"), (first, "won by 4 wickets")]:
        tab.page.bring_to_front()
        tab.select("smashed the last ball over long-on for six")
        expect(tab.card).to_contain_text(result)
