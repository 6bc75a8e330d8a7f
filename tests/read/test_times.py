import time
from datetime import datetime

import pytest

from nmsql import NmsqlError
from nmsql.read import Options, read

NINE = datetime(2025, 3, 1, 9)
SPELLINGS_OF_NINE = [
    "2025-03-01T09:00:00",
    "2025-03-01 09:00",
    "2025-03-01T09:00:00.000000000",
    "2025/3/1 9:00",
    "2025.03.01 09:00:00",
    "2025年3月1日 9:00",
    "2025年03月01日09:00",
    "2025年3月1日 上午9点",
    "2025年3月1日 星期六 9时0分",
    "２０２５年３月１日　９：００",
    "25年3月1日 9:00",
    "2025/3/1 上午 09:00:00",
    "2025/3/1 9:00 AM",
    "March 1, 2025 9:00 am",
    "1 Mar 2025 09:00",
    "01-Mar-25 09:00",
    "2025030109",
    "202503010900",
    "20250301090000",
    "20250301T090000",
    "45717.375",
]
SPELLINGS_OF_NINE_UTC = [
    "2025-03-01T09:00:00Z",
    "2025-03-01T17:00:00+08:00",
    "2025-03-01 17:00:00 +0800",
    "2025-03-01 09:00:00 UTC",
    "2025/3/1 17:00 GMT+8",
    "2025年3月1日 下午5:00 北京时间",
    "Sat, 01 Mar 2025 17:00:00 +0800",
    "Sat, 01 Mar 2025 09:00:00 GMT",
    "Sat, 01 Mar 2025 09:00:00 -0000",
    "Sat, 01 Mar 2025 04:00:00 EST",
    "Sat Mar 01 17:00:00 +0800 2025",
    "Sat Mar 01 2025 17:00:00 GMT+0800 (中国标准时间)",
    "1740819600",
    "1740819600.0",
    1740819600000,
    1740819600000000,
    1740819600000000000,
]


def times(values, **options):
    return read([{"text": "a", "time": value} for value in values], Options(**options)).rows["time"].to_pylist()


@pytest.mark.parametrize("value", SPELLINGS_OF_NINE)
def test_a_time_without_an_offset_is_in_the_given_zone(value):
    assert times([value]) == [NINE]
    assert times([value], timezone="Asia/Shanghai") == [datetime(2025, 3, 1, 1)]


@pytest.mark.parametrize("value", SPELLINGS_OF_NINE_UTC)
def test_an_offset_is_honoured_whatever_the_zone(value):
    assert times([value]) == times([value], timezone="America/New_York") == [NINE]


def test_spellings_can_be_mixed_in_one_column_with_gaps():
    values = SPELLINGS_OF_NINE + SPELLINGS_OF_NINE_UTC
    assert times([*values, "", "NULL", None]) == [NINE] * len(values) + [None] * 3


@pytest.mark.parametrize(
    "value", ["2025-03-01", "2025/3/1", "2025年3月1日", 20250301, 45717, "1 March 2025", "2025-03"]
)
def test_a_day_starts_at_midnight(value):
    assert times([value]) == [datetime(2025, 3, 1)]


@pytest.mark.parametrize(
    ("value", "hour"), [("凌晨12:30", 0), ("中午12点半", 12), ("下午1:30", 13), ("晚上8点30分", 20)]
)
def test_chinese_parts_of_the_day_set_the_hour(value, hour):
    assert times([f"2025年3月1日{value}"]) == [datetime(2025, 3, 1, hour, 30)]


def test_the_zone_of_the_machine_changes_nothing(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "Asia/Shanghai")
        time.tzset()
        result = times(["March 1, 2025 9:00", "1740819600", "1 Mar 2025 09:00 UTC"])
    time.tzset()
    assert result == [NINE] * 3


@pytest.mark.parametrize("zone", ["+08:00", "UTC+8", "asia/shanghai"])
def test_a_zone_can_be_an_offset_or_a_name_in_any_case(zone):
    assert times(["2025-03-01 17:00"], timezone=zone) == [NINE]


def test_an_unknown_zone_is_refused_even_with_no_times():
    with pytest.raises(NmsqlError, match="--timezone Mars"):
        read(["a"], Options(timezone="Mars"))


def test_hours_that_daylight_saving_skips_or_repeats_are_read():
    skipped, repeated = times(["2025-03-09 02:30", "2025-11-02 01:30"], timezone="America/New_York")
    assert (skipped, repeated) == (datetime(2025, 3, 9, 7), datetime(2025, 11, 2, 5, 30))


def test_an_ambiguous_date_names_its_row_and_the_option():
    with pytest.raises(NmsqlError, match=r"row 2: the time '01/03/2025' is ambiguous.*--date-order dmy for 2025-03-01"):
        times(["01/01/2025", "01/03/2025"])
    assert times(["01/03/2025 9:00"], date_order="dmy") == times(["3/1/25 9:00 AM"], date_order="mdy") == [NINE]


def test_one_clear_date_settles_the_order_of_its_column():
    assert times(["01/03/2025 09:00", "13/03/2025"])[0] == times(["03/01/2025 09:00", "03/13/2025"])[0] == NINE


def test_a_column_that_mixes_orders_is_refused():
    with pytest.raises(NmsqlError, match=r"row 2.*other way round"):
        times(["13/03/2025", "03/13/2025"])


def test_cst_needs_a_zone_that_goes_by_that_name():
    with pytest.raises(NmsqlError, match="--timezone"):
        times(["Sat Mar 01 17:00:00 CST 2025"])
    assert times(["Sat Mar 01 17:00:00 CST 2025"], timezone="Asia/Shanghai") == [NINE]


@pytest.mark.parametrize(
    "value", ["yesterday", "3小时前", "2025-02-30", "2025-13-01", "09:00", "3月1日", "March 1", "7", "2025", "1.74E+12"]
)
def test_what_is_not_a_whole_date_is_refused_with_its_row(value):
    with pytest.raises(NmsqlError, match=r"row 3: the time .*--time"):
        times(["2025-03-01", "2025-03-01", value])


@pytest.mark.parametrize(
    "value", ["2025-02-28 24:00", "2025-02-28T24:00:00", "2025年2月28日24时", "2025年2月28日 晚上12点"]
)
def test_the_end_of_a_day_is_the_start_of_the_next(value):
    assert read([{"text": "a", "time": value}]).rows["time"].to_pylist() == [datetime(2025, 3, 1)]
