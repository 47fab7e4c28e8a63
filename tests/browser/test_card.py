"""What the card shows, and the ways around it."""

import re

import pytest
from playwright.sync_api import expect

from linkd import demo
from tests.browser.pages import DISMISSAL, INNINGS, report_page
from tests.browser.stub import Stub, stubbed_link
from tests.replay.matches import wordless


def test_one_ball_has_its_players_outcome_score_words_and_dismissal(report):
    report.hover(DISMISSAL)
    for words in (
        "12.3",
        "Halimi to Ashgrove",
        "99/3",
        "Lured out and stumped!",
        "Ashgrove st Kincaid b Halimi 30 (25)",
    ):
        expect(report.card).to_contain_text(words)
    expect(report.card).to_have_accessible_name("12.3 Halimi to Ashgrove, out")
    source = report.card.get_by_role("link", name="Full commentary")
    expect(source).to_have_attribute("href", "https://espn.test/balls")


def test_ball_of_a_chase_says_what_was_needed(report):
    report.select("bowled Arjun Talwar for a duck")
    expect(report.card).to_contain_text(re.compile(r"need 16\d from 117 balls"))


def test_over_can_be_stepped_through_without_moving_the_pointer(report):
    report.hover(DISMISSAL)
    over = report.card.get_by_role("group", name="Over 13")
    expect(over.locator(".chip")).to_have_text(["1", "2", "W", "W", "•", "1"])
    over.get_by_role("button", name="12.2").click()
    expect(report.card).to_have_accessible_name(re.compile("^12.2 "))
    report.card.get_by_role("button", name="Next ball").hover()
    for label in ("12.3", "12.4", "12.5", "12.6", "13.1"):
        report.page.mouse.down()
        report.page.mouse.up()
        expect(report.card).to_have_accessible_name(re.compile(f"^{label} "))


def test_set_has_a_headline_strip_chart_and_a_few_moments(report):
    report.hover(INNINGS)
    expect(report.card.locator(".headline")).to_have_text("78 off 47")
    expect(report.card).to_contain_text("5 fours, 4 sixes")
    expect(report.card.get_by_role("slider")).to_contain_text("W")
    expect(report.card.get_by_role("img", name="1.5 to 17.4 of Highmoor Falcons")).to_be_visible()
    moments = report.card.get_by_role("list", name="Key moments").get_by_role("listitem")
    expect(moments).to_have_count(3)
    expect(moments.last).to_contain_text("Brilliant catch!")


def test_any_ball_of_a_set_opens_from_its_strip(report):
    report.click(INNINGS)
    strip = report.card.get_by_role("slider")
    strip.click(position={"x": 2, "y": 30})
    expect(report.card).to_have_accessible_name(re.compile("^1.5 van Oss to Okonedo"))
    report.card.locator(".back").click()
    strip.press("End")
    expect(strip).to_have_attribute("aria-valuetext", "17.4 van Oss to Okonedo, out")
    strip.press("Enter")
    expect(report.card).to_contain_text("Okonedo c Lockhart b van Oss 78 (47)")


def test_every_ball_of_a_long_set_can_be_listed(tab, configure):
    balls = [ball.id for ball in demo.match().deliveries]
    with Stub(links=[stubbed_link(INNINGS, balls)]) as stub:
        configure(port=stub.port)
        tab.visit().wait_for_links().click(INNINGS)
    tab.card.get_by_role("button", name="Ball by ball").click()
    rows = tab.card.locator(".row")
    assert rows.count() < len(balls)
    while rows.count() < len(balls):
        drawn = rows.count()
        rows.last.scroll_into_view_if_needed()
        expect(rows).not_to_have_count(drawn)
    rows.last.click()
    expect(tab.card).to_contain_text("Alderport Mariners won by 4 wickets")
    tab.card.locator(".back").click()
    expect(rows.last).to_be_in_viewport()


def test_line_made_from_facts_is_marked_as_generated(tab, configure):
    with Stub(wordless(demo.match()), [stubbed_link(DISMISSAL, ["1:12.3.0"])]) as stub:
        configure(port=stub.port)
        tab.visit().wait_for_links().hover(DISMISSAL)
    words = "Ashgrove is stumped by Kincaid off Halimi.generated"
    expect(tab.card.locator(".commentary")).to_have_text(words)


