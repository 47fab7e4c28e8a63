"""The command line. `--help` loads every command's module, so each keeps heavy imports inside."""

import io
import sys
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


def printable(message: str) -> str:
    """Blank whatever a terminal would obey, apart from line breaks."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in message)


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
            raise click.ClickException(printable(str(error))) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            advice = "Check the path, its permissions and the free space on its disk."
            raise click.ClickException(printable(f"{error}. {advice}")) from error


@click.group(cls=_Commands)
@click.version_option(package_name="linkd")
def main() -> None:
    """Link the phrases of a cricket report to the balls that they describe."""
    # Redirected output on Windows has an encoding that lacks most of the world's letters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
