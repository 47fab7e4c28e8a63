"""Underlines, and opening and closing the card with pointer and keys."""

from playwright.sync_api import expect

from tests.browser.pages import (
    DISMISSAL,
    DISMISSAL_SAYS,
    INNINGS,
    INNINGS_SAYS,
    PARAGRAPHS,
    as_html,
    report_page,
)

LAYOUT = "[document.documentElement.outerHTML, document.body.getBoundingClientRect().toJSON()]"


def test_underlining_changes_neither_markup_nor_layout(tab, configure, port):
    configure(portalsOff=["Cricinfo"])
    before = tab.visit().page.evaluate(LAYOUT)
    configure(portalsOff=[])
    tab.wait_for_links("stumped")
    assert tab.page.evaluate(LAYOUT) == before
    assert len(tab.underlined()) >= 10


def test_hover_needs_no_request(report, configure):
    configure(port=1)
    report.hover(DISMISSAL)
    expect(report.card).to_contain_text(DISMISSAL_SAYS)


def test_card_stays_under_the_pointer_and_closes_when_it_leaves(report):
    report.hover(DISMISSAL)
    report.card.locator(".commentary").hover()
    report.outwait_delays()
    expect(report.card).to_contain_text(DISMISSAL_SAYS)
    report.move_away()
    expect(report.card).to_be_hidden()


def test_click_pins_and_escape_closes(report):
    report.click(DISMISSAL)
    report.move_away()
    report.outwait_delays()
    expect(report.card).to_be_visible()
    report.page.keyboard.press("Escape")
    expect(report.card).to_be_hidden()


def test_click_elsewhere_closes_a_pinned_card(report):
    report.click(DISMISSAL)
    expect(report.card).to_be_visible()
    report.page.mouse.click(20, 400)
    expect(report.card).to_be_hidden()


def test_pinned_card_scrolls_with_its_phrase_and_closes_when_that_is_gone(tab):
    tab.visit(report_page(after='<div style="height: 4000px"></div>')).wait_for_links()
    tab.click(DISMISSAL)
    expect(tab.card).to_be_visible()
    top = tab.card.bounding_box()["y"]
    tab.page.mouse.wheel(0, 50)
    tab.wait_until(lambda: abs(tab.card.bounding_box()["y"] - (top - 50)) <= 1)
    tab.page.mouse.wheel(0, 2000)
    expect(tab.card).to_be_hidden()


def test_the_pages_own_link_inside_a_phrase_still_works(tab):
    body = as_html(PARAGRAPHS).replace("was stumped", '<a href="#profile">was stumped</a>')
    tab.visit(report_page(body)).wait_for_links("Ashgrove was stumped")
    tab.click("was stumped")
    tab.page.wait_for_url("**#profile")
    tab.move_away()
    tab.outwait_delays()
    expect(tab.card).to_be_hidden()


def test_phrase_under_an_overlay_opens_nothing(tab):
    tab.visit(report_page(after='<div style="position: fixed; inset: 0"></div>')).wait_for_links()
    tab.hover(DISMISSAL)
    tab.outwait_delays()
    expect(tab.card).to_be_hidden()


def test_keys_step_through_the_links_and_give_the_focus_back(report):
    keyboard, links = report.page.keyboard, report.underlined()
    opened = "String([...CSS.highlights.get('linkd-open')][0])"
    home = report.page.get_by_role("link", name="Home")
    home.focus()
    for key, index in [("Alt+j", 0), ("Alt+j", 1), ("Alt+k", 0), ("Alt+k", -1)]:
        keyboard.press(key)
        expect(report.card).to_be_focused()
        expect(report.card).to_be_in_viewport(ratio=1)
        assert report.page.evaluate(opened) == links[index]
    keyboard.press("Escape")
    expect(home).to_be_focused()


def test_keys_are_left_to_a_text_field(tab):
    tab.visit(report_page(after="<input>")).wait_for_links()
    tab.page.locator("input").press("Alt+j")
    tab.outwait_delays()
    expect(tab.card).to_be_hidden()


def test_selection_is_linked_on_release_and_stays_for_copying(report):
    report.drag_over(INNINGS)
    report.outwait_delays()
    expect(report.card).to_be_hidden()
    report.page.mouse.up()
    expect(report.card).to_contain_text(INNINGS_SAYS)
    assert report.page.evaluate("String(getSelection())") == INNINGS


def test_selected_phrase_stays_underlined(report):
    phrase = "stumped for 30"
    assert phrase not in report.underlined()
    report.select(phrase)
    expect(report.card).to_contain_text(DISMISSAL_SAYS)
    report.page.keyboard.press("Escape")
    assert any(underlined.endswith(phrase) for underlined in report.underlined())
    assert report.button("getBadgeText") == str(len(report.underlined()))


def test_selection_made_with_keys_is_linked(report):
    report.select("78 off")
    expect(report.card).to_be_visible()
    report.page.keyboard.press("Escape")
    expect(report.card).to_be_hidden()
    for _ in " 47 balls":
        report.page.keyboard.press("Shift+ArrowRight")
    expect(report.card).to_contain_text(INNINGS_SAYS)


def test_long_selection_is_left_alone(report):
    report.page.keyboard.press("ControlOrMeta+a")
    report.outwait_delays()
    expect(report.card).to_be_hidden()


def test_with_underlining_off_only_selection_opens_the_card(report, configure):
    configure(underline=False)
    report.wait_until(lambda: not report.underlined())
    report.hover(DISMISSAL)
    report.outwait_delays()
    expect(report.card).to_be_hidden()
    report.select(DISMISSAL)
    expect(report.card).to_contain_text(DISMISSAL_SAYS)
