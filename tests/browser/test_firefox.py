"""Hovering and selecting in Firefox."""

import os
import shutil

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import WebDriverWait

from linkd import bundled, demo
from tests.browser import firefox
from tests.browser.pages import (
    DISMISSAL,
    DISMISSAL_SAYS,
    FIND,
    INNINGS,
    INNINGS_SAYS,
    REPORT_URL,
    UNDERLINED,
    report_page,
)

CARD = (
    "document.querySelector('linkd-card')?.shadowRoot.querySelector('[role=dialog]:popover-open')"
)

pytestmark = pytest.mark.skipif(
    not ((firefox.BINARY and firefox.DRIVER) or os.environ.get("CI")),
    reason="needs Firefox and geckodriver",
)


@pytest.fixture(scope="module")
def driver(session_port, tmp_path_factory):
    # WebDriver may not open an extension's pages, so the port is set in a copy of its files.
    extension = shutil.copytree(bundled.EXTENSION, tmp_path_factory.mktemp("firefox") / "linkd")
    module = extension / "reading" / "daemon.js"
    module.write_bytes(module.read_bytes().replace(b"22660", b"%d" % session_port))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        with firefox.launch(extension, REPORT_URL, report_page()) as launched:
            yield launched


@pytest.fixture
def report(driver):
    driver.get(REPORT_URL)
    wait_for(driver, "CSS.highlights.get('linkd')?.size")
    return driver


def wait_for(driver, script):
    return WebDriverWait(driver, 20, 0.05).until(
        lambda _: driver.execute_script(f"return {script}")
    )


def card_text(driver):
    return wait_for(driver, f"{CARD}?.textContent")


def move(driver, *points):
    """Give actions that have moved the pointer to each point in turn."""
    actions = ActionChains(driver, duration=20)
    for x, y in points:
        actions.w3c_actions.pointer_action.move_to_location(round(x), round(y))
        actions.w3c_actions.key_action.pause()
    return actions


def ends(driver, phrase):
    lines = driver.execute_script(f"return ({FIND})(arguments[0])", phrase)
    first, last = lines[0], lines[-1]
    return (first["left"] + 2, first["top"] + 9), (last["right"] - 2, last["top"] + 9)


def test_hover_opens_a_styled_card_and_leaving_closes_it(report):
    assert any("stumped" in phrase for phrase in report.execute_script(f"return {UNDERLINED}"))
    move(report, ends(report, "stumped")[0]).perform()
    assert DISMISSAL_SAYS in card_text(report)
    assert wait_for(report, f"getComputedStyle({CARD}).borderRadius") == "12px"
    move(report, (3, 3)).perform()
    wait_for(report, f"!{CARD}")


def test_selection_opens_its_card_and_escape_closes_it(report):
    start, end = ends(report, INNINGS)
    move(report, start).click_and_hold().perform()
    move(report, end).release().perform()
    assert INNINGS_SAYS in card_text(report)
    ActionChains(report).click(
        wait_for(report, f"{CARD}.querySelector('li:last-child .row')")
    ).perform()
    wait_for(report, f"{CARD}.querySelector('.dismissal')")
    ActionChains(report).send_keys(Keys.ESCAPE).perform()
    wait_for(report, f"!{CARD}")


def test_exported_page_opens_its_card(driver, linkd_cli, tmp_path):
    report, exported = tmp_path / "final.txt", tmp_path / "final.html"
    report.write_text(demo.report(), encoding="utf-8")
    linkd_cli("link", report, "--match", "demo", "--html", "--output", exported)
    driver.get(exported.as_uri())
    wait_for(driver, "CSS.highlights.get('linkd')?.size")
    move(driver, ends(driver, DISMISSAL)[1]).perform()
    assert DISMISSAL_SAYS in card_text(driver)
