"""Lists the cells from which a goal is `within` range, and perhaps `in_sight` too."""

from __future__ import annotations

from array import array
from math import inf

from gridstar._model import pacing

from ..input.cells import room_for_amounts
from ..input.query import Query
from ..units.unit_view import UnitView
from .segment import Segment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..input.cells import CellAmounts, CellSet
    from ..map.geometry import Geometry
    from ..map.grid_map import GridMap

PAGE_LENGTH = 64  # Cells. Any small number does: it keeps the work in step with the cells in range.
_EMPTY_PAGE = array("d", [inf]) * PAGE_LENGTH


def spread_goals(geometry: Geometry, query: Query, goals: CellAmounts) -> CellAmounts:
    """Give each cell that is within range of some goals the least of their starting values."""
    ranges, goals = GoalRanges(geometry, query, None), goals.listed(geometry)
    cells = goals.holders(geometry)
    for i in range(cells.count):
        ranges.add(cells.xy[2 * i], cells.xy[2 * i + 1], goals.amounts[i])
    spread = ranges.listed()
    spread.largest = goals.largest
    return spread


def allowed_ends(grid_map: GridMap, query: Query, goals: CellSet) -> CellSet:
    """Return the cells within range of a goal that `in_sight` and `pass_only` let a path end on."""
    geometry, looks = grid_map.geometry, query.in_sight and query.within > 0
    segment = Segment(UnitView(grid_map, Query(geometry))) if looks else None
    ranges = GoalRanges(geometry, query, segment)
    for i in range(goals.count):
        if goals.index_at(i) or not looks:  # A goal that is off the map cannot be seen.
            ranges.add(goals.xy[2 * i], goals.xy[2 * i + 1], 0.0)
    return ranges.listed().holders(geometry).without(0, 0, query.barred_ends)


class GoalRanges:
    """For each cell, the least value of a goal in range. With a segment, it must be in sight too.

    The values lie in pages, which are made as they are needed. A range can hold millions of cells,
    and a dict with an item for each would be slow, and deaf to Ctrl-C whenever it grew.
    """

    def __init__(self, geometry: Geometry, query: Query, segment: Segment | None) -> None:
        self.geometry, self.segment = geometry, segment
        self.within, self.extent = query.within, query.size - 1 if query.within else 0
        self.pages: dict[int, array[float]] = {}
        self.count = self.work = 0

    def add(self, goal_x: int, goal_y: int, value: float) -> None:
        """Offer a goal's value to each cell on which some part of the unit is in range of it."""
        geometry, within, extent = self.geometry, self.within, self.extent
        left, right = max(goal_x - within - extent, 0), min(goal_x + within + 1, geometry.width)
        top, bottom = max(goal_y - within - extent, 0), min(goal_y + within + 1, geometry.height)
        number = -1
        for y in range(top, bottom):
            self.work = pacing.pace(self.work, 1 + max(right - left, 0))
            row, near_y = geometry.index_of(0, y), min(max(goal_y, y), y + extent)
            for x in range(left, right):
                cell, near_x = row + x, min(max(goal_x, x), x + extent)
                if geometry.steps(near_x, near_y, goal_x, goal_y) > within:
                    continue
                if number != cell // PAGE_LENGTH:
                    number = cell // PAGE_LENGTH
                    page = self._page(number)
                if value < page[cell % PAGE_LENGTH] and self._sees(cell, goal_x, goal_y):
                    self.count += page[cell % PAGE_LENGTH] == inf
                    page[cell % PAGE_LENGTH] = value

    def _page(self, number: int) -> array[float]:
        if number not in self.pages:
            self.pages[number] = _EMPTY_PAGE[:]
        return self.pages[number]

    def _sees(self, cell: int, goal_x: int, goal_y: int) -> bool:
        if self.segment is None:
            return True
        self.segment.join(cell, self.geometry.index_of(goal_x, goal_y))
        return self.segment.cost() < inf

    def listed(self) -> CellAmounts:
        """Return the cells that have a value, row by row."""
        result = room_for_amounts(self.geometry, self.count, inf)
        for number in sorted(self.pages):
            self.work = pacing.pace(self.work, PAGE_LENGTH)
            page = self.pages[number]
            for i in range(PAGE_LENGTH):
                if page[i] < inf:
                    result.add(number * PAGE_LENGTH + i, page[i])
        return result
