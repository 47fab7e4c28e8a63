"""What the commands that fill and empty the store have in common."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress

from linkd.library.importing import import_files
from linkd.library.store import Listing, Store
from linkd.sources.files import MB, match_files
from linkd.sources.text import one_line


def progress_bar() -> Progress:
    """Drawn on a terminal only. Its captions are markup, so give it no outside text."""
    console = Console(stderr=True)
    return Progress(console=console, transient=True, disable=not console.is_terminal)


def matches(count: int) -> str:
    return f"{count:,} match" + "es" * (count != 1)


def store_line(store: Store) -> str:
    return one_line(f"{matches(len(store))}, {store.size() / MB:,.1f} MB, in {store.path}")


def match_line(listing: Listing) -> str:
    return one_line(
        f"{listing.id}: {listing.title}, {listing.date}. "
        f"{listing.described:,} of {listing.balls:,} balls have commentary."
    )


def import_paths(store: Store, paths: Sequence[Path]) -> bool:
    """Import what can be imported, name what cannot, and return whether that was everything."""
    stored = faults = 0
    with ExitStack() as zips, progress_bar() as progress:
        files = match_files(paths, zips)
        outcomes = import_files(store, files)
        for outcome in progress.track(outcomes, total=len(files), description="Importing"):
            stored += not outcome.fault
            if outcome.fault:
                faults += 1
                fault = one_line(f"{outcome.name}: {outcome.fault}")
                progress.console.out(fault, highlight=False)
    click.echo(f"Imported {matches(stored)}." + (f" {faults:,} failed." if faults else ""))
    return not faults
