"""The toolbar button, other sites, and the options."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from linkd import demo
from tests.browser.daemon import free_port
from tests.browser.pages import CRICINFO, DISMISSAL, DISMISSAL_SAYS
from tests.browser.tab import ACTIVE_TAB
from tests.replay.matches import rematch

BLOG = "https://blog.example/final"


@pytest.fixture
def extension_page(open_tab, worker):
    def open_(name):
        page = open_tab().page
        page.goto(worker.url.replace("background.js", name))
        return page

    return open_


@pytest.fixture
def toolbar(extension_page):
    """Opens the toolbar's panel for a tab. Playwright can drive it only as a tab of its own."""

    def open_(tab):
        panel = extension_page("toolbar.html")
        tab.page.bring_to_front()
        panel.reload()
        return panel

    return open_


@contextmanager
def site_allowed(open_tab, worker, pattern):
    """Do as the browser's prompt would, which cannot be answered without a screen."""
    settings = open_tab().page
    settings.goto("chrome://extensions")
    arguments = [worker.url.split("/")[2], pattern]
    settings.evaluate("(them) => chrome.developerPrivate.addHostPermission(...them)", arguments)
    yield
    worker.evaluate("(origin) => chrome.permissions.remove({ origins: [origin] })", pattern)


def test_button_and_panel_name_the_match_and_count_the_links(report, toolbar):
    count = len(report.underlined())
    report.wait_for_state(f"Highmoor Falcons v Alderport Mariners, {count} links")
    assert report.button("getBadgeText") == str(count)
    status = toolbar(report).get_by_role("status")
    expect(status).to_contain_text(f"{count} links")
    expect(status).to_contain_text("T20 · 22 Aug 2026")


def test_panel_says_when_a_page_is_no_report_or_the_daemon_is_stopped(tab, toolbar, configure):
    tab.visit(url=f"{CRICINFO}/match-preview")
    expect(toolbar(tab).get_by_role("status")).to_contain_text("Not a match report")
    assert tab.underlined() == []
    configure(port=free_port())
    expect(toolbar(tab.visit()).get_by_role("status")).to_contain_text("linkd serve --port")


def test_another_match_can_be_picked_and_is_remembered(report, toolbar, store):
    store.add([rematch(demo.match(), "9000002", "2025-07-01")])
    panel = toolbar(report)
    panel.get_by_text("Pick another match").click()
    panel.get_by_role("searchbox").fill("falcons 2025")
    expect(panel.get_by_role("listitem")).to_have_count(1)
    panel.get_by_role("listitem").get_by_role("button").click()
    expect(panel.get_by_role("status")).to_contain_text("1 Jul 2025")
    report.page.reload()
    expect(toolbar(report).get_by_role("status")).to_contain_text("1 Jul 2025")


def test_other_site_is_left_alone_until_the_button_is_pressed(tab, toolbar, worker):
    tab.visit(url=BLOG).outwait_delays()
    assert tab.underlined() == []
    assert tab.button("getTitle") == "linkd"
    session = tab.page.context.browser.new_browser_cdp_session()
    targets = session.send("Target.getTargets", {"filter": [{"type": "tab"}]})["targetInfos"]
    target = next(target["targetId"] for target in targets if target["url"] == BLOG)
    session.send("Extensions.triggerAction", {"id": worker.url.split("/")[2], "targetId": target})
    tab.wait_for_links().hover(DISMISSAL)
    expect(tab.card).to_contain_text(DISMISSAL_SAYS)


def test_context_menu_and_commands_reach_the_page(tab, worker):
    def dispatch(event, argument):
        script = f"async (it) => chrome.{event}.dispatch(it, {{ id: {ACTIVE_TAB} }})"
        worker.evaluate(script, argument)

    tab.visit(url=f"{CRICINFO}/match-preview").wait_for_state("Not a match report")
    dispatch("contextMenus.onClicked", {"menuItemId": "run"})
    expect(tab.toast).to_contain_text("not its report")

    tab.visit(url="https://www.bbc.com/news/articles/c1").select(DISMISSAL)
    tab.outwait_delays()
    expect(tab.card).to_be_hidden()
    dispatch("contextMenus.onClicked", {"menuItemId": "link-selection"})
    expect(tab.card).to_contain_text(DISMISSAL_SAYS)
    dispatch("commands.onCommand", "next-link")
    expect(tab.card).to_be_focused()
    expect(tab.card).not_to_have_accessible_name("12.3 Halimi to Ashgrove, out")


def test_always_on_this_site_asks_for_that_site_alone(open_tab, toolbar, worker, extension_page):
    registered = "async () => (await chrome.scripting.getRegisteredContentScripts())[0]?.matches"
    with site_allowed(open_tab, worker, "*://blog.example/*"):
        options = extension_page("options.html")
        options.evaluate(
            "import('./browser/sites.js').then((m) => m.setAlwaysOn('blog.example', true))"
        )
        tab = open_tab()
        tab.wait_until(lambda: worker.evaluate(registered) == ["*://blog.example/*"])
        tab.visit(url=BLOG).wait_for_links()
        expect(toolbar(tab).get_by_label("Always on this site")).to_be_checked()
        options.reload()
        options.get_by_label("blog.example").uncheck()
        tab.wait_until(lambda: not worker.evaluate(registered))
        tab.visit(url=BLOG).outwait_delays()
        assert tab.underlined() == []


def test_options_take_effect_in_open_tabs(report, extension_page, port):
    options = extension_page("options.html")
    for label in ("Underline linked phrases", "Cricinfo"):
        options.get_by_label(label).uncheck()
        report.wait_until(lambda: not report.underlined())
        options.get_by_label(label).check()
        report.wait_for_links()
    for number, words in [(free_port(), "not running"), (port, "Connected to linkd")]:
        options.get_by_label("Port").fill(str(number))
        options.get_by_label("Port").blur()
        expect(options.get_by_role("status")).to_contain_text(words)
