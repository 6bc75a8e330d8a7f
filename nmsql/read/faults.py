"""What is wrong with an input, before it is known which input that is."""

from nmsql.errors import NmsqlError


class InputError(Exception):
    """A fault in an input, at a row if it has one. `read` adds the name of the input."""

    def __init__(self, message: str, number: int | None = None, unit: str = "row") -> None:
        super().__init__(message)
        self.number = number
        self.unit = unit

    def naming(self, source: str) -> NmsqlError:
        where = source if self.number is None else f"{source}, {self.unit} {self.number}"
        return NmsqlError(f"{where}: {self}")


class CellError(Exception):
    """A fault in one value of a column, given by its index."""

    def __init__(self, message: str, index: int) -> None:
        super().__init__(message)
        self.index = index
