"""Finds the call of `astar` that replaces a game's own path finder.

`infer` leads. It sorts the grid's tiles into kinds (`tiles`), draws small trials from them
(`trials`, `level`), puts each to the function (`subject`, `calls`), writes the lines that fit
(`dialect`, `passable`), and runs those lines on the same trials (`verdict`).
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, update_wrapper
from typing import Any

from gridstar._model.checks import short_repr

from .infer import infer
from .level import Level


class Replacement(partial[Any]):
    """A function that prints as its own source. As a `partial`, it adds no Python call."""

    source: str

    def __repr__(self) -> str:
        return self.source


def match(function: Callable[..., Any], grid: Any) -> Callable[..., Any]:
    """Return a faster function that can take the place of `function(grid, start, goal)`.

    Print it for the lines to paste. `function` is tried on maps with the shape and the tiles of
    `grid`, which is only read. If no options of `astar` fit, or the function's paths are not the
    shortest, a `ValueError` shows a small case.
    """
    if not callable(function):
        raise TypeError(f"function must be callable, not {short_repr(function)}")
    candidate, unfinished = infer(function, Level(grid))
    replacement = Replacement(candidate.function)
    update_wrapper(replacement, candidate.function)
    replacement.source = candidate.report(unfinished)
    return replacement
