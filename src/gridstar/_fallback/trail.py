"""The storage behind `Path`."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from typing import Any

    from gridstar._model.contract import Cell


class Trail:
    """Holds the x and y of each cell in turn, and the `moves` of the grid that they are on."""

    __slots__ = ("_complete", "_coordinates", "_cost", "_moves")

    def __init__(self, xy: array[int], cost: float, complete: bool, moves: int | str) -> None:
        self._coordinates, self._cost, self._complete, self._moves = xy, cost, complete, moves

    @property
    def cost(self) -> float:
        """The cost of walking the path."""
        return self._cost

    @property
    def complete(self) -> bool:
        """False for a partial path that ends short of the goal."""
        return self._complete

    def __len__(self) -> int:
        return len(self._coordinates) // 2

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy as np

        cells = np.frombuffer(self._coordinates, np.intc).reshape(-1, 2)
        cells.flags.writeable = False
        return np.array(cells, dtype) if copy else np.asarray(cells, dtype)

    def _cell(self, position: int) -> Cell:
        return self._coordinates[2 * position], self._coordinates[2 * position + 1]

    def _cells(self, positions: range) -> list[Cell]:
        return list(map(self._cell, positions))

    def _xy(self) -> array[int]:
        return self._coordinates
