"""The extension in Chromium, timed by the page's own clock. The page never leaves the machine."""

import contextlib
import shutil
import tempfile
from collections.abc import Iterator
from html import escape

from playwright.sync_api import BrowserContext, Page, sync_playwright

from linkd import bundled
from linkd.benchmark.figures import Figure, duration, median
from linkd.benchmark.inputs import Workload
from linkd.benchmark.processes import serving

_ARGUMENTS = [
    f"--disable-extensions-except={bundled.EXTENSION}",
    f"--load-extension={bundled.EXTENSION}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_PHRASES_OPENED = 20
_WAIT_MS = 120_000

_SET_PORT = """async (port) => {
  while (!globalThis.chrome?.storage) await new Promise((resume) => setTimeout(resume, 10));
  await chrome.storage.local.set({ port });
}"""
# `stopwatch.until` gives the seconds from an event to the first frame in which a test passes.
_STOPWATCH = """
const stopwatch = (globalThis.stopwatch = { longestTask: 0 });
stopwatch.until = async (event, passes) => {
  const { timeStamp } = await new Promise((go) => addEventListener(event, go, { once: true }));
  do await new Promise(requestAnimationFrame); while (!passes());
  return (performance.now() - timeStamp) / 1000;
};
stopwatch.isOpen = () =>
  document.querySelector("linkd-card")?.shadowRoot.querySelector("[role=dialog]:popover-open");
stopwatch.underlined = stopwatch.until("load", () => CSS.highlights.get("linkd")?.size);
addEventListener("load", () =>
  new PerformanceObserver((tasks) => {
    for (const { duration } of tasks.getEntries())
      stopwatch.longestTask = Math.max(stopwatch.longestTask, duration / 1000);
  }).observe({ type: "longtask" }),
);
"""
_AIM = """([number, event]) => {
  const ranges = [...CSS.highlights.get("linkd")], range = ranges[number % ranges.length];
  range.startContainer.parentElement.scrollIntoView({ block: "center" });
  stopwatch.opened = stopwatch.until(event, stopwatch.isOpen);
  const { left, right, top, bottom } = range.getClientRects()[0];
  return [left + 1, right - 1, (top + bottom) / 2];
}"""


def in_browser(workload: Workload) -> Iterator[Figure]:
    loads, longest_task = [], 0.0
    with serving() as daemon, _chromium(daemon.port) as context:
        for match in workload.copies:
            page = _visit(context, match.id, workload.text)
            loads.append(_reading(page, "underlined"))
            if match is workload.copies[-1]:
                hovers = [_hover(page, number) for number in range(_PHRASES_OPENED)]
                selections = [_select(page, number) for number in range(_PHRASES_OPENED)]
            longest_task = max(longest_task, page.evaluate("stopwatch.longestTask"))
            page.close()
    yield median("Browser: page loaded to underlined", loads, "500 ms per 1,000 words")
    yield median("Browser: hover to popup, with its 150 ms pause", hovers)
    yield median("Browser: mouse-up to popup", selections, "60 ms")
    over_50 = duration(longest_task) if longest_task else "none"
    yield Figure("Browser: longest task over 50 ms", over_50, "none")


@contextlib.contextmanager
def _chromium(port: int) -> Iterator[BrowserContext]:
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
        sync_playwright() as playwright,
        playwright.chromium.launch_persistent_context(
            profile, executable_path=shutil.which("chromium"), args=_ARGUMENTS
        ) as context,
    ):
        context.set_default_timeout(_WAIT_MS)
        context.add_init_script(_STOPWATCH)
        worker = (context.service_workers or [context.wait_for_event("serviceworker")])[0]
        worker.evaluate(_SET_PORT, port)
        yield context


def _visit(context: BrowserContext, match_id: str, text: str) -> Page:
    paragraphs = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in text.split("\n\n"))
    html = (
        "<!doctype html><title>Match report</title>"
        f'<article style="max-width: 40em; margin: auto"><h1>Match report</h1>{paragraphs}'
    )
    page = context.new_page()
    page.route(
        "https://**/*",
        lambda route: route.fulfill(body=html, content_type="text/html; charset=utf-8"),
    )
    page.goto(f"https://www.espncricinfo.com/series/cup-1/a-vs-b-{match_id}/match-report")
    return page


def _hover(page: Page, number: int) -> float:
    left, right, middle = page.evaluate(_AIM, [number, "mousemove"])
    page.mouse.move((left + right) / 2, middle)
    return _time_to_popup(page)


def _select(page: Page, number: int) -> float:
    """Select part of a phrase, so that the daemon has to be asked."""
    left, right, middle = page.evaluate(_AIM, [number, "mouseup"])
    page.mouse.move(left + (right - left) / 3, middle)
    page.mouse.down()
    page.mouse.move(right, middle)
    page.mouse.up()
    return _time_to_popup(page)


def _time_to_popup(page: Page) -> float:
    seconds = _reading(page, "opened")
    page.keyboard.press("Escape")
    page.mouse.click(1, 1)
    page.wait_for_function("!stopwatch.isOpen()")
    return seconds


def _reading(page: Page, name: str) -> float:
    return float(page.wait_for_function(f"stopwatch.{name}").json_value())
