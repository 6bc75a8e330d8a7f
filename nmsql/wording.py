"""Counts, lists and durations as messages and pages spell them."""

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(values: Sequence[object], most: int) -> str:
    return ", ".join(map(str, values[:most])) + (", ..." if len(values) > most else "")


def duration(seconds: int) -> str:
    units = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))
    return next(counted(seconds // size, name) for name, size in units if seconds % size == 0)
