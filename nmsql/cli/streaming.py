"""Verdicts as rows arrive."""

import click

COMMANDS: list[click.Command] = []
