import click

from linkd.errors import BadInput


@click.command("remove")
@click.argument("ids", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Remove every match.")
@click.option("--yes", is_flag=True, help="Do not ask before removing every match.")
def command(ids: tuple[str, ...], everything: bool, yes: bool) -> None:
    """Remove matches, with their commentary, from the store."""
    from linkd.cli.library_output import matches, store_line
    from linkd.library.store import Store

    if bool(ids) == everything:
        raise click.UsageError("Give the ids of the matches to remove, or --all.")
    with Store() as store:
        if everything:
            ids = tuple(listing.id for listing in store.search(limit=None))
            if ids and not yes:
                click.confirm(f"Remove {matches(len(ids))}?", abort=True)
        elif unknown := [repr(match_id) for match_id in ids if not store.listing(match_id)]:
            raise BadInput(
                f"Not stored: {', '.join(unknown)}. Nothing was removed. See: linkd matches"
            )
        click.echo(f"Removed {matches(store.remove(ids))}.")
        click.echo(f"Store: {store_line(store)}")
