"""The drop-in `astar`, which reads the caller's own rows."""

from __future__ import annotations

import math
from heapq import heappop, heappush

from gridstar._model.checks import as_cell
from gridstar._model.input.rows import as_rows, cell_reader, check_passable
from gridstar._model.map.move_rules import DIRECTIONS, astar_rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Literal

    from gridstar._model.map.move_rules import MoveRules
    from gridstar._model.types import Cell, Corners, Indexing, Pair, Rows


def astar(
    grid: Any,
    start: Pair,
    goal: Pair,
    *,
    indexing: Indexing = "xy",
    passable: Any = 0,
    moves: Literal[4, 8] = 4,
    corners: Corners = "avoid",
    diagonal_cost: float = math.sqrt(2),
) -> list[Cell] | None:
    """Return a cheapest path with both ends, or None. The grid is read only where the search goes.

    With 4 moves, the path is the one that the usual tutorial code finds, cell for cell.

    Args:
        indexing: The point `(a, b)` is `grid[b][a]` with "xy", and `grid[a][b]` with "ij".
        passable: What is open: one value, a set of values, or a function of the value.
        moves: 4 or 8.
        corners: What a diagonal step needs of the two cells beside it: both open ("avoid"),
            one open ("cut") or nothing ("squeeze").
        diagonal_cost: What a diagonal step costs, from 1 to 2.
    """
    transposed, rules = astar_rules(indexing, moves, corners, diagonal_cost)
    rows, width, height = as_rows(grid)
    is_open = read = cell_reader(grid, rows, passable)
    start, goal = as_cell(start, "start"), as_cell(goal, "goal")
    column, row = goal[::-1] if transposed else goal
    on_map = 0 <= column < width and 0 <= row < height
    hopeless = not on_map or _goal_is_wall(rows, passable, read, column, row)
    if transposed:
        width, height, is_open = height, width, lambda x, y: read(y, x)
    if start == goal:
        return [start]
    if hopeless or not (-1 <= start[0] <= width and -1 <= start[1] <= height):
        return None
    if rules.moves == 4:
        return _four_moves(is_open, width, height, start, goal)
    return _eight_moves(_Walls(is_open, width, height), rules, start, goal)


def _goal_is_wall(
    rows: Rows, passable: Any, is_open: Callable[[int, int], bool], x: int, y: int
) -> bool:
    try:
        value = 0 if isinstance(rows, memoryview) else rows[y][x]
    except (IndexError, TypeError):
        return False  # A short row is an error only if the search gets there.
    if is_open(x, y):
        return False
    check_passable(rows, passable, value)
    return True


def _four_moves(
    is_open: Callable[[int, int], bool], width: int, height: int, start: Cell, goal: Cell
) -> list[Cell] | None:
    """Expand the least `(f, x, y)` first, as the tutorials do."""
    (x, y), (goal_x, goal_y) = start, goal
    # Keys sort as (x, y) does, with room for a start that is off the map.
    column = height + 2
    here, end = (x + 1) * column + y + 1, (goal_x + 1) * column + goal_y + 1
    # A step keeps f or raises it by 2. So `now` is a heap of the open cells at this f, and `later`
    # maps those at the next f to their parents, which a step towards the goal may still replace.
    now, parents = [here], {here: 0}
    later: dict[int, int] = {}
    while now:
        here = heappop(now)
        if here == end:
            path = [goal]
            while here := parents[here]:
                path.append((here // column - 1, here % column - 1))
            return path[::-1]
        x, y = here // column - 1, here % column - 1
        for key, u, v, closer in (
            (here + column, x + 1, y, x < goal_x),
            (here - column, x - 1, y, x > goal_x),
            (here + 1, x, y + 1, y < goal_y),
            (here - 1, x, y - 1, y > goal_y),
        ):
            if key in parents:
                continue
            if key in later:
                if not closer:
                    continue
                del later[key]
            elif not (0 <= u < width and 0 <= v < height and is_open(u, v)):
                continue
            if closer:
                parents[key] = here
                heappush(now, key)
            else:
                later[key] = here
        if not now:
            parents.update(later)
            now, later = sorted(later), {}
    return None


class _Walls(dict["Cell", bool]):
    """Reads each cell once, when it is first asked about."""

    def __init__(self, is_open: Callable[[int, int], bool], width: int, height: int) -> None:
        self._is_open, self._width, self._height = is_open, width, height

    def __missing__(self, cell: Cell) -> bool:
        x, y = cell
        wall = not (0 <= x < self._width and 0 <= y < self._height and self._is_open(x, y))
        self[cell] = wall
        return wall


def _eight_moves(walls: _Walls, rules: MoveRules, start: Cell, goal: Cell) -> list[Cell] | None:
    # A cost is worked out afresh from the counts of steps and of diagonals, so that equal costs
    # round alike. A tie goes to the fewest diagonals, or at a cost of 1 a path would zigzag.
    goal_x, goal_y = goal
    surcharge, walls_beside = rules.diagonal - 1, rules.walls_beside
    heap = [(0.0, 0, 0, 0, 0, start, start)]
    best = {start: (0.0, 0)}
    parents: dict[Cell, Cell] = {}
    while heap:
        _, _, _, steps, diagonals, here, parent = heappop(heap)
        if here in parents:
            continue
        parents[here] = parent
        if here == goal:
            path = [goal]
            while path[-1] != start:
                path.append(parents[path[-1]])
            return path[::-1]
        x, y = here
        steps += 1
        for dx, dy in DIRECTIONS:
            u, v = cell = x + dx, y + dy
            if cell in parents or walls[cell]:
                continue
            new_diagonals = diagonals
            if dx and dy:
                if walls_beside < 2 and walls[u, y] + walls[x, v] > walls_beside:
                    continue
                new_diagonals += 1
            g = steps + new_diagonals * surcharge, new_diagonals
            if cell not in best or g < best[cell]:
                best[cell] = g
                far, near = abs(u - goal_x), abs(v - goal_y)
                if far < near:
                    far, near = near, far
                f = steps + far + (new_diagonals + near) * surcharge
                heappush(heap, (f, new_diagonals + near, far, steps, new_diagonals, cell, here))
    return None
