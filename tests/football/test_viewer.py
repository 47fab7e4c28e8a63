"""The viewer, in Chromium against the real command."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from linkd.football.corrections import read_corrections
from tests.browser.chromium import chromium, page  # noqa: F401
from tests.football.invented import robocup_csv, trace_text

MARKUP = "<img src=x onerror=alert(1)>"


@contextmanager
def watching(home, *arguments):
    command = [sys.executable, "-m", "linkd", "football", "watch", "--port", "0", "--no-browser"]
    environment = os.environ | {"LINKD_HOME": str(home)}
    with subprocess.Popen(
        [*command, *arguments], stdout=subprocess.PIPE, env=environment
    ) as server:
        try:
            yield re.search(r"http\S+", server.stdout.readline().decode())[0]
        finally:
            server.terminate()
    assert server.returncode == 0


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("viewer")
    with watching(home) as url:
        yield url, home / "football" / "corrections.jsonl"


@pytest.fixture
def viewer(page, server):  # noqa: F811
    page.goto(server[0])
    page.get_by_role("button", name="Pause").click()
    return page


def seek(viewer, seconds):
    viewer.get_by_role("slider").fill(str(seconds))


def test_commentary_and_score_follow_the_clock(viewer):
    seek(viewer, 30)
    expect(viewer.locator("#score")).to_have_text("0 – 0")
    expect(viewer.locator("#lines")).not_to_contain_text("GOAL")
    viewer.get_by_label("Speed").select_option("16")
    viewer.get_by_role("button", name="Play", exact=True).click()
    expect(viewer.get_by_role("timer")).to_have_text("0:48")
    expect(viewer.locator("#score")).to_have_text("1 – 0")
    expect(viewer.locator("#substitutions")).to_have_text("0:43 Wren on for Voss")
    expect(viewer.locator("#play")).to_have_text("Play")


def test_the_pitch_shows_roles_the_pass_and_the_line(viewer):
    seek(viewer, 31.4)
    expect(viewer.locator(".player:visible")).to_have_count(22)
    expect(viewer.locator(".official:visible")).to_have_count(4)
    expect(viewer.locator(".receiver .role")).to_have_text("CF")
    expect(viewer.locator(".pass")).to_be_visible()
    expect(viewer.locator("#prediction")).to_contain_text("to Ibarra")
    back = viewer.locator(".player", has_text="Pereda").locator(".shirt").bounding_box()
    assert viewer.locator(".offside").bounding_box()["x"] == pytest.approx(back["x"], abs=20)


def test_a_click_on_a_line_replays_its_moment(viewer):
    seek(viewer, 47)
    viewer.get_by_role("button", name="cuts out").click()
    expect(viewer.locator("#score")).to_have_text("0 – 0")
    expect(viewer.get_by_role("timer")).to_have_text(re.compile("0:0[6-9]"))
    expect(viewer.locator("#play")).to_have_text("Pause")


def test_each_kind_of_label_can_be_corrected(viewer, server):
    seek(viewer, 29.5)
    ibarra = viewer.locator(".player", has_text="Ibarra")
    ibarra.locator(".shirt").click(force=True)
    viewer.get_by_label("Role").select_option("CAM")
    viewer.get_by_role("button", name="Save role").click()
    expect(ibarra.locator(".role")).to_have_text("CAM")

    viewer.get_by_label("Farrow kicked it for").select_option(label="Hollis")
    viewer.get_by_role("button", name="Save receiver").click()
    expect(viewer.locator("#prediction")).to_contain_text("to Hollis")

    viewer.get_by_label("The defenders are").select_option("no")
    viewer.get_by_role("button", name="Save trap").click()
    expect(viewer.get_by_role("status")).to_contain_text("Saved")
    role, receiver, trap = read_corrections(server[1])
    assert ("CAM" in role.roles, receiver.receiver, trap.is_trap) == (True, 7, False)


def test_markup_in_a_name_stays_text(page, home, demo, tmp_path):  # noqa: F811
    (tmp_path / "match.csv").write_text(robocup_csv(demo, (MARKUP, "Reds")))
    with watching(home, tmp_path / "match.csv") as url:
        page.goto(url)
        expect(page.locator("#lines")).to_contain_text(MARKUP)
        expect(page.locator("#home")).to_have_text(MARKUP)
        expect(page.locator("img")).to_have_count(0)


def test_a_match_joined_in_added_time_says_so(page, home, demo, tmp_path):  # noqa: F811
    late = re.sub(r"(?m)^\d+", lambda index: str(int(index[0]) + 27_100), trace_text(demo))
    (tmp_path / "trace.txt").write_text(late, encoding="utf-8")
    with watching(home, tmp_path / "trace.txt") as url:
        page.goto(url)
        expect(page.locator("#caveat")).to_have_text("since we joined")
        expect(page.get_by_role("timer")).to_have_text(re.compile(r"45\+0:\d\d"))
