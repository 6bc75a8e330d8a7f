"""The command line. Its modules import nothing heavy until a command runs, so that `--help` is quick."""

from typing import Any

import click

from nmsql import process
from nmsql.cli import demo, evaluating, ingesting, publishing, querying, scoring, stopwords, streaming
from nmsql.errors import NmsqlError


def run() -> None:
    """The `nmsql` program."""
    process.tune()
    main(prog_name="nmsql")


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except NmsqlError as error:
            raise click.ClickException(str(error)) from None

    def list_commands(self, ctx: click.Context) -> list[str]:
        """In the order of the pipeline, not of the alphabet."""
        return list(self.commands)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="nmsql")
def main() -> None:
    """Find what is new in a stream of Chinese and English text.

    \b
    Example:
      nmsql ingest news.duckdb news.csv
      nmsql score news.duckdb
      nmsql novel news.duckdb
    """


for module in (demo, ingesting, scoring, querying, streaming, evaluating, stopwords, publishing):
    for command in module.COMMANDS:
        main.add_command(command)
