"""Measuring runs against labels."""

import click

COMMANDS: list[click.Command] = []
