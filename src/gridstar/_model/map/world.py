"""Converts between cells and positions in the game's world."""

from __future__ import annotations

import math
from array import array
from math import inf

from gridstar._model import pacing
from gridstar._model.checks import (
    MAX_COORDINATE,
    as_amount,
    as_number,
    as_point,
    as_whole,
    short_repr,
)

from .geometry import unpack_cell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from gridstar._model.map.move_rules import MoveRules
    from gridstar._model.types import Cell, Pair, Point

HEX_PITCH = 3**0.5 / 2  # Between lines of regular hexes whose centres are 1 apart.
BORDER_ROUNDING = 2e-15  # A few roundings, as a share of the numbers that were rounded.
MAX_NUDGE = 1e-3  # In cells. However far a point is from the origin, rounding is allowed no more.


class World:
    """Where a grid lies. The centre of cell (0, 0) is half a pitch from `origin` on each axis."""

    def __init__(self, rules: MoveRules, cell_size: float | Pair, origin: Pair, y_up: bool) -> None:
        self.is_hex = rules.is_hex
        # How far odd rows lie to the right of even ones, and odd columns below even ones.
        self.row_offset = rules.row_shift[1] - rules.row_shift[0]
        self.column_offset = rules.column_shift[1] - rules.column_shift[0]
        self.first_u, self.first_v = rules.position(0, 0)
        self.regular_x = HEX_PITCH if rules.shifts_columns else 1.0
        self.regular_y = HEX_PITCH if rules.shifts_rows else 1.0
        if hasattr(cell_size, "__len__"):
            self.pitch_x, self.pitch_y = as_point(cell_size, "cell_size")
        else:
            size = as_number(cell_size, "cell_size")
            self.pitch_x, self.pitch_y = size * self.regular_x, size * self.regular_y
        if not (0 < self.pitch_x < inf and 0 < self.pitch_y < inf):
            raise ValueError(f"cell_size must be above 0 and finite, not {short_repr(cell_size)}")
        self.origin_x, self.origin_y = as_point(origin, "origin")
        self.pitch, self.origin = (self.pitch_x, self.pitch_y), (self.origin_x, self.origin_y)
        self.y_up = bool(y_up)

    def to_world(self, cell: Any, size: Any) -> tuple[float, float]:
        """Return the centre of the unit that stands on a user's cell."""
        x, y = unpack_cell(cell, "cell")
        u, v = unpack_point((x, y), "cell")
        if self.is_hex:
            u, v = u + self.row_offset * (y & 1), v + self.column_offset * (x & 1)
        half = self._unit_size(size) / 2
        return self._x_at(u + half), self._y_at(v + half)

    def to_cell(self, point: Any, size: Any) -> Cell:
        """Return the cell of the unit whose centre is at a user's point."""
        x, y = unpack_point(point, "point")
        return self._cell_at(x, y, (self._unit_size(size) - 1) / 2)

    def to_points(self, xy: array[int], size: Any) -> array[float]:
        """Return the x and the y of `to_world` for each cell in turn."""
        half, result = self._unit_size(size) / 2, array("d", [0.0]) * len(xy)
        points, work = result, 0
        for i in range(0, len(xy), 2):
            x, y = xy[i], xy[i + 1]
            points[i] = self._x_at(x + self.row_offset * (y & 1) + half)
            points[i + 1] = self._y_at(y + self.column_offset * (x & 1) + half)
            work = pacing.pace(work, 1)
        return result

    def to_cells(self, points: array[float], size: Any) -> array[int]:
        """Return the x and the y of `to_cell` for each point in turn."""
        inset, result = (self._unit_size(size) - 1) / 2, array("i", [0]) * len(points)
        xy, most, work = result, MAX_COORDINATE, 0
        for i in range(0, len(points), 2):
            x, y = float(points[i]), float(points[i + 1])
            if not abs(x) + abs(y) < inf:
                as_point((x, y), "each of points")
            column, row = self._cell_at(x, y, inset)
            if abs(column) > most or abs(row) > most:
                raise ValueError(f"point {(x, y)} is too far from the origin for an array of cells")
            xy[i], xy[i + 1] = int(column), int(row)
            work = pacing.pace(work, 1)
        return result

    def to_position(self, x: float, y: float, inset: float) -> Point:
        """Return the `MoveRules.position` of a unit's own cell, given the unit's centre.

        `inset` is how far a big unit's centre is from that of its own cell, in cells.
        """
        u, v = (x - self.origin_x) / self.pitch_x, (y - self.origin_y) / self.pitch_y
        return u - 0.5 - inset + self.first_u, v - 0.5 - inset + self.first_v

    def from_position(self, u: float, v: float, inset: float) -> Point:
        """Undo `to_position`."""
        half = inset + 0.5
        return self._x_at(u - self.first_u + half), self._y_at(v - self.first_v + half)

    def _x_at(self, u: float) -> float:
        return self.origin_x + u * self.pitch_x

    def _y_at(self, v: float) -> float:
        return self.origin_y + v * self.pitch_y

    def _cell_at(self, x: float, y: float, inset: float) -> Cell:
        u = _in_cells(x, self.origin_x, self.pitch_x, inset)
        v = _in_cells(y, self.origin_y, self.pitch_y, inset)
        if abs(u) == inf or abs(v) == inf:
            raise ValueError(f"point {(x, y)} is too far from the origin to have a cell")
        cell = int(math.floor(u)), int(math.floor(v))  # noqa: RUF046 (compiled, floor gives a float)
        return self._nearest_hex(cell, u, v) if self.is_hex else cell

    def _nearest_hex(self, square: Cell, u: float, v: float) -> Cell:
        """A regular hex is the set of points that are nearest to its centre."""
        nearest, least = square, inf
        for y in (square[1] + 1, square[1], square[1] - 1):
            for x in (square[0] + 1, square[0], square[0] - 1):
                across = (x + self.row_offset * (y & 1) + 0.5 - u) * self.regular_x
                down = (y + self.column_offset * (x & 1) + 0.5 - v) * self.regular_y
                if across * across + down * down < least:
                    nearest, least = (x, y), across * across + down * down
        return nearest

    def _unit_size(self, size: Any) -> float:
        if type(size) is int and size == 1:
            return 1.0
        if as_whole(size, "size", 1) > 1 and self.is_hex:
            raise ValueError(f"size must be 1 on a grid of hexes, not {short_repr(size)}")
        return as_amount(size, "size")


def _in_cells(position: float, origin: float, pitch: float, inset: float) -> float:
    """Convert one coordinate to cells. One that rounding left just short of a border crosses it."""
    rounding = BORDER_ROUNDING * (1 + inset + (abs(position) + abs(origin)) / pitch)
    return (position - origin) / pitch - inset + min(rounding, MAX_NUDGE)


def unpack_point(point: Any, name: str) -> tuple[float, float]:
    """Do as `as_point` does, with no call to Python for the usual tuple."""
    if type(point) is tuple and len(point) == 2 and _is_plain(point[0]) and _is_plain(point[1]):
        return point
    return as_point(point, name)


def _is_plain(number: Any) -> bool:
    """Return whether a number is a built-in one that surely makes a finite float."""
    return -1e18 < number < 1e18 if type(number) is float or type(number) is int else False
