"""Runs an application on the loopback address until it is told to stop."""

import errno
import os
import socket
from collections.abc import Callable

from aiohttp import web

from linkd.errors import LinkdError
from linkd.web.guard import HOST

# A crawl can take minutes, and whoever pressed Ctrl-C should not wait for it.
_SHUTDOWN_TIMEOUT_S = 1.0
# Leaves room for a browser that restores many tabs at once.
_BACKLOG = 512


class PortInUse(LinkdError):
    code = "port_in_use"


def listen(port: int) -> socket.socket:
    """Take the port, or any free one for 0. Connections wait until `run` answers them."""
    try:
        return socket.create_server((HOST, port), backlog=_BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PortInUse(
                f"Port {port} is taken, perhaps by another linkd. Stop that program or pass --port."
            ) from error
        reason = os.strerror(error.errno or 0)
        raise LinkdError(f"Cannot listen on port {port}: {reason}. Pass another --port.") from error


def run(app: web.Application, listener: socket.socket, on_ready: Callable[[str], None]) -> None:
    """Serve until SIGTERM or Ctrl-C. `on_ready` gets the address once requests are answered."""
    url = f"http://{HOST}:{listener.getsockname()[1]}/"
    web.run_app(
        app,
        sock=listener,
        backlog=_BACKLOG,
        shutdown_timeout=_SHUTDOWN_TIMEOUT_S,
        access_log=None,
        print=lambda *_: on_ready(url),
    )
