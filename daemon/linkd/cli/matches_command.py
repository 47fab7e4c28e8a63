import click


@click.command("matches")
@click.argument("words", nargs=-1)
@click.option(
    "--limit",
    type=click.IntRange(0, 10**9),
    default=30,
    show_default=True,
    help="The most matches to list; 0 for all.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
def command(words: tuple[str, ...], limit: int, as_json: bool) -> None:
    """List and search the stored matches.

    WORDS may be teams, an event, a ground, a format, a date or an id: linkd matches india test 2024

    The last line gives the store's size and place.
    """
    import json

    import msgspec
    from rich.cells import cell_len

    from linkd.cli.library_output import store_line
    from linkd.library.store import Store
    from linkd.sources.text import one_line

    with Store() as store:
        found = store.search(" ".join(words), limit + 1 if limit else None)
        shown = found[: limit or None]
        if as_json:
            click.echo(json.dumps(msgspec.to_builtins(shown), indent=2))
            return
        rows = [("ID", "DATE", "FORMAT", "MATCH", "COMMENTARY", "RESULT")]
        for match in shown:
            described = f"{match.described / match.balls:.0%}" if match.described else "-"
            result = match.result if match.finished else "In progress"
            rows.append(
                (match.id, match.date, match.format, one_line(match.title), described, result)
            )
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        for *cells, result in rows if shown else ():
            padded = (c + " " * (w - cell_len(c)) for c, w in zip(cells, widths, strict=False))
            click.echo("  ".join((*padded, one_line(result))))
        if len(found) > len(shown):
            click.echo("There are more: add words, or pass --limit 0.")
        elif not found:
            click.echo(
                "No match fits." if len(store) else "Add matches with linkd import or linkd fetch."
            )
        click.echo(f"Store: {store_line(store)}")
