"""A search that runs a slice at a time."""

from __future__ import annotations

import sys
from _thread import allocate_lock  # `threading` is slow to import.

from gridstar._model.checks import as_whole, refuse_pickling

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from gridstar._backend import model
    from gridstar._model.contract import Engine
    from gridstar._model.types import Area, Cell, Pair

    from .path import Path


class Search:
    """Plain A*, to spread over frames or to watch. `Grid.search` makes one.

    At its next step, it starts over for any edit that could affect what it has found.

    >>> from gridstar import Grid
    >>> search = Grid([[0, 0, 0]]).search((0, 0), (2, 0))
    >>> search.step(), search.closed, search.open, search.scores((1, 0))
    (False, {(0, 0)}, {(1, 0)}, (1.0, 1.0, 2.0))
    >>> search.step(100), search.path.cost
    (True, 2.0)
    """

    __module__ = "gridstar"
    __reduce__ = refuse_pickling

    def __init__(
        self,
        grid: Any,
        grid_map: model.GridMap,
        engine: Engine,
        start: int,
        goals: model.CellSet,
        query: model.Query,
    ) -> None:
        self.grid = grid
        self._map, self._geometry, self._engine = grid_map, grid_map.geometry, engine
        self.start, self.goal = self._geometry.cell(start), goals.points()[0]
        self._start, self._goals, self._query = start, goals, query
        self._version, self._finished = -1, False
        self._path: Path | None = None
        self._busy = allocate_lock()  # A step changes the tree with the GIL released.
        engine.read(self._restart)

    def __repr__(self) -> str:
        return f"<Search from {self.start} to {self.goal}{', finished' * self._finished}>"

    def step(self, n: int = 1) -> bool:
        """Expand up to `n` cells, and return whether the search has finished."""
        n = min(as_whole(n, "n", 0), sys.maxsize)
        with self._busy:
            return self._engine.read(self._step, n)

    def _step(self, n: int) -> bool:
        version, self._version = self._version, -1  # An error may leave the tree half changed.
        if version != self._map.log.version and (version < 0 or self._is_outdated(version)):
            self._restart()
            self._version = -1
        if n and not self._finished and self._tree.advance(n):
            self._path, self._finished = self._tree.path(), True
        self._version = self._map.log.version
        return self._finished

    def _restart(self) -> None:
        self._tree = self._engine.search(self._start, self._goals, self._query)
        self._version = self._map.log.version
        self._finished, self._path = False, None

    def _from_the_start(self) -> Search:
        """Return a new search for the same question."""
        return Search(self.grid, self._map, self._engine, self._start, self._goals, self._query)

    def _is_outdated(self, version: int) -> bool:
        """Return whether an edit since a version changed the goal, or a move already tried."""
        areas = self._map.affected_since(version, self._query.size)
        # A wall that is within range of the goal may hide it, though no move was tried there.
        margin = self._query.within if self._query.in_sight else 0
        if not self._tree.latest() or any(self._is_near_goal(area, margin) for area in areas):
            return True
        return not self._tree.survives(areas)

    def _is_near_goal(self, area: Area, margin: int) -> bool:
        (x, y), (left, top, width, height) = self.goal, area
        return -margin <= x - left < width + margin and -margin <= y - top < height + margin

    @property
    def finished(self) -> bool:
        """Whether the last step ended the search."""
        return self._finished

    @property
    def path(self) -> Path | None:
        """The path once the search has finished; None until then, and if there is none."""
        return self._path

    @property
    def current(self) -> Cell | None:
        """The cell that was expanded last."""
        with self._busy:
            index = self._tree.latest()
        return self._geometry.cell(index) if index else None

    @property
    def open(self) -> set[Cell]:
        """The cells that wait to be expanded."""
        with self._busy:
            return set(self._tree.cells(False))

    @property
    def closed(self) -> set[Cell]:
        """The cells that have been expanded."""
        with self._busy:
            return set(self._tree.cells(True))

    def scores(self, cell: Pair) -> tuple[float, float, float]:
        """Return a cell's `(g, h, f)`. Until the search reaches it, g and f are infinite."""
        index = self._geometry.index(cell, "cell")
        with self._busy:
            g, h = self._tree.cost(index), self._tree.estimate(index)
        return g, h, g + h
