"""A stand-in for the daemon, for the links and faults that the real one cannot be made to give."""

import json
import threading
from collections import Counter
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from linkd import demo
from linkd.linking.link import Choice, Link
from linkd.web import cards, links
from tests.browser.pages import HEADLINE, PARAGRAPHS

TEXT = "\n\n".join([HEADLINE, *PARAGRAPHS])


def stubbed_link(phrase, balls, confidence=1.0, alternative=()):
    def choice(label, balls):
        kind, subclass = ("multi", "OVERS") if len(balls) > 1 else ("single", "OUT")
        return Choice(kind, subclass, label, confidence, tuple(balls))

    start = TEXT.index(phrase)
    others = (choice("Another reading", alternative),) if alternative else ()
    return Link(start, start + len(phrase), choice("One reading", balls), others)


class Stub:
    """`replies`, the latest `requests` and their `counts` go by route.

    A route in `holds` waits until its event is set.
    """

    def __init__(self, match=None, links=(), *, version="1", status=200):
        self.version, self.status = version, status
        self.replies = _replies(match or demo.match(), list(links))
        self.requests, self.counts, self.holds = {}, Counter(), {}
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.stub = self
        self.port = self._server.server_port

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        for hold in self.holds.values():
            hold.set()
        self._server.shutdown()
        self._server.server_close()


def _replies(match, found):
    fields = links.annotation(match, TEXT, found)
    return {
        "identify": {"match": match.id},
        "match": cards.match_sheet(match),
        "annotate": {"links": fields},
        **dict.fromkeys(("link", "correct"), fields[0] if fields else {}),
    }


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        stub, route = self.server.stub, self.path.removeprefix("/v1/")
        stub.requests[route] = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        stub.counts[route] += 1
        if route in stub.holds:
            stub.holds[route].wait()
        self.send_response(stub.status)
        if stub.version:
            self.send_header("X-Linkd", stub.version)
        with suppress(ConnectionError):  # the extension has given up
            self.end_headers()
            self.wfile.write(json.dumps(stub.replies[route]).encode())

    def log_message(self, *_):
        pass
