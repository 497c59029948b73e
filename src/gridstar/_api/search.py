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

    A* "expands" one cell at a time: it takes the most promising of the `open` cells, moves it to
    `closed`, and opens its neighbours.

    Attributes:
        start: The cell that the search is from.
        goal: The cell that it is to.
        grid: The grid that it searches.

    Example:
        >>> from gridstar import Grid
        >>> search = Grid([[0, 0, 0]]).search((0, 0), (2, 0))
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
        """Do some more of the search.

        It first starts over, even if it had finished, if an edit of the grid could affect what it
        has found.

        Args:
            n: The most cells to expand.

        Returns:
            True if the search has finished, with or without a path.

        Raises:
            ValueError: `n` is negative.

        Example:
            >>> from gridstar import Grid
            >>> search = Grid([[0, 0, 0]]).search((0, 0), (2, 0))
            >>> search.step(), search.step(100)
            (False, True)
        """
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
        """Whether the search was over at the last `step`, with or without a path.

        Example:
            >>> from gridstar import Grid
            >>> search = Grid([[0, 0, 1, 0]]).search((0, 0), (3, 0))
            >>> search.step(100), search.finished, search.path
            (True, True, None)
        """
        return self._finished

    @property
    def path(self) -> Path | None:
        """The `Path` once the search has finished; None until then, and if there is none.

        Example:
            >>> from gridstar import Grid
            >>> search = Grid([[0, 0]]).search((0, 0), (1, 0))
            >>> search.path, search.step(100), search.path
            (None, True, Path([(0, 0), (1, 0)], cost=1))
        """
        return self._path

    @property
    def current(self) -> Cell | None:
        """The cell that was expanded last, or None before the first step.

        Example:
            >>> from gridstar import Grid
            >>> search = Grid([[0, 0, 0]]).search((0, 0), (2, 0))
            >>> search.current, search.step(2), search.current
            (None, False, (1, 0))
        """
        with self._busy:
            index = self._tree.latest()
        return self._geometry.cell(index) if index else None

    @property
    def open(self) -> set[Cell]:
        """A new set of the cells that have been found, and wait to be expanded.

        Example:
            >>> from gridstar import Grid
            >>> search = Grid([[0, 0, 0]]).search((0, 0), (2, 0))
            >>> search.step(), search.open
            (False, {(1, 0)})
        """
        with self._busy:
            return set(self._tree.cells(False))

    @property
    def closed(self) -> set[Cell]:
        """A new set of the cells that have been expanded.

        Example:
            >>> from gridstar import Grid
            >>> search = Grid([[0, 0, 0]]).search((0, 0), (2, 0))
            >>> search.step(), search.closed
            (False, {(0, 0)})
        """
        with self._busy:
            return set(self._tree.cells(True))

    def scores(self, cell: Pair) -> tuple[float, float, float]:
        """Look up the numbers by which A* ranks a cell.

        Args:
            cell: Any cell of the map.

        Returns:
            `(g, h, f)`, which are the cost from the start so far, the estimate of the rest, and
            their sum. Until the search reaches the cell, g and f are `inf`.

        Raises:
            ValueError: The cell is off the map.

        Example:
            >>> from gridstar import Grid
            >>> search = Grid([[0, 0, 0, 0]]).search((0, 0), (3, 0))
            >>> search.step(), search.scores((1, 0))
            (False, (1.0, 2.0, 3.0))
        """
        index = self._geometry.index(cell, "cell")
        with self._busy:
            g, h = self._tree.cost(index), self._tree.estimate(index)
        return g, h, g + h
