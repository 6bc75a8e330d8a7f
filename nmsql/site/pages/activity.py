"""A topic's novel and repeated items over time, gathered into the bars of a small chart."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from nmsql.site.pages.formats import long_date
from nmsql.site.pages.visit import Row

MOST_BARS = 80


@dataclass
class Bar:
    label: str
    # The first and last day that it holds items of.
    since: str | None = None
    until: str | None = None
    novel: int = 0
    items: int = 0


@dataclass(frozen=True)
class Unit:
    name: str
    number: Callable[[datetime], int]
    label: Callable[[int], str]


def _hour(number: int) -> str:
    return f"{long_date(date.fromordinal(number // 24))}, {number % 24:02}:00"


HOUR = Unit("hour", lambda time: time.toordinal() * 24 + time.hour, _hour)
UNITS = (
    Unit("day", lambda time: time.toordinal(), lambda number: long_date(date.fromordinal(number))),
    Unit("week", lambda time: (time.toordinal() - 1) // 7, lambda number: long_date(date.min + timedelta(number * 7))),
    Unit("month", lambda time: time.year * 12 + time.month - 1, lambda n: f"{date(n // 12, n % 12 + 1, 1):%b %Y}"),
    Unit("year", lambda time: time.year, str),
    Unit("century", lambda time: time.year // 100, lambda number: f"{number * 100}s"),
)


def bars(periods: list[Row]) -> tuple[str, list[Bar]]:
    """The finest unit that needs few enough bars, and those bars. Undated items are left out, unless all are."""
    dated = [(datetime.fromisoformat(period["period"]), period) for period in periods if period["period"]]
    if not dated:
        return "order of arrival", _in_order(periods)
    start, end = dated[0][0], dated[-1][0]
    for unit in (HOUR, *UNITS) if any(time.hour for time, _ in dated) else UNITS:
        if unit.number(end) - unit.number(start) < MOST_BARS:
            break
    first = unit.number(start)
    chart = [Bar(unit.label(number)) for number in range(first, unit.number(end) + 1)]
    for time, period in dated:
        bar = chart[unit.number(time) - first]
        bar.since, bar.until = bar.since or period["period"][:10], period["period"][:10]
        bar.novel += period["novel"]
        bar.items += period["items"]
    return unit.name, chart


def _in_order(periods: list[Row]) -> list[Bar]:
    return [
        Bar(f"part {number} of {len(periods)}", novel=period["novel"], items=period["items"])
        for number, period in enumerate(periods, 1)
    ]
