import click

from linkd import bundled

_STEPS = """\
Chrome, Edge: open chrome://extensions, turn on Developer mode, press "Load unpacked" and choose
  the folder below.
Firefox: open about:debugging#/runtime/this-firefox, press "Load Temporary Add-on" and choose
  manifest.json in the folder below.
Then keep `linkd serve` running while you read.
"""


@click.command("extension")
def command() -> None:
    """Print the folder to load in your browser."""
    click.echo(_STEPS, err=True)
    click.echo(bundled.EXTENSION)
