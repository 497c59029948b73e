"""The shape of a map's cells and the moves between them, as tables that every search reads."""

from __future__ import annotations

from functools import cache
from math import floor

from gridstar._model.checks import as_amount, as_choice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridstar._model.types import Corners, Moves

DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
"""Direction `d ^ 2` is the opposite of `d`. A set of directions is a byte with bit `d` set."""

# How far even and odd rows are shifted right, and how far even and odd columns are shifted down.
_SHIFTS: dict[Moves, tuple[tuple[float, float], tuple[float, float]]] = {
    4: ((0.0, 0.0), (0.0, 0.0)),
    8: ((0.0, 0.0), (0.0, 0.0)),
    "odd-r": ((0.0, 0.5), (0.0, 0.0)),
    "even-r": ((0.5, 0.0), (0.0, 0.0)),
    "odd-q": ((0.0, 0.0), (0.0, 0.5)),
    "even-q": ((0.0, 0.0), (0.5, 0.0)),
}
MOVES = tuple(_SHIFTS)

# From a cell's position to that of the cell across each side, turning from the u axis towards v.
_SQUARE_SIDES = ((1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0))
_ROW_SIDES = ((1.0, 0.0), (0.5, 1.0), (-0.5, 1.0), (-1.0, 0.0), (-0.5, -1.0), (0.5, -1.0))
_COLUMN_SIDES = tuple((v, u) for u, v in reversed(_ROW_SIDES))

# How many of the two cells beside a diagonal step may be walls.
_WALLS_BESIDE: dict[Corners, int] = {"avoid": 0, "cut": 1, "squeeze": 2}


class Outline:
    """The sides and corners of a cell. Corner `i` lies between side `i` and the next side."""

    def __init__(self, moves: Moves) -> None:
        row_shift, column_shift = _SHIFTS[moves]
        hexes = _ROW_SIDES if any(row_shift) else _COLUMN_SIDES
        sides = _SQUARE_SIDES if moves in (4, 8) else hexes
        self.side_count = len(sides)
        # Compiled code copies these into arrays of a fixed length, so they go round a second time.
        sides = (2 * sides)[:7]
        self.side_u, self.side_v = [u for u, _ in sides], [v for _, v in sides]
        # A corner is at the mean of the centres of the four squares, or three hexes, that share it.
        share = self.side_count // 2
        self.corner_u = [(self.side_u[i] + self.side_u[i + 1]) / share for i in range(6)]
        self.corner_v = [(self.side_v[i] + self.side_v[i + 1]) / share for i in range(6)]
        # For each parity, the direction of the step across each side.
        self.side_directions = [
            [
                DIRECTIONS.index((floor(row_shift[parity] + u), floor(column_shift[parity] + v)))
                for u, v in sides[:6]
            ]
            for parity in (0, 1)
        ]


_outline = cache(Outline)


class MoveRules:
    """A rule of movement.

    Hexes are squares whose rows or columns are shifted by half a cell, and that have six of the
    eight directions; which six depends on the cell's `parity`. Between shifted positions that lie
    `du` and `dv` apart, every distance is `max(du + p * dv, q * du + dv)`.
    """

    def __init__(self, moves: int | str, corners: str, diagonal_cost: float) -> None:
        self.moves = as_choice(moves, "moves", MOVES)
        self.corners = as_choice(corners, "corners", tuple(_WALLS_BESIDE))
        self.diagonal_cost = as_amount(diagonal_cost, "diagonal_cost", 1, 2)

        self.row_shift, self.column_shift = _SHIFTS[self.moves]
        self.shifts_rows, self.shifts_columns = any(self.row_shift), any(self.column_shift)
        self.is_hex = self.shifts_rows or self.shifts_columns
        self.diagonal = self.diagonal_cost if self.moves == 8 else 1.0
        self.walls_beside = _WALLS_BESIDE[self.corners] if self.moves == 8 else 2
        self.squeezes = self.moves == 8 and self.corners == "squeeze"
        # Where all steps cost the same, some cheapest paths veer away and come back.
        self.may_stray = self.moves != 4 and self.diagonal == 1
        self.headings = _headings(self.moves)
        self.outline = _outline(self.moves)
        self.exits = _exits(self.moves, self.walls_beside)

        # The (p, q) that count steps, and those that give the cost of a walk over cells of cost 1.
        if self.moves == 8:
            self.step_weights = (0.0, 0.0)
            self.walk_weights = (self.diagonal - 1, self.diagonal - 1)
        else:
            hexes = (sum(self.row_shift), sum(self.column_shift))
            self.step_weights = self.walk_weights = hexes if self.is_hex else (1.0, 1.0)

    def parity(self, x: int, y: int) -> int:
        """Return which of the two sets of `headings` a cell has."""
        return (x & self.shifts_columns) | (y & self.shifts_rows)

    def position(self, x: int, y: int) -> tuple[float, float]:
        """Return a cell's shifted position."""
        return x + self.row_shift[y & 1], y + self.column_shift[x & 1]


def is_transposed(indexing: str) -> bool:
    """Return whether the first coordinate of a point picks the row."""
    return as_choice(indexing, "indexing", ("xy", "ij")) == "ij"


def astar_rules(
    indexing: str, moves: int, corners: str, diagonal_cost: float
) -> tuple[bool, MoveRules]:
    """Check the options of `astar`. Return whether points are `(row, column)`, and the rules."""
    transposed = is_transposed(indexing)
    return transposed, MoveRules(as_choice(moves, "moves", (4, 8)), corners, diagonal_cost)


@cache
def _headings(moves: Moves) -> tuple[dict[int, int], ...]:
    """For each parity, map a cell's directions to headings.

    Steps along one straight line share a heading. Headings `2 * k` and `2 * k + 1` are opposite.
    """
    row_shift, column_shift = _SHIFTS[moves]
    axes: dict[tuple[float, float], int] = {}
    headings: tuple[dict[int, int], ...] = ({}, {})
    for parity in (0, 1):
        for direction, (dx, dy) in enumerate(DIRECTIONS[: 4 if moves == 4 else 8]):
            du = dx + row_shift[(parity + dy) & 1] - row_shift[parity]
            dv = dy + column_shift[(parity + dx) & 1] - column_shift[parity]
            if abs(du) <= 1 and abs(dv) <= 1:
                axis = axes.setdefault(max((du, dv), (-du, -dv)), len(axes))
                headings[parity][direction] = 2 * axis + ((du, dv) < (0, 0))
    return headings


@cache
def _exits(moves: Moves, walls_beside: int) -> bytes:
    """Tabulate the legal directions out of a cell, by `512 * parity + walls`.

    `walls` has a bit for each cell of the 3 x 3 block round it, row by row. So bit 4 is the cell
    itself, and bit `4 + dx + 3 * dy` is a neighbour.
    """
    table = bytearray(1024)
    for parity, headings in enumerate(_headings(moves)):
        for direction in headings:
            dx, dy = DIRECTIONS[direction]
            target = 1 << (4 + dx + 3 * dy)
            beside = 1 << (4 + dx) | 1 << (4 + 3 * dy) if dx and dy else 0
            for walls in range(512):
                if not walls & target and (walls & beside).bit_count() <= walls_beside:
                    table[512 * parity + walls] |= 1 << direction
    return bytes(table)
