import click

from linkd.cli.serve_command import DEFAULT_PORT, PORTS
from linkd.cli.startup import import_linker


@click.command("demo")
@click.option(
    "--port", type=PORTS, help=f"By default {DEFAULT_PORT}, or a free one if it is taken."
)
@click.option("--no-browser", is_flag=True, help="Print the address without opening it.")
def command(port: int | None, no_browser: bool) -> None:
    """Read the report of an invented match, linked.

    The demo has a temporary store of its own, and leaves yours alone.
    """
    import_linker()
    import tempfile
    import threading
    import webbrowser
    from pathlib import Path

    from linkd import demo
    from linkd.library.store import Store
    from linkd.web import runner
    from linkd.web.daemon import serve

    def show(url: str) -> None:
        click.echo(f"The demo is at {url}?demo (Ctrl-C stops it, and nothing is kept)")
        if not no_browser:
            # Opening some browsers returns only when they close.
            threading.Thread(target=webbrowser.open, args=[f"{url}?demo"], daemon=True).start()

    try:
        listener = runner.listen(DEFAULT_PORT if port is None else port)
    except runner.PortInUse:
        if port is not None:
            raise
        listener = runner.listen(0)
    with listener, tempfile.TemporaryDirectory(prefix="linkd-demo-") as folder:
        with Store(Path(folder)) as store:
            store.add([demo.match()])
        serve(Path(folder), listener, show)
