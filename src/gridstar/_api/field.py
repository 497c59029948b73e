"""One search that steers any number of units."""

from __future__ import annotations

from array import array
from collections.abc import KeysView
from math import inf

from gridstar._api.path import Path
from gridstar._backend import Lens
from gridstar._model.checks import refuse_pickling

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from gridstar._model.contract import Cell, Engine, Pair, Tree
    from gridstar._model.query import Query
    from gridstar._shared.board import Board

_NOTHING = ()
_SETS = (set, frozenset, dict, KeysView)


class Field:
    """The cheapest way from every cell to its best goal. `Grid.field` makes one.

    It is never stale: the first read after an edit searches again.

    >>> from gridstar import Grid
    >>> field = Grid([[0, 0, 0]]).field([(2, 0)])
    >>> field.cost((0, 0)), field.next((0, 0)), field.next((2, 0))
    (2.0, (1, 0), None)
    """

    __module__ = "gridstar"
    __reduce__ = refuse_pickling

    def __init__(self, board: Board, engine: Engine, goals: dict[int, float], query: Query) -> None:
        self._board, self._engine, self._goals, self._query = board, engine, goals, query
        self._latest: tuple[int, Tree] | None = None
        self._tree()

    def __repr__(self) -> str:
        return f"<Field of {self._board.width} x {self._board.height}, goals: {len(self._goals)}>"

    def cost(self, cell: Pair) -> float:
        """Return the cost of the walk to the best goal plus that goal's starting value.

        It is infinite on a wall and without a route.
        """
        return self._tree().cost(self._board.index(cell, "cell"))

    def next(self, cell: Pair, avoid: Iterable[Pair] = _NOTHING) -> Cell | None:
        """Return the cell to move to, or None on arrival or without a route.

        If that cell is in `avoid`, return the best other move that still lowers the cost, or None
        to wait. Pass a set: it is looked into, where any other collection is read whole.
        """
        board, latest = self._board, self._latest
        here = board.index(cell, "cell")
        taken = avoid
        if avoid is not _NOTHING and not isinstance(avoid, _SETS):
            taken = set(map(board.cell, board.indices(avoid, "avoid")))
        # Most calls need only the direction that the search stored.
        if latest is not None and latest[0] == board.version:
            target = latest[1].parent(here)
            if target == here:
                return None
            if target:
                step = board.cell(target)
                if not taken or (self._query.size == 1 and step not in taken):
                    return step

        with self._engine.reading:
            targets = self._choices(self._refresh(), here)
        for target in targets:
            if target == here:
                break
            if not any(cell in taken for cell in self._newly_covered(here, target)):
                return board.cell(target)
        return None

    def path(self, cell: Pair) -> Path | None:
        """Return the walk from a cell to its best goal, or None. Its cost is the walk's alone."""
        board = self._board
        here = board.index(cell, "cell")
        with self._engine.reading:
            tree = self._refresh()
            targets = self._choices(tree, here)
            if not targets:
                return None
            cells = array("i") if targets[0] == here else tree.lineage(targets[0])
            cells.insert(0, here)
            cost = Lens(board, self._query).walk_cost(cells)
        return Path(board.coordinates(cells), cost, True, board.layout.moves)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy as np

        if copy is False:
            raise ValueError("a Field cannot be viewed as an array without a copy")
        costs = np.asarray(self._tree().costs(), dtype)
        return costs.reshape(self._board.height, self._board.width)

    def _tree(self) -> Tree:
        latest = self._latest
        if latest is not None and latest[0] == self._board.version:
            return latest[1]
        del latest
        with self._engine.reading:
            return self._refresh()

    def _refresh(self) -> Tree:
        """Return the tree for the board as it is. The caller holds the lock."""
        latest = self._latest
        if latest is None or latest[0] != self._board.version:
            self._query.check(self._board)
            latest = self._latest = None  # The new search can then reuse the old one's memory.
            tree = self._engine.flood(self._goals, self._query, True)
            latest = self._latest = (self._board.version, tree)
        return latest[1]

    def _choices(self, tree: Tree, here: int) -> list[int]:
        """Return the cells worth moving to, best first; `here` itself means to stay."""
        lens, limit, cost_here = Lens(self._board, self._query), self._query.limit, tree.cost(here)
        best = tree.parent(here)
        if best == here:
            return [here]
        totals = {
            target: step + tree.cost(target)
            for target, step in lens.moves(here).items()
            if tree.cost(target) < cost_here and step < inf
        }
        if best:
            # On a plateau the costs cannot tell the way, so the search's own choice comes first.
            totals[best] = -inf
        else:
            if here in self._goals:  # A goal that is a wall counts for a unit that stands on it.
                totals[here] = self._goals[here]
            totals = {target: total for target, total in totals.items() if total <= limit}
        return sorted(totals, key=totals.__getitem__)

    def _newly_covered(self, here: int, target: int) -> list[Cell]:
        size = self._query.size
        (x, y), (left, top) = self._board.cell(here), self._board.cell(target)
        square = [(left + dx, top + dy) for dy in range(size) for dx in range(size)]
        return [(u, v) for u, v in square if not (x <= u < x + size and y <= v < y + size)]
