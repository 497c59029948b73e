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
    """Find a faster function that can take the place of your own path finder.

    It calls yours some 200 times, so run it once, print the result, and paste the lines that it
    shows into your game.

    Args:
        function: Your path finder, called as `(grid, start, goal)` or `(start, goal, grid)`.
        grid: A level of your game, best a large one with every kind of tile. It is only read:
            `function` is tried on new maps with its shape and tiles.

    Returns:
        A function to call as you called yours. Printed, it shows its own source.

    Raises:
        ValueError: No options of `astar` fit, or the function's paths are not the shortest; the
            message shows a small case. Or `grid` is under 3 x 3, or lacks floor or walls.
        TypeError: `function` is not callable, or `grid` is not rows or an array.

    Example:
        >>> def chase(maze, start, goal):
        ...     routes, seen = [[start]], {start}
        ...     for route in routes:
        ...         x, y = route[-1]
        ...         if (x, y) == goal:
        ...             return route
        ...         for near in (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1):
        ...             if maze[near[1]][near[0]] != "#" and near not in seen:
        ...                 seen.add(near)
        ...                 routes.append([*route, near])
        >>> level = ["#######", "#.....#", "#.###.#", "#.....#", "#######"]
        >>> faster = match(chase, level)
        >>> faster(level, (1, 1), (3, 1))
        [(1, 1), (2, 1), (3, 1)]
    """
    if not callable(function):
        raise TypeError(f"function must be callable, not {short_repr(function)}")
    candidate, unfinished = infer(function, Level(grid))
    replacement = Replacement(candidate.function)
    update_wrapper(replacement, candidate.function)
    replacement.source = candidate.report(unfinished)
    return replacement
