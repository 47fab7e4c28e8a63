"""Prints the studies' results."""

from collections.abc import Iterable

import orjson
from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.table import Table

from linkd.football.study.method import Result


def print_results(results: Iterable[Result], *, as_json: bool) -> None:
    if as_json:
        print(orjson.dumps(list(results)).decode())
        return
    console = Console(markup=False, highlight=False)
    for result in results:
        columns = list(dict.fromkeys(name for row in result.rows for name in row.figures))
        table = Table("", *columns, box=SIMPLE_HEAD)
        for row in result.rows:
            figures = (row.figures.get(name, "") for name in columns)
            table.add_row(
                row.name, *(f"{f:.1%}" if isinstance(f, float) else str(f) for f in figures)
            )
        console.print(result.title, style="bold")
        console.print(result.note, table)
