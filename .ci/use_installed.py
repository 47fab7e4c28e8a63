"""Uses the linkd of this Python's environment as a new user would."""

import http.client
import json
import re
import subprocess
import sys
from pathlib import Path

LINKD = Path(sys.prefix, "bin", "linkd")
CHECKOUT = Path(__file__).parents[1]


def fetch(port, path, body=None):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request("POST" if body else "GET", path, body, {"X-Linkd": "1"})
    reply = connection.getresponse()
    assert reply.status == 200, f"{path} gave {reply.status}"
    return reply.read()


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


subprocess.run([LINKD, "--help"], check=True, stdout=subprocess.DEVNULL)
extension = Path(subprocess.check_output([LINKD, "extension"], text=True).splitlines()[-1])
assert extension.is_relative_to(sys.prefix), f"{extension} is not the installed extension"
assert files_in(extension) == files_in(CHECKOUT / "extension")

command = [LINKD, "demo", "--port", "0", "--no-browser"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as daemon:
    try:
        port = int(re.search(r"127\.0\.0\.1:(\d+)", daemon.stdout.readline())[1])
        assert b"<script" in fetch(port, "/")
        report = fetch(port, "/v1/demo")
        assert len(json.loads(fetch(port, "/v1/annotate", report))["links"]) >= 10
    finally:
        daemon.terminate()
assert daemon.returncode == 0

Path("report.txt").write_text(json.loads(report)["text"], encoding="utf-8")
page = subprocess.check_output([LINKD, "link", "report.txt", "--match", "demo", "--html"])
assert b"linkd-card" in page
