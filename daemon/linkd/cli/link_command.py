import sys
from pathlib import Path

import click

from linkd.cli.startup import import_linker


@click.command("link")
@click.argument("report", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--match", "match_id", metavar="ID", help="By default, found from each report's text."
)
@click.option("--json", "as_json", is_flag=True, help="One line of JSON for each report.")
@click.option("--html", "as_html", is_flag=True, help="A self-contained page for each report.")
@click.option(
    "--output",
    "-o",
    type=click.Path(path_type=Path),
    help="Where --html writes: a file, or a folder if REPORT is one.",
)
def command(
    report: Path, match_id: str | None, as_json: bool, as_html: bool, output: Path | None
) -> None:
    """Link a report, or a folder of them.

    REPORT is UTF-8 text or a saved web page. --html writes NAME.linked.html beside each report,
    unless --output is given or the output of a single report is redirected.
    """
    if as_json and as_html:
        raise click.UsageError("Choose --json or --html, not both.")
    if output and not as_html:
        raise click.UsageError("--output goes with --html. Redirect other output with >.")

    import_linker()
    from linkd.cli import link_batch, link_output

    def page_path(path: Path) -> Path | None:
        page = path.with_name(path.stem + link_batch.PAGE_ENDING)
        if report.is_dir():
            return (output or report) / page.relative_to(report)
        return output or (page if sys.stdout.isatty() else None)

    paths = link_batch.reports_in(report)
    if as_html:
        link_output.check_page_paths({path: page_path(path) for path in paths})
    failed = False
    for path, linked in link_batch.link_all(paths, match_id):
        if isinstance(linked, str):
            link_output.print_failure(path, linked)
            failed = True
        elif as_json:
            link_output.print_json(path, linked)
        elif as_html:
            link_output.write_page(linked, page_path(path))
        else:
            link_output.print_table(path, linked)
    sys.exit(int(failed))
