"""`linkd evaluate`"""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from linkd import markdown
from linkd.cli import printable
from linkd.cli.startup import import_linker
from linkd.cli.training_options import corpus_options

_HEADINGS = {
    "mentions": "Mentions",
    "confidence": "Mean confidence",
    "r1": "Recall@1",
    "r5": "Recall@5",
    "r10": "Recall@10",
    "f1": "Multi-ball F1",
    "kind": "Single or multi",
    "single_class": "Single class",
    "multi_class": "Multi class",
    "right": "Right",
    "prose": "Right, needing prose",
    "none": "Decoys unlinked",
    "shown_right": "Links right",
    "found": "Mentions found and right",
    "unlabelled": "Links on unlabelled text",
    "printed_r1": "Printed @1",
    "printed_r5": "Printed @5",
    "printed_r10": "Printed @10",
    "printed_f1": "Printed F1",
}


@click.command("evaluate")
@corpus_options
@click.option("--folds", type=click.IntRange(2), default=4, show_default=True, help="By match.")
@click.option("--errors", is_flag=True, help="List the wrong links after the tables.")
@click.option("--json", "as_json", is_flag=True, help="Print the tables as JSON.")
def command(
    data: Path,
    labels: Path | None,
    corrections: tuple[Path, ...],
    folds: int,
    errors: bool,
    as_json: bool,
) -> None:
    """Measure the linker and the paper's methods on matches left out of training.

    DATA is as for linkd train. One model is trained for each fold, which takes minutes.
    """
    import_linker()
    import json

    from linkd.training.corpus import read_corpus
    from linkd.training.evaluate import cross_validate
    from linkd.training.tables import tabulate

    results = cross_validate(read_corpus(data, labels, corrections), folds)
    with click.progressbar(results, folds, "Folds", file=sys.stderr) as bar:
        trials = [trial for fold in bar for trial in fold]
    tables = tabulate(trials)
    wrong = [
        {
            "match": outcome.document.match.id,
            "phrase": " ".join(outcome.document.text[label.start : label.end].split()),
            "labelled": _describe(label.subclass, label.balls),
            "linked": _describe(best.subclass, best.balls),
            "confidence": best.confidence,
        }
        for trial in (trials if errors else ())
        for outcome in trial.outcomes
        if not outcome.is_right
        for label, best in [(outcome.label, outcome.link.best)]
    ]
    if as_json:
        click.echo(json.dumps({**tables, **({"Errors": wrong} if errors else {})}, indent=2))
        return
    for title, table in tables.items():
        click.echo(f"## {title}\n\n{_markdown(table)}")
    for error in wrong:
        line = '{match} "{phrase}": {labelled}, but linked {linked} at {confidence:.2f}'
        click.echo(printable(line.format(**error)))


def _describe(subclass: str | None, balls: Sequence[str]) -> str:
    if len(balls) > 1:
        return f"{subclass} {balls[0]} to {balls[-1]} ({len(balls)} balls)"
    return f"{subclass} {balls[0]}" if balls else "no ball"


def _markdown(table: Mapping[str, Mapping[str, float]]) -> str:
    measures = [name for name in _HEADINGS if any(name in row for row in table.values())]
    rows = []
    for name, row in table.items():
        cells = (f"{row[m]:,.{0 if m == 'mentions' else 3}f}" if m in row else "" for m in measures)
        rows.append([name, *cells])
    return markdown.table(["", *(_HEADINGS[name] for name in measures)], rows)
