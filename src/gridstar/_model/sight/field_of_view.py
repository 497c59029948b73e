"""All that can be seen from a cell."""

from __future__ import annotations

import math
from math import inf

from ..units.unit_view import UnitView
from .segment import Segment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridstar._model.types import Cell

    from ..input.query import Query
    from ..map.grid_map import GridMap

MAX_NESTING = 64  # Beams that split more often than this wait in a list, to spare the stack.
RADIUS_ALLOWANCE = 1e-12  # Lets a radius of sqrt(13) reach a cell at exactly that distance.


def visible(grid_map: GridMap, query: Query, cell: int, radius: float) -> set[Cell]:
    """Return the cells in view within a radius, walls included."""
    geometry, view = grid_map.geometry, UnitView(grid_map, query)
    radius = min(radius * (1 + RADIUS_ALLOWANCE), geometry.width + geometry.height)
    if geometry.is_hex:
        return _visible_hexes(Segment(view), cell, int(radius))
    seen = Shadowcaster(view, cell, radius).cast()
    return _unfenced(Segment(view), cell, seen) if grid_map.fences.mask else seen


def _visible_hexes(segment: Segment, eye: int, reach: int) -> set[Cell]:
    """Return the hexes that have line of sight, and the walls next to the open ones among them."""
    geometry, grid_map, seen = segment.geometry, segment.map, set()
    eye_x, eye_y = geometry.x_of(eye), geometry.y_of(eye)
    for y in range(max(eye_y - reach, 0), min(eye_y + reach + 1, geometry.height)):
        for x in range(max(eye_x - reach, 0), min(eye_x + reach + 1, geometry.width)):
            if geometry.steps(eye_x, eye_y, x, y) > reach:
                continue
            cell = geometry.index_of(x, y)
            segment.join(eye, cell)
            if segment.cost() == inf:
                continue
            seen.add((x, y))
            if grid_map.walls[cell]:
                continue
            for side in range(6):
                direction = geometry.direction_across(x, y, side)
                wall_x, wall_y = x + geometry.dx[direction], y + geometry.dy[direction]
                if (
                    grid_map.walls[cell + geometry.offsets[direction]]
                    and geometry.contains(wall_x, wall_y)
                    and geometry.steps(eye_x, eye_y, wall_x, wall_y) <= reach
                    and not grid_map.fences.parts(cell, direction)
                ):
                    seen.add((wall_x, wall_y))
    return seen


def _unfenced(segment: Segment, eye: int, seen: set[Cell]) -> set[Cell]:
    """Return those of some cells whose line from the eye touches no fence."""
    geometry, kept, segment.crosses_walls = segment.geometry, set(), True
    for cell in seen:
        segment.join(eye, geometry.index_of(cell[0], cell[1]))
        if segment.cost() < inf:
            kept.add(cell)
    return kept


class Shadowcaster:
    """Albert Ford's symmetric shadowcasting, in whole numbers.

    Each quarter of the view is scanned in rows, outward from the eye. A beam is the light between
    two slopes, each kept as a rise and a run. Walls in a row split it into narrower beams.

    Ford's walls let light through where two meet at a corner. Unless units can squeeze through
    there too, the floor behind such a corner is unseen, and casts a shadow that fills the gap.
    """

    def __init__(self, view: UnitView, cell: int, radius: float) -> None:
        self.view, self.radius = view, radius
        self.map, self.geometry = self.view.map, self.view.geometry
        self.seals_corners = not self.geometry.rules.squeezes
        self.x, self.y = self.geometry.x_of(cell), self.geometry.y_of(cell)
        self.seen: set[Cell] = set()
        self.postponed: list[tuple[int, int, int, int, int]] = []
        self.direction = 0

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
        """Follow the beam from slope `low / low_run` to `high / high_run`, from a row outward."""
        if nesting > MAX_NESTING:
            self.postponed.append((depth, low, low_run, high, high_run))
            return
        geometry, direction = self.geometry, self.direction
        dx, dy = geometry.dx[direction], geometry.dy[direction]
        outward = geometry.offsets[direction]
        # A row runs at right angles to that. `middle` is the eye's place along the map's `length`.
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
                cell = centre + column * step
                is_wall = is_opaque = self.map.walls[cell]
                # Are the two neighbours on the eye's side both walls?
                if self.seals_corners and column and self.map.walls[cell - outward]:
                    is_opaque |= self.map.walls[cell - step if column > 0 else cell + step]
                if is_opaque and is_lit:
                    self._scan(depth + 1, low, low_run, 2 * column - 1, 2 * depth, nesting + 1)
                elif not (is_opaque or is_lit) and column > first:
                    low, low_run = 2 * column - 1, 2 * depth
                is_lit = not is_opaque
                # A floor is seen only if its centre is in the beam, which makes sight mutual.
                if is_wall or (
                    is_lit and column * low_run >= depth * low and column * high_run <= depth * high
                ):
                    self.seen.add((x + column * (dx == 0), y + column * (dy == 0)))
            self.view.spend(1 + max(last - first, 0))
            if not is_lit:
                return
            depth += 1
