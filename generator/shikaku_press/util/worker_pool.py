"""A process pool with an ordered, bounded `map`."""

import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import Self
lazy import multiprocessing
lazy import threading
lazy from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from ..errors import InputError

BUFFERED_TASKS_PER_WORKER = 12  # so that one slow task does not leave the other workers idle
# If this process is killed, the resource tracker removes the pool's semaphores, and reports that
# cleanup as a leak. It reads its warning filters from `sys.warnoptions`.
RESOURCE_TRACKER_FILTER = "ignore:resource_tracker:UserWarning"


class WorkerPool:
    """A context manager whose processes start on first use and are killed on exit."""

    def __init__(self, jobs: int | None = None) -> None:
        self.jobs = jobs or os.process_cpu_count() or 1
        self._executor: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, error: object, traceback: object) -> None:
        if self._executor:
            self._executor.kill_workers()
            if isinstance(error, BrokenExecutor):
                raise InputError(
                    "a worker process was killed, possibly because memory ran out; try fewer --jobs"
                )

    def map[Task, Result](
        self, function: Callable[[Task], Result], tasks: Iterable[Task]
    ) -> Iterator[Result]:
        """Yield `function(task)` for each task, in order. A single task runs in this process."""
        tasks = iter(tasks)
        first_tasks = list(islice(tasks, 2))
        tasks = chain(first_tasks, tasks)
        if self.jobs == 1 or len(first_tasks) < 2:
            yield from map(function, tasks)
            return
        with _block_sigint():
            self._executor = self._executor or _create_executor(self.jobs)
            buffer_size = BUFFERED_TASKS_PER_WORKER * self.jobs
            results = self._executor.map(function, tasks, buffersize=buffer_size)
        yield from results


def _create_executor(worker_count: int) -> ProcessPoolExecutor:
    if RESOURCE_TRACKER_FILTER not in sys.warnoptions:
        sys.warnoptions.append(RESOURCE_TRACKER_FILTER)
    return ProcessPoolExecutor(worker_count, initializer=_initialize_worker)


@contextmanager
def _block_sigint() -> Iterator[None]:
    """Defer SIGINT until the block ends. Processes started in the block inherit the mask."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    previous_mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, previous_mask)


def _initialize_worker() -> None:
    """Ignore SIGINT, which the parent handles, and exit when the parent does, even by SIGKILL."""

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