def test_doubtful_link_says_so_and_its_alternative_can_be_chosen(tab, configure):
    link = stubbed_link(DISMISSAL, ["1:12.4.0"], confidence=0.4, alternative=["1:12.3.0"])
    with Stub(links=[link]) as stub:
        configure(port=stub.port)
        tab.visit().wait_for_links().hover(DISMISSAL)
        expect(tab.card).to_contain_text("Best guess")
        tab.card.get_by_role("button", name="Another reading").click()
        tab.wait_until(lambda: "correct" in stub.requests)
    assert stub.requests["correct"]["choice"]["balls"] == ["1:12.3.0"]


def test_best_guess_at_a_selection_leaves_no_underline(tab, configure):
    with Stub(links=[stubbed_link(INNINGS, ["1:12.4.0"], confidence=0.4)]) as stub:
        stub.replies["annotate"] = {"links": []}
        configure(port=stub.port)
        tab.visit().wait_for_state("0 links").select(INNINGS)
        expect(tab.card).to_contain_text("Best guess")
        assert tab.underlined() == []


def test_rejecting_part_of_a_phrase_removes_its_underline(tab, configure):
    with Stub(links=[stubbed_link(DISMISSAL, ["1:12.3.0"])]) as stub:
        part = stub.replies["link"] = stub.replies["link"].copy()
        part["start"] += len("Ashgrove was ")
        stub.replies["correct"] = part | {"kind": "none", "balls": [], "corrected": True}
        configure(port=stub.port)
        tab.visit().wait_for_links().select("stumped for 30")
        tab.card.get_by_role("button", name="Wrong link?").click()
        tab.card.get_by_role("button", name="No ball of this match").click()
        expect(tab.card).to_contain_text("will not be linked")
        assert tab.underlined() == []


def test_card_covers_no_line_of_its_phrase(tab):
    narrow = "<style>#story { width: 8em }</style>"
    tab.visit(report_page(head=narrow)).wait_for_links().click(DISMISSAL)
    expect(tab.card).to_contain_text("Lured out")
    lines = tab.lines(DISMISSAL)
    assert len(lines) > 1
    assert tab.card.bounding_box()["y"] > lines[-1]["bottom"]


def test_rejecting_a_link_and_choosing_another_are_remembered(report):
    report.click(DISMISSAL)
    expect(report.card).not_to_contain_text("Best guess")
    report.card.get_by_role("button", name="Wrong link?").click()
    report.card.get_by_role("button", name="No ball of this match").click()
    expect(report.card).to_contain_text("will not be linked")
    rejected = next(iter(report.page.evaluate("[...CSS.highlights.get('linkd-open')].map(String)")))
    report.page.reload()
    assert rejected not in report.wait_for_links().underlined()

    report.select(rejected)
    report.card.get_by_role("button", name="Halimi to Ashgrove, 12.3").click()
    expect(report.card).to_contain_text("Your choice")
    report.page.reload()
    report.wait_for_links(rejected).hover(DISMISSAL)
    expect(report.card).to_contain_text("Your choice")


def test_a_neighbouring_ball_can_be_linked_instead(report):
    report.click(DISMISSAL)
    report.card.get_by_role("button", name="Next ball").click()
    report.card.get_by_role("button", name="Link this ball").click()
    expect(report.card).to_contain_text("Your choice")
    report.page.reload()
    report.wait_for_links().hover(DISMISSAL)
    expect(report.card).to_have_accessible_name("12.4 Halimi to Vellacott, out")


@pytest.mark.parametrize(
    ("style", "system", "paper"),
    [
        ("color: oklch(95% 0.01 90); background: #111", "light", "rgb(32, 37, 43)"),
        ("color: #222; background: #fff", "dark", "rgb(255, 255, 255)"),
    ],
)
def test_light_and_dark_follow_the_page_and_not_the_system(tab, style, system, paper):
    tab.page.emulate_media(color_scheme=system)
    tab.visit(report_page(head=f"<style>body {{ {style} }}</style>")).wait_for_links()
    tab.hover(DISMISSAL)
    expect(tab.card).to_have_css("background-color", paper)


@pytest.mark.parametrize(("motion", "animation"), [("no-preference", "appear"), ("reduce", "none")])
def test_motion_can_be_reduced(report, motion, animation):
    report.page.emulate_media(reduced_motion=motion)
    report.hover(DISMISSAL)
    expect(report.card).to_have_css("animation-name", animation)


@pytest.mark.parametrize(("width", "height"), [(300, 600), (700, 260)])
def test_card_fits_a_small_window(report, width, height):
    report.page.set_viewport_size({"width": width, "height": height})
    report.click(INNINGS)
    expect(report.card).to_be_in_viewport(ratio=1)
    expect(report.card.get_by_role("button", name="Ball by ball")).to_be_in_viewport(ratio=1)
    assert report.card.evaluate("(card) => card.scrollWidth <= card.clientWidth")
