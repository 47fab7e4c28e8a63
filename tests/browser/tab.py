"""A Chromium tab, used as a reader uses it."""

import time

from playwright.sync_api import expect

from tests.browser.pages import FIND, REPORT_URL, UNDERLINED, report_page

# Patience for a busy machine. Speed is measured by the benchmark.
_PATIENCE_S = 20
expect.set_options(timeout=_PATIENCE_S * 1000)

ACTIVE_TAB = "(await chrome.tabs.query({ active: true, currentWindow: true }))[0].id"


class Tab:
    def __init__(self, page):
        self.page = page
        self.card = page.locator("linkd-card [role=dialog]")
        self.toast = page.locator("linkd-card [role=status]")

    def visit(self, html=None, url=REPORT_URL, headers=None):
        """Serve a page at an address. Nothing else on the web answers."""

        def answer(route):
            if route.request.url == url:
                body = html or report_page()
                route.fulfill(body=body, content_type="text/html; charset=utf-8", headers=headers)
            else:
                route.abort()

        self.page.route("https://**/*", answer)
        self.page.goto(url)
        return self

    def underlined(self):
        return self.page.evaluate(UNDERLINED)

    def wait_until(self, holds):
        """Polls from outside, which a page's content security policy cannot forbid."""
        deadline = time.monotonic() + _PATIENCE_S
        while not holds():
            assert time.monotonic() < deadline, "Waited in vain."
            self.page.wait_for_timeout(20)
        return self

    def wait_for_links(self, words=""):
        return self.wait_until(lambda: any(words in phrase for phrase in self.underlined()))

    def wait_for_state(self, words):
        """Wait until the toolbar button's tooltip says so."""
        return self.wait_until(lambda: words in self.button("getTitle"))

    def button(self, getter):
        """Read the toolbar button as it is for this tab."""
        self.page.bring_to_front()
        return service_worker(self.page.context).evaluate(
            f"async () => chrome.action.{getter}({{ tabId: {ACTIVE_TAB} }})"
        )

    def outwait_delays(self):
        """Let the longest of the card's delays pass, to see that nothing happens."""
        self.page.wait_for_timeout(800)

    def lines(self, phrase):
        return self.page.evaluate(FIND, phrase)

    def hover(self, phrase):
        line = self.lines(phrase)[0]
        self.page.mouse.move(line["x"] + line["width"] / 2, line["y"] + line["height"] / 2)

    def click(self, phrase):
        self.hover(phrase)
        self.page.mouse.down()
        self.page.mouse.up()

    def move_away(self):
        self.page.mouse.move(2, 2)

    def drag_over(self, phrase):
        lines = self.lines(phrase)
        first, last = lines[0], lines[-1]
        self.page.mouse.move(first["left"] + 1, first["y"] + first["height"] / 2)
        self.page.mouse.down()
        self.page.mouse.move(last["right"] - 1, last["y"] + last["height"] / 2, steps=3)

    def select(self, phrase):
        self.drag_over(phrase)
        self.page.mouse.up()


def service_worker(context):
    worker = (context.service_workers or [context.wait_for_event("serviceworker")])[0]
    # A worker can be reached a moment before the extension's interfaces are bound in it.
    worker.evaluate("""async () => {
      while (!globalThis.chrome?.storage) await new Promise((resume) => setTimeout(resume, 10));
    }""")
    return worker
