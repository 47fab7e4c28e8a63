from pathlib import Path

import click


@click.command("corrections")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Export your corrections as labels for `linkd train`.

    FOLDER gets a folder for each match, holding the match, its reports and their labels.
    """
    from linkd import demo
    from linkd.library.corrections import Corrections
    from linkd.library.home import home
    from linkd.library.store import Store
    from linkd.sources.text import one_line

    corrections = Corrections(home())
    count = 0
    with Store() as store:
        for match_id in corrections.match_ids():
            if match := store.get(match_id):
                count += corrections.export(match, folder)
            elif match_id != demo.MATCH_ID:
                click.echo(
                    f"Left out {one_line(match_id)}, which is no longer stored. "
                    "Fetch or import it, then export again.",
                    err=True,
                )
    if count:
        click.echo(f"Wrote {count} correction{'s' * (count > 1)} to {folder}")
    else:
        click.echo("No corrections to export. Choose another reading in a popup to make one.")
