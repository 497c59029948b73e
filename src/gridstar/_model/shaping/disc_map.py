"""Where a disc that is wider than a cell fits, as a map that an ordinary search can plan on.

The disc fits wherever the square round it does. It also fits in *tight* places near corners, where
the square does not, though it may have to stand half a cell further across or down. A place has
the index of the square's own cell.
"""

from __future__ import annotations

from math import inf

from gridstar._model.map.move_rules import MoveRules

from ..map.geometry import Geometry
from ..sight.disc import Disc
from ..sight.segment import Segment
from ..units.unit_view import UnitView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridstar._model.types import Area, Cell

    from ..input.cells import CellAmounts
    from ..input.query import Query
    from ..map.grid_map import GridMap
    from ..map.world import World

# The kinds of place. To `TIGHT`, 1 is added for the half cell across and 2 for the half cell down.
NO_ROOM, ROOMY, TIGHT = 0, 4, 8


class DiscMap:
    """It takes a pass over the whole map at first. After that, it redoes only what has changed."""

    def __init__(self, grid_map: GridMap, world: World, radius: float) -> None:
        self.map, self.geometry, self.world = grid_map, grid_map.geometry, world
        self.radius, self.version = radius, -1
        self.places = bytearray(self.geometry.size)
        self.walls = bytearray(b"\1") * self.geometry.size
        # The cells from which the disc can take some diagonal step between two walls.
        self.squeezes: dict[int, int] = {}  # The directions of those steps.
        self.avoided: set[Cell] = set()
        self.extra_cost: CellAmounts | None = None

    def u(self, cell: int) -> float:
        """Return how far across the disc's square is when it stands on a cell."""
        return self.geometry.x_of(cell) + (0.5 if self.places[cell] & 1 else 0.0)

    def v(self, cell: int) -> float:
        """Return how far down it is."""
        return self.geometry.y_of(cell) + (0.5 if self.places[cell] & 2 else 0.0)

    def update(self, query: Query) -> GridMap | None:
        """Follow the map and a query, under the map's lock. Return a new map to search, if need be.

        That is for a unit of size 1 with nothing to avoid.
        """
        avoided = set() if query.avoid is None else set(query.avoid.points())
        areas = [(0, 0, self.geometry.width, self.geometry.height)]
        if self.version >= 0:
            areas = self.map.log.since(self.version)
            areas += [(x, y, 1, 1) for x, y in avoided ^ self.avoided]
        if not areas and query.extra_cost is self.extra_cost:
            return None
        view = UnitView(self.map, query)
        segment, disc = Segment(view), Disc(view, self.world, self.radius)
        for stage in range(3):
            self._redo(areas, stage, segment, disc)
        self.version, self.avoided = self.map.log.version, avoided
        self.extra_cost = query.extra_cost
        return self._searchable(view)

    def _redo(self, areas: list[Area], stage: int, segment: Segment, disc: Disc) -> None:
        """Work out one stage near some edits. Each reads the last one's results a cell away."""
        geometry, size = self.geometry, disc.view.size
        for left, top, width, height in areas:
            right = min(left + width + stage, geometry.width - size + 1)
            bottom = min(top + height + stage, geometry.height - size + 1)
            left = max(left - size - stage, 0)
            for y in range(max(top - size - stage, 0), bottom):
                disc.view.spend(max(right - left, 0))
                for cell in range(geometry.index_of(left, y), geometry.index_of(right, y)):
                    if stage == 0:
                        self._find_place(cell, segment, disc)
                    elif stage == 1:
                        self.walls[cell] = not self._is_usable(cell, segment, disc)
                    else:
                        self._find_squeezes(cell, segment, disc)

    def _find_place(self, cell: int, segment: Segment, disc: Disc) -> None:
        view = disc.view
        if not view.is_wall(cell):
            self.places[cell] = ROOMY
            return
        if not view.is_taken(cell + view.size // 2 * (self.geometry.stride + 1)):  # The centre.
            for place in range(TIGHT, TIGHT + 4):
                self.places[cell] = place
                if self.is_clear(cell, cell, segment, disc):
                    return
        self.places[cell] = NO_ROOM

    def is_clear(self, a: int, b: int, segment: Segment, disc: Disc) -> bool:
        """Return whether the disc overlaps nothing on the line between two places."""
        segment.place(a, self.u(a), self.v(a), b, self.u(b), self.v(b))
        return disc.fits(segment)

    def _is_usable(self, cell: int, segment: Segment, disc: Disc) -> bool:
        """A search takes any straight step. Where one is not clear, the tighter end must go."""
        place = self.places[cell]
        for direction in range(4 if place >= TIGHT else 0):
            other = cell + self.geometry.offsets[direction]
            if ROOMY <= self.places[other] <= place:  # noqa: SIM102
                if not self.is_clear(cell, other, segment, disc):
                    return False
        return place != NO_ROOM

    def _find_squeezes(self, cell: int, segment: Segment, disc: Disc) -> None:
        geometry, directions = self.geometry, 0
        for direction in range(4, 4 if self.walls[cell] else 8):
            target, dx = cell + geometry.offsets[direction], geometry.dx[direction]
            if self.walls[cell + dx] and self.walls[target - dx] and not self.walls[target]:
                directions |= self.is_clear(cell, target, segment, disc) << direction
        if directions:
            self.squeezes[cell] = directions
        elif self.version >= 0:
            self.squeezes.pop(cell, None)

    def _searchable(self, view: UnitView) -> GridMap:
        """Return a map on which no step cuts a corner, and the squeezes are portals."""
        old, rules = self.geometry, self.geometry.rules
        rules = MoveRules(rules.moves, "avoid", rules.diagonal_cost)
        result = self.map.copy_unfenced(Geometry(old.width, old.height, rules, old.transposed))
        result.walls = bytearray(self.walls)
        for a, b, _ in result.portals.moves():
            if self.places[a] > TIGHT or self.places[b] > TIGHT:  # It would stand off the portal.
                result.remove_portal(a, b)
        for cell, directions in self.squeezes.items():
            for direction in range(4, 8):
                target = cell + old.offsets[direction]
                cost = self._cost(view, cell, direction) if directions >> direction & 1 else inf
                if cost < result.portals.cost(cell, target):
                    result.add_portal(cell, target, cost, True)
        return result

    def _cost(self, view: UnitView, cell: int, direction: int) -> float:
        """Return the cost of a diagonal step, which with four moves is that of two steps."""
        geometry = self.geometry
        dx, dy = geometry.dx[direction], geometry.dy[direction]
        target = cell + geometry.offsets[direction]
        if geometry.rules.moves == 8:
            return view.step_cost(target, direction)
        across, down = geometry.directions[1][dx + 1], geometry.directions[dy + 1][1]
        return view.step_cost(cell + dx, across) + view.step_cost(target, down)
