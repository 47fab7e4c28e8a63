"""A headless Chromium that can reach nothing but the loopback address."""

import shutil
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import pytest
from playwright.sync_api import sync_playwright

_ARGUMENTS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--enable-unsafe-extension-debugging",  # lets a test press the toolbar button
    "--no-first-run",
]


@contextmanager
def launch(extension=None, **options):
    """Give a Playwright context on a new profile, with the extension in that folder loaded."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    browser = {"executable_path": path} if path else {"channel": "chromium"}
    loading = [f"--disable-extensions-except={extension}", f"--load-extension={extension}"]
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile, sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile, args=_ARGUMENTS + (loading if extension else []), **browser, **options
        )
        try:
            yield context
        finally:
            context.close()


# Playwright holds the thread's event loop while it runs, so it must stop before any async test.
@pytest.fixture(scope="module")
def chromium():
    with launch() as context:
        yield context


@pytest.fixture
def page(chromium):
    """A tab without the extension. The test fails if a script in it throws."""
    tab, errors = chromium.new_page(), []
    tab.on("pageerror", lambda error: errors.append(error))
    yield tab
    tab.close()
    assert not errors
