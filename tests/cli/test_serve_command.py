"""The daemon as a process of its own."""

import contextlib
import http.client
import json
import queue
import re
import signal
import socket
import subprocess
import sys
import webbrowser
from pathlib import Path

import pytest

from linkd import demo
from linkd.cli import demo_command


@contextlib.contextmanager
def running(*arguments):
    command = [sys.executable, "-m", "linkd", *arguments, "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())
            assert address, process.stderr.read()
            yield process, int(address[1])
        finally:
            process.terminate()


def call(port, route, body=None):
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        method, content = ("POST", json.dumps(body)) if body else ("GET", None)
        connection.request(method, f"/v1/{route}", content, {"X-Linkd": "1"})
        return json.load(connection.getresponse())


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_stops_it_cleanly(stop):
    with running("serve") as (process, port):
        assert "version" in call(port, "health")
        process.send_signal(stop)
        assert process.communicate(timeout=30) == ("", "")
        assert process.returncode == 0


@pytest.mark.parametrize("command", ["serve", "demo"])
def test_a_taken_port_is_explained(linkd_cli, command):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        result = linkd_cli(command, "--port", port)
    assert result.exit_code == 1
    assert f"Port {port} is taken" in result.stderr


def test_the_demo_leaves_the_users_store_alone(home):
    with running("demo", "--no-browser") as (_, port):
        report = call(port, "demo")
        assert call(port, "identify", report)["match"] == demo.MATCH_ID
        choice = {"start": 0, "end": 9, "choice": {"kind": "none"}}
        assert call(port, "correct", report | choice)["corrected"]
    assert list(home.iterdir()) == []


def test_the_demo_opens_on_another_port_beside_a_running_daemon(linkd_cli, monkeypatch):
    def serve(home, listener, on_ready):
        on_ready(f"http://127.0.0.1:{listener.getsockname()[1]}/")

    opened = queue.Queue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    monkeypatch.setattr("linkd.web.daemon.serve", serve)
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        monkeypatch.setattr(demo_command, "DEFAULT_PORT", taken)
        assert linkd_cli("demo").exit_code == 0
    assert re.fullmatch(rf"http://127\.0\.0\.1:(?!{taken}/)\d+/\?demo", opened.get(timeout=30))


def test_the_extensions_folder_is_the_last_line(linkd_cli):
    folder = Path(linkd_cli("extension").stdout.splitlines()[-1])
    assert json.loads((folder / "manifest.json").read_text())["manifest_version"] == 3
