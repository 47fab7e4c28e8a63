"""Draws docs/demo.png from the running demo, and the extension's icons from icons/icon.svg.

From the top of the checkout: python -m scripts.pictures
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page

from linkd import bundled
from tests.browser.chromium import launch
from tests.browser.daemon import serving
from tests.browser.tab import Tab

SCREENSHOT = Path(__file__).parents[1] / "docs" / "demo.png"
ICON_SIZES = (16, 32, 48, 128)


def draw_icons(page: Page) -> None:
    folder = bundled.EXTENSION / "icons"
    page.goto((folder / "icon.svg").as_uri())
    for size in ICON_SIZES:
        page.set_viewport_size({"width": size, "height": size})
        page.screenshot(path=folder / f"{size}.png", omit_background=True, scale="css")


def draw_demo(page: Page, port: int) -> None:
    page.set_viewport_size({"width": 860, "height": 720})
    page.goto(f"http://127.0.0.1:{port}/?demo")
    tab = Tab(page).wait_for_links()
    tab.hover("Marchetti 98")
    tab.card.wait_for()
    page.screenshot(path=SCREENSHOT)


if __name__ == "__main__":
    with (
        TemporaryDirectory() as home,
        serving(home) as port,
        launch(device_scale_factor=2, reduced_motion="reduce") as browser,
    ):
        draw_icons(browser.new_page())
        draw_demo(browser.new_page(), port)
    print(f"Wrote {SCREENSHOT}")
