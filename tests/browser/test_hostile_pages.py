"""The ways in which pages are known to break popups and highlights."""

import threading

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    CRICINFO,
    DISMISSAL,
    DISMISSAL_SAYS,
    HEADLINE,
    INNINGS,
    INNINGS_SAYS,
    PARAGRAPHS,
    REPORT_URL,
    as_html,
    report_page,
)
from tests.browser.stub import Stub, stubbed_link

SET_STORY = "(html) => { document.getElementById('story').innerHTML = html }"
NAVIGATE = "(url) => history.pushState(null, '', url)"


def test_links_survive_the_page_drawing_its_text_again(report):
    report.select("stumped for 30")
    expect(report.card).to_be_visible()
    report.page.keyboard.press("Escape")
    before = report.underlined()
    report.page.evaluate(SET_STORY, as_html(PARAGRAPHS))
    report.wait_until(lambda: report.underlined() == before).hover(INNINGS)
    expect(report.card).to_contain_text(INNINGS_SAYS)


def test_page_styles_and_policy_do_not_reach_the_card(tab):
    styles = """<style>
      linkd-card, [popover], [role=dialog], button { display: none !important }
      * { letter-spacing: 1px !important; font-style: italic !important }
    </style>"""
    policy = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'"}
    tab.visit(report_page(head=styles), headers=policy).wait_for_links().hover("stumped")
    expect(tab.card.get_by_role("button", name="Next ball")).to_be_visible()
    expect(tab.card).to_have_css("font-style", "normal")
    expect(tab.card).to_have_css("border-radius", "12px")


def test_card_is_above_the_pages_dialogs(tab):
    style = "position: fixed; inset: 0 0 auto; width: 100%; height: 100%; z-index: 2147483647"
    tab.visit(report_page(after=f'<dialog open style="{style}">Subscribe</dialog>'))
    tab.wait_for_links().page.keyboard.press("Alt+j")
    tab.card.locator(".footer").click()  # fails if anything else would take the click
    expect(tab.card).to_be_visible()


def test_reply_that_comes_after_the_reader_moved_on_is_dropped(tab, configure):
    with Stub(links=[stubbed_link(DISMISSAL, ["1:12.3.0"])]) as stub:
        stub.holds["link"] = threading.Event()
        configure(port=stub.port)
        tab.visit().wait_for_links().select(INNINGS)
        tab.wait_until(lambda: "link" in stub.requests).page.mouse.click(20, 400)
        stub.holds["link"].set()
        tab.outwait_delays()
        expect(tab.card).to_be_hidden()


@pytest.mark.parametrize(
    "style",
    ["body { zoom: 1.3 }", "html { zoom: 1.2 }", "body { transform: translate(40px, 30px) }"],
)
def test_card_stands_by_its_phrase_on_a_zoomed_page(tab, style):
    tab.visit(report_page(head=f"<style>{style}</style>")).wait_for_links().click("Garrity 3-19")
    expect(tab.card).to_be_visible()
    line = tab.lines("Garrity 3-19")[0]
    card = tab.card.evaluate("(card) => card.getBoundingClientRect().toJSON()")
    assert card["top"] - line["bottom"] == pytest.approx(8, abs=1.5)
    assert card["left"] < line["left"] < card["right"]


def test_odd_characters_and_untidy_markup_shift_no_offsets(report):
    def untidy(words):
        words = words.replace("'", "\u2019").replace("-", "\u2011").replace(" off ", "\xa0off\xa0")
        return words.replace("Ashgrove", "Ash\xadgrove").replace("stumped", "stum\u200bped")

    expected = [untidy(phrase) for phrase in report.underlined()]
    headline = untidy(HEADLINE)
    story = as_html(map(untidy, PARAGRAPHS)).replace(". ", ". 🏏🔥\r\n    ")
    story = story.replace("stum", "<b>st</b>u<wbr>m")
    capitals = "<style>p { text-transform: uppercase }</style>"
    report.visit(report_page(story, headline=headline, head=capitals)).wait_for_links()
    assert report.underlined() == expected
    report.select(untidy(INNINGS))
    expect(report.card).to_contain_text(INNINGS_SAYS)


