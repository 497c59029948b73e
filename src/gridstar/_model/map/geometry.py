"""The shape of a map, and how its cells are numbered."""

from __future__ import annotations

from array import array

from gridstar._model.checks import as_cell, off_map
from gridstar._model.map.move_rules import DIRECTIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from gridstar._model.map.move_rules import MoveRules
    from gridstar._model.types import Area, Cell

_DX, _DY = [dx for dx, _ in DIRECTIONS], [dy for _, dy in DIRECTIONS]
# Indexed `[dy + 1][dx + 1]`. Standing still is direction 8, which no cell allows.
_DIRECTION_OF_STEP = [[6, 3, 7], [2, 8, 0], [5, 1, 4]]


def unpack_cell(cell: Any, name: str) -> Cell:
    """Do as `as_cell` does, with no call to Python for the usual tuple of two ints."""
    if type(cell) is tuple:
        pair: Cell = cell
        if len(pair) == 2 and type(pair[0]) is int and type(pair[1]) is int:
            return pair
    return as_cell(cell, name)


def magnitude(whole: int) -> int:
    """Do as `abs` does. Compiled, that would make a Python object of an index."""
    return max(whole, -whole)


def _carry(offset: float) -> int:
    return (offset >= 1) - (offset < 0)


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

        # Each direction's step in x, in y and in the index; and the direction of each step.
        self.dx, self.dy = _DX, _DY
        self.offsets = [dx + dy * self.stride for dx, dy in DIRECTIONS]
        self.directions = _DIRECTION_OF_STEP

        # Copies of the rules, which compiled code reads without a call to Python.
        self.exit_table, self.diagonal, self.is_hex = rules.exits, rules.diagonal, rules.is_hex
        self.shifts_rows, self.shifts_columns = rules.shifts_rows, rules.shifts_columns
        self.row_shift, self.column_shift = list(rules.row_shift), list(rules.column_shift)
        self.step_weights = list(rules.step_weights)
        self.side_count, sides = len(rules.sides), (2 * rules.sides)[:7]  # The first comes again.
        self.side_u, self.side_v = [u for u, _ in sides], [v for _, v in sides]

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

    def u_of(self, x: int, y: int) -> float:
        """Return the first half of `MoveRules.position`."""
        return x + self.row_shift[y & 1]

    def v_of(self, x: int, y: int) -> float:
        """Return the second half of `MoveRules.position`."""
        return y + self.column_shift[x & 1]

    def x_beyond(self, x: int, y: int, side: int) -> int:
        """Return the column of the cell across one side of a cell on the map."""
        return x + _carry(self.row_shift[y & 1] + self.side_u[side])

    def y_beyond(self, x: int, y: int, side: int) -> int:
        """Return the row of the cell across one side of a cell on the map."""
        return y + _carry(self.column_shift[x & 1] + self.side_v[side])

    def corner_u(self, side: int) -> float:
        """Return how far across from a centre is the corner between a side and the next."""
        return (self.side_u[side] + self.side_u[side + 1]) / (self.side_count // 2)

    def corner_v(self, side: int) -> float:
        """Return how far down from a centre is the corner between a side and the next."""
        return (self.side_v[side] + self.side_v[side + 1]) / (self.side_count // 2)

    def dot(self, u: float, v: float, other_u: float, other_v: float) -> float:
        """Return the dot product of two offsets, where cells are regular and a step is 1 long."""
        across, down = u * other_u, v * other_v
        return across + down - (self.shifts_columns * across + self.shifts_rows * down) / 4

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

    def touch(self, a: int, b: int) -> bool:
        """Return whether two indices are one cell, or cells that share a side or a corner."""
        if self.is_hex:
            return self.steps(self.x_of(a), self.y_of(a), self.x_of(b), self.y_of(b)) <= 1
        return magnitude(a - b) <= 1 or magnitude(magnitude(a - b) - self.stride) <= 1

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
