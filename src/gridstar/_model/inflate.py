"""Grows a map's walls by a radius, in time that does not depend on the radius."""

from __future__ import annotations

import math
from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .grid_map import GridMap


def inflated(source: GridMap, radius: float, pitch: tuple[float, float]) -> GridMap:
    """Return a copy in which each cell whose centre is within a radius of a wall's is a wall."""
    target = source.copy()
    pitch_x, pitch_y = pitch
    # The tolerance lets a radius of 0.3 reach three cells of 0.1.
    reach_x = min(radius / pitch_x * (1 + 1e-9), 1e100)
    reach_y = min(radius / pitch_y * (1 + 1e-9), 1e100)
    if reach_x and reach_y:
        for parity in range(2 if source.geometry.is_hex else 1):
            _sweep(source, target, reach_x, reach_y, parity, 1)
            _sweep(source, target, reach_x, reach_y, parity, -1)
    return target


def _sweep(
    source: GridMap,
    target: GridMap,
    reach_x: float,
    reach_y: float,
    parity: int,
    heading: int,
) -> None:
    """Visit the rows in turn. In each column, the wall seen last covers a span of the row.

    A shift would spoil that, so on hexes one sweep serves the walls in rows of one parity, or the
    cells in columns of one parity.
    """
    geometry, width = source.geometry, source.geometry.width
    row_shift, column_shift = geometry.row_shift, geometry.column_shift
    shifts_rows, shifts_columns = geometry.shifts_rows, geometry.shifts_columns
    wall_row = array("i", [-1]) * width
    span_end = array("i", [0]) * width  # Of the longest span that starts in each column.

    for i in range(geometry.height):
        y = i if heading > 0 else geometry.height - 1 - i
        first = geometry.index_of(0, y)
        for x in range(width):
            if source.walls[first + x] and (not shifts_rows or y & 1 == parity):
                wall_row[x] = y
            if wall_row[x] < 0:
                continue
            rise = (y + column_shift[parity] - wall_row[x] - column_shift[x & 1]) / reach_y
            if abs(rise) <= 1:
                centre = x + row_shift[parity] - row_shift[y & 1]
                half = min(reach_x * math.sqrt(1 - rise * rise), width + 1.0)
                # Counting from a far side makes int() round the way that each end needs.
                from_right = int(width + 1 - centre + half)
                stop = int(centre + half + 1)
                left = max(width + 1 - from_right, 0)
                if left < width:
                    span_end[left] = max(span_end[left], stop)
        end = 0
        for x in range(width):
            end = max(end, span_end[x])
            span_end[x] = 0
            if x < end and (not shifts_columns or x & 1 == parity):
                target.walls[first + x] = 1
