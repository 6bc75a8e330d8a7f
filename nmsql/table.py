"""What a query returns, and a report shows."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import duckdb


@dataclass(frozen=True)
class Table:
    """Rows with named columns. Iterating and indexing give each row as a dict."""

    columns: tuple[str, ...]
    rows: list[tuple[Any, ...]]

    @classmethod
    def fetch(cls, result: "duckdb.DuckDBPyConnection") -> "Table":
        return cls(tuple(column[0] for column in result.description or ()), result.fetchall())

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self.columns, row, strict=True)) for row in self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: int) -> dict[str, Any]:
        return dict(zip(self.columns, self.rows[index], strict=True))

    def column(self, name: str) -> list[Any]:
        index = self.columns.index(name)
        return [row[index] for row in self.rows]


# A report is paragraphs and tables, in turn.
Block = str | Table
