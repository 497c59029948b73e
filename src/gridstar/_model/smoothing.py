"""Reduces a path to the few cells that a unit steers by."""

from __future__ import annotations

import math
from array import array
from math import inf

from .sight import segment_cost
from .unit_view import UnitView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .cells import CellSet
    from .grid_map import GridMap
    from .move_rules import MoveRules
    from .query import Query
    from .types import Cell


def smooth(grid_map: GridMap, query: Query, path: CellSet) -> list[Cell]:
    """Return the cells of a path that are left when straight legs replace stretches of it."""
    view, count, xy = UnitView(grid_map, query), path.count, path.xy
    lengths = array("d", [0.0]) * count  # Each move's cost, measured as a segment's is.
    for i in range(1, count):
        dx, dy = xy[2 * i] - xy[2 * i - 2], xy[2 * i + 1] - xy[2 * i - 1]
        left = grid_map.costs[path.index_at(i - 1) & grid_map.cost_mask]
        mean = (left + grid_map.costs[path.index_at(i) & grid_map.cost_mask]) / 2
        # No leg may replace a trip through a portal.
        lengths[i] = mean * math.sqrt(dx * dx + dy * dy) if abs(dx) < 2 and abs(dy) < 2 else -inf

    # Doubling and bisecting can miss a longer leg, which a further pass then finds.
    kept = array("i", range(count))
    for _ in range(4):
        anchor, written = 0, 1
        while anchor < count - 1:
            anchor = _farthest(view, path, lengths, kept, anchor, count)
            kept[written] = kept[anchor]
            written += 1
        if written >= count:
            break
        count = written
    return [(xy[2 * kept[i]], xy[2 * kept[i] + 1]) for i in range(count)]


def _farthest(
    view: UnitView, path: CellSet, lengths: array[float], kept: array[int], anchor: int, count: int
) -> int:
    """Find a far kept cell that one leg reaches from the anchor, in few tries."""
    good, bad = anchor + 1, count
    while good + 1 < bad:
        probe = min(2 * good - anchor, count - 1) if bad == count else (good + bad) // 2
        stretch = 0.0
        for i in range(kept[anchor] + 1, kept[probe] + 1):
            stretch += lengths[i]
        leg = segment_cost(view, path.index_at(kept[anchor]), path.index_at(kept[probe]))
        if leg <= stretch * (1 + 1e-12):
            good = probe
        else:
            bad = probe
    return good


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
