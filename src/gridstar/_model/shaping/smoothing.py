"""Reduces a path to the few cells that a unit steers by."""

from __future__ import annotations

from array import array
from math import inf

from gridstar._model import pacing
from gridstar._model.checks import SUM_ROUNDING

from ..sight.disc import Disc
from ..sight.segment import Segment
from ..units.unit_view import UnitView, next_probe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridstar._model.map.move_rules import MoveRules
    from gridstar._model.types import Cell

    from ..input.cells import CellSet
    from ..input.query import Query
    from ..map.grid_map import GridMap
    from ..map.world import World

# Doubling and bisecting can miss a leg, which another pass then finds. Later passes seldom do.
MAX_PASSES = 4


def smooth(
    grid_map: GridMap, query: Query, world: World, radius: float, path: CellSet
) -> list[Cell]:
    """Return the cells of a path that are left when straight legs replace stretches of it."""
    geometry, view = grid_map.geometry, UnitView(grid_map, query)
    line = Polyline(Segment(view), path.count)
    for i in range(path.count):
        x, y = path.xy[2 * i], path.xy[2 * i + 1]
        line.add(geometry.index_of(x, y), geometry.u_of(x, y), geometry.v_of(x, y))
    line.pull_taut(Disc(view, world, radius))
    return [geometry.cell(line.cell(i)) for i in range(line.count)]


class Polyline:
    """The points that a unit walks through.

    Each is four items of `points`: its cell, its u, its v, and the cost of the leg that ends at it.
    """

    def __init__(self, segment: Segment, capacity: int) -> None:
        self.segment, self.count, self.work = segment, 0, 0
        self.segment.avoids_factors = True
        self.points = array("d", [0.0]) * (4 * capacity)

    def cell(self, i: int) -> int:
        """Return the cell of a point."""
        return int(self.points[4 * i])

    def u(self, i: int) -> float:
        """Return how far across a point is."""
        return self.points[4 * i + 1]

    def v(self, i: int) -> float:
        """Return how far down a point is."""
        return self.points[4 * i + 2]

    def add(self, cell: int, u: float, v: float) -> None:
        """Append the point that the next move leads to."""
        last, cost = self.count - 1, 0.0
        if self.count:
            cost = self.segment.move_cost(self.cell(last), cell, u - self.u(last), v - self.v(last))
        # No leg may replace a portal or a move by a step factor, so it gets a cost that none beats.
        self._put(self.count, cell, u, v, cost if cost < inf else -inf)
        self.count += 1
        self.work = pacing.pace(self.work, 1)

    def pull_taut(self, disc: Disc) -> None:
        """Drop the points that a clear leg can skip at no more cost."""
        for _ in range(MAX_PASSES):
            anchor, kept = 0, 1
            while anchor < self.count - 1:
                end = self._farthest(disc, anchor)
                cost = self._cost_between(anchor, end)
                self._put(kept, self.cell(end), self.u(end), self.v(end), cost)
                anchor, kept = end, kept + 1
            if kept >= self.count:
                return
            self.count = kept

    def _farthest(self, disc: Disc, anchor: int) -> int:
        """Return the last point that is found to be one good leg from another."""
        segment, left = self.segment, self.count - 1 - anchor
        cell, u, v = self.cell(anchor), self.u(anchor), self.v(anchor)
        good, good_cost, bad = 1, self._cost_between(anchor, anchor + 1), left + 1
        while good + 1 < bad:
            probe = next_probe(good, bad, left)
            end = anchor + probe
            segment.place(cell, u, v, self.cell(end), self.u(end), self.v(end))
            cost = good_cost + self._cost_between(anchor + good, end)
            if segment.cost() <= cost * (1 + SUM_ROUNDING) and disc.clears(segment):
                good, good_cost = probe, cost
            else:
                bad = probe
        return anchor + good

    def _cost_between(self, first: int, last: int) -> float:
        total = 0.0
        for i in range(first + 1, last + 1):
            total += self.points[4 * i + 3]
        return total

    def _put(self, i: int, cell: int, u: float, v: float, cost: float) -> None:
        self.points[4 * i], self.points[4 * i + 1], self.points[4 * i + 2] = cell, u, v
        self.points[4 * i + 3] = cost


def turning_points(xy: array[int], rules: MoveRules) -> list[Cell]:
    """Return both ends of a path, each cell where it turns, and both ends of each portal."""
    row_shift, column_shift = list(rules.row_shift), list(rules.column_shift)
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
