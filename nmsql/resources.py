"""The queries in `sql/` and the files in `data/`, wherever the package is installed."""

from functools import cache
from importlib.resources import files
from pathlib import Path


def sql_path(name: str) -> Path:
    return Path(str(files("nmsql.sql"))) / name


@cache
def sql(name: str) -> str:
    """The text of `sql/NAME.sql`."""
    return sql_path(f"{name}.sql").read_text(encoding="utf-8")


def data_path(name: str) -> Path:
    return Path(str(files("nmsql.data"))) / name


@cache
def data_lines(name: str) -> tuple[str, ...]:
    """The entries of a shipped list, one to a line, without its comments."""
    lines = data_path(name).read_text(encoding="utf-8").splitlines()
    return tuple(line.strip() for line in lines if line.strip() and not line.startswith("#"))
