"""A search that runs a slice at a time."""

from __future__ import annotations

import sys
import threading

from gridstar._model.checks import as_whole, refuse_pickling

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridstar._api.grid import Grid
    from gridstar._api.path import Path
    from gridstar._model.contract import Cell, Pair
    from gridstar._model.query import Query


class Search:
    """Plain A*, to spread over frames or to watch. `Grid.search` makes one.

    An edit to the grid restarts it at its next step.

    >>> from gridstar import Grid
    >>> search = Grid([[0, 0, 0]]).search((0, 0), (2, 0))
    >>> search.step(), search.closed, search.open, search.scores((1, 0))
    (False, {(0, 0)}, {(1, 0)}, (1.0, 1.0, 2.0))
    >>> search.step(100), search.path.cost
    (True, 2.0)
    """

    __module__ = "gridstar"
    __reduce__ = refuse_pickling

    def __init__(self, grid: Grid, start: int, goal: int, query: Query) -> None:
        self.grid = grid
        self._board, self._engine = grid._board, grid._engine
        self.start, self.goal = self._board.cell(start), self._board.cell(goal)
        self._question = (start, goal, query)
        self._busy = threading.Lock()  # A step changes the tree with the GIL released.
        with self._engine.reading:
            self._restart()

    def __repr__(self) -> str:
        return f"<Search from {self.start} to {self.goal}{', finished' * self._finished}>"

    def _restart(self) -> None:
        start, goal, query = self._question
        query.check(self._board)
        self._tree = self._engine.begin(start, goal, query)
        self._version = self._board.version
        self._finished = False
        self._path: Path | None = None

    def step(self, n: int = 1) -> bool:
        """Expand up to `n` cells, and return whether the search has finished."""
        n = min(as_whole(n, "n", 0), sys.maxsize)
        with self._busy, self._engine.reading:
            if self._version != self._board.version:
                self._restart()
            if n and not self._finished:
                self._version = -1  # An error may leave the tree half changed: restart after one.
                if self._tree.advance(n):
                    self._path, self._finished = self._tree.answer(), True
                self._version = self._board.version
            return self._finished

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
        return self._board.cell(index) if index else None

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
        index = self._board.index(cell, "cell")
        with self._busy:
            g, h = self._tree.cost(index), self._tree.estimate(index)
        return g, h, g + h
