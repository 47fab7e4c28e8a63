"""A Chromium tab, used as a reader uses it."""

from tests.browser.pages import FIND, REPORT_URL, UNDERLINED, report_page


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

    def wait_for_links(self, words=""):
        self.page.wait_for_function(
            f"(words) => {UNDERLINED}.some((phrase) => phrase.includes(words))", arg=words
        )
        return self

    def wait_for_no_links(self):
        self.page.wait_for_function(f"() => !{UNDERLINED}.length")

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
