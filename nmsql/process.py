"""Settings for a process that is nmsql's own: a command or one of its workers, never a program that imports it."""

import atexit
import gc
import os
import sys
import threading


class WithoutPandas:
    """DuckDB and Arrow import pandas if it is installed, just to see whether a value is one of its types.

    That takes as long as a small command, and no command uses it.
    """

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("nmsql's commands run without pandas", name=name)


def tune() -> None:
    sys.meta_path.insert(0, WithoutPandas)
    # NumPy would start threads for linear algebra, which no command does.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Touching fresh memory is slow, above all in a virtual machine. So Arrow and NumPy share one heap without huge
    # pages, and DuckDB's threads share few, which keep what they free between small queries.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")
    heaps = f"narenas:{max((os.cpu_count() or 1) // 2, 1)}"
    os.environ.setdefault("DUCKDB_JE_MALLOC_CONF", f"{heaps},dirty_decay_ms:-1,muzzy_decay_ms:-1,oversize_threshold:0")
    # Looking for cycles among the objects that imports and vocabularies make takes a tenth of a command's time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # Threads that drive queries need Python's lock often and briefly.
    sys.setswitchinterval(0.0005)


def may_fork() -> bool:
    """Whether a worker can start as a copy of this process, which saves it a third of a second of imports.

    No other Python thread may exist, as it could hold a lock. DuckDB's do, but a worker never calls DuckDB.
    """
    return WithoutPandas in sys.meta_path and sys.platform == "linux" and threading.active_count() == 1
