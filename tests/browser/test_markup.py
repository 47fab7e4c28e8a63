"""Markup in commentary, names and reports stays text wherever it is drawn."""

import json

import msgspec
import pytest
from playwright.sync_api import expect

from linkd import demo
from linkd.cricket.match import Match
from linkd.web import export, links
from tests.browser.pages import DISMISSAL, MATCH_ID, REPORT_URL
from tests.browser.stub import TEXT, stubbed_link

MARKUP = """</script><!--<img class="injected" src=x onerror="document.title='run'">$title &amp;"""
MARKED_ID = "9000003"


@pytest.fixture
def marked_up():
    """The demo's match with markup in a line of commentary, a name and its event."""
    source = msgspec.json.encode(demo.match()).decode()
    for words in ("lured out and stumped!", "Kincaid", "Lantern Cup"):
        assert words in source
        source = source.replace(words, json.dumps(f"{words} {MARKUP}")[1:-1])
    match = msgspec.json.decode(source, type=Match)
    return msgspec.structs.replace(match, id=MARKED_ID, commentary_url="javascript:alert(1)")


def assert_stays_text(tab):
    expect(tab.card.locator(".commentary")).to_contain_text(MARKUP)
    expect(tab.card.locator(".dismissal")).to_contain_text(MARKUP)
    expect(tab.card.get_by_role("link")).to_have_count(0)
    expect(tab.page.locator(".injected")).to_have_count(0)
    assert tab.page.title() != "run"


def test_in_the_popup(tab, store, marked_up):
    store.add([marked_up])
    tab.visit(url=REPORT_URL.replace(MATCH_ID, MARKED_ID)).wait_for_links().select(DISMISSAL)
    assert_stays_text(tab)


def test_in_the_reader_page(tab, store, marked_up, port):
    store.add([marked_up])
    page = tab.page
    page.goto(f"http://127.0.0.1:{port}/")
    page.get_by_label("Paste the report").fill(f"{TEXT}\n\n{MARKUP}")
    page.get_by_role("button", name="Link it").click()
    page.get_by_text("Pick another match").click()
    page.locator("details").get_by_role("button").filter(has_text=MARKUP).click()
    expect(page.get_by_role("status").first).to_contain_text(MARKUP)
    expect(page.locator("article")).to_contain_text(MARKUP)
    tab.select(DISMISSAL)
    assert_stays_text(tab)


def test_in_an_exported_page(tab, marked_up, tmp_path):
    text, path = f"{TEXT}\n\n{MARKUP}", tmp_path / "page.html"
    match = msgspec.structs.replace(marked_up, teams=(f"</title>{MARKUP}", marked_up.teams[1]))
    found = links.annotation(match, text, [stubbed_link(DISMISSAL, ["1:12.3.0"])])
    path.write_text(export.page(match, text, found), encoding="utf-8")
    assert "<img" not in path.read_text(encoding="utf-8")  # as it is where no script runs
    tab.page.goto(path.as_uri())
    tab.wait_for_links().hover(DISMISSAL)
    expect(tab.page.locator("article")).to_contain_text(MARKUP)
    assert_stays_text(tab)
