import json
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from linkd.cli.serve_command import DEFAULT_PORT, PORTS
from linkd.errors import LinkdError

if TYPE_CHECKING:
    from linkd.football.learned.models import Models
    from linkd.football.tracking import Tracking

_EXTRA = ("kloppy", "pyarrow")
_PROVIDERS = (
    "skillcorner",
    "metrica",
    "metrica-csv",
    "tracab",
    "secondspectrum",
    "sportec",
    "trace",
    "robocup",
    "databallpy",
)
_EXISTING = click.Path(exists=True, path_type=Path)
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.group("football", invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """Turn football tracking data into commentary."""
    if not all(map(find_spec, _EXTRA)):
        raise LinkdError(
            "Football needs the `football` extra. In linkd's folder, and with the Python that "
            'runs linkd: pip install ".[football]"'
        )
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def _reading_options(function: Callable[..., None]) -> Callable[..., None]:
    meta = click.option(
        "--meta",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="The match's metadata, Metrica's away file or RoboCup's log, if not beside FILE.",
    )
    provider = click.option(
        "--provider", type=click.Choice(_PROVIDERS), help="The format, if it is not recognised."
    )
    return meta(provider(function))


@command.command()
@click.argument("file", type=_EXISTING)
@_reading_options
@click.option("--format", "form", type=click.Choice(["text", "jsonl", "vtt"]), default="text")
@click.option(
    "--importance",
    type=click.IntRange(1, 9),
    default=1,
    help="Leave out lines that matter less: 1 keeps all, 7 the highlights.",
)
def commentate(file: Path, form: str, importance: int, **reading: Any) -> None:
    """Print the commentary on a match.

    FILE is the file of tracking frames, or a folder that holds one match.
    """
    from linkd.football.commentary import commentator
    from linkd.football.commentary.formats import FORMATS
    from linkd.football.recognise import recognise

    tracking = _read(file, **reading)
    lines = list(commentator.commentate(tracking, recognise(tracking, _models())))
    if not lines:
        click.echo(f"There is nothing to say: the ball is never seen in play in {file}.", err=True)
    for text in FORMATS[form](tracking, [line for line in lines if line.importance >= importance]):
        # As UTF-8, since the locale's encoding may lack the letters of a name.
        click.echo(text.encode())


@command.command()
@click.argument("file", type=_EXISTING, required=False)
@_reading_options
@click.option("--port", type=PORTS, default=DEFAULT_PORT + 1, show_default=True)
@click.option("--no-browser", is_flag=True, help="Print the address without opening it.")
def watch(file: Path | None, port: int, no_browser: bool, **reading: Any) -> None:
    """Watch a match in the browser, with its commentary.

    With no FILE, a short invented sequence plays.
    """
    import threading
    import webbrowser

    from linkd.football.demo import demo_tracking
    from linkd.football.server import viewer_app
    from linkd.web import runner

    def show(url: str) -> None:
        click.echo(f"The match is at {url} (Ctrl-C stops it)")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    with runner.listen(port) as listener:
        tracking = _read(file, **reading) if file else demo_tracking()
        runner.run(viewer_app(tracking, _models(), _own("corrections.jsonl")), listener, show)


@command.command()
@click.argument("data", type=_FOLDER)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where to write the models. By default, where commentate and watch will use them.",
)
def train(data: Path, out: Path | None) -> None:
    """Train the models again, adding the corrections made in the viewer.

    DATA is a folder of the public data sets that docs/football.md lists.
    """
    from linkd.football.corrections import read_corrections
    from linkd.football.study import train as training
    from linkd.football.study.examples import DataFolder

    corrections = read_corrections(_own("corrections.jsonl"))
    click.echo(f"Training on {data}. Corrections from the viewer: {len(corrections)}.", err=True)
    out = out or _own("models")
    training.train(DataFolder(data), corrections).save(out)
    click.echo(f"Wrote the models to {out}")


@command.command()
@click.argument(
    "study", type=click.Choice(["all", "receiver", "flight", "role", "trap", "passes", "offside"])
)
@click.argument("data", type=_EXISTING)
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")
def evaluate(study: str, data: Path, as_json: bool) -> None:
    """Repeat the paper's study, and check the rules.

    DATA is a folder of the public data sets that docs/football.md lists. For `receiver` it may
    instead be one file of passes in the MLSA18 layout, on which the shipped model is scored.
    """
    from linkd.football.study.report import print_results

    if data.is_dir():
        from linkd.football.study.studies import run_studies

        print_results(run_studies(study, data), as_json=as_json)
    elif study == "receiver":
        from linkd.football.study.receivers import score_shipped

        scores = score_shipped(data)
        summary = "{passes} completed passes: top-1 {top1:.1%}, top-3 {top3:.1%}".format_map(scores)
        click.echo(json.dumps(scores) if as_json else summary)
    else:
        raise click.BadParameter(f"{study} needs the folder of data sets.", param_hint="DATA")


def _own(name: str) -> Path:
    from linkd.library.home import home

    return home() / "football" / name


def _models() -> "Models":
    from linkd.football.learned.models import INDEX, SHIPPED, Models

    return Models.load(_own("models") if (_own("models") / INDEX).exists() else SHIPPED)


def _read(file: Path, meta: Path | None, provider: str | None) -> "Tracking":
    from linkd.football.readers.files import read_tracking

    return read_tracking(file, meta=meta, provider=provider)
