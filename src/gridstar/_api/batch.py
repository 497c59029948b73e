"""Spreads a batch of queries over threads."""

from __future__ import annotations

import os
from collections import deque
from time import perf_counter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from threading import Thread

_WORTH_A_THREAD = 2e-4  # Seconds of work; starting a thread takes about half of that.
_LONGEST_SHARE = 256  # Queries. Longer shares save nothing, and could leave a worker idle.


class Batch:
    """Hands out runs of query numbers to the caller's thread and to any helpers it starts.

    `answer(first, stop)` answers some queries from `first` and returns the number of the next. It
    returns soon, so the caller's thread notices Ctrl-C and the helpers notice that it did.
    """

    def __init__(self, answer: Callable[[int, int], int], count: int, workers: int | None) -> None:
        self._answer = answer
        self._count = count
        self._workers = min(workers or _cores(), count)
        self._shares: deque[tuple[int, int]] = deque()
        self._stopping = False
        self._errors: list[BaseException] = []
        self._helpers: list[Thread] = []

    def run(self) -> None:
        """Answer every query, or raise the error of one. No thread outlives the call."""
        # Start alone, in runs that double, until the time so far shows that threads would pay.
        done, time_left, began = 0, 0.0, perf_counter()
        while time_left < 2 * _WORTH_A_THREAD:
            if done == self._count:
                return
            done = self._answer(done, min(2 * done + 1, self._count))
            time_left = (perf_counter() - began) / done * (self._count - done)
        self._share_out(done)
        try:
            self._start_helpers()
            self._work()
            self._join_helpers()
        finally:
            self._stopping = True
            self._join_helpers()
        if self._errors:
            raise self._errors.pop()

    def _join_helpers(self) -> None:
        for helper in self._helpers:
            if helper.is_alive():
                helper.join()

    def _start_helpers(self) -> None:
        from threading import Thread  # Few programs need it, and it is slow to import.

        if Thread.__module__ != "threading":
            return  # pygbag's threads are coroutines, which cannot run until this call returns.
        for _ in range(self._workers - 1):
            helper = Thread(target=self._help, name="gridstar")
            self._helpers.append(helper)
            try:
                helper.start()
            except RuntimeError:  # The platform has no threads, or no more.
                return

    def _help(self) -> None:
        try:
            self._work()
        except BaseException as error:
            self._errors.append(error)
            self._stopping = True

    def _work(self) -> None:
        first = stop = 0
        while not self._stopping:
            if first == stop:
                try:
                    first, stop = self._shares.popleft()
                except IndexError:
                    return
            first = self._answer(first, stop)

    def _share_out(self, first: int) -> None:
        while left := self._count - first:
            # Shares shrink towards the end, so that the workers finish together.
            stop = first + min(1 + left // (4 * self._workers), left, _LONGEST_SHARE)
            self._shares.append((first, stop))
            first = stop


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
