import click


@click.command("fetch")
@click.argument("match", required=False)
@click.option(
    "--archive",
    metavar="NAME",
    help="A Cricsheet archive instead: tests, odis, t20s, ipl, recently_added_7, all, ...",
)
def command(match: str | None, archive: str | None) -> None:
    """Fetch a match from ESPN, or an archive from Cricsheet.

    MATCH is a Cricinfo match id, or the address of one of the match's pages. An archive has the
    facts of every ball, but no commentary, and is downloaded only if it has changed.
    """
    if match and not archive:
        _fetch_match(match)
    elif archive and not match:
        _fetch_archive(archive.lower().removesuffix(".zip").removesuffix("_json"))
    else:
        raise click.UsageError("Give a match id, or --archive NAME.")


def _fetch_match(wanted: str) -> None:
    import asyncio

    from linkd.cli.library_output import match_line, progress_bar
    from linkd.library.library import Library
    from linkd.library.store import Store

    with Store() as store:
        library = Library(store)
        with progress_bar() as progress:
            progress.add_task("Fetching from ESPN", total=None)
            match = asyncio.run(library.fetch(library.id_in(wanted) or wanted))
        if listing := store.listing(match.id):
            click.echo(f"Stored {match_line(listing)}")
        if notice := library.notice(match.id) if match.finished else "It is still being played.":
            click.echo(notice)


def _fetch_archive(name: str) -> None:
    import asyncio
    import tempfile
    from pathlib import Path

    from linkd.cli.library_output import import_paths, progress_bar
    from linkd.library import archives
    from linkd.library.fetcher import Sources
    from linkd.library.store import Store

    with Store() as store, tempfile.TemporaryDirectory() as folder:
        target = Path(folder) / "download.zip"
        with progress_bar() as progress:
            task = progress.add_task("Downloading", total=None)

            def show(done: int, total: int | None) -> None:
                progress.update(task, completed=done, total=total)

            sources = Sources.from_environment()
            etag = asyncio.run(archives.download(sources, name, store.etag(name), target, show))
        if etag is None:
            click.echo(f"The archive {name} has not changed since it was imported.")
            return
        whole = import_paths(store, [target])
        click.echo(archives.CREDIT)
        if not whole:
            raise SystemExit(1)
        store.set_etag(name, etag)
