from pathlib import Path

import click

from linkd.errors import BadInput

_STRAYS_NAMED = 5


@click.command("import")
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option(
    "--commentary",
    type=click.Path(path_type=Path, dir_okay=False),
    help="A CSV of innings,ball,text for the one match file given.",
)
def command(paths: tuple[Path, ...], commentary: Path | None) -> None:
    """Store Cricsheet JSON files, folders or zips.

    A file's name, without .json, is its match id. A bad file is named, the rest are still
    imported, and the exit status is 1.
    """
    from linkd.cli.library_output import import_paths
    from linkd.library.store import Store

    if commentary:
        if len(paths) > 1 or paths[0].is_dir() or paths[0].suffix.lower() == ".zip":
            raise click.UsageError("--commentary goes with one match file: MATCH.json.")
        _import_with_commentary(paths[0], commentary)
        return
    with Store() as store:
        if not import_paths(store, paths):
            raise SystemExit(1)


def _import_with_commentary(facts: Path, commentary: Path) -> None:
    from linkd.cli.library_output import match_line
    from linkd.library.store import Store
    from linkd.sources.commentary_csv import join
    from linkd.sources.files import match_file, read_bounded

    reading = facts
    try:
        match = match_file(facts).read()
        reading = commentary
        joined = join(match, read_bounded(lambda: commentary.open("rb")))
    except BadInput as error:
        raise BadInput(f"{reading}: {error}") from None
    with Store() as store:
        store.add([joined.match])
        if listing := store.listing(match.id):
            click.echo(f"Imported {match_line(listing)}")
    if strays := joined.strays:
        lines = ", ".join(map(str, strays[:_STRAYS_NAMED]))
        more = ", ..." if len(strays) > _STRAYS_NAMED else ""
        click.echo(
            f"Rows left out, as the match has no such ball: {len(strays)} (line {lines}{more}).",
            err=True,
        )
