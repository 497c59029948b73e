"""The one lock that the fallback's searches and edits take in turn."""

from __future__ import annotations

from _thread import RLock  # pygbag replaces the locks of `threading` with ones that lack methods.
from contextlib import suppress

from gridstar._model.checks import reentry_error


class FairLock:
    """A thread that searches in a loop cannot overtake one that waits, and Ctrl-C cannot jam it.

    Ctrl-C may land at the start of any Python function, and on Python 3.14 just after any built-in
    one. So `__enter__` is Python that cleans up after itself, and `__exit__` is built in.
    """

    __slots__ = ("__exit__", "_held", "_queue")

    def __init__(self) -> None:
        # An RLock knows its owner, so a thread can release it without knowing that it holds it.
        self._queue, self._held = RLock(), RLock()
        self.__exit__ = self._held.__exit__

    def __enter__(self) -> None:
        if self._held._is_owned():  # type: ignore[attr-defined]
            raise reentry_error()
        try:
            self._queue.acquire()
            self._held.acquire()
            self._queue.release()
        except BaseException:
            for lock in (self._held, self._queue):
                with suppress(RuntimeError):
                    lock.release()
            raise
