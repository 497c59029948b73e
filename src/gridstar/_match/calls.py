"""Calls the user's function, which may print, raise, exit or never end."""

from __future__ import annotations

import io
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass
from queue import Queue
from types import FrameType
from typing import Any

# A search that calls `get` on an empty `PriorityQueue` would sleep forever in this function.
_WAIT = Queue().not_empty.wait.__code__


class Yielded(list[Any]):
    """The items of an iterator that the function returned."""


class _Endless(BaseException):
    """Stops a call. It is no `Exception`, so that the function does not catch it."""


@dataclass(frozen=True)
class Outcome:
    """What one call returned or raised, whether it ended by itself, and how many lines it ran."""

    value: Any = None
    error: BaseException | None = None
    ended: bool = True
    lines: int = 0


def call(function: Callable[..., Any], arguments: list[Any], max_lines: int) -> Outcome:
    """Call a function in silence, and stop it once it has run `max_lines` lines.

    A count of lines, unlike a clock, gives the same outcome on every run.
    """
    lines = 0

    def count(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal lines
        lines += 1
        if lines > max_lines or frame.f_code is _WAIT:
            raise _Endless
        return count

    tracer = sys.gettrace()
    with redirect_stdout(io.StringIO()), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            sys.settrace(count)
            try:
                value = function(*arguments)
                if isinstance(value, Iterator):
                    value = Yielded(value)
            finally:
                sys.settrace(tracer)
        except _Endless:
            return Outcome(ended=False)
        except (Exception, SystemExit) as error:
            return Outcome(error=error)
    return Outcome(value, lines=lines)
