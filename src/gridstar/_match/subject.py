"""The function under test, and how to call it on a trial."""

from __future__ import annotations

import inspect
import keyword
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from .calls import Outcome, call
from .dialect import RESERVED, Signature
from .level import Level, Place
from .results import Point
from .trials import Trial


@dataclass
class Subject:
    """A function, with one guess at how to call it."""

    function: Callable[..., Any]
    level: Level
    grid_last: bool
    point_type: type
    max_lines: int
    indexing: str = "xy"
    writes: bool = False  # Whether it has been seen to change a map.

    def point(self, place: Place) -> Point:
        """Convert a place to the function's indexing. The same swap converts it back."""
        return place if self.indexing == "ij" else place[::-1]

    def ask(self, trial: Trial, wrap: Callable[[Any], Any] = lambda tile: tile) -> Outcome:
        """Return the function's outcome on a fresh map."""
        level = self.level
        tiles = {place: wrap(level.copy(kind.tile, place)) for place, kind in trial.tiles.items()}
        grid = level.draw(tiles, level.copy(trial.background.tile))
        ends = [self.point_type(self.point(place)) for place in (trial.start, trial.goal)]

        def snapshot() -> str:
            return "" if level.has_objects else repr([grid[row][column] for row, column in tiles])

        before = snapshot()
        arguments = [*ends, grid] if self.grid_last else [grid, *ends]
        with level.restoring(kind.tile for kind in {trial.background, *trial.tiles.values()}):
            outcome = call(self.function, arguments, self.max_lines)
        self.writes = self.writes or snapshot() != before
        return outcome

    def signature(self) -> Signature:
        """Return the function's own names where they are usable, so keyword calls still work."""
        name = getattr(self.function, "__name__", "")
        if not name.isidentifier() or keyword.iskeyword(name) or name == "gridstar":
            name = "astar"
        with suppress(TypeError, ValueError):  # Not every callable has a signature.
            parameters = inspect.signature(self.function).parameters.values()
            names = [p.name for p in parameters if p.kind is p.POSITIONAL_OR_KEYWORD][:3]
            if len(names) == 3 and RESERVED.isdisjoint(names):
                grid = names.pop(2 if self.grid_last else 0)
                return Signature(name, grid, names[0], names[1], self.grid_last)
        return Signature(name, grid_last=self.grid_last)
