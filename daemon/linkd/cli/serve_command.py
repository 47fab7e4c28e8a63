import click

from linkd.cli.startup import import_linker

DEFAULT_PORT = 22660
PORTS = click.IntRange(0, 65535)


@click.command("serve")
@click.option(
    "--port", type=PORTS, default=DEFAULT_PORT, show_default=True, help="0 takes any free port."
)
def command(port: int) -> None:
    """Run the daemon that the extension talks to."""
    from linkd.web import runner

    with runner.listen(port) as listener:
        import_linker()
        from linkd.library.home import home
        from linkd.web.daemon import serve

        serve(home(), listener, lambda url: click.echo(f"Listening on {url} (Ctrl-C stops it)"))
