"""How far each cell is from the nearest wall, and the walls grown by a radius."""

from __future__ import annotations

import math
from array import array
from math import inf

from gridstar._model import pacing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .grid_map import GridMap
    from .world import World


def clearance(grid_map: GridMap, world: World) -> array[float]:
    """Return the distance in world units from each index's centre to the nearest wall's."""
    geometry, transform = grid_map.geometry, DistanceTransform(grid_map, world)
    result = array("d", [0.0]) * geometry.size
    distances = result
    for y in range(geometry.height):
        transform.measure_row(y)
        first = geometry.index_of(0, y)
        for x in range(geometry.width):
            distances[first + x] = math.sqrt(transform.squares[x]) * world.pitch_x
    return result


def inflated(source: GridMap, world: World, radius: float) -> GridMap:
    """Return a copy in which each cell whose centre is within a radius of a wall's is a wall."""
    geometry, transform = source.geometry, DistanceTransform(source, world)
    target = source.copy()
    # The tolerance lets a radius of 0.3 reach three cells of 0.1. The cap keeps its square finite.
    reach = min(radius / world.pitch_x * (1 + 1e-9), 1e150)
    for y in range(geometry.height):
        transform.measure_row(y)
        first = geometry.index_of(0, y)
        for x in range(geometry.width):
            target.walls[first + x] = transform.squares[x] <= reach * reach
    return target


class DistanceTransform:
    """Felzenszwalb and Huttenlocher's exact Euclidean transform, a row at a time from the top.

    Along a row, the squared distance to the nearest wall of one column is a parabola. The answer
    is their lower envelope. Shifted rows of hexes make two columns of each, half a cell apart.
    """

    def __init__(self, grid_map: GridMap, world: World) -> None:
        self.map, self.geometry = grid_map, grid_map.geometry
        self.work = 0
        # Rows' pitch over columns'. The limits keep its square, times a map's size, finite.
        self.aspect = min(max(world.pitch[1] / world.pitch[0], 1e-100), 1e100)
        self.squares = array("d", [0.0]) * self.geometry.width  # The answers, in column pitches.

        columns = self.geometry.width << self.geometry.shifts_rows
        self.above = array("d", [-inf]) * columns  # The row of the last wall that was passed,
        self.below = array("d", [-inf]) * columns  # and of the next.

        # The parabolas of the envelope: the position and height of each one's lowest point, and
        # the position from which it is the lowest of all.
        self.positions = array("d", [0.0]) * columns
        self.heights = array("d", [0.0]) * columns
        self.starts = array("d", [0.0]) * (columns + 1)

    def measure_row(self, y: int) -> None:
        """Fill in `squares` for the next row."""
        geometry = self.geometry
        self.work = pacing.pace(self.work, geometry.width)
        stride = 1 + geometry.shifts_columns  # Shifted columns put a row's cells on two lines.
        for first in range(stride):
            self._find_envelope(y + geometry.column_shift[first])
            lowest, x = 0, first
            while x < geometry.width:
                position = x + geometry.row_shift[y & 1]
                while self.starts[lowest + 1] < position:
                    lowest += 1
                across = position - self.positions[lowest]
                self.squares[x] = across * across + self.heights[lowest]
                x += stride

    def _find_envelope(self, line: float) -> None:
        """Find the lower envelope of the columns' parabolas, along the line at some height."""
        geometry, count = self.geometry, 0
        for column in range(len(self.above)):
            x = column >> geometry.shifts_rows
            shift = geometry.column_shift[x & 1]
            while self.below[column] + shift < line:
                self._pass_wall(column)
            rows = min(line - shift - self.above[column], self.below[column] + shift - line)
            if rows == inf:
                continue
            position = column * 0.5 if geometry.shifts_rows else column
            height, start = (rows * self.aspect) * (rows * self.aspect), -inf
            while count:
                before = self.positions[count - 1]
                rise = (height - self.heights[count - 1]) / (position - before)
                start = (rise + position + before) / 2
                if start > self.starts[count - 1]:
                    break
                count -= 1
            self.positions[count], self.heights[count], self.starts[count] = position, height, start
            count += 1
        if not count:
            self.heights[0], count = inf, 1
        self.starts[count] = inf

    def _pass_wall(self, column: int) -> None:
        """Find the next wall down a column."""
        geometry = self.geometry
        x, is_shifted = column >> geometry.shifts_rows, column & geometry.shifts_rows
        self.above[column] = self.below[column]
        row = first = int(max(self.below[column] + 1, 0))
        while row < geometry.height and not (
            self.map.walls[geometry.index_of(x, row)]
            and (geometry.row_shift[row & 1] > 0) == is_shifted
        ):
            row += 1
        self.below[column] = row if row < geometry.height else inf
        self.work = pacing.pace(self.work, row - first)
