"""The storage behind `Path`."""

from __future__ import annotations

from gridstar._model.checks import as_position

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from typing import Any


class PathBuffer:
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
        if copy is False and dtype is not None and dtype != cells.dtype:
            raise ValueError(f"a Path cannot be viewed as an array of {dtype} without a copy")
        return np.array(cells, dtype) if copy else np.asarray(cells, dtype)

    def __getitem__(self, index: Any) -> Any:
        xy, positions = self._coordinates, range(len(self))
        if isinstance(index, slice):
            return [(xy[2 * i], xy[2 * i + 1]) for i in positions[index]]
        position = as_position(index, len(positions))
        return xy[2 * position], xy[2 * position + 1]

    def _xy(self) -> array[int]:
        return self._coordinates
