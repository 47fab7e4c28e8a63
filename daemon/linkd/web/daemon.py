"""Puts the daemon together and runs it."""

import socket
from collections.abc import Callable
from pathlib import Path

from linkd import demo
from linkd.library.corrections import Corrections
from linkd.library.library import Library
from linkd.library.store import Store
from linkd.linking.linker import Linker
from linkd.web import runner
from linkd.web.routes import create_app


def serve(home: Path, listener: socket.socket, on_ready: Callable[[str], None]) -> None:
    linker = Linker.load()
    # Builds the tokenizer, which the first reader would otherwise wait for.
    linker.annotate(demo.match(), demo.report().partition("\n")[0])
    with Store(home) as store:
        app = create_app(Library(store), linker, Corrections(home))
        runner.run(app, listener, on_ready)
