"""Counts and lists as messages and pages spell them."""

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(values: Sequence[object], most: int) -> str:
    return ", ".join(map(str, values[:most])) + (", ..." if len(values) > most else "")
