"""Whether one cell can see another."""

from __future__ import annotations

from math import inf

from gridstar._model.checks import MAX_COORDINATE, as_amount

from ..units.unit_view import UnitView
from .disc import Disc
from .segment import Segment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..input.query import Query
    from ..map.grid_map import GridMap
    from ..map.world import World


def as_radius(value: Any) -> float:
    """Return a float from 0 to infinity, with no call to Python for a float or a small int."""
    if type(value) is float and value >= 0:
        return value
    if type(value) is int and 0 <= value < MAX_COORDINATE:
        return float(value)
    return as_amount(value, "radius", most=inf)


def line_of_sight(
    grid_map: GridMap, query: Query, world: World, radius: float, a: int, b: int
) -> bool:
    """Return whether the segment between two centres is clear, for a disc of some radius."""
    view = UnitView(grid_map, query.exempting(a, b, None))
    segment = Segment(view)
    segment.join(a, b)
    return segment.cost() < inf and (not radius or Disc(view, world, radius).clears(segment))
