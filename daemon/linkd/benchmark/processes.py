"""linkd in processes of its own, as users run it."""

import contextlib
import http.client
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import orjson
import psutil

from linkd.errors import LinkdError
from linkd.web.guard import API_HEADER, API_VERSION, HOST

_LINKD = (sys.executable, "-m", "linkd")


def run_command(*arguments: object, may_fail: bool = False) -> None:
    words = [str(word) for word in arguments]
    done = subprocess.run([*_LINKD, *words], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    if done.returncode and not may_fail:
        raise LinkdError(f"`linkd {' '.join(words)}` failed:\n{done.stderr.decode()}")


@dataclass(frozen=True, slots=True)
class Daemon:
    port: int
    process: psutil.Process

    def call(self, route: str, **body: object) -> Any:
        """Make one request on a new connection."""
        method, content = ("POST", orjson.dumps(body)) if body else ("GET", None)
        with contextlib.closing(http.client.HTTPConnection(HOST, self.port)) as connection:
            connection.request(method, f"/v1/{route}", content, {API_HEADER: API_VERSION})
            reply = orjson.loads(connection.getresponse().read())
        if "error" in reply:
            raise LinkdError(f"/v1/{route} failed: {reply['error']['message']}")
        return reply


@contextlib.contextmanager
def serving() -> Iterator[Daemon]:
    command = [*_LINKD, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout is not None
            address = re.search(r":(\d+)/", process.stdout.readline())
            if address is None:
                raise LinkdError("The daemon did not start. Run `linkd doctor`.")
            yield Daemon(int(address[1]), psutil.Process(process.pid))
        finally:
            process.terminate()
