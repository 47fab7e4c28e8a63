"""`linkd train`"""

from pathlib import Path

import click

from linkd import bundled
from linkd.cli.startup import import_linker
from linkd.cli.training_options import corpus_options


@click.command("train")
@corpus_options
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default=bundled.MODELS,
    help="Where to write the model.  [default: over the one in use]",
)
def command(data: Path, labels: Path | None, corrections: tuple[Path, ...], out: Path) -> None:
    """Rebuild the linker's model from labelled reports.

    DATA holds wc2011/ (the 2011 data set with Cricsheet files), labelled/, or both.
    """
    import_linker()
    from tempfile import TemporaryFile

    from linkd.training.corpus import read_corpus
    from linkd.training.examples import prepare
    from linkd.training.train import train

    documents = read_corpus(data, labels, corrections)
    out.mkdir(parents=True, exist_ok=True)
    TemporaryFile(dir=out).close()  # fail now, not after minutes of training
    mentions = sum(len(document.labels) for document in documents)
    click.echo(f"Training on {mentions:,} mentions in {len(documents)} reports", err=True)
    model = train(prepare(documents), lambda stage: click.echo(stage, err=True))
    model.to_disk(out)
    click.echo(f"Wrote the model to {out}")
