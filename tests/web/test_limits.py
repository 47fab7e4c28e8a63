"""What is over a limit is refused by a daemon that has little memory to spare."""

import gzip
import json
import sys
from contextlib import closing
from http.client import HTTPConnection
from itertools import repeat

import psutil
import pytest

from linkd import demo
from linkd.api.limits import MAX_TEXT_CHARACTERS
from tests.browser.daemon import running

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="caps another process's memory")

MIB = 2**20
SPARE_MIB = 60


def report(text):
    return json.dumps({"match": demo.MATCH_ID, "text": text}).encode()


def annotate(port, body, headers=()):
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request("POST", "/v1/annotate", body, {"X-Linkd": "1", **dict(headers)})
        reply = connection.getresponse()
        return reply.status, json.load(reply)


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    with running(tmp_path_factory.mktemp("capped")) as (process, port):
        annotate(port, report(demo.report()))
        daemon = psutil.Process(process.pid)
        daemon.rlimit(psutil.RLIMIT_DATA, (daemon.memory_info().data + SPARE_MIB * MIB,) * 2)
        yield port


@pytest.mark.parametrize(
    ("body", "headers", "status", "cause"),
    [
        (report("a " * (MAX_TEXT_CHARACTERS // 2) + "a"), {}, 413, "200,000"),
        (repeat(b" " * MIB, 3 * SPARE_MIB), {}, 413, "1 MiB"),
        (b'{"extra": ' + b"[" * 1_000_000, {}, 400, "nested too deeply"),
        (gzip.compress(b" " * 2 * MIB), {"Content-Encoding": "gzip"}, 400, "compressed"),
        (b"{}", {"Content-Encoding": "br"}, 400, "compressed"),
    ],
    ids=["text", "body", "depth", "gzip", "brotli"],
)
def test_it_is_refused_and_the_daemon_goes_on(capped, body, headers, status, cause):
    refused, reply = annotate(capped, body, headers)
    assert refused == status
    assert cause in reply["error"]["message"]
    assert annotate(capped, report(demo.report()))[1]["links"]
