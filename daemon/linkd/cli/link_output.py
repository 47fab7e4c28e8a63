"""A linked report as a table, a line of JSON or a page."""

import json
import sys
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Column, Table

from linkd.cli import printable
from linkd.cli.link_batch import LinkedReport
from linkd.cricket.match import Delivery
from linkd.errors import BadInput
from linkd.saving import replace_files
from linkd.sources.text import one_line
from linkd.web import export, links

_BALLS_LISTED = 3


def print_table(path: Path, linked: LinkedReport) -> None:
    match = linked.match
    console = Console(markup=False, emoji=False, highlight=False)
    heading = f"{path}: {match.title}, {match.format}, {match.dates[0]} (match {match.id})"
    console.print(one_line(heading), style="bold", soft_wrap=True)
    if not linked.links:
        console.print("No phrase could be linked. Check that this is the report's match.\n")
        return
    table = Table(
        Column("Phrase", overflow="fold"),
        Column("Refers to", overflow="fold"),
        Column("Inns", justify="right"),
        Column("Balls", overflow="fold"),
        Column("Sure", justify="right", no_wrap=True),
        box=box.SIMPLE_HEAD,
        pad_edge=False,
    )
    deliveries = {delivery.id: delivery for delivery in match.deliveries}
    for link in linked.links:
        balls = [deliveries[ball] for ball in link.best.balls]
        table.add_row(
            one_line(linked.text[link.start : link.end]),
            one_line(link.best.label),
            ", ".join(dict.fromkeys(str(ball.innings) for ball in balls)),
            _in_brief(balls),
            f"{link.best.confidence:.0%}",
        )
    console.print(table)


def print_json(path: Path, linked: LinkedReport) -> None:
    fields = [
        {
            "start": link.start,
            "end": link.end,
            "text": linked.text[link.start : link.end],
            **asdict(link.best),
            "confidence": round(link.best.confidence, 4),
        }
        for link in linked.links
    ]
    # The standard encoder escapes all but ASCII, so no character can act on a terminal.
    print(json.dumps({"report": str(path), "match": linked.match.id, "links": fields}))


def check_page_paths(pages: Mapping[Path, Path | None]) -> None:
    """Refuse to write a page over a report, or over another report's page."""
    taken = {report.resolve(): report for report in pages}
    for report, page in pages.items():
        if page is None:
            continue
        if page.resolve() in taken:
            raise BadInput(
                f"The page for {report} would overwrite {page}. "
                "Rename the report or give another --output."
            )
        taken[page.resolve()] = report


def write_page(linked: LinkedReport, destination: Path | None) -> None:
    """Write to standard output if there is no destination."""
    fields = links.annotation(linked.match, linked.text, linked.links)
    page = export.page(linked.match, linked.text, fields).encode()
    if destination is None:
        sys.stdout.buffer.write(page)
        return
    if destination.exists() and not destination.is_file():  # a pipe or a device
        destination.write_bytes(page)
    else:
        file = destination.resolve()
        replace_files(file.parent, {file.name: page})
    print(one_line(f"Wrote {destination}"))


def print_failure(path: Path, reason: str) -> None:
    print(printable(f"Error: {one_line(str(path))}: {reason}"), file=sys.stderr)


def _in_brief(balls: list[Delivery]) -> str:
    if len(balls) <= _BALLS_LISTED:
        return ", ".join(ball.label for ball in balls)
    return f"{len(balls)} in {balls[0].label}-{balls[-1].label}"
