"""The shape of a map, and how its cells are numbered."""

from __future__ import annotations

from array import array

from .checks import as_cell, off_map

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .move_rules import MoveRules
    from .types import Area, Cell


def unpack_cell(cell: Any, name: str) -> Cell:
    """Do as `as_cell` does, with no call to Python for the usual tuple of two ints."""
    if type(cell) is tuple:
        pair: Cell = cell
        if len(pair) == 2 and type(pair[0]) is int and type(pair[1]) is int:
            return pair
    return as_cell(cell, name)


class Geometry:
    """The facts about a map that no edit changes.

    A border of walls surrounds the map, so that no search checks bounds, and index 0 is free to
    mean "no cell". The padded sides are multiples of 8, so the core can pack 8 x 8 cells into bits.
    """

    def __init__(self, width: int, height: int, rules: MoveRules, transposed: bool) -> None:
        self.width, self.height, self.rules = width, height, rules
        self.transposed = transposed  # Whether the user's arrays are indexed `[x][y]`.
        self.shape = (width, height) if transposed else (height, width)
        self.stride = (width + 9) // 8 * 8
        self.size = (height + 9) // 8 * 8 * self.stride

        # Copies of the rules, which compiled code reads without a call to Python.
        self.exit_table, self.diagonal, self.is_hex = rules.exits, rules.diagonal, rules.is_hex
        self.shifts_rows, self.shifts_columns = rules.shifts_rows, rules.shifts_columns
        self.row_shift, self.column_shift = list(rules.row_shift), list(rules.column_shift)
        self.step_weights = list(rules.step_weights)

    def index_of(self, x: int, y: int) -> int:
        """Return the index of a cell on the map or its border."""
        return (y + 1) * self.stride + x + 1

    def x_of(self, index: int) -> int:
        """Return the column of an index."""
        return index % self.stride - 1

    def y_of(self, index: int) -> int:
        """Return the row of an index."""
        return index // self.stride - 1

    def cell(self, index: int) -> Cell:
        """Return the `(x, y)` of an index."""
        return self.x_of(index), self.y_of(index)

    def row_starts(self) -> range:
        """Return the index of each row's first cell."""
        return range(self.index_of(0, 0), self.index_of(0, self.height), self.stride)

    def contains(self, x: int, y: int) -> bool:
        """Return whether a cell is on the map."""
        return 0 <= x < self.width and 0 <= y < self.height

    def exits(self, index: int, walls: int) -> int:
        """Return the directions out of a cell, given a bit for each wall in its 3 x 3 block."""
        if self.is_hex:
            by_column = self.x_of(index) & self.shifts_columns
            walls |= (by_column | self.y_of(index) & self.shifts_rows) << 9
        return self.exit_table[walls]

    def find(self, cell: Any, name: str) -> int:
        """Return the index of a user's cell, or 0 if it is off the map."""
        given_x, given_y = unpack_cell(cell, name)
        try:
            x, y = given_x, given_y
        except OverflowError:  # Compiled, these are C integers.
            return 0
        return self.index_of(x, y) if self.contains(x, y) else 0

    def index(self, cell: Any, name: str) -> int:
        """Return the index of a user's cell, which must be on the map."""
        index = self.find(cell, name)
        if not index:
            raise off_map(name, as_cell(cell, name), self.width, self.height)
        return index

    def coordinates(self, indices: array[int]) -> array[int]:
        """Return the x and the y of each index in turn."""
        xy = array("i", [0]) * (2 * len(indices))
        items = xy
        for i in range(len(indices)):
            items[2 * i], items[2 * i + 1] = self.x_of(indices[i]), self.y_of(indices[i])
        return xy

    def clip(self, x: int, y: int, width: int, height: int) -> Area:
        """Return the part of a rectangle that is on the map, which may have a side of 0."""
        left, top = min(max(x, 0), self.width), min(max(y, 0), self.height)
        right, bottom = min(x + width, self.width), min(y + height, self.height)
        return left, top, max(right - left, 0), max(bottom - top, 0)

    def steps(self, ax: int, ay: int, bx: int, by: int) -> int:
        """Return the number of steps between two cells of an empty map."""
        du = abs(ax - bx + self.row_shift[ay & 1] - self.row_shift[by & 1])
        dv = abs(ay - by + self.column_shift[ax & 1] - self.column_shift[bx & 1])
        return int(max(du + self.step_weights[0] * dv, self.step_weights[1] * du + dv))

    def distance(self, a: Any, b: Any) -> int:
        """Return `steps` for a user's cells, however far off the map they are."""
        (ax, ay), (bx, by) = unpack_cell(a, "a"), unpack_cell(b, "b")
        # In halves and in Python's integers, so that nothing is lost to rounding.
        du, dv = 2 * (ax - bx), 2 * (ay - by)
        if self.is_hex:
            du += int(2 * (self.row_shift[ay & 1] - self.row_shift[by & 1]))
            dv += int(2 * (self.column_shift[ax & 1] - self.column_shift[bx & 1]))
        du, dv = abs(du), abs(dv)
        p, q = int(2 * self.step_weights[0]), int(2 * self.step_weights[1])
        return max(2 * du + p * dv, q * du + 2 * dv) // 4
