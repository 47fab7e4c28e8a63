"""The command line. A command's module is imported only when that command runs."""

from importlib import import_module
from typing import Any

import click

from linkd.errors import LinkdError

# Each name is a module of this package whose `command` is a click command.
COMMANDS = (
    "serve",
    "demo",
    "extension",
    "link",
    "import",
    "fetch",
    "matches",
    "remove",
    "doctor",
    "corrections",
    "train",
    "evaluate",
    "benchmark",
    "football",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}_command").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except LinkdError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands)
@click.version_option(package_name="linkd")
def main() -> None:
    """Link the phrases of a cricket report to the balls that they describe."""
