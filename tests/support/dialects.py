"""Path finders in each dialect that games write, for `match` to place and benchmarks to race.

None of them uses gridstar. Each is listed in `DIALECTS` with the rules that it follows.
"""

import heapq
import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from itertools import count
from queue import PriorityQueue

SIDES = [(1, 0), (-1, 0), (0, 1), (0, -1)]
AROUND = [*SIDES, (1, 1), (1, -1), (-1, 1), (-1, -1)]
ROWS = COLUMNS = 0  # The size of the last map built, for functions that read a global size.


@dataclass
class Dialect:
    function: Callable
    floors: tuple = (0,)
    walls: tuple = (1,)
    indexing: str = "xy"
    corners: str | None = None  # None for four moves.
    diagonal_cost: float = math.sqrt(2)
    tile: Callable = lambda value, x, y: value
    container: Callable = lambda rows: rows
    whole: Callable = lambda result, start, goal: result  # The path from start to goal.
    grid_last: bool = False
    point: type = tuple
    needs_border: bool = False
    always_ends: bool = True
    writes: bool = False

    def build(self, walls):
        """Return a map in this dialect, from rows that are true at the walls."""
        global ROWS, COLUMNS
        ROWS, COLUMNS = len(walls), len(walls[0])

        def tile(x, y):
            values = self.walls if walls[y][x] else self.floors
            return self.tile(values[(x + y // 2) % len(values)], x, y)

        return self.container([[tile(x, y) for x in range(COLUMNS)] for y in range(ROWS)])

    def arguments(self, grid, start, goal):
        """Return the arguments of a query between two `(x, y)` cells."""
        ends = [self.point(end if self.indexing == "xy" else end[::-1]) for end in (start, goal)]
        return [*ends, grid] if self.grid_last else [grid, *ends]

    def cells(self, result, start, goal):
        """Return the `(x, y)` cells that a result stands for, from the start to the goal."""
        order = 1 if self.indexing == "xy" else -1
        path = self.whole(result, start[::order], goal[::order])
        return [(int(a), int(b))[::order] for a, b in path]


DIALECTS = {}


def dialect(**rules):
    def register(function):
        DIALECTS[function.__name__] = Dialect(function, **rules)
        return function

    return register


# The search that most of them share.


def manhattan(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def chebyshev(a, b):
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def octile(straight, diagonal):
    def estimate(a, b):
        across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
        return straight * abs(across - down) + diagonal * min(across, down)

    return estimate


def steps(node, size, is_open, directions=SIDES, max_walls=2, costs=(1, 1)):
    """Return the open neighbours and their costs. A diagonal step may pass `max_walls` walls."""
    a, b = node
    found = []
    for da, db in directions:
        na, nb = a + da, b + db
        if 0 <= na < size[0] and 0 <= nb < size[1] and is_open(na, nb):
            if not (da and db):
                found.append(((na, nb), costs[0]))
            elif max_walls == 2 or (not is_open(na, b)) + (not is_open(a, nb)) <= max_walls:
                found.append(((na, nb), costs[1]))
    return found


def explore(start, goal, size, is_open, *rules, estimate=manhattan):
    """Run A*, and return the parent and the cost of each cell reached."""
    frontier, parents, costs, closed = [(0, start)], {}, {start: 0}, set()
    while frontier:
        _, node = heapq.heappop(frontier)
        if node == goal:
            break
        if node in closed:
            continue
        closed.add(node)
        for neighbor, step in steps(node, size, is_open, *rules):
            cost = costs[node] + step
            if neighbor not in closed and cost < costs.get(neighbor, math.inf):
                parents[neighbor], costs[neighbor] = node, cost
                heapq.heappush(frontier, (cost + estimate(neighbor, goal), neighbor))
    return parents, costs


def trace(parents, node):
    path = [node]
    while node in parents:
        node = parents[node]
        path.append(node)
    return path[::-1]


def search(start, goal, *board, **options):
    parents, costs = explore(start, goal, *board, **options)
    return trace(parents, goal) if goal in costs else None


def by_xy(grid):
    return len(grid[0]), len(grid)


def by_ij(grid):
    return len(grid), len(grid[0])


def array(rows):
    import numpy

    return numpy.array(rows)


def after_start(result, start, goal):
    return [start, *result]


# Indexing, and the form of the result.


@dialect()
def tutorial(grid, start, goal):
    return search(start, goal, by_xy(grid), lambda x, y: grid[y][x] == 0)


@dialect(indexing="ij")
def row_column(maze, start, end):
    return search(start, end, by_ij(maze), lambda r, c: maze[r][c] == 0)


@dialect(whole=after_start)
def steps_to_take(grid, start, goal):
    return (tutorial(grid, start, goal) or [])[1:]


@dialect(indexing="ij", whole=lambda result, start, goal: [start, *result[::-1]], container=array)
def backwards_or_false(array, start, goal):
    path = search(start, goal, array.shape, lambda r, c: array[r, c] != 1)
    return False if path is None else path[1:][::-1]


@dialect(whole=lambda result, start, goal: result[::-1])
def backwards(grid, start, goal):
    return list(reversed(tutorial(grid, start, goal) or []))


@dialect(whole=lambda result, start, goal: [*result, goal])
def stops_short(grid, start, goal):
    path = tutorial(grid, start, goal)
    return path and path[:-1]


@dialect(whole=lambda result, start, goal: [start, *result, goal])
def between_the_ends(grid, start, goal):
    path = tutorial(grid, start, goal)
    return path and path[1:-1]


@dialect(indexing="ij", grid_last=True, floors=(False,), walls=(True,))
def grid_comes_last(source, target, blocked):
    return search(source, target, by_ij(blocked), lambda r, c: not blocked[r][c]) or []


@dialect(indexing="ij", point=list)
def points_are_lists(grid, init, goal):
    queue, seen = deque([[init]]), {tuple(init)}
    while queue:
        path = queue.popleft()
        if path[-1] == goal:
            return path
        for node, _ in steps(path[-1], by_ij(grid), lambda r, c: grid[r][c] == 0):
            if node not in seen:
                seen.add(node)
                queue.append([*path, list(node)])
    return "fail"


@dialect(whole=after_start)
def queue_of_steps(grid, start, goal):
    return deque((tutorial(grid, start, goal) or [])[1:])


@dialect(indexing="ij", container=array, floors=(0.0,), walls=(1.0,))
def array_of_points(grid, start, goal):
    path = row_column(grid, start, goal)
    return path and array(path)


@dialect(container=lambda rows: tuple(map(tuple, rows)))
def lazy_or_empty(grid, start, goal):
    yield from tutorial(grid, start, goal) or ()


@dialect(indexing="ij", whole=lambda result, start, goal: result[0])
def with_length(grid, start, goal):
    path = row_column(grid, start, goal)
    return (path, len(path) - 1) if path else (None, math.inf)


# What happens when there is nowhere to go.


@dialect()
def key_error(grid, start, goal):
    parents, _ = explore(start, goal, by_xy(grid), lambda x, y: grid[y][x] == 0)
    path = [goal]
    while path[0] != start:
        path.insert(0, parents[path[0]])
    return path


class NoRouteError(Exception):
    pass


@dialect()
def own_error(grid, start, goal):
    if grid[goal[1]][goal[0]]:
        raise ValueError("the goal is a wall")
    if path := tutorial(grid, start, goal):
        return path
    raise NoRouteError(f"from {start} to {goal}")


@dialect()
def stays_put(grid, start, goal):
    return tutorial(grid, start, goal) or [start]


@dialect(indexing="ij", floors=(1,), walls=(0,))
def checks_and_prints(grid, src, dest):
    if grid[src[0]][src[1]] != 1 or grid[dest[0]][dest[1]] != 1:
        print("One end is blocked")
        return []
    if src == dest:
        print("Already there")
        return []
    return search(src, dest, (ROWS, COLUMNS), lambda r, c: grid[r][c] == 1)


@dialect(indexing="ij", always_ends=False)
def no_closed_set(maze, start, end):
    frontier = [(0, 0, [start])]
    while frontier:
        *_, path = heapq.heappop(frontier)
        if path[-1] == end:
            return path
        for node, _ in steps(path[-1], by_ij(maze), lambda r, c: maze[r][c] == 0):
            heapq.heappush(frontier, (len(path) + manhattan(node, end), -len(path), [*path, node]))
    return None


@dialect(always_ends=False)
def waits_on_its_queue(grid, start, goal):
    frontier, parents, costs = PriorityQueue(), {}, {start: 0}
    frontier.put((0, start))
    while (node := frontier.get()[1]) != goal:
        for neighbor, _ in steps(node, by_xy(grid), lambda x, y: grid[y][x] == 0):
            if costs[node] + 1 < costs.get(neighbor, math.inf):
                parents[neighbor], costs[neighbor] = node, costs[node] + 1
                frontier.put((costs[neighbor] + manhattan(neighbor, goal), neighbor))
    return trace(parents, goal)


@dialect(indexing="ij", writes=True)
def marks_its_map(maze, start, end):
    queue, parents = deque([start]), {}
    maze[start[0]][start[1]] = 2
    while queue:
        node = queue.popleft()
        if node == end:
            return trace(parents, end)
        for (r, c), _ in steps(node, by_ij(maze), lambda r, c: maze[r][c] == 0):
            maze[r][c], parents[r, c] = 2, node
            queue.append((r, c))
    return None


# Eight moves.


@dialect(floors=(1,), walls=(0,), corners="avoid")
def eight_moves(grid, start, goal):
    rules = AROUND, 0, (1, math.sqrt(2))
    return search(
        start, goal, by_xy(grid), lambda x, y: grid[y][x] == 1, *rules, estimate=octile(*rules[2])
    )


@dialect(indexing="ij", corners="squeeze", container=array, walls=(100, -1))
def occupancy(array, start, goal):
    rules = AROUND, 2, (1, math.sqrt(2))
    return search(
        start, goal, array.shape, lambda r, c: array[r][c] == 0, *rules, estimate=math.dist
    )


@dialect(corners="squeeze", diagonal_cost=1, whole=after_start)
def king(grid, start, goal):
    path = search(start, goal, by_xy(grid), lambda x, y: not grid[y][x], AROUND, estimate=chebyshev)
    return path and path[1:]


@dialect(corners="cut", diagonal_cost=1.4)
def ten_fourteen(grid, start, goal):
    rules = AROUND, 1, (10, 14)
    return search(
        start, goal, by_xy(grid), lambda x, y: grid[y][x] != 1, *rules, estimate=octile(10, 14)
    )


@dialect(indexing="ij", corners="avoid", diagonal_cost=1.5)
def two_three(grid, start, goal):
    rules = AROUND, 0, (2, 3)
    return search(
        start, goal, by_ij(grid), lambda r, c: grid[r][c] == 0, *rules, estimate=octile(2, 3)
    )


@dialect(corners="squeeze", diagonal_cost=2)
def dear_diagonals(grid, start, goal):
    return search(start, goal, by_xy(grid), lambda x, y: grid[y][x] == 0, AROUND, 2, (1, 2))


@dialect(corners="squeeze", diagonal_cost=1.414, whole=lambda result, start, goal: result[0])
def with_cost(grid, start, goal):
    rules = AROUND, 2, (1, 1.414)
    parents, costs = explore(
        start, goal, by_xy(grid), lambda x, y: grid[y][x] == 0, *rules, estimate=octile(1, 1.414)
    )
    return (trace(parents, goal), costs[goal]) if goal in costs else ([], 0)


# What is open.


@dialect(floors=(0, 2, 3), walls=(1, 9))
def several_floors(grid, start, goal):
    return search(start, goal, (COLUMNS, ROWS), lambda x, y: grid[y][x] not in (1, 9))


@dialect(floors=tuple(range(16)), walls=(16, 17, 21))
def low_tile_ids(grid, start, goal):
    return search(start, goal, by_xy(grid), lambda x, y: grid[y][x] <= 15)


@dialect(
    indexing="ij",
    floors=(".", " ", "o"),
    walls=("#",),
    container=lambda rows: ["".join(row) for row in rows],
    needs_border=True,
)
def text_in_a_frame(maze, start, goal):
    queue, parents = deque([start]), {}
    while queue:
        r, c = node = queue.popleft()
        if node == goal:
            return trace(parents, goal)
        for near in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if maze[near[0]][near[1]] != "#" and near != start and near not in parents:
                parents[near] = node
                queue.append(near)
    return None


class Terrain(Enum):
    GRASS, SAND, ROCK, WATER = range(4)


@dialect(floors=(Terrain.GRASS, Terrain.SAND), walls=(Terrain.ROCK, Terrain.WATER))
def enum_tiles(grid, start, goal):
    blocked = Terrain.ROCK, Terrain.WATER
    return search(start, goal, by_xy(grid), lambda x, y: grid[y][x] not in blocked)


class Tile:
    def __init__(self, kind, x, y):
        self.x, self.y, self.kind = x, y, kind
        self.blocks_sight = self.blocked = kind == "rock"
        self.shade = (x * 7 + y) % 3
        self.reset()

    def reset(self):
        self.g, self.parent = math.inf, None

    def is_walkable(self):
        return self.kind != "rock"


TILES = {"floors": ("grass", "sand"), "walls": ("rock",), "tile": Tile}


@dialect(**TILES, indexing="ij")
def tile_objects(tiles, start, goal):
    return search(start, goal, by_ij(tiles), lambda x, y: not tiles[x][y].blocked)


@dialect(**TILES)
def tile_method(grid, start, goal):
    return search(start, goal, by_xy(grid), lambda x, y: grid[y][x].is_walkable())


@dialect(**TILES, writes=True)
def tiles_as_nodes(grid, start, goal):
    for row in grid:
        for node in row:
            node.reset()
    first, order = grid[start[1]][start[0]], count()
    first.g, frontier = 0, [(0, 0, first)]
    while frontier:
        *_, node = heapq.heappop(frontier)
        if (node.x, node.y) == goal:
            path = []
            while node:
                path.insert(0, (node.x, node.y))
                node = node.parent
            return path
        for (x, y), _ in steps((node.x, node.y), by_xy(grid), lambda x, y: not grid[y][x].blocked):
            if node.g + 1 < (near := grid[y][x]).g:
                near.g, near.parent = node.g + 1, node
                heapq.heappush(frontier, (near.g + manhattan((x, y), goal), next(order), near))
    return None


@dialect(floors=("floor", "door"), walls=("wall",), tile=lambda kind, x, y: {"type": kind, "x": x})
def tile_dicts(grid, start, goal):
    return search(start, goal, by_xy(grid), lambda x, y: grid[y][x]["type"] != "wall")


@dialect(floors=(None, "grass"), walls=("rock",), tile=lambda kind, x, y: kind and Tile(kind, x, y))
def empty_or_sprite(grid, start, goal):
    return search(start, goal, by_xy(grid), lambda x, y: not grid[y][x] or not grid[y][x].blocked)
