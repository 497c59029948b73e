"""Finds the call of `astar` that replaces a game's own path finder.

It treats the function as a black box, and tries it on small maps. `infer` runs these steps:

1. `tiles` sorts the grid's tiles into kinds, and finds which kinds the function walks on.
2. `trials` makes small maps of those kinds, and `subject` calls the function on each.
3. `dialect` and `passable` write the lines of Python that should give the same answers.
4. `verdict` runs those lines on the same maps, and accepts them or shows where they differ.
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
