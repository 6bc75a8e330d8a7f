"""The site."""

import shlex
from contextlib import ExitStack
from pathlib import Path

import click

from nmsql.cli.options import database_argument
from nmsql.cli.terminal import opened, say


@click.command()
@database_argument
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="[default: the first free one from 8001]")
@click.option("--open", "browse", is_flag=True, help="Open the site in a browser.")
def serve(path: Path, port: int | None, browse: bool) -> None:
    """Browse what is new, on a site that only this machine can reach.

    The site follows the database, and never keeps other commands from it.

    \b
    Example:
      nmsql serve news.duckdb --open
    """
    from nmsql.database.publishing import announce

    with ExitStack() as bars:

        def ready(url: str) -> None:
            bars.close()
            announce(url)
            if browse:
                click.launch(url)

        bars.enter_context(opened(path)).serve(port, ready=ready)


@click.command()
@database_argument
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def publish(path: Path, folder: Path) -> None:
    """Write the site to a folder that Datasette serves.

    Install nmsql beside that Datasette, for its pages, Chinese search and safe CSV.

    \b
    Example:
      nmsql publish news.duckdb site
      datasette site
    """
    with opened(path) as database:
        file = database.publish(folder)
    say(f"Published {click.format_filename(file)}. Serve it with: datasette {shlex.quote(str(folder))}")


COMMANDS: list[click.Command] = [serve, publish]
