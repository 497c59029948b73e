"""Shows real keywords in `help` for the methods that take them as `**options`.

Python fills in every keyword's default on every call, which would slow a short query by a third.
"""

from __future__ import annotations

import math

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    Method = TypeVar("Method", bound=Callable[..., Any])

PATH_OPTIONS = (
    "size=1, avoid=(), stop_at=(), pass_only=(), extra_cost=None, within=0, in_sight=False, "
    "partial=False, max_cost=None, turn_cost=0, straight=False"
)
GRID_OPTIONS = (
    f"indexing='xy', moves=4, corners='avoid', diagonal_cost={math.sqrt(2)}, cell_size=1.0, "
    "origin=(0.0, 0.0), y_up=False"
)


def signature(parameters: str, options: str) -> Callable[[Method], Method]:
    """Give a method the signature that `inspect` and `help` report."""

    def describe(method: Method) -> Method:
        method.__text_signature__ = f"({parameters}, {options})"  # type: ignore[attr-defined]
        return method

    return describe
