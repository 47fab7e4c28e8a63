"""The real daemon, in a process of its own."""

import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def serving(home, port=0, environment=()):
    """Give the port that it listens on."""
    with running(home, port, environment) as (_, listening):
        yield listening


@contextmanager
def running(home, port=0, environment=()):
    """Give its process and its port."""
    command = [sys.executable, "-m", "linkd", "serve", "--port", str(port)]
    env = os.environ | {"LINKD_HOME": str(home), "LINKD_OFFLINE": "1"} | dict(environment)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as process:
        try:
            yield process, int(re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())[1])
        finally:
            process.terminate()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
