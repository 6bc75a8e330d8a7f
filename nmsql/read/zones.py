"""The zone of times that state none."""

import re
from datetime import UTC, timedelta, timezone, tzinfo
from functools import cache

import pyarrow as pa
import pyarrow.compute as pc

from nmsql.errors import NmsqlError


@cache
def zone_named(name: str | None) -> tzinfo:
    """UTC unless told otherwise, so that results never depend on the machine."""
    if name is None or name.upper() in ("UTC", "GMT", "Z"):
        return UTC
    if offset := re.fullmatch(r"(?:UTC|GMT)? ?([+-])([01]?\d)(?::?([0-5]\d))?", name, re.IGNORECASE):
        return timezone(int(offset[1] + "1") * timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0)))
    from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        for known in available_timezones():
            if known.casefold() == name.casefold():
                return ZoneInfo(known)
    raise NmsqlError(
        f"--timezone {name} is no known zone. Give one such as Asia/Shanghai, or an offset such as +08:00."
    )


def from_local(times: pa.Array, zone: tzinfo) -> pa.Array:
    if zone is UTC:
        return times
    if isinstance(zone, timezone):
        return pc.subtract(times, zone.utcoffset(None))
    return pc.assume_timezone(times, str(zone), ambiguous="earliest", nonexistent="latest").cast(times.type)
