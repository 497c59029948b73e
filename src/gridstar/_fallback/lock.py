"""The one lock that the fallback's searches and edits take in turn."""

from __future__ import annotations

from _thread import RLock  # pygbag replaces the locks of `threading` with ones that lack methods.
from contextlib import suppress

from gridstar._model.checks import reentry_error


class FairLock:
    """A lock that is fair, and that Ctrl-C cannot leave held.

    A thread waits for `_held` while it holds `_queue`. So one that searches in a loop cannot take
    the lock again ahead of it.

    Ctrl-C may land at the start of any Python function, and on Python 3.14 just after any built-in
    one. So `__enter__` is Python that cleans up after itself, and `__exit__` is built in.
    """

    __slots__ = ("__exit__", "_held", "_queue")

    def __init__(self) -> None:
        # An RLock refuses a release by any thread but its owner, so the clean-up can just try.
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
