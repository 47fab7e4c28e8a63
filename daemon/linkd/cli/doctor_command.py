from collections.abc import Callable

import click

from linkd.cli.serve_command import DEFAULT_PORT
from linkd.errors import LinkdError


@click.command("doctor")
@click.option("--port", type=click.IntRange(1, 65535), default=DEFAULT_PORT, show_default=True)
def command(port: int) -> None:
    """Check the port, the store, the models and the sources.

    Unless LINKD_OFFLINE is set, this fetches one match from ESPN, without storing it, and asks
    Cricsheet for the headers of one archive. The exit status is 1 if a check fails.
    """
    from linkd.sources.text import one_line

    checks: dict[str, Callable[[], str]] = {
        "Port": lambda: _port(port),
        "Store": _store,
        "Models": _models,
        "ESPN": lambda: _source("ESPN"),
        "Cricsheet": lambda: _source("Cricsheet"),
    }
    failed = False
    for name, check in checks.items():
        try:
            verdict, found = click.style("ok  ", fg="green"), check()
        except LinkdError as error:
            verdict, found, failed = click.style("FAIL", fg="red"), str(error), True
        click.echo(f"{verdict}  {name:<9}  {one_line(found)}")
    if failed:
        raise SystemExit(1)


def _port(port: int) -> str:
    from contextlib import closing, suppress
    from http.client import HTTPConnection, HTTPException

    from linkd.web.guard import HOST
    from linkd.web.runner import PortInUse, listen

    try:
        listen(port).close()
    except PortInUse:
        with suppress(OSError, HTTPException), closing(HTTPConnection(HOST, port, 3)) as daemon:
            daemon.request("GET", "/v1/health", headers={"X-Linkd": "1"})
            with daemon.getresponse() as reply:
                if reply.getheader("X-Linkd"):
                    return f"linkd is running on port {port}"
        raise PortInUse(
            f"Another program has port {port}. Stop it, or run linkd serve --port N and set the "
            "same port in the extension's options."
        ) from None
    return f"{port} is free, so linkd is not running. Start it with: linkd serve"


def _store() -> str:
    from linkd.cli.library_output import store_line
    from linkd.library.store import Store

    with Store() as store:
        store.check()
        return store_line(store)


def _models() -> str:
    from linkd import demo

    try:
        from linkd.linking.linker import Linker

        links = Linker.load().annotate(demo.match(), demo.report())
    # Whatever a missing library or a damaged model raises, the other checks must still run.
    except Exception as error:
        raise LinkdError(f"They do not load ({error}). Install linkd again.") from error
    if not links:
        raise LinkdError("They link nothing in the demo report. Install linkd again.")
    return f"they link {len(links)} phrases of the demo report"


def _source(name: str) -> str:
    import asyncio

    from linkd.library import checks
    from linkd.library.fetcher import Sources

    sources = Sources.from_environment()
    if sources.offline:
        return "not asked, as LINKD_OFFLINE is set"
    return asyncio.run(checks.espn(sources) if name == "ESPN" else checks.cricsheet(sources))
