"""When the daemon or the extension itself is not there."""

import threading

import pytest
from playwright.sync_api import expect

from tests.browser.daemon import free_port, serving
from tests.browser.pages import DISMISSAL, DISMISSAL_SAYS, GUARDIAN_URL, INNINGS, report_page
from tests.browser.stub import Stub, stubbed_link
from tests.browser.tab import service_worker


def test_stopped_daemon_is_explained_and_found_once_it_starts(tab, configure, daemon_home):
    port = free_port()
    configure(port=port)
    tab.visit().wait_for_state("Cannot reach the daemon")
    assert tab.button("getBadgeText") == "off"
    expect(tab.toast).to_be_hidden()
    tab.select(INNINGS)
    expect(tab.card).to_contain_text("linkd is not running")
    expect(tab.card.locator("code")).to_have_text(f"linkd serve --port {port}")
    with serving(daemon_home, port):
        tab.page.keyboard.press("Escape")
        tab.select(DISMISSAL)
        expect(tab.card).to_contain_text(DISMISSAL_SAYS)
        tab.wait_for_links("78 off 47")


def test_stopped_daemon_is_not_mentioned_on_a_page_of_another_sport(tab, configure):
    configure(port=free_port())
    body = "<p>The visitors equalised from a corner, and held on for a point in the rain.</p>" * 3
    tab.visit(report_page(body, headline="A draw at the bottom"), GUARDIAN_URL)
    tab.wait_for_state("Cannot reach the daemon").select("equalised from a corner")
    tab.outwait_delays()
    expect(tab.card).to_be_hidden()


@pytest.mark.parametrize(
    ("stub", "words"),
    [
        ({"version": None}, "Another program is using port"),
        ({"version": "2"}, "different versions"),
        ({"status": 403}, "The daemon refused. Go away."),
    ],
)
def test_each_failure_to_connect_has_its_own_message(tab, configure, stub, words):
    with Stub(**stub) as server:
        server.replies["identify"] = {"error": {"code": "forbidden", "message": "Go away."}}
        configure(port=server.port)
        tab.visit().wait_for_state("Cannot reach the daemon").select(INNINGS)
        expect(tab.card).to_contain_text(words)


def test_withdrawn_permission_is_explained(tab, worker):
    # No script can withdraw a required permission as a reader can in the browser's settings.
    worker.evaluate("""() => {
      globalThis.contains = chrome.permissions.contains;
      chrome.permissions.contains = async () => false;
    }""")
    try:
        tab.visit().wait_for_state("Cannot reach the daemon").select(INNINGS)
        expect(tab.card).to_contain_text("Press the linkd button in the toolbar to allow it")
    finally:
        worker.evaluate("() => { chrome.permissions.contains = globalThis.contains }")


def test_report_that_waits_too_long_behind_others_is_asked_for_again(tab, configure, worker):
    worker.evaluate("""() => {
      globalThis.timeout = AbortSignal.timeout;
      AbortSignal.timeout = () => timeout.call(AbortSignal, 1000);
    }""")
    try:
        with Stub(links=[stubbed_link(DISMISSAL, ["1:12.3.0"])]) as stub:
            stub.holds["annotate"] = threading.Event()
            configure(port=stub.port)
            tab.visit().wait_until(lambda: stub.counts["annotate"] > 1)
            stub.holds["annotate"].set()
            tab.wait_for_links(DISMISSAL)
    finally:
        worker.evaluate("() => { AbortSignal.timeout = timeout }")


def test_stopped_worker_is_started_again(report):
    session = report.page.context.new_cdp_session(report.page)
    session.send("ServiceWorker.enable")
    session.send("ServiceWorker.stopAllWorkers")
    report.select(DISMISSAL)
    expect(report.card).to_contain_text(DISMISSAL_SAYS)


# Last, because this browser is of no further use.
def test_page_that_outlives_the_extension_asks_to_be_reloaded(report):
    report.click(DISMISSAL)
    expect(report.card).to_be_visible()
    report.page.keyboard.press("Escape")
    service_worker(report.page.context).evaluate(
        "() => { setTimeout(() => chrome.runtime.reload()) }"
    )
    report.outwait_delays()
    report.select(INNINGS)
    expect(report.card).to_contain_text("Reload this page")
