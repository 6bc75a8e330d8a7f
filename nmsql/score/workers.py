"""Where segmenting and scoring run: in this process, in a pool beside it, or on a Dask cluster."""

import gc
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from nmsql import process
from nmsql.errors import NmsqlError

# Below this much text, starting other processes takes longer than the work.
LARGE_JOB_BYTES = 600_000
# This process is idle until the first batch is segmented, so that one must be larger to be worth sharing.
LARGE_FIRST_BYTES = 4_000_000
TASK_BYTES = 8_000_000


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Deferred(Future[Any]):
    def __init__(self, work: Callable[[], Any]) -> None:
        super().__init__()
        self._work = work

    def result(self, timeout: float | None = None) -> Any:
        return self._work()


class Here(Executor):
    """This thread, which does a job when its result is asked for, and so hands out the others' jobs first."""

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return _Deferred(partial(fn, *args, **kwargs))


class Workers:
    """This machine. Scoring runs on DuckDB's threads; segmenting holds Python's lock, so it needs processes."""

    # How many batches may be away being scored while the next is read.
    scoring_ahead = 1

    def __init__(self, cleanup: ExitStack) -> None:
        self.local_segmenters = 0
        self._cleanup = cleanup
        self._pool: list[Executor] | None = None
        self._scorers: Executor | None = None

    def scorers(self, is_large_job: bool) -> Executor:
        if self._scorers is None and is_large_job:
            self._scorers = ThreadPoolExecutor(self.scoring_ahead + 1)
            self._cleanup.callback(self._scorers.shutdown, cancel_futures=True)
        return self._scorers or Here()

    def segmenters(self, size: int, is_first: bool) -> list[Executor]:
        """Those who are to share this many bytes of a batch's text."""
        if self._pool is None and size > (LARGE_FIRST_BYTES if is_first else LARGE_JOB_BYTES) and cores() > 1:
            from multiprocessing import get_context

            # Unlike the standard library's pool, loky can start a fresh process without rerunning the user's script.
            from loky import ProcessPoolExecutor

            # Each process has to learn the words for itself, and scoring needs the other cores.
            count, context = cores() // 2, get_context("fork") if process.may_fork() else None
            pool = ProcessPoolExecutor(count, context=context, initializer=_serve, initargs=(os.getpid(),))
            self._cleanup.callback(pool.shutdown, kill_workers=True)
            self._pool, self.local_segmenters = [pool] * count, count
        return [Here()] * (is_first or not self._pool) + (self._pool or [])


class Cluster(Workers):
    def __init__(self, cleanup: ExitStack, scheduler: str) -> None:
        super().__init__(cleanup)
        try:
            from distributed import Client
        except ImportError:
            raise NmsqlError("--scheduler needs Dask: install nmsql with its extra, as `nmsql[cluster]`.") from None
        try:
            client = cleanup.enter_context(Client(scheduler, timeout=10, set_as_default=False))
        except (OSError, ValueError) as error:
            raise NmsqlError(f"--scheduler: no Dask scheduler answers at {scheduler} ({error}).") from None
        try:
            client.wait_for_workers(1, timeout=30)
        except TimeoutError:
            raise NmsqlError(f"The Dask scheduler at {scheduler} has no workers.") from None
        self.scoring_ahead = len(client.nthreads())
        self._scorers = executor = client.get_executor(pure=False)
        self._pool = [executor] * self.scoring_ahead

    def segmenters(self, size: int, is_first: bool) -> list[Executor]:
        return self._pool or []


@contextmanager
def started(scheduler: str | None) -> Iterator[Workers]:
    with ExitStack() as cleanup:
        yield Cluster(cleanup, scheduler) if scheduler else Workers(cleanup)


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    process.tune()
    gc.disable()  # Segmenting makes millions of objects and no cycles.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
