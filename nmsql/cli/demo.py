"""The demo."""

from pathlib import Path

import click

from nmsql.cli import publishing
from nmsql.cli.terminal import opened, say, show

PATH = Path("nmsql-demo.duckdb")


@click.command()
@click.option("--serve/--no-serve", default=True, help="Serve the site afterwards.  [default: serve]")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="As for `serve`.")
@click.pass_context
def demo(context: click.Context, serve: bool, port: int | None) -> None:
    """Build nmsql-demo.duckdb from fictional news, evaluate it and serve it.

    \b
    Example:
      nmsql demo --no-serve
    """
    from nmsql.resources import sql

    with opened(PATH) as database:
        database.demo()
        novelty = database.query(sql("results/demo_summary"))
        stop_lists = database.query("select list, precision, recall, f from stoplist_evaluation order by f desc")
    say("Novelty and redundancy, averaged over topics:\n")
    show(novelty, "table")
    say("\nStop lists, judged by segmentation:\n")
    show(stop_lists, "table")
    say(
        "\nThe corpus is fictional and model-labelled. It shows the tool, and is no evidence of accuracy.\n\nTry:\n"
        f"  nmsql novel {PATH} --limit 5\n"
        f"  nmsql explain {PATH} en-takeover-08\n"
        f"  nmsql evaluate {PATH} --run sentences\n"
    )
    if serve:
        context.invoke(publishing.serve, path=PATH, port=port)


COMMANDS: list[click.Command] = [demo]
