"""The command line. Its modules import nothing heavy until a command runs, so that `--help` is quick."""

import atexit
import gc
import os
import sys
from typing import Any

import click

from nmsql.cli import demo, evaluating, fitting, ingesting, publishing, querying, scoring, stopwords, streaming
from nmsql.errors import NmsqlError


class WithoutPandas:
    """DuckDB and Arrow import pandas if it is installed, just to see whether a value is one of its types.

    That takes as long as a small command, and no command uses it.
    """

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("nmsql's commands run without pandas", name=name)


def run() -> None:
    """The `nmsql` program."""
    sys.meta_path.insert(0, WithoutPandas)
    # NumPy would start threads for linear algebra, which no command does.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # DuckDB's allocator would hand memory back after each small query, only to ask for it again.
    os.environ.setdefault("DUCKDB_JE_MALLOC_CONF", "dirty_decay_ms:-1,muzzy_decay_ms:-1,oversize_threshold:0")
    # Looking for cycles among the objects that imports and vocabularies make takes a tenth of a command's time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # Threads that drive queries need Python's lock often and briefly.
    sys.setswitchinterval(0.0005)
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


for module in (demo, ingesting, scoring, querying, streaming, evaluating, fitting, stopwords, publishing):
    for command in module.COMMANDS:
        main.add_command(command)
