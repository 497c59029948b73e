"""Converts between cells and positions in the game's world."""

from __future__ import annotations

import math

from gridstar._model.checks import as_number, as_point, short_repr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridstar._model.contract import Cell, Pair
    from gridstar._model.move_rules import Layout

_HEX_PITCH = math.sqrt(3) / 2  # Between lines of regular hexes whose centres are 1 apart.


class World:
    """Where a grid lies. The centre of cell (0, 0) is half a pitch from `origin` on each axis."""

    def __init__(self, layout: Layout, cell_size: float | Pair, origin: Pair, y_up: bool) -> None:
        self._layout = layout
        self._regular = (
            _HEX_PITCH if layout.shifts_columns else 1.0,
            _HEX_PITCH if layout.shifts_rows else 1.0,
        )
        if hasattr(cell_size, "__len__"):
            self.pitch = as_point(cell_size, "cell_size")
        else:
            size = as_number(cell_size, "cell_size")
            self.pitch = (size * self._regular[0], size * self._regular[1])
        if not all(0 < pitch < math.inf for pitch in self.pitch):
            raise ValueError(f"cell_size must be above 0 and finite, not {short_repr(cell_size)}")
        self.origin = as_point(origin, "origin")
        self.y_up = bool(y_up)

    def centre(self, cell: Cell, size: int) -> tuple[float, float]:
        """Return the centre of the unit that stands on a cell."""
        as_point(cell, "cell")  # Refuses a cell too large for a float.
        u, v = self._offset(cell)
        return (
            self.origin[0] + (u + size / 2) * self.pitch[0],
            self.origin[1] + (v + size / 2) * self.pitch[1],
        )

    def cell_at(self, point: tuple[float, float], size: int) -> Cell:
        """Return the cell of the unit whose centre is at a point."""
        u = (point[0] - self.origin[0]) / self.pitch[0] - (size - 1) / 2
        v = (point[1] - self.origin[1]) / self.pitch[1] - (size - 1) / 2
        if math.isinf(u) or math.isinf(v):
            raise ValueError(f"point {point} is too far from the origin to have a cell")
        x, y = math.floor(u), math.floor(v)
        if not self._layout.is_hex:
            return x, y

        def gap(cell: Cell) -> float:
            cell_u, cell_v = self._offset(cell)
            across, down = self._regular
            return math.hypot((cell_u + 0.5 - u) * across, (cell_v + 0.5 - v) * down)

        # A regular hex is the set of points that are nearest to its centre.
        return min(((x + dx, y + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)), key=gap)

    def _offset(self, cell: Cell) -> tuple[float, float]:
        u, v = self._layout.position(*cell)
        return u - self._layout.row_shift[0], v - self._layout.column_shift[0]
