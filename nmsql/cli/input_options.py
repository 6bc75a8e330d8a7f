"""The options that say how to read input, shared by `ingest`, `filter` and `follow`."""

import click

from nmsql.cli.options import Command
from nmsql.read.options import DATE_ORDERS, FORMATS

_OPTIONS = (
    click.option("--text", metavar="COL", help="The column of text.  [default: text, content, 正文 and the like]"),
    click.option("--id", metavar="COL", help='The column of ids. For this and the next six, "" uses no column.'),
    click.option("--time", metavar="COL", help="The column of dates or times."),
    click.option("--topic", metavar="COL", help="The column of topics. Rows are compared within their topic."),
    click.option("--title", metavar="COL", help="The column of titles."),
    click.option("--source", metavar="COL", help="The column of outlets."),
    click.option("--url", metavar="COL", help="The column of links."),
    click.option("--label", metavar="COL", help="The column that says whether a row is novel.  [default: novel]"),
    click.option("--group", metavar="COL", help="For rows that are sentences: the column that names their document."),
    click.option("--encoding", metavar="NAME", help="Such as utf-8, gbk or big5.  [default: detected]"),
    click.option(
        "--timezone", metavar="ZONE", help="For times without an offset: Asia/Shanghai, +08:00.  [default: UTC]"
    ),
    click.option("--date-order", type=click.Choice(DATE_ORDERS), help="How to read a date such as 01/02/2025."),
    click.option(
        "--input-format",
        "format",
        type=click.Choice(FORMATS),
        help="The format of the input.  [default: from its suffix and its first lines]",
    ),
    click.option("--sheet", metavar="NAME", help="The sheet of a workbook to read."),
)


def input_options(command: Command) -> Command:
    """Add the options. The command receives them as keywords named like the fields of `nmsql.read.Options`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
