"""Jump point search (Harabor and Grastien), for one goal on squares of one cost.

Of the equally cheap paths, it follows only the one that takes its leading steps first: the diagonal
ones, or with four moves the vertical ones. From each cell of a run of leading steps it scans
straight on for a jump point, which is a cell where a wall beside the scan has just ended.
"""

from __future__ import annotations

from heapq import heappop, heappush
from math import inf

from gridstar._model.map.move_rules import DIRECTIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridstar._model.map.grid_map import GridMap
    from gridstar._model.types import Cell

    from .scan_lines import ScanLines

SUPPORTED_FEATURES = {"straight"}  # Any other that `features` finds rules this search out.

# A run may lead the wrong way, so it goes back on the heap after some steps. It may go further as
# the search grows, which keeps a short search short on a large open map.
MAX_RUN = 32
CELLS_PER_RUN_STEP = 8
COST_UNIT = 2**-32  # Sums of multiples of this are exact, so equally cheap paths really tie.


class JumpPointSearch:
    """One search. Here x and y count from the map's border, so a cell is `y * stride + x`."""

    def __init__(self, grid_map: GridMap, lines: ScanLines, start: int, goal: int) -> None:
        self._walls, self._stride = grid_map.walls, grid_map.geometry.stride
        self._rows, self._columns = lines.rows, lines.columns
        self._start, self._goal = start, goal
        self._goal_y, self._goal_x = divmod(goal, self._stride)
        rules = grid_map.geometry.rules
        self._has_diagonals = rules.moves == 8
        # Pruning relies on a diagonal step beating two straight ones.
        self._leading_cost = min(round(rules.diagonal / COST_UNIT) * COST_UNIT, 2 - COST_UNIT)
        self._surcharge = self._leading_cost - 1 if self._has_diagonals else 1
        # For each leading direction, the directions to scan in from the cells of its runs.
        self._scans: dict[Cell, list[Cell]] = (
            {(dx, dy): [(dx, 0), (0, dy)] for dx, dy in DIRECTIONS[4:]}
            if self._has_diagonals
            else {(0, dy): [(1, 0), (-1, 0)] for dy in (1, -1)}
        )
        self._g, self._parents = {start: 0.0}, {start: start}
        self._heap = [(0.0, 0.0, start, (0, 0))]  # f, h, the cell and the direction of arrival.

    def find(self) -> list[int] | None:
        """Return the cells of a cheapest path, or None."""
        if self._walls[self._goal] and self._goal != self._start:
            return None
        while self._heap:
            f, h, cell, arrival = heappop(self._heap)
            if cell == self._goal:
                return self._reconstruct_path()
            g = self._g[cell]
            if g + h < f:
                continue  # A cheaper way here has been found since.
            y, x = divmod(cell, self._stride)
            for direction in self._successors(cell, arrival):
                if direction in self._scans:
                    self._run(cell, x, y, g, direction)
                else:
                    self._scan(cell, x, y, g, direction)
        return None

    def _successors(self, cell: int, arrival: Cell) -> list[Cell]:
        if cell == self._start:
            return list(DIRECTIONS[: 8 if self._has_diagonals else 4])
        if arrival in self._scans:
            return [*self._scans[arrival], arrival]
        (dx, dy), directions = arrival, [arrival]
        for side_x, side_y in (dy, dx), (-dy, -dx):
            beside = cell + side_x + side_y * self._stride
            if self._walls[beside - dx - dy * self._stride] and not self._walls[beside]:
                directions.append((side_x, side_y))
                if self._has_diagonals:
                    directions.append((dx + side_x, dy + side_y))
        return directions

    def _run(self, cell: int, x: int, y: int, g: float, direction: Cell) -> None:
        """Take leading steps, and scan from each cell. Stop at one that was reached as cheaply."""
        walls, (dx, dy) = self._walls, direction
        down, steps = dy * self._stride, 0
        while not (walls[cell + down] or (dx and (walls[cell + dx] or walls[cell + dx + down]))):
            parent, cell, x, y, g = cell, cell + dx + down, x + dx, y + dy, g + self._leading_cost
            if g >= self._g.get(cell, inf):
                return
            self._g[cell], self._parents[cell] = g, parent
            steps += 1
            if steps > MAX_RUN or steps * CELLS_PER_RUN_STEP > len(self._g) or cell == self._goal:
                self._open(cell, x, y, g, direction)
                return
            for side in self._scans[direction]:
                self._scan(cell, x, y, g, side)

    def _scan(self, cell: int, x: int, y: int, g: float, direction: Cell) -> None:
        """Go straight on to the next jump point or the goal, and open it unless a wall is first."""
        dx, dy = direction
        if dx:
            forward, back = self._rows[y]
            stop = forward.find(1, x + 1) if dx > 0 else back.rfind(1, 0, x)
            if y == self._goal_y and (x < self._goal_x < stop or stop < self._goal_x < x):
                stop = self._goal_x
            target, g, x = cell + stop - x, g + (stop - x) * dx, stop
        else:
            forward, back = self._columns[x]
            stop = forward.find(1, y + 1) if dy > 0 else back.rfind(1, 0, y)
            if x == self._goal_x and (y < self._goal_y < stop or stop < self._goal_y < y):
                stop = self._goal_y
            target, g, y = stop * self._stride + x, g + (stop - y) * dy, stop
        if not self._walls[target] and g < self._g.get(target, inf):
            self._g[target], self._parents[target] = g, cell
            self._open(target, x, y, g, direction)

    def _open(self, cell: int, x: int, y: int, g: float, arrival: Cell) -> None:
        across, down = abs(x - self._goal_x), abs(y - self._goal_y)
        h = across + self._surcharge * down if across > down else down + self._surcharge * across
        heappush(self._heap, (g + h, h, cell, arrival))

    def _reconstruct_path(self) -> list[int]:
        """A cell's parent is along its row, along its column, or one diagonal step away."""
        path, stride = [self._goal], self._stride
        while (cell := path[-1]) != self._start:
            parent = self._parents[cell]
            steps = abs(parent // stride - cell // stride) or abs(parent - cell)
            step = (parent - cell) // steps
            path += range(cell + step, parent + step, step)
        return path[::-1]
