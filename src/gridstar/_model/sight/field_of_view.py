"""All that can be seen from a cell."""

from __future__ import annotations

import math
from math import inf

from gridstar._model.checks import notice_signals

from ..units.unit_view import UnitView
from .segment import Segment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridstar._model.types import Cell

    from ..input.query import Query
    from ..map.grid_map import GridMap

MUCH_SEEN = 1 << 16  # Cells. After so many it is time to look for Ctrl-C.
MAX_NESTING = 64  # Of the calls that scan the light between two walls.


def visible(grid_map: GridMap, query: Query, cell: int, radius: float) -> set[Cell]:
    """Return the cells in view within a radius, walls included."""
    geometry = grid_map.geometry
    radius = min(radius * (1 + 1e-12), geometry.width + geometry.height)  # Lets sqrt(5) reach.
    segment = Segment(UnitView(grid_map, query))
    if geometry.is_hex:
        return _hexes_in_sight(segment, cell, int(radius))
    seen = Shadowcaster(grid_map, cell, radius).cast()
    return _unfenced(segment, cell, seen) if grid_map.fences.mask else seen


def _hexes_in_sight(segment: Segment, cell: int, reach: int) -> set[Cell]:
    geometry, seen = segment.geometry, set()
    eye_x, eye_y = geometry.x_of(cell), geometry.y_of(cell)
    for y in range(max(eye_y - reach, 0), min(eye_y + reach + 1, geometry.height)):
        for x in range(max(eye_x - reach, 0), min(eye_x + reach + 1, geometry.width)):
            if x & 63 == 0:
                notice_signals()
            if geometry.steps(eye_x, eye_y, x, y) <= reach:
                segment.join(cell, geometry.index_of(x, y))
                if segment.cost() < inf:
                    seen.add((x, y))
    return seen


def _unfenced(segment: Segment, cell: int, seen: set[Cell]) -> set[Cell]:
    """Return those of some cells whose line from another touches no fence."""
    geometry, kept, segment.crosses_walls = segment.geometry, set(), True
    for i, other in enumerate(seen):
        if i & 1023 == 1023:
            notice_signals()
        segment.join(cell, geometry.index_of(other[0], other[1]))
        if segment.cost() < inf:
            kept.add(other)
    return kept


class Shadowcaster:
    """Albert Ford's symmetric shadowcasting, in whole numbers.

    Each quarter of the view is scanned in rows, outward from the eye. A beam is the light between
    two slopes, each kept as a rise and a run. Walls in a row split it into narrower beams.
    """

    def __init__(self, grid_map: GridMap, cell: int, radius: float) -> None:
        self.map, self.radius = grid_map, radius
        self.geometry = self.map.geometry
        self.x, self.y = self.geometry.x_of(cell), self.geometry.y_of(cell)
        self.seen: set[Cell] = set()
        self.postponed: list[tuple[int, int, int, int, int]] = []
        self.direction = self.scanned = 0

    def cast(self) -> set[Cell]:
        """Return the cells in view."""
        self.seen.add((self.x, self.y))
        for direction in range(4):
            self.direction = direction
            self._scan(1, -1, 1, 1, 1, 0)
            while self.postponed:
                depth, low, low_run, high, high_run = self.postponed.pop()
                self._scan(depth, low, low_run, high, high_run, 0)
        return self.seen

    def _scan(
        self, depth: int, low: int, low_run: int, high: int, high_run: int, nesting: int
    ) -> None:
        """Follow a beam from one row outward."""
        if nesting > MAX_NESTING:
            self.postponed.append((depth, low, low_run, high, high_run))
            return
        geometry, dx, dy = (
            self.geometry,
            self.geometry.dx[self.direction],
            self.geometry.dy[self.direction],
        )
        step, middle = geometry.stride if dx else 1, self.y if dx else self.x
        length = geometry.height if dx else geometry.width
        while depth <= self.radius:
            x, y = self.x + dx * depth, self.y + dy * depth
            if not geometry.contains(x, y):
                return
            # The beam takes in each cell whose middle line it meets. Adding the depth keeps the
            # quotients from being negative, where C and Python round them differently.
            first = (2 * depth * (low + low_run) + low_run) // (2 * low_run) - depth
            last = depth - (2 * depth * (high_run - high) + high_run) // (2 * high_run)
            half = int(math.sqrt(self.radius * self.radius - depth * depth))
            first, last = max(first, -half, -middle), min(last, half, length - 1 - middle)
            centre, is_lit = geometry.index_of(x, y), False
            for column in range(first, last + 1):
                is_wall = self.map.walls[centre + column * step]
                if is_wall and is_lit:
                    self._scan(depth + 1, low, low_run, 2 * column - 1, 2 * depth, nesting + 1)
                elif not (is_wall or is_lit) and column > first:
                    low, low_run = 2 * column - 1, 2 * depth
                is_lit = not is_wall
                # A floor is seen only if its centre is in the beam, which makes sight mutual.
                if is_wall or (
                    column * low_run >= depth * low and column * high_run <= depth * high
                ):
                    self.seen.add((x + column * (dx == 0), y + column * (dy == 0)))
            self.scanned += 1 + max(last - first, 0)
            if self.scanned > MUCH_SEEN:
                self.scanned = 0
                notice_signals()
            if not is_lit:
                return
            depth += 1
