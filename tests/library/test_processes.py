"""Real processes that share a store, and are killed at bad moments."""

import json
import re
import signal
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection

from msgspec.structs import replace

from linkd import demo
from linkd.library.store import Store
from tests.replay import cricsheet
from tests.replay.matches import facts, in_progress, wordless, words

ID = "9000001"


@contextmanager
def linkd(*arguments):
    command = [sys.executable, "-m", "linkd", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def daemon():
    with linkd("serve", "--port", 0) as process:
        port = int(re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())[1])
        with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
            yield process, connection


def send(connection, route, body):
    connection.request("POST", f"/v1/{route}", json.dumps(body), {"X-Linkd": "1"})


def ask(connection, route, body):
    send(connection, route, body)
    return json.load(connection.getresponse())


def test_the_running_daemon_sees_an_import(tmp_path, invented_match):
    (tmp_path / f"{ID}.json").write_bytes(cricsheet.as_json(invented_match))
    with daemon() as (_, connection):
        assert ask(connection, "identify", {"text": demo.report()})["match"] is None
        with linkd("import", tmp_path) as importing:
            assert importing.wait() == 0
        assert ask(connection, "identify", {"text": demo.report()})["match"] == ID
        assert ask(connection, "annotate", {"match": ID, "text": demo.report()})["links"]


def test_ctrl_c_does_not_wait_for_a_crawl(replay, tmp_path):
    (tmp_path / "report.txt").write_text(demo.report(), encoding="utf-8")
    arrived = replay.hold("summary")
    # A shell's background job ignores Ctrl-C, and would pass that on.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    with linkd("link", tmp_path, "--match", ID) as linking:
        signal.signal(signal.SIGINT, inherited)
        assert arrived.wait(60)
        linking.send_signal(signal.SIGINT)
        assert linking.wait(15) == 1


def test_a_name_that_the_output_cannot_encode_is_escaped(invented_match, monkeypatch):
    with Store() as store:
        store.add([replace(invented_match, teams=("भारत", "Alderport"))])
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    with linkd("matches") as listing:
        assert r"\u0924 v Alderport" in listing.stdout.read()


def test_a_daemon_killed_mid_crawl_leaves_the_store_whole(replay, invented_match):
    with Store() as store:
        store.add([in_progress(wordless(invented_match), 60)])
    replay.serve(invented_match)
    replay.page_size = 100
    arrived = replay.hold("page=2")
    with daemon() as (process, connection):
        send(connection, "match", {"match": ID})
        assert arrived.wait(60)
        process.kill()
    replay.release()
    with Store() as store:
        store.check()
        assert (len(store.get(ID).deliveries), store.crawled(ID)) == (60, None)
        with linkd("fetch", ID) as fetching:
            assert fetching.wait() == 0
        assert words(store.get(ID)) == words(invented_match)


def test_an_import_killed_midway_leaves_whole_matches(tmp_path, invented_match):
    count, raw = 3000, cricsheet.as_json(in_progress(invented_match, 80))
    archive = tmp_path / "many.zip"
    archive.write_bytes(cricsheet.as_zip({f"{n}.json": raw for n in range(count)}))
    with Store() as store, linkd("import", archive) as importing:
        while not len(store) and importing.poll() is None:
            time.sleep(0.002)
        time.sleep(0.03)  # into the next transaction
        importing.kill()
    with Store() as store:
        store.check()
        stored = store.search(limit=None)
        assert 0 < len(stored) < count
        assert all(facts(store.get(m.id)) == facts(invented_match)[:80] for m in stored)
