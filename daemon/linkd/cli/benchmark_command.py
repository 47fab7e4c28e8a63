from pathlib import Path

import click

from linkd.cli.startup import import_linker

_PARTS = ("browser", "commands", "python", "http", "load", "store")


@click.command("benchmark")
@click.argument("data", required=False, type=click.Path(True, file_okay=False, path_type=Path))
@click.option("--only", multiple=True, type=click.Choice(_PARTS), help="A part to run; repeatable.")
@click.option(
    "--runs", type=click.IntRange(1, 20), default=5, help="Runs behind each median; 5 by default."
)
def command(data: Path | None, only: tuple[str, ...], runs: int) -> None:
    """Time every feature through every interface.

    DATA holds real matches and reports (see docs/speed.md). Without it the demo match is timed.
    Your own store is left alone.
    """
    import_linker()
    import os
    import platform
    import shutil
    from importlib.util import find_spec

    from rich.console import Console

    from linkd.benchmark.suite import tables

    parts = set(only or _PARTS)
    if "browser" in parts and not (find_spec("playwright") and shutil.which("chromium")):
        lack = "The browser's figures need Chromium on PATH, and `pip install playwright`."
        if only:
            raise click.ClickException(lack)
        click.echo(lack, err=True)
        parts.remove("browser")
    print(
        f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}; {'real matches' if data else 'the demo match'}.\n"
    )
    with Console(stderr=True).status("Measuring, which takes some minutes"):
        for table in tables(data, parts, runs):
            print(table, flush=True)
