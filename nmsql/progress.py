"""How long work reports itself. The command line draws bars from it; the default is silence."""

from collections.abc import Callable

# Called with what is being done, how much of it is done, and how much there is in all (None if unknown).
Progress = Callable[[str, int, int | None], None]


def silent(task: str, done: int, total: int | None) -> None:
    pass
