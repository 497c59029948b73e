"""The board as one unit sees it: where it fits, where it may step and what it can see."""

from __future__ import annotations

import math
from array import array
from math import inf

from gridstar._model.move_rules import DIRECTIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridstar import _backend
    from gridstar._model.contract import Cell
    from gridstar._model.move_rules import Layout
    from gridstar._model.query import Query

DX = [dx for dx, _ in DIRECTIONS]
DY = [dy for _, dy in DIRECTIONS]


class Lens:
    """A board with one query's `size`, `avoid` and `extra_cost` applied."""

    def __init__(self, board: _backend.Board, query: Query) -> None:
        self.board = board
        self.size = query.size
        self.avoid = query.avoid
        self.extra_cost = query.extra_cost
        layout = board.layout
        self.table = layout.exits
        self.diagonal = layout.diagonal
        self.shifts_rows, self.shifts_columns = layout.shifts_rows, layout.shifts_columns

    def is_wall(self, cell: int) -> bool:
        """Return whether the unit does not fit on a cell."""
        for down in range(self.size):
            first = cell + down * self.board.stride
            for covered in range(first, first + self.size):
                # The border is met before the square can leave the board.
                if self.board.walls[covered] or (self.avoid and covered in self.avoid):
                    return True
        return False

    def _exits(self, cell: int) -> int:
        stride = self.board.stride
        x, y = cell % stride - 1, cell // stride - 1
        key = ((x & self.shifts_columns) | (y & self.shifts_rows)) << 9
        for bit in range(9):
            key |= self.is_wall(cell + (bit // 3 - 1) * stride + bit % 3 - 1) << bit
        return self.table[key] & ~self.board.barred[cell & self.board.fence_mask]

    def _step_cost(self, target: int, direction: int) -> float:
        cost = self.board.cost(target)
        if self.extra_cost:
            cost += self.extra_cost.get(target, 0.0)
        return cost if direction < 4 else cost * self.diagonal

    def moves(self, cell: int) -> dict[int, float]:
        """Return the cost of each legal move from a cell, by where it ends."""
        moves = {}
        exits = self._exits(cell)
        for direction in range(8):
            if exits >> direction & 1:
                target = cell + DY[direction] * self.board.stride + DX[direction]
                moves[target] = self._step_cost(target, direction)
        if cell in self.board.portals:
            for target, cost in self.board.portals[cell].items():
                if not self.is_wall(target):
                    moves[target] = min(cost, moves.get(target, inf))
        return moves

    def walk_cost(self, cells: array[int]) -> float:
        """Return the cost of a walk, which is infinite if any move of it is illegal."""
        total = 0.0
        for i in range(1, len(cells)):
            cell, target = cells[i - 1], cells[i]
            cost = inf
            if self.board.portals and cell in self.board.portals:
                cost = self.moves(cell).get(target, inf)
            else:
                for direction in range(8):
                    offset = DY[direction] * self.board.stride + DX[direction]
                    if cell + offset == target and self._exits(cell) >> direction & 1:
                        cost = self._step_cost(target, direction)
            total += cost
        return total

    def sight(self, a: int, b: int) -> float:
        """Return the cost of the segment between two centres; infinite if anything blocks it."""
        stride = self.board.stride
        dx, dy = b % stride - a % stride, b // stride - a // stride
        across, down = 0 if dx > 0 else 2, 1 if dy > 0 else 3
        dx, dy = abs(dx), abs(dy)

        # Time runs from 0 to `end`, in units that make every crossing of a grid line whole.
        x_period, y_period = 2 * max(dy, 1), 2 * max(dx, 1)
        end = x_period * y_period // 2
        next_x, next_y = x_period // 2 if dx else end, y_period // 2 if dy else end
        cell, now, total = a, 0, 0.0
        while cell != b:
            then, now = now, min(next_x, next_y)
            total += (now - then) * self.board.costs[cell & self.board.cost_mask]
            beside, below = cell + DX[across], cell + DY[down] * stride
            if next_x == next_y:
                if self._stops(cell, across, beside, 0) or self._stops(cell, down, below, 0):
                    return inf
                cell = below + DX[across]
                if self._stops(beside, down, cell, b) or self._stops(below, across, cell, b):
                    return inf
                next_x, next_y = next_x + x_period, next_y + y_period
            elif next_x < next_y:
                if self._stops(cell, across, beside, b):
                    return inf
                cell, next_x = beside, next_x + x_period
            else:
                if self._stops(cell, down, below, b):
                    return inf
                cell, next_y = below, next_y + y_period
        total += (end - now) * self.board.costs[b & self.board.cost_mask]
        return total / end * math.sqrt(dx * dx + dy * dy)

    def _stops(self, cell: int, direction: int, target: int, end: int) -> bool:
        """Return whether sight ends between two cells. A one-way fence stops it both ways."""
        if self.board.barred[cell & self.board.fence_mask] & (0x101 << direction):
            return True
        return target != end and self.is_wall(target)

    def smooth(self, cells: array[int]) -> list[Cell]:
        """Return the cells of a path that are left when straight legs replace stretches of it."""
        board, count = self.board, len(cells)
        lengths = array("d", [0.0]) * count  # Each move's cost, measured as `sight` measures.
        for i in range(1, count):
            a, b = cells[i - 1], cells[i]
            dx, dy = b % board.stride - a % board.stride, b // board.stride - a // board.stride
            mean = (board.costs[a & board.cost_mask] + board.costs[b & board.cost_mask]) / 2
            # No leg may replace a trip through a portal.
            lengths[i] = (
                mean * math.sqrt(dx * dx + dy * dy) if abs(dx) < 2 and abs(dy) < 2 else -inf
            )

        # Doubling and bisecting can miss a longer leg, which a further pass then finds.
        kept = array("i", range(count))
        for _ in range(4):
            anchor, written = 0, 1
            while anchor < count - 1:
                anchor = self._farthest(cells, lengths, kept, anchor, count)
                kept[written] = kept[anchor]
                written += 1
            if written >= count:
                break
            count = written
        return [board.cell(cells[kept[i]]) for i in range(count)]

    def _farthest(
        self, cells: array[int], lengths: array[float], kept: array[int], anchor: int, count: int
    ) -> int:
        """Find a far kept cell that one leg reaches from the anchor, in few tries."""
        good, bad = anchor + 1, count
        while good + 1 < bad:
            probe = min(2 * good - anchor, count - 1) if bad == count else (good + bad) // 2
            stretch = 0.0
            for i in range(kept[anchor] + 1, kept[probe] + 1):
                stretch += lengths[i]
            if self.sight(cells[kept[anchor]], cells[kept[probe]]) <= stretch * (1 + 1e-12):
                good = probe
            else:
                bad = probe
        return good


def turning_points(xy: array[int], layout: Layout) -> list[Cell]:
    """Return both ends of a path, each cell where it turns, and both ends of each portal."""
    row_shift, column_shift = list(layout.row_shift), list(layout.column_shift)
    points = []
    last_du = last_dv = inf
    for i in range(0, len(xy) - 2, 2):
        x, y, next_x, next_y = xy[i], xy[i + 1], xy[i + 2], xy[i + 3]
        du = next_x - x + row_shift[next_y & 1] - row_shift[y & 1]
        dv = next_y - y + column_shift[next_x & 1] - column_shift[x & 1]
        if du != last_du or dv != last_dv or abs(du) > 1 or abs(dv) > 1:
            points.append((x, y))
        last_du, last_dv = du, dv
    points.append((xy[len(xy) - 2], xy[len(xy) - 1]))
    return points
