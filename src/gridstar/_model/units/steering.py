"""What a field does for many cells at once."""

from __future__ import annotations

from array import array
from math import inf

from gridstar._model.checks import MAX_COST, notice_signals

from ..input.cells import CellAmounts, CellSet, scaled_amounts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from gridstar._model.contract import FieldTree

    from ..input.query import Query
    from ..map.geometry import Geometry
    from ..map.grid_map import GridMap
    from .unit_view import UnitView

SMALL_FIELD_SHARE = 8  # A field that spans more than one cell in this many is read whole.


def steps_of(
    view: UnitView, units: CellSet, targets: array[int], choices: Callable[[int], list[int]]
) -> array[int]:
    """Return the x and y of each unit's target. `choices` gives the ways off a wall."""
    geometry, stride = view.geometry, view.geometry.stride
    result = array("i", [0]) * (2 * units.count)
    xy = result
    for i in range(units.count):
        x, y = units.xy[2 * i], units.xy[2 * i + 1]
        here, target = geometry.index_of(x, y), targets[i]
        if not target:
            ways = choices(here) if view.is_wall(here) else None
            target = ways[0] if ways else here
        # Nearly every move is a step, whose x and y need no division.
        dy = (target > here + 1) - (target < here - 1)
        dx = target - here - dy * stride
        if not -1 <= dx <= 1:
            dx, dy = geometry.x_of(target) - x, geometry.y_of(target) - y
        xy[2 * i], xy[2 * i + 1] = x + dx, y + dy
    return result


def flight_values(
    grid_map: GridMap, query: Query, goals: CellAmounts, tree: FieldTree, factor: float
) -> CellAmounts:
    """Return a field's finite costs times `-factor`."""
    geometry, values = grid_map.geometry, None
    if query.cost_limit < inf and goals.cells is not None and not grid_map.portals.departures:
        values = _values_round(geometry, goals.cells, tree.cost, -factor)
    if values is None:
        values = scaled_amounts(geometry, tree.costs(), -factor, inf)
    if not values.fit(-MAX_COST, True):
        raise ValueError(f"factor {factor:g} makes a starting value of more than {MAX_COST:g}")
    return values


def _values_round(
    geometry: Geometry, goals: CellSet, cost_of: Callable[[int, float], float], factor: float
) -> CellAmounts | None:
    """Read ring after ring round the goals until one is empty, or return None if that is far."""
    left, top, right, bottom = geometry.width, geometry.height, 0, 0
    for i in range(0, 2 * goals.count, 2):
        left, right = min(left, goals.xy[i]), max(right, goals.xy[i])
        top, bottom = min(top, goals.xy[i + 1]), max(bottom, goals.xy[i + 1])
    cells: list[int] = []
    amounts: list[float] = []
    count, is_filled = -1, False
    while count < len(cells):
        if (right - left + 1) * (bottom - top + 1) * SMALL_FIELD_SHARE > geometry.size:
            return None
        count = len(cells)
        notice_signals()
        for y in range(max(top, 0), min(bottom + 1, geometry.height)):
            x, step = left, right - left if is_filled and top < y < bottom else 1
            while x <= right:
                cost = cost_of(geometry.index_of(x, y), inf) if geometry.contains(x, y) else inf
                if cost < inf:
                    cells.append(geometry.index_of(x, y))
                    amounts.append(cost * factor)
                x += step
        left, top, right, bottom, is_filled = left - 1, top - 1, right + 1, bottom + 1, True
    listed = CellSet(geometry, geometry.coordinates(array("i", cells)), len(cells))
    return CellAmounts(listed, array("d", amounts), inf)