def test_half_an_emoji_does_not_stop_linking(report):
    report.page.evaluate("""() => document.querySelector("#story p").append("\\ud83c")""")
    report.page.evaluate("""() => document.querySelector("#story").insertAdjacentHTML("beforeend",
      "<p>Earlier, Garrity's 3 for 19 had given the Falcons every hope of the cup.</p>")""")
    report.wait_for_links("3 for 19")


def test_in_page_navigation_takes_links_down_and_puts_them_up_once(report):
    before = report.underlined()
    report.click(DISMISSAL)
    report.page.evaluate(NAVIGATE, f"{CRICINFO}/full-scorecard")
    report.wait_for_state("Not a match report")
    assert report.underlined() == []
    expect(report.card).to_be_hidden()

    report.page.evaluate(SET_STORY, "")
    report.page.evaluate(NAVIGATE, REPORT_URL)
    report.page.evaluate(SET_STORY, as_html(PARAGRAPHS))
    report.wait_until(lambda: report.underlined() == before).hover(DISMISSAL)
    expect(report.card).to_have_count(1)
    expect(report.page.locator("linkd-card")).to_have_count(1)


def test_report_reached_from_a_page_of_another_sport_is_linked(tab):
    loaded = []
    tab.page.on("request", lambda request: loaded.append(request.url.rpartition("/")[2]))
    tab.visit(report_page(""), "https://www.bbc.com/sport/football").outwait_delays()
    assert "main.js" in loaded
    assert "visit.js" not in loaded
    tab.page.evaluate(NAVIGATE, "/sport/cricket/articles/c1")
    tab.page.evaluate(SET_STORY, as_html(PARAGRAPHS))
    tab.wait_for_links("stumped")


def test_text_that_loads_late_is_linked_and_selections_are_kept(tab):
    tab.visit(report_page("")).wait_for_state("link")
    tab.page.evaluate(SET_STORY, as_html(PARAGRAPHS[:4]))
    tab.wait_for_links("stumped").select("Ashgrove was stumped")
    expect(tab.card).to_be_visible()
    selected = tab.page.evaluate("String([...CSS.highlights.get('linkd-open')][0])")
    tab.page.evaluate(SET_STORY, as_html(PARAGRAPHS))
    assert selected in tab.wait_for_links("78 off 47").underlined()


def test_page_that_keeps_changing_is_linked_without_swamping_the_daemon(tab, configure):
    tick = "(n) => { document.querySelector('#story p').firstChild.insertData(0, `${n} `) }"
    with Stub(links=[stubbed_link(DISMISSAL, ["1:12.3.0"])]) as stub:
        first = stub.holds["annotate"] = threading.Event()
        configure(port=stub.port)
        tab.visit().wait_until(lambda: stub.counts["annotate"])
        for number in range(3):
            tab.page.evaluate(tick, number)
            tab.page.wait_for_timeout(300)
        assert stub.counts["annotate"] == 1
        stub.holds["annotate"] = threading.Event()
        first.set()
        assert tab.wait_for_links().underlined() == [DISMISSAL]
        tab.wait_until(lambda: "2 1 0 " in stub.requests["annotate"]["text"])
        assert stub.counts["annotate"] == 2


def test_phrase_clicked_before_its_balls_come_opens_when_they_do(tab, configure):
    with Stub(links=[stubbed_link(DISMISSAL, ["1:12.3.0"])]) as stub:
        stub.holds["match"] = threading.Event()
        configure(port=stub.port)
        tab.visit().wait_for_links().click(DISMISSAL)
        expect(tab.card).to_contain_text("Loading the balls")
        stub.holds["match"].set()
        expect(tab.card).to_contain_text(DISMISSAL_SAYS)


def test_selection_works_where_no_article_is_found(tab):
    cells = "".join(f"<h4>{words}</h4>" for words in ("Okonedo made 78", DISMISSAL))
    tab.visit(report_page(cells)).wait_for_state("0 links").select(DISMISSAL)
    expect(tab.card).to_contain_text(DISMISSAL_SAYS)
