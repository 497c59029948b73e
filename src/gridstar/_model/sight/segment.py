"""Follows a straight line across the cells, to find what blocks it and what it costs.

A position `(u, v)` is in cells, with any shift: a centre is at `MoveRules.position`. Between
centres all the numbers here are small multiples of a quarter, so ties are exact.
"""

from __future__ import annotations

import math
from math import inf

from gridstar._model import pacing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..units.unit_view import UnitView


class Segment:
    """A line from a position in cell `a` to one in cell `b`. Those two cells never block it."""

    def __init__(self, view: UnitView) -> None:
        self.view = view
        self.map, self.geometry = self.view.map, self.view.geometry
        # With no options, fences or factors, its loops need only read the map, and make no calls.
        has_cells = self.view.extra_cost is not None or self.view.dead_ends is not None
        has_rules = self.map.fences.mask != 0 or self.map.factors.mask != 0
        self.is_plain = not (has_cells or self.view.has_own_walls or has_rules)
        self.a = self.b = self.work = 0
        self.u = self.v = self.du = self.dv = 0.0
        self.crosses_walls = False  # If so, only fences block it. For squares with fences alone.
        self.crosses_fences = False  # With that, a `Disc` is left to find the obstacles.
        # Whether it may neither enter nor leave a cell that has a step factor.
        self.avoids_factors = False

    def place(self, a: int, u: float, v: float, b: int, end_u: float, end_v: float) -> None:
        """Move the segment to run between two positions."""
        self.a, self.u, self.v, self.b, self.du, self.dv = a, u, v, b, end_u - u, end_v - v

    def join(self, a: int, b: int) -> None:
        """Move the segment to run between two centres."""
        geometry = self.geometry
        x, y, end_x, end_y = geometry.x_of(a), geometry.y_of(a), geometry.x_of(b), geometry.y_of(b)
        end_u, end_v = geometry.u_of(end_x, end_y), geometry.v_of(end_x, end_y)
        self.place(a, geometry.u_of(x, y), geometry.v_of(x, y), b, end_u, end_v)

    def cost(self) -> float:
        """Return the sum of its length in each cell times that cell's cost; infinite if blocked."""
        if self.geometry.is_hex:
            mean = min(self._mean_over_hexes(True), self._mean_over_hexes(False))
        else:
            mean = self._mean_over_squares()
        cells = int(abs(self.du) + abs(self.dv))
        self.work = pacing.pace(self.work, 1 + cells)
        return inf if mean == inf else mean * self._length()

    def move_cost(self, a: int, b: int, du: float, dv: float) -> float:
        """Measure a move of a path in the same way: it lies half in each of its cells.

        A move between cells that do not touch is a portal's, and has no length: it gives infinity.
        So does a move that `meets_factor`, since a straight line cannot be priced by those.
        """
        self.a, self.b, self.du, self.dv = a, b, du, dv
        if not self.geometry.touch(a, b) or self.meets_factor(a, b):
            return inf
        return (self._price(a) + self._price(b)) / 2 * self._length()

    def meets_factor(self, a: int, b: int) -> bool:
        """Return whether going between two cells enters or leaves one that has a step factor."""
        if not self.map.factors.mask or a == b:
            return False
        return self.map.factors.has(a) or self.map.factors.has(b)

    def _length(self) -> float:
        return math.sqrt(self._dot(self.du, self.dv, self.du, self.dv))

    def _dot(self, u: float, v: float, other_u: float, other_v: float) -> float:
        """Return the dot product of two offsets, where cells are regular and a step is 1 long."""
        return u * other_u * self.geometry.u_squared + v * other_v * self.geometry.v_squared

    def _price(self, cell: int) -> float:
        """Return the cost of one unit of length inside a cell."""
        cost = self.map.costs[cell & self.map.cost_mask]
        return cost if self.is_plain else cost + self._surcharge(cell)

    def _surcharge(self, cell: int) -> float:
        """Return what the query's options add to a cell's price."""
        view = self.view
        is_end = cell == self.a or cell == self.b
        if view.dead_ends is not None and not is_end and view.dead_ends.has(cell):
            return inf
        extra = 0.0 if view.extra_cost is None else view.extra_cost.get(cell)
        return 0.0 if extra == inf and cell == self.a else extra  # A unit may leave any cell.

    def _hides(self, cell: int, direction: int, target: int) -> bool:
        """Return whether sight ends between two cells. A one-way fence stops it both ways."""
        if self.is_plain:
            return self.map.walls[target] != 0 and target != self.b
        if self.map.fences.parts(cell, direction) and not self.crosses_fences:
            return True
        if self.avoids_factors and self.meets_factor(cell, target):
            return True
        return not self.crosses_walls and target != self.b and self.view.is_wall(target)

    def _mean_over_squares(self) -> float:
        """Return the mean price along the line, by Amanatides and Woo's walk over the cells."""
        geometry, cell = self.geometry, self.a
        x, y = geometry.x_of(cell), geometry.y_of(cell)
        columns, rows = geometry.x_of(self.b) - x, geometry.y_of(self.b) - y
        across = geometry.directions[1][2 if columns > 0 else 0]
        down = geometry.directions[2 if rows > 0 else 0][1]
        x_step, y_step = geometry.offsets[across], geometry.offsets[down]
        columns, rows = abs(columns), abs(rows)

        # A point moves along the line from time 0 to `end`, and `next_x` and `next_y` are when it
        # next changes column and row. Time is scaled by `du * dv`, so that nothing is divided.
        x_period, y_period = abs(self.dv) or 1.0, abs(self.du) or 1.0
        next_x = (0.5 + geometry.dx[across] * (x - self.u)) * x_period
        next_y = (0.5 + geometry.dy[down] * (y - self.v)) * y_period
        end, now, total = x_period * y_period, 0.0, 0.0
        while columns or rows:
            goes_across = columns > 0 and (rows == 0 or next_x <= next_y)
            goes_down = rows > 0 and (columns == 0 or next_y <= next_x)
            then, now = now, next_x if goes_across else next_y
            if now > then:
                total += (now - then) * self._price(cell)
            target = cell
            if goes_across:
                if self._hides(cell, across, cell + x_step):
                    return inf
                target, next_x, columns = target + x_step, next_x + x_period, columns - 1
            if goes_down:
                if self._hides(cell, down, cell + y_step):
                    return inf
                target, next_y, rows = target + y_step, next_y + y_period, rows - 1
            # Through a corner, the line touches the two cells beside it as well.
            if (goes_across and goes_down) and (
                self._hides(cell + x_step, down, target)
                or self._hides(cell + y_step, across, target)
            ):
                return inf
            cell = target
        return (total + (end - now) * self._price(cell) if now < end else total) / end

    def _mean_over_hexes(self, nudged_left: bool) -> float:
        """Return the mean price along the line, which passes corners on one side or the other."""
        geometry, du, dv = self.geometry, self.du, self.dv
        # The line leaves each hex by the side that faces its way the most, or by one next to that.
        ahead, most = 0, -inf
        for side in range(6):
            speed = self._dot(du, dv, geometry.side_u[side], geometry.side_v[side])
            if speed > most:
                ahead, most = side, speed
        cell, now, total = self.a, 0.0, 0.0
        x, y = geometry.x_of(cell), geometry.y_of(cell)
        u, v = geometry.u_of(x, y), geometry.v_of(x, y)
        while cell != self.b:
            side, left = ahead, self._offset(u, v, ahead)
            right = self._offset(u, v, (ahead + 5) % 6)
            if left < 0 or (left == 0 and nudged_left):
                side = (ahead + 1) % 6
            elif right > 0 or (right == 0 and not nudged_left):
                side = (ahead + 5) % 6
            side_u, side_v = geometry.side_u[side], geometry.side_v[side]
            # The line reaches that side at time `gap / speed`, and its own end at time 1.
            speed = self._dot(du, dv, side_u, side_v)
            gap = 0.5 + self._dot(u - self.u, v - self.v, side_u, side_v)
            if gap >= speed and geometry.touch(cell, self.b):  # The end is on this hex's outline.
                break
            if speed > 0 and now < gap / speed < 1:
                then, now = now, gap / speed
                total += (now - then) * self._price(cell)
            direction = geometry.direction_across(x, y, side)
            target = cell + geometry.offsets[direction]
            if self._hides(cell, direction, target):
                return inf
            cell, x, y = target, x + geometry.dx[direction], y + geometry.dy[direction]
            u, v = u + side_u, v + side_v
        return total + (1 - now) * self._price(cell) if now < 1 else total

    def _offset(self, u: float, v: float, side: int) -> float:
        """Return a measure of how far to the line's left is the corner that ends a hex's side."""
        geometry = self.geometry  # Three times the corner's position has no thirds to round.
        corner_u = 3 * (u - self.u) + geometry.side_u[side] + geometry.side_u[side + 1]
        corner_v = 3 * (v - self.v) + geometry.side_v[side] + geometry.side_v[side + 1]
        return self.du * corner_v - self.dv * corner_u
