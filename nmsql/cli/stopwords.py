"""Stop lists: judging them and deriving them."""

import click

COMMANDS: list[click.Command] = []
