"""A headless Firefox with the extension, which is shown one page at a portal's address."""

import json
import shutil
import threading
from contextlib import closing, contextmanager, suppress
from itertools import count

import websocket
from selenium import webdriver

from tests.browser.daemon import free_port

BINARY = shutil.which("firefox-esr") or shutil.which("firefox")
DRIVER = shutil.which("geckodriver")

_SWITCHED_OFF = (
    "app.normandy.enabled",
    "app.update.enabled",
    "datareporting.policy.dataSubmissionEnabled",
    "extensions.update.enabled",
    "network.captive-portal-service.enabled",
    "network.connectivity-service.enabled",
    "network.proxy.allow_bypass",
    "network.proxy.failover_direct",
    "toolkit.telemetry.enabled",
)


@contextmanager
def launch(extension, url, html):
    options = webdriver.FirefoxOptions()
    options.binary_location = BINARY
    options.add_argument("-headless")
    options.enable_bidi = True
    for name in _SWITCHED_OFF:
        options.set_preference(name, False)
    # What is not for the loopback address goes to a proxy on it that does not exist.
    options.set_preference("network.proxy.type", 1)
    for scheme in ("http", "ssl"):
        options.set_preference(f"network.proxy.{scheme}", "127.0.0.1")
        options.set_preference(f"network.proxy.{scheme}_port", free_port())
    service = webdriver.FirefoxService(executable_path=DRIVER)
    with webdriver.Firefox(options=options, service=service) as driver:
        driver.set_window_size(1000, 900)
        driver.install_addon(str(extension), temporary=True)
        address = driver.capabilities["webSocketUrl"]
        with closing(websocket.create_connection(address, suppress_origin=True)) as connection:
            _answer_requests(connection, url, html)
            yield driver


def _answer_requests(connection, url, html):
    ids = count(1)

    def send(method, **params):
        connection.send(json.dumps({"id": next(ids), "method": method, "params": params}))

    def answer():
        with suppress(websocket.WebSocketException, OSError):
            while message := connection.recv():
                event = json.loads(message).get("params", {})
                if not event.get("isBlocked"):
                    continue
                request = event["request"]["request"]
                if event["request"]["url"] != url:
                    send("network.failRequest", request=request)
                    continue
                headers = {
                    "Content-Type": "text/html; charset=utf-8",
                    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'",
                }
                send(
                    "network.provideResponse",
                    request=request,
                    statusCode=200,
                    headers=[{"name": name, "value": _string(v)} for name, v in headers.items()],
                    body=_string(html),
                )

    send("session.subscribe", events=["network.beforeRequestSent"])
    connection.recv()
    https = [{"type": "pattern", "protocol": "https"}]
    send("network.addIntercept", phases=["beforeRequestSent"], urlPatterns=https)
    connection.recv()
    threading.Thread(target=answer, daemon=True).start()


def _string(value):
    return {"type": "string", "value": value}
