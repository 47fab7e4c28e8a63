"""Real reports with their real commentary, and saved pages of real sites."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import MATCH_ID, REPORT_URL, UNDATED_URL, as_html, report_page

# Reports and Cricinfo's pages are served at their own addresses, and the rest at one where linkd
# always looks, so that their text has to be judged.
REPORTS = {
    "cricket.com.au_2014_aus-ind-mcg-day5.html": "https://www.cricket.com.au/news/match-report/"
    "third-test-day-five-australia-v-india-mcg/2014-12-30",
    "ndtv_2023_ind-sl-highlights-blog.html": "https://sports.ndtv.com/cricket/"
    "india-vs-sri-lanka-live-cricket-score-4537334",
}
ON_CRICINFO = re.compile(r'rel="canonical" href="(https://www.espncricinfo.com/[^"]+)"')
NO_SCRIPTS = {"Content-Security-Policy": "script-src 'none'"}


@pytest.fixture
def run_import(store, daemon_home, linkd_cli, monkeypatch):
    monkeypatch.setenv("LINKD_HOME", str(daemon_home))
    return lambda *arguments: linkd_cli("import", *arguments)


def test_dismissal_and_innings_of_a_test_show_their_commentary(tab, shared_data, run_import):
    folder = shared_data / "labelled" / "1152848"
    run_import(folder / "1152848.json", "--commentary", folder / "commentary.csv")
    text = (folder / "report.txt").read_text(encoding="utf-8")
    tab.visit(report_page(as_html([text]), headline=""), REPORT_URL.replace(MATCH_ID, "1152848"))
    tab.wait_for_links().select("Stuart Broad was out lbw")
    expect(tab.card).to_have_accessible_name("115.2 Pattinson to Broad, out")
    rows = (folder / "commentary.csv").read_text(encoding="utf-8")
    words = re.search(r'4,115\.2,"Pattinson to Broad, OUT, \w([\w ,]{15,})', rows)[1]
    expect(tab.card.locator(".commentary")).to_contain_text(words)
    tab.page.keyboard.press("Escape")
    tab.select("His unbeaten 135")
    expect(tab.card.locator(".headline")).to_have_text("135* off 219")
    expect(tab.card).to_contain_text("11 fours, 8 sixes")


def test_of_the_saved_pages_only_reports_are_linked(open_tab, shared_data, run_import):
    portals = shared_data / "portals"
    run_import(portals / "cricsheet" / "matches")
    linked = {}
    for path in sorted(portals.rglob("*.html")):
        html = path.read_text(encoding="utf-8")
        own = ON_CRICINFO.search(html)
        url = REPORTS.get(path.name) or (own[1] if own else UNDATED_URL)
        tab = open_tab().visit(html, url, NO_SCRIPTS)
        tab.wait_until(lambda tab=tab: tab.button("getTitle") not in ("linkd", "linkd: Loading"))
        if tab.underlined():
            linked[path.name] = tab.button("getTitle")
        else:
            assert tab.button("getTitle") == "linkd: Not a match report", path.name
            expect(tab.page.locator("linkd-card")).to_have_count(0)
        tab.page.close()
    assert linked.keys() == REPORTS.keys()
    assert all("India" in title for title in linked.values())
