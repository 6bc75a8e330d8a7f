"""Reading results."""

import click

COMMANDS: list[click.Command] = []
