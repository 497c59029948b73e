"""The tutorials' A*, with the same ties."""

from __future__ import annotations

from heapq import heappop, heappush

from gridstar._checks import as_cell
from gridstar._rows import as_rows, cell_reader, goal_is_wall

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from gridstar._contract import Cell, Pair


def astar(grid: Any, start: Pair, goal: Pair) -> list[Cell] | None:
    """Return the shortest path of `(x, y)` cells by four moves, or None.

    A cell of `grid[y][x]` is open when it equals 0. The path is the one that the usual tutorial
    code finds, cell for cell. The grid is read afresh, and only where the search goes.
    """
    rows, width, height = as_rows(grid)
    x, y = start = as_cell(start, "start")
    goal_x, goal_y = goal = as_cell(goal, "goal")
    hopeless = not (0 <= goal_x < width and 0 <= goal_y < height) or goal_is_wall(rows, *goal)
    if start == goal:
        return [start]
    if hopeless or not (-1 <= x <= width and -1 <= y <= height):
        return None

    # Keys sort as (x, y) does, with room for a start that is off the map.
    column = height + 2
    here, end = (x + 1) * column + y + 1, (goal_x + 1) * column + goal_y + 1
    is_open = cell_reader(rows)
    # A step keeps f or raises it by 2, so there is a heap for this f and a list for the next.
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
