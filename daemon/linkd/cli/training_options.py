"""The arguments that `linkd train` and `linkd evaluate` share."""

from collections.abc import Callable
from pathlib import Path

import click

from linkd import bundled

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_OWN_LABELS = bundled.MODELS.parent / "labels"  # in a checkout, but not in the wheel


def corpus_options(command: Callable[..., None]) -> Callable[..., None]:
    command = click.option(
        "--corrections",
        type=_FOLDER,
        multiple=True,
        help="A folder written by linkd corrections. May be repeated.",
    )(command)
    command = click.option(
        "--labels",
        type=_FOLDER,
        default=_OWN_LABELS if _OWN_LABELS.is_dir() else None,
        help="Labels kept apart from their reports.  [default: the checkout's labels/]",
    )(command)
    return click.argument("data", type=_FOLDER)(command)
