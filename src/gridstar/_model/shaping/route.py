"""Turns a path of cells into a round unit's route from one world position to another."""

from __future__ import annotations

import math
from math import inf

from gridstar._model.checks import MAX_SIDE, SUM_ROUNDING, TOUCHING

from ..sight.disc import Disc
from ..sight.segment import Segment
from ..units.unit_view import UnitView
from .smoothing import Polyline

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from gridstar._model.types import Point

    from ..input.query import Query
    from ..map.geometry import Geometry
    from ..map.grid_map import GridMap
    from ..map.world import World
    from .disc_map import DiscMap

MIN_RADIUS = 1e-6  # In cells. With no radius at all, a unit could cut through a wall's corner.


def least_size(geometry: Geometry, world: World, radius: float) -> int:
    """Return the size of the smallest unit that holds a disc."""
    most = 0.0  # The inverse of a cell's least width.
    for side in range(geometry.side_count // 2):
        across = geometry.side_u[side] * geometry.u_squared / world.pitch_x
        down = geometry.side_v[side] * geometry.v_squared / world.pitch_y
        most = max(most, math.hypot(across, down))
    # A disc that is just as wide as the unit fits. Allow it less than `Disc` does, to be safe.
    return 1 + int(min(2 * radius * most * (1 - TOUCHING / 4), 2 * MAX_SIDE))


class Router:
    """The geometry of one route. Make it, and use it, under the map's lock.

    A disc that fits in its unit is safe on each step between squares. The ways to and from the two
    points, steps between hexes, and diagonal steps on a `DiscMap` may have to bend.
    """

    def __init__(
        self,
        grid_map: GridMap,
        query: Query,
        world: World,
        radius: float,
        is_wide_disc: bool,
        disc_map: DiscMap | None,
    ) -> None:
        self.view, self.world = UnitView(grid_map, query), world
        self.geometry, self.segment = self.view.geometry, Segment(self.view)
        # The corners of the square round a wide disc are no part of the unit.
        self.segment.crosses_walls = self.segment.crosses_fences = is_wide_disc
        self.disc_map, self.barred_ends = disc_map, query.barred_ends
        least = MIN_RADIUS * min(self.world.pitch_x, self.world.pitch_y)
        self.disc = Disc(self.view, world, max(radius, least))
        self.u = self.v = self.bend_u = self.bend_v = 0.0

    def cell_near(self, point: Point, is_start: bool) -> int:
        """Return the cell where a big unit at a point joins the grid, or 0 if it has no room."""
        geometry, own = self.geometry, self._locate(point)
        own_x, own_y, best, least = geometry.x_of(own), geometry.y_of(own), 0, inf
        x, y = self.world.to_cell(point, 1)
        if not is_start and self.view.map.walls[geometry.index_of(x, y)]:
            return 0  # A unit may leave a wall, but not enter one.
        for y in range(max(own_y - 1, 0), min(own_y + 2, geometry.height)):
            for x in range(max(own_x - 1, 0), min(own_x + 2, geometry.width)):
                cell = geometry.index_of(x, y)
                u, v = self._u_of(x, y), self._v_of(x, y)
                gap = math.hypot(u - self.u, v - self.v)
                if gap < least and self._has_room(cell):
                    self.segment.place(own, self.u, self.v, cell, u, v)
                    if self._find_way():
                        best, least = cell, gap
        return best

    def _has_room(self, cell: int) -> bool:
        return not (self.view.is_wall(cell) if self.disc_map is None else self.disc_map.walls[cell])

    def _u_of(self, x: int, y: int) -> float:
        """Return how far across the unit is when it stands on a cell."""
        if self.disc_map is None:
            return self.geometry.u_of(x, y)
        return self.disc_map.u(self.geometry.index_of(x, y))

    def _v_of(self, x: int, y: int) -> float:
        if self.disc_map is None:
            return self.geometry.v_of(x, y)
        return self.disc_map.v(self.geometry.index_of(x, y))

    def points(
        self, xy: array[int], start: Point, goal: Point | None, is_fenced: bool
    ) -> list[Point] | None:
        """Return the route along a path; without a goal, to its last centre.

        It is None if a step between hexes is too narrow for the disc. `is_fenced` says that the
        path was found on the `fenced_map`, which has no such steps.
        """
        # Each end adds a point and perhaps a bend, and a step may bend too.
        geometry, count = self.geometry, len(xy) // 2
        line = Polyline(self.segment, 4 + 2 * count)
        line.add(self._locate(start), self.u, self.v)
        for i in range(0, len(xy), 2):
            x, y = xy[i], xy[i + 1]
            cell, u, v = geometry.index_of(x, y), self._u_of(x, y), self._v_of(x, y)
            if i == 0:
                self._steer(line, cell, u, v)
            elif not geometry.is_hex or geometry.steps(xy[i - 2], xy[i - 1], x, y) > 1:
                if self.disc_map is not None and abs(x - xy[i - 2]) == abs(y - xy[i - 1]) == 1:
                    self._round_corner(line, self.disc_map, cell, cell + xy[i - 2] - x)
                line.add(cell, u, v)
            elif not (self._steer(line, cell, u, v) or is_fenced):
                return None
        if goal is not None:
            cell = self._locate(goal)
            self._steer(line, cell, self.u, self.v)
        self.disc.heeds_fences = True
        line.pull_taut(self.disc)
        points = [start]
        for i in range(1, line.count):
            point = self.world.from_position(line.u(i), line.v(i), self.disc.inset)
            if i == line.count - 1 and goal is not None:
                point = goal
            if point != points[len(points) - 1]:
                points.append(point)
        return points

    def _round_corner(self, line: Polyline, disc_map: DiscMap, cell: int, beside: int) -> None:
        """If the diagonal step to a cell is not clear, go by way of a place beside it."""
        before = line.cell(line.count - 1)
        if not (disc_map.walls[beside] or disc_map.is_clear(before, cell, self.segment, self.disc)):
            line.add(beside, disc_map.u(beside), disc_map.v(beside))

    def goes_straight(self, start: Point, goal: Point, route: list[Point], cost: float) -> bool:
        """Return whether one clear leg costs no more than a route.

        `cost` stands in for a route that is empty, or that takes a portal or has step factors.
        """
        total = 0.0 if route else inf
        for i in range(1, len(route)):
            total += self._leg_cost(route[i - 1], route[i])
            if self.view.map.portals.cost(self.segment.a, self.segment.b) < inf:
                total = inf
        x, y = self.world.to_cell(goal, 1)
        if self.view.map.walls[self.geometry.index_of(x, y)]:
            return False
        if self.barred_ends is not None and self.barred_ends.has(self._locate(goal)):
            return False
        leg = self._leg_cost(start, goal)
        return inf > leg <= (total if total < inf else cost) * (1 + SUM_ROUNDING)

    def _leg_cost(self, start: Point, end: Point) -> float:
        """Return the cost of a straight leg, or infinity if it is not clear."""
        first = self._locate(start)
        u, v = self.u, self.v
        last = self._locate(end)
        self.segment.place(first, u, v, last, self.u, self.v)
        self.segment.avoids_factors = True
        return self.segment.cost() if self.disc.clears(self.segment) else inf

    def fenced_map(self) -> GridMap:
        """Return a copy of a map of hexes, with a fence across each step that is too narrow."""
        geometry, view, fenced = self.geometry, self.view, self.view.map.copy()
        for y in range(geometry.height):
            view.spend(geometry.width)
            for x in range(geometry.width):
                cell, left = geometry.index_of(x, y), geometry.direction_across(x, y, 5)
                ahead = geometry.direction_across(x, y, 0)
                for side in range(6):
                    right = geometry.direction_across(x, y, (side + 1) % 6)
                    if self._is_too_narrow(cell, left, ahead, right):
                        fenced.fences.bar(cell, cell + geometry.offsets[ahead], ahead)
                    left, ahead = ahead, right
        return fenced

    def _is_too_narrow(self, cell: int, left: int, ahead: int, right: int) -> bool:
        """Return whether a step goes between two walls that the disc cannot get past."""
        geometry, view = self.geometry, self.view
        if not view.is_taken(cell + geometry.offsets[left]):
            return False
        target = cell + geometry.offsets[ahead]
        if not view.is_taken(cell + geometry.offsets[right]) or view.is_taken(target):
            return False
        self.segment.join(cell, target)
        return not self._find_way()

    def _locate(self, point: Point) -> int:
        """Set `u` and `v` for the unit that is centred on a point, and return its own cell."""
        geometry, (x, y) = self.geometry, self.world.to_cell(point, self.view.size)
        self.u, self.v = self.world.to_position(point[0], point[1], self.disc.inset)
        x, y = min(max(x, 0), geometry.width - 1), min(max(y, 0), geometry.height - 1)
        return geometry.index_of(x, y)

    def _steer(self, line: Polyline, cell: int, u: float, v: float) -> bool:
        """Go on to a position, with a bend if one is needed. Return whether the way is clear."""
        last = line.count - 1
        self.segment.place(line.cell(last), line.u(last), line.v(last), cell, u, v)
        is_clear = self._find_way()
        if is_clear and self.bend_u < inf:
            line.add(line.cell(last), self.bend_u, self.bend_v)
        line.add(cell, u, v)
        return is_clear

    def _find_way(self) -> bool:
        """Return whether the disc can follow the short segment, straight or by the best bend."""
        geometry, segment, disc = self.geometry, self.segment, self.disc
        a, b, u, v = segment.a, segment.b, segment.u, segment.v
        end_u, end_v = u + segment.du, v + segment.dv
        disc.heeds_fences = self.view.size > 1  # For a small unit, the search has dealt with those.
        self.bend_u = least = inf
        if disc.clears(segment):
            return True
        x, y = geometry.x_of(a), geometry.y_of(a)
        # On squares, one leg runs along an axis. The other slants across the line between a cell's
        # opposite corners, which takes a wedged disc no nearer to the walls on either side.
        slope = (self.world.pitch_x / self.world.pitch_y) ** 2
        across = min(abs(segment.du), abs(segment.dv) / slope)
        slant_u = across if segment.du > 0 else -across
        slant_v = slope * (across if segment.dv > 0 else -across)
        bends = 6 if geometry.is_hex else 2  # At a corner of the hex, or with either leg first.
        for corner in range(bends):
            if geometry.is_hex:
                bend_u = geometry.u_of(x, y) + geometry.corner_u[corner]
                bend_v = geometry.v_of(x, y) + geometry.corner_v[corner]
            elif corner:
                bend_u, bend_v = end_u - slant_u, end_v - slant_v
            else:
                bend_u, bend_v = u + slant_u, v + slant_v
            length = math.hypot(bend_u - u, bend_v - v) + math.hypot(end_u - bend_u, end_v - bend_v)
            segment.place(a, u, v, a, bend_u, bend_v)
            if length < least and disc.sweep(segment):
                segment.place(a, bend_u, bend_v, b, end_u, end_v)
                if disc.sweep(segment):
                    self.bend_u, self.bend_v, least = bend_u, bend_v, length
        return least < inf
