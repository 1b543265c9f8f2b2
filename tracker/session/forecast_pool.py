"""The processes that play a forecast's fights. They start when first needed, and die with their parent."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future, ProcessPoolExecutor, wait
from contextlib import redirect_stderr
from itertools import islice
from typing import TypeVar

from rules.text import Refusal, msg
from tracker.collector import start_collecting

T = TypeVar("T")
# `ProcessPoolExecutor` refuses more there.
_MOST_ON_WINDOWS = 61
_PATIENCE_SECONDS = 1


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_ON_WINDOWS) if sys.platform == "win32" else cores


class Workers:
    def __init__(self, start_method: str | None = None) -> None:
        self._start_method = start_method
        self._executor: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()
        # One forecast at a time, so that one that is given up never stops the workers under the next.
        self._in_use = threading.Lock()
        self._is_closed = False

    def results(self, works: Iterable[Callable[[], T]], is_cancelled: Callable[[], bool]) -> Iterator[T]:
        """Run `works` a few at a time, and give their results in order."""
        with self._in_use:
            try:
                yield from self._results(iter(works), is_cancelled)
            except (BrokenExecutor, CancelledError, OSError, NotImplementedError) as error:
                self._stop()
                raise Refusal(
                    msg("A process that plays the fights was stopped, or could not start. Try again.")
                ) from error

    def close(self) -> None:
        self._is_closed = True
        self._stop()

    def _results(self, works: Iterator[Callable[[], T]], is_cancelled: Callable[[], bool]) -> Iterator[T]:
        under_way = deque(map(self._submit, islice(works, 2 * usable_cores())))
        # Work that is given up is left to finish: a pool that is killed trips over a cancelled future.
        while under_way and not is_cancelled():
            if wait([under_way[0]], _PATIENCE_SECONDS).done:
                done = under_way.popleft().result()
                under_way.extend(map(self._submit, islice(works, 1)))
                yield done
            elif is_cancelled():
                # Work as slow as this would keep the next forecast waiting.
                self._stop()

    def _submit(self, work: Callable[[], T]) -> Future[T]:
        # Spawning hands on the descriptor of standard error, and Textual's stand-in has none.
        with self._lock, redirect_stderr(sys.__stderr__):
            if self._is_closed:
                raise CancelledError
            if self._executor is None:
                context = multiprocessing.get_context(self._start_method)
                self._executor = ProcessPoolExecutor(usable_cores(), context, _prepare_worker)
            return self._executor.submit(work)

    def _stop(self) -> None:
        with self._lock:
            executor, self._executor = self._executor, None
            if executor:
                # The program has no other children, and an executor cannot end work that it has begun.
                for worker in multiprocessing.active_children():
                    worker.kill()
                executor.shutdown()


def _prepare_worker() -> None:
    # An interrupt is the parent's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    start_collecting()
    threading.Thread(target=_die_with_the_parent, daemon=True).start()


def _die_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
