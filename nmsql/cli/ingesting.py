"""Putting documents in and taking them out."""

import click

COMMANDS: list[click.Command] = []
