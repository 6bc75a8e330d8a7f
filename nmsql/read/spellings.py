"""Dates as people write them, respelled one at a time as ISO 8601."""

import re
import unicodedata
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from email.utils import parsedate_to_datetime
from functools import partial

from dateutil import parser

from nmsql.read.faults import CellError
from nmsql.read.options import DATE_ORDERS, Options
from nmsql.read.zones import zone_named

_ELSEWHERE = 'Name another column with --time, or none with --time "".'
_EXCEL_DAY_ZERO = datetime(1899, 12, 30)
# Hours east of UTC. CST, IST and BST are missing because each names several zones.
_ZONES = {
    **{"UT": 0, "UTC": 0, "GMT": 0, "Z": 0, "EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8},
    **{"PDT": -7, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "HKT": 8, "SGT": 8, "JST": 9, "KST": 9, "AEST": 10},
}
_LONGEST = 100
# The dates of feeds, and those of Weibo and Twitter, which the email package reads far faster than dateutil.
_RFC_822 = re.compile(
    r"\w{3}, \d\d? \w{3} [12]\d{3} \d\d:\d\d:\d\d (GMT|[+-]\d{4})|\w{3} \w{3} \d\d \d\d:\d\d:\d\d [+-]\d{4} [12]\d{3}"
)
_NUMERIC = re.compile(r"(?<![\d:./-])(\d\d?)([./-])(\d\d?)\2(\d{4}|\d\d?)(?![\d:])")
_CHINESE_DAY = re.compile(r"(\d{4}|\d\d) ?年 ?(\d\d?) ?月(?: ?(\d\d?) ?[日号號]?)?")
_CHINESE_CLOCK = re.compile(r"(\d\d?) ?[时時点點](?: ?(\d\d?) ?分?(?: ?(\d\d?) ?秒)?|(半))?")
_END_OF_DAY = re.compile(r"(?<=[ T])24:00?(:00?)?(?![\d:.])")
_DAY_PART = re.compile(r"(凌晨|早上|上午|中午|下午|傍晚|晚上) ?(\d\d?)(?=:)")


def to_iso(written: dict[int, str], options: Options) -> list[str]:
    """Respell a column's values. Their keys are the indexes that errors give."""
    written = {index: unicodedata.normalize("NFKC", value[: _LONGEST + 1]) for index, value in written.items()}
    order = options.date_order or _date_order(written)
    zone = zone_named(options.timezone)
    spelled = []
    for index, value in written.items():
        try:
            spelled.append(_parsed(value, order, zone).isoformat())
        except _UnclearError as error:
            raise CellError(str(error), index) from None
        except (ValueError, ArithmeticError):
            raise CellError(f"is not a date. {_ELSEWHERE}", index) from None
    return spelled


class _UnclearError(Exception):
    """The value could mean several times."""


def _numeric_day(match: re.Match[str], order: str) -> date | None:
    # A year of four digits comes last here, whatever the order says.
    parts = dict(zip(order, (match[1], match[3], match[4]), strict=True))
    if len(parts["y"]) == 1 or len(parts["d"]) == 4:
        return None
    try:
        return date(_full_year(parts["y"]), int(parts["m"]), int(parts["d"]))
    except ValueError:
        return None


def _full_year(digits: str) -> int:
    """POSIX's rule, since dateutil's depends on today's date."""
    year = int(digits)
    return year if len(digits) == 4 else year + (1900 if year >= 69 else 2000)


def _date_order(written: dict[int, str]) -> str:
    """The one way to read all of a column's dates such as 01/02/2025. A single 13/02/2025 settles it."""
    matches = {index: match for index, value in written.items() if (match := _NUMERIC.search(value))}
    orders = list(DATE_ORDERS)
    for index, match in matches.items():
        possible = [order for order in DATE_ORDERS if _numeric_day(match, order)]
        if not possible:
            raise CellError(f"is not a date. {_ELSEWHERE}", index)
        if not (orders := [order for order in orders if order in possible]):
            raise CellError("has its day and month the other way round from the rows above it.", index)
    for index, match in matches.items():
        readings = {order: _numeric_day(match, order) for order in orders}
        if len(set(readings.values())) > 1:
            choices = " or ".join(f"--date-order {order} for {day}" for order, day in readings.items())
            raise CellError(f"is ambiguous. Add {choices}.", index)
    return orders[0]


def _parsed(value: str, order: str, zone: tzinfo) -> datetime:
    if len(value) > _LONGEST:
        raise ValueError(value)
    if _RFC_822.fullmatch(value):
        return parsedate_to_datetime(value.replace("-0000", "+0000"))
    if re.fullmatch(r"[1-7]\d{4}([.,]\d+)?", value):
        return _EXCEL_DAY_ZERO + timedelta(seconds=round(float(value.replace(",", ".")) * 86400))
    if re.fullmatch(r"(19|20)\d\d(\d\d){2,5}", value):
        return datetime.strptime(value.ljust(14, "0"), "%Y%m%d%H%M%S")
    if re.fullmatch(r"[+-]?[\d,]*\.?\d+([eE][+-]?\d+)?", value):
        raise _UnclearError(f"is a number, but neither a Unix time nor an Excel date. {_ELSEWHERE}")
    value = _in_english(value)
    if _END_OF_DAY.search(value):
        return _parsed(_END_OF_DAY.sub("00:00", value), order, zone) + timedelta(days=1)
    if match := _NUMERIC.search(value):
        if (day := _numeric_day(match, order)) is None:
            raise _UnclearError(f"is not a date under --date-order {order}.")
        value = value.replace(match[0], f"{day} ")
        # The usual case, at a fraction of dateutil's cost.
        if clock := re.fullmatch(r"[\d-]+ +(\d\d?):(\d\d)(?::(\d\d))?", value):
            return datetime.combine(day, time(int(clock[1]), int(clock[2]), int(clock[3] or 0)))
    # A value that lacks its year comes back in the year 4, which is a leap year and no news item's.
    parsed = _PARSER.parse(value, default=datetime(4, 1, 1), tzinfos=partial(_offset, zone))
    if parsed.year < 1000:
        raise _UnclearError(f"lacks its year. {_ELSEWHERE}")
    # Arrow takes no offset with seconds, and one of a day or more raises here.
    return parsed.astimezone(UTC) if parsed.tzinfo else parsed


class _ParserInfo(parser.parserinfo):
    def convertyear(self, year: int, century_specified: bool = False) -> int:
        return year if century_specified or year > 99 else _full_year(f"{year:02}")


_PARSER = parser.parser(_ParserInfo())


def _in_english(value: str) -> str:
    """The value in terms that dateutil reads rightly."""
    value = re.sub(r"\(.*\)|(星期|周|週)[一二三四五六日天]", " ", value).strip()
    # dateutil takes GMT+8 for eight hours west, as POSIX does and people do not.
    value = re.sub(r"(GMT|UTC) ?(?=[+-]\d)", " ", value)
    if value.isascii():
        return value
    value = _CHINESE_DAY.sub(lambda day: f"{_full_year(day[1])}-{day[2]}-{day[3] or 1} ", value)
    value = _CHINESE_CLOCK.sub(lambda clock: f"{clock[1]}:{30 if clock[4] else clock[2] or 0}:{clock[3] or 0}", value)
    value = re.sub(r"(\d\d?:[\d:]+) ?(上午|下午)", r"\2\1", value)
    value = _DAY_PART.sub(lambda clock: f" {_hour(clock[1], int(clock[2]))}", value)
    return value.replace("北京时间", "") + " +08:00" if "北京时间" in value else value


def _hour(part: str, hour: int) -> int:
    if part in ("凌晨", "早上", "上午"):
        return hour % 12
    return hour if hour >= {"中午": 11, "晚上": 13}.get(part, 12) else hour + 12


def _offset(zone: tzinfo, name: str | None, seconds: int | None) -> int | None:
    if seconds is not None or name is None:
        return seconds
    if name in (zone.tzname(datetime(2025, 1, 1)), zone.tzname(datetime(2025, 7, 1))):
        return None
    if name in _ZONES:
        return _ZONES[name] * 3600
    raise _UnclearError(f"is in {name}, which is not one known zone. Say which with --timezone, such as Asia/Shanghai.")
