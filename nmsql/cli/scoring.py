"""Scoring runs."""

import click

COMMANDS: list[click.Command] = []
