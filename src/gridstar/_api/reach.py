"""A unit's movement range."""

from __future__ import annotations

from collections.abc import Mapping
from math import inf

from gridstar._model.checks import refuse_pickling

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from gridstar._backend import model
    from gridstar._model.contract import ReachTree
    from gridstar._model.types import Cell, Pair

    from .path import Path


class Reach(Mapping["Cell", float]):
    """A read-only mapping from each cell in range to its cost. `Grid.reachable` makes one.

    Use it like a dict: loop over it, test a cell with `in`, or read `reach[cell]`, which is a
    `KeyError` for a cell out of range. Later edits of the grid do not change it.

    Example:
        >>> from gridstar import Grid
        >>> reach = Grid([[0, 0, 0]]).reachable((0, 0), 1)
        >>> sorted(reach), reach[1, 0], (2, 0) in reach
        ([(0, 0), (1, 0)], 1.0, False)
    """

    __module__ = "gridstar"
    __reduce__ = refuse_pickling

    def __init__(
        self, geometry: model.Geometry, tree: ReachTree, left_out: model.CellSet | None
    ) -> None:
        self._geometry, self._tree = geometry, tree
        self._left_out = () if left_out is None else set(left_out.indices())
        self._listed: list[Cell] | None = None

    def __getitem__(self, cell: Pair) -> float:
        try:
            cost = self._cost(self._geometry.index(cell, "cell"))
        except (TypeError, ValueError):
            cost = inf
        if cost == inf:
            raise KeyError(cell)
        return cost

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._cells())

    def __len__(self) -> int:
        return len(self._cells())

    def __repr__(self) -> str:
        return f"<Reach of {len(self)} cells>"

    def path(self, cell: Pair) -> Path | None:
        """Get the cheapest path from the start to a cell, with no new search.

        Args:
            cell: The cell to go to, such as the one that the player clicked.

        Returns:
            A `Path`, or None if the cell is out of range.

        Raises:
            ValueError: The cell is off the map.

        Example:
            >>> from gridstar import Grid
            >>> reach = Grid([[0, 0, 0]]).reachable((0, 0), 1)
            >>> reach.path((1, 0)), reach.path((2, 0))
            (Path([(0, 0), (1, 0)], cost=1), None)
        """
        index = self._geometry.index(cell, "cell")
        return None if self._cost(index) == inf else self._tree.path(index)

    def _cost(self, index: int) -> float:
        return inf if index in self._left_out else self._tree.cost(index)

    def _cells(self) -> list[Cell]:
        if self._listed is None:
            cells, left_out = self._tree.cells(), set(map(self._geometry.cell, self._left_out))
            self._listed = [cell for cell in cells if cell not in left_out] if left_out else cells
        return self._listed
