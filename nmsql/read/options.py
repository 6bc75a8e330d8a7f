"""How to read an input. Nothing heavy is imported here, since `--help` needs it."""

from dataclasses import dataclass

from nmsql.errors import NmsqlError

FORMATS = ("csv", "tsv", "json", "jsonl", "parquet", "xlsx", "feed", "text")
DATE_ORDERS = ("dmy", "mdy", "ymd")
ROLES = ("text", "id", "time", "topic", "title", "source", "url", "label", "group")


@dataclass(frozen=True)
class Options:
    """The first nine fields name columns: None finds the column by its name, and "" uses none."""

    text: str | None = None
    id: str | None = None
    time: str | None = None
    topic: str | None = None
    title: str | None = None
    source: str | None = None
    url: str | None = None
    label: str | None = None
    group: str | None = None
    encoding: str | None = None
    timezone: str | None = None
    date_order: str | None = None
    format: str | None = None
    sheet: str | None = None

    def __post_init__(self) -> None:
        if self.text == "":
            raise NmsqlError("--text needs the name of a column.")
        for option, value, choices in (
            ("--input-format", self.format, FORMATS),
            ("--date-order", self.date_order, DATE_ORDERS),
        ):
            if value is not None and value not in choices:
                raise NmsqlError(f"{option} is one of {', '.join(choices)}, not {value!r}.")
