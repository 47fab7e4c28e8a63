"""ESPN and Cricsheet on the loopback address, with faults to order.

with Replay() as replay:
    replay.serve(match)  # any Match whose id is a number
    ...  # run linkd with replay.environment
"""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit
from zlib import crc32

from tests.replay import espn


@dataclass(frozen=True)
class Reply:
    """`cut` closes the connection halfway through the body."""

    status: int = 200
    body: object = b""
    headers: dict = field(default_factory=dict)
    delay_s: float = 0
    cut: bool = False


@dataclass(frozen=True)
class Request:
    method: str
    target: str
    headers: dict
    at: float


class Replay:
    def __init__(self):
        self.summaries, self.items, self.days, self.archives = {}, {}, {}, {}
        self.leagues = {}  # where set, the only league under which a match's summary is served
        self.page_size = None  # where set, overrides the client's limit
        self.on_every_page = []
        self.requests = []
        self.most_at_once = 0
        self._faults, self._holds, self._open = [], {}, 0
        self._lock = threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.replay = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.environment = {"LINKD_SOURCES": self.url, "LINKD_OFFLINE": "0"}

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.release()
        self._server.shutdown()
        self._server.server_close()

    def serve(self, match, listed_on=None):
        """Serve a match, and list it on its days or on the ISO dates given."""
        self.summaries[match.id], self.items[match.id] = espn.summary(match), espn.items(match)
        for day in match.dates if listed_on is None else listed_on:
            self.days.setdefault(day.replace("-", ""), {})[match.id] = espn.listed(match)

    def fail(self, part, *replies):
        """Give these replies, in turn, to the next requests whose target holds `part`."""
        self._faults += [(part, reply) for reply in replies]

    def hold(self, part):
        """Keep such requests waiting until `release`. The event is set when one arrives."""
        self._holds[part] = threading.Event(), threading.Event()
        return self._holds[part][0]

    def release(self):
        for _, released in self._holds.values():
            released.set()

    def count(self, part=""):
        return sum(part in request.target for request in self.requests)

    def answer(self, request):
        with self._lock:
            self.requests.append(request)
            self._open += 1
            self.most_at_once = max(self.most_at_once, self._open)
            fault = next((fault for fault in self._faults if fault[0] in request.target), None)
            if fault:
                self._faults.remove(fault)
        for part, (arrived, released) in list(self._holds.items()):
            if part in request.target:
                arrived.set()
                released.wait(60)
        reply = fault[1] if fault else self._usual(request)
        time.sleep(reply.delay_s)
        with self._lock:
            self._open -= 1
        return reply

    def _usual(self, request):
        url = urlsplit(request.target)
        query = dict(parse_qsl(url.query))
        *_, folder, name = url.path.split("/")
        event = query.get("event")
        if name == "header":
            leagues = list(self.days.get(query["dates"], {}).values())
            return Reply(body={"sports": [{"leagues": leagues}]})
        if (
            name == "summary"
            and event in self.summaries
            and self.leagues.get(event, folder) == folder
        ):
            return Reply(body=self.summaries[event])
        if name == "playbyplay":
            return self._page(event, int(query["page"]), self.page_size or int(query["limit"]))
        if folder == "downloads" and (body := self.archives.get(name.removesuffix("_json.zip"))):
            etag = f'"{crc32(body)}"'
            unchanged = request.headers.get("If-None-Match") == etag
            return Reply(304) if unchanged else Reply(body=body, headers={"ETag": etag})
        return Reply(404, {"code": 404})

    def _page(self, event, number, size):
        if event not in self.items:
            return Reply(500, b"<html>Internal Server Error</html>")
        items = self.items[event]
        commentary = {
            "count": len(items),
            "pageIndex": number,
            "pageSize": size,
            "pageCount": -(-len(items) // size),
            "items": items[(number - 1) * size : number * size] + self.on_every_page,
        }
        return Reply(body={"commentary": commentary})


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        request = Request(self.command, self.path, dict(self.headers), time.monotonic())
        reply = self.server.replay.answer(request)
        body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        with suppress(ConnectionError):  # the client may have given up, or been killed
            self.send_response(reply.status)
            for name, value in {"Content-Length": len(body), **reply.headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(body[: len(body) // 2] if reply.cut else body)

    def do_HEAD(self):
        self.do_GET()

    def log_message(self, *_):
        pass
