"""Without the extension: the daemon's reader page, and exported pages."""

import pytest
from playwright.sync_api import expect

from linkd import demo
from tests.browser.chromium import chromium, page  # noqa: F401
from tests.browser.pages import DISMISSAL, DISMISSAL_SAYS, INNINGS, INNINGS_SAYS
from tests.browser.tab import Tab


@pytest.fixture
def reader(page, port):  # noqa: F811
    page.goto(f"http://127.0.0.1:{port}/")
    return Tab(page)


def paste(reader, text):
    reader.page.get_by_label("Paste the report").fill(text)
    reader.page.get_by_role("button", name="Link it").click()


def test_demo_is_linked_by_hover_and_selection(reader):
    reader.page.get_by_role("link", name="Demo").click()
    expect(reader.page.get_by_role("heading")).to_contain_text("Marchetti's 98")
    reader.wait_for_links().hover(DISMISSAL)
    expect(reader.card).to_contain_text(DISMISSAL_SAYS)
    reader.page.keyboard.press("Escape")
    reader.select(INNINGS)
    expect(reader.card).to_contain_text(INNINGS_SAYS)


@pytest.mark.parametrize("separator", ["\n\n", "\n", "\n \n\n"])
def test_pasted_report_finds_its_match(reader, separator):
    paste(reader, demo.report().replace("\n\n", separator))
    reader.wait_for_links("Ashgrove was stumped").hover(INNINGS)
    expect(reader.card).to_contain_text(INNINGS_SAYS)
    expect(reader.page.locator("article > p")).to_have_count(demo.report().count("\n\n"))


def test_pasted_report_survives_reloading_and_back_returns_to_the_form(reader):
    paste(reader, demo.report())
    reader.page.reload()
    reader.wait_for_links().page.go_back()
    expect(reader.page.get_by_role("button", name="Link it")).to_be_visible()
    assert reader.underlined() == []


def test_match_of_an_unrecognised_text_can_be_picked(reader):
    paste(reader, f"{DISMISSAL}.")
    expect(reader.page.get_by_role("status")).to_contain_text("Not a match report")
    reader.page.get_by_text("Pick the match").click()
    reader.page.get_by_role("button", name="Highmoor Falcons v Alderport Mariners").click()
    expect(reader.page.get_by_role("status")).to_contain_text("won by 4 wickets")
    reader.page.reload()
    expect(reader.page.get_by_role("status")).to_contain_text("won by 4 wickets")
    reader.select(DISMISSAL)
    expect(reader.card).to_contain_text(DISMISSAL_SAYS)


def test_exported_page_works_alone(page, linkd_cli, tmp_path):  # noqa: F811
    report, exported = tmp_path / "final.txt", tmp_path / "final.html"
    report.write_bytes(
        demo.report().replace("The captain", "🏏 The captain").replace("\n", "\r\n").encode()
    )
    linkd_cli("link", report, "--match", "demo", "--html", "--output", exported)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(exported.as_uri())
    tab = Tab(page).wait_for_links(DISMISSAL)
    tab.click(INNINGS)
    expect(tab.card).to_contain_text(INNINGS_SAYS)
    expect(tab.card).to_have_css("border-radius", "12px")
    tab.card.get_by_role("button", name="Brilliant catch").click()
    expect(tab.card.get_by_role("group", name="Over 18")).to_be_visible()
    assert [url for url in requests if not url.startswith("data:")] == [exported.as_uri()]


@pytest.mark.parametrize("width", [420, 1000])
def test_underlined_text_stays_put_when_the_match_is_named(reader, port, width):
    held = []
    reader.page.set_viewport_size({"width": width, "height": 800})
    reader.page.route("**/v1/match", lambda route: held.append(route))
    reader.page.goto(f"http://127.0.0.1:{port}/?demo")
    before = reader.wait_for_links().wait_until(lambda: held).lines("Marchetti 98")
    held[0].continue_()
    expect(reader.page.get_by_role("status")).to_contain_text("won by 4 wickets")
    assert reader.lines("Marchetti 98") == before
