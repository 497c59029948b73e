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


def _padded(side: int) -> int:
    """Add a border cell at each end, and round up to a multiple of 8."""
    return (side + 2 + 7) // 8 * 8


class Geometry:
    """The facts about a map that no edit changes.

    A border of walls surrounds the map, so that no search checks bounds, and index 0 is free to
    mean "no cell". The padded sides are multiples of 8, so the core can pack 8 x 8 cells into bits.
    """

    def __init__(self, width: int, height: int, rules: MoveRules, transposed: bool) -> None:
        self.width, self.height, self.rules = width, height, rules
        self.transposed = transposed  # Whether the user's arrays are indexed `[x][y]`.
        self.shape = (width, height) if transposed else (height, width)
        self.stride = _padded(width)
        self.size = _padded(height) * self.stride

        # Each direction's step in x, in y and in the index; and the direction of each step.
        self.dx, self.dy = _DX, _DY
        self.offsets = [dx + dy * self.stride for dx, dy in DIRECTIONS]
        self.directions = _DIRECTION_OF_STEP

        # Copies of the rules, which compiled code reads without a call to Python.
        self.exit_table, self.diagonal, self.is_hex = rules.exits, rules.diagonal, rules.is_hex
        self.shifts_rows, self.shifts_columns = rules.shifts_rows, rules.shifts_columns
        self.row_shift, self.column_shift = list(rules.row_shift), list(rules.column_shift)
        self.step_weights = list(rules.step_weights)
        outline = rules.outline
        self.side_count, self.side_directions = outline.side_count, outline.side_directions
        self.side_u, self.side_v = outline.side_u, outline.side_v
        self.corner_u, self.corner_v = outline.corner_u, outline.corner_v
        # The squared distance between columns and between rows, where a step is 1 long. Lines of
        # regular hexes interlock, so they are only sqrt(3) / 2 apart.
        self.u_squared = 0.75 if rules.shifts_columns else 1.0
        self.v_squared = 0.75 if rules.shifts_rows else 1.0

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
        """Return how far across a cell is: its x, plus the shift of its row of hexes."""
        return x + self.row_shift[y & 1]

    def v_of(self, x: int, y: int) -> float:
        """Return how far down a cell is: its y, plus the shift of its column of hexes."""
        return y + self.column_shift[x & 1]

    def direction_across(self, x: int, y: int, side: int) -> int:
        """Return the direction of the step across one side of a cell."""
        return self.side_directions[x & self.shifts_columns | y & self.shifts_rows][side]

    def row_starts(self) -> range:
        """Return the index of each row's first cell."""
        return range(self.index_of(0, 0), self.index_of(0, self.height), self.stride)

    def contains(self, x: int, y: int) -> bool:
        """Return whether a cell is on the map."""
        return 0 <= x < self.width and 0 <= y < self.height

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

    def indices(self, xy: array[int], count: int) -> array[int]:
        """Undo `coordinates` for so many cells. One that is off the map gives 0."""
        indices = array("i", [0]) * count
        items = indices
        for i in range(count):
            x, y = xy[2 * i], xy[2 * i + 1]
            items[i] = self.index_of(x, y) if self.contains(x, y) else 0
        return indices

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
        return abs(a - b) <= 1 or abs(abs(a - b) - self.stride) <= 1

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
