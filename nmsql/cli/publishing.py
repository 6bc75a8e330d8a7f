"""The site."""

import click

COMMANDS: list[click.Command] = []
