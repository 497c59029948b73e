"""Single calls: the targets that are not ratios over maps, and every call small and large."""

import pickle
import random
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from gridstar import Grid, TileMap, astar

from . import maps, peers
from .timing import duration, each, figure, finished, one_call, race

Row = list[str]


def compared(name: str, ours: float, against: str, theirs: float, target: str) -> Row:
    return [name, duration(ours), f"{against}: {duration(theirs)}", figure(theirs / ours), target]


def five_steps(grid: Grid) -> Callable[[], object]:
    start = (grid.width // 2, grid.height // 2)
    goal = (start[0] + 3, start[1] + 2)
    return lambda: np.asarray(grid.path(start, goal))


def open_grid(side: int, **options: object) -> Grid:
    return Grid(np.zeros((side, side), np.uint8), **options)


def short_queries() -> Iterator[Row]:
    rows, ends = [[0] * 2048 for _ in range(2048)], ((1000, 1000), (1003, 1002))
    calls = partial(astar, rows, *ends), partial(peers.textbook_astar, rows, *ends)
    ours, theirs = each(*calls, times=1000)
    yield compared("`astar`, five steps on 2048²", ours, "the textbook code", theirs, "8")

    for moves in (4, 8):
        w9 = peers.w9(np.ones((64, 64)), moves).find
        calls = [five_steps(open_grid(side, moves=moves)) for side in (64, 4096)]
        small, large, theirs = each(*calls, lambda w9=w9: w9((32, 32), (35, 34)), times=1000)
        yield compared(f"Five steps on 64², {moves} moves", small, "w9-pathfinding", theirs, "1")
        yield compared(f"Five steps on 4096², {moves} moves", large, "on 64²", small, "0.67")

    grid = open_grid(1024)
    grid.block((700, 0, 1, 1024))
    ours, near = each(lambda: grid.path((5, 5), (1000, 1000)), five_steps(grid), times=1000)
    yield compared("Unreachable goal on 1024²", ours, "five steps", near, "0.5")

    calls = [partial(range_of, open_grid(side), (side // 2,) * 2) for side in (2048, 32)]
    large, small = each(*calls, times=200)
    yield compared("`reachable(cell, 6)` on 2048²", large, "on 32²", small, "0.67")

    field = open_grid(128).field([(0, 0)])
    cells = [(x, y) for x in range(128) for y in range(128)]
    table = dict.fromkeys(cells)
    ours, theirs = race(lambda: [field.next(c) for c in cells], lambda: [table[c] for c in cells])
    yield compared("`Field.next`", ours / len(cells), "a dict", theirs / len(cells), "0.1")


def range_of(grid: Grid, start: tuple[int, int]) -> object:
    return list(grid.reachable(start, 6))


def tile_map_edits() -> Iterator[Row]:
    tiles = np.random.default_rng(0).integers(3, size=(512, 512))
    tables = [{0: 1, 1: 2, 2: None}, {0: None, 1: 3, 2: 1}, {0: 2, 1: 1, 2: 4}]
    world = TileMap(tiles)
    grids = [world.grid(table) for table in tables]

    def together(where: tuple[int, ...]) -> None:
        for tile in (0, 1):
            world.set_tile(where, tile)
        world.block(where)
        world.unblock(where)

    def one_by_one(where: tuple[int, ...]) -> None:
        for grid, table in zip(grids, tables, strict=True):
            for tile in (0, 1):
                grid.set_cost(where, table[tile])
            grid.block(where)
            grid.unblock(where)

    for name, where in (("a cell", (9, 9)), ("64² cells", (9, 9, 64, 64))):
        ours, theirs = each(partial(together, where), partial(one_by_one, where), times=100)
        name = f"A `TileMap` edit of {name}, three grids"
        yield compared(name, ours / 4, "on each grid", theirs / 4, "0.5")


def bulk_work(boards: list[maps.Map]) -> Iterator[Row]:
    rows = (np.random.default_rng(0).random((512, 512)) < 0.2).astype(int).tolist()
    ours, theirs = race(partial(Grid, rows), partial(np.array, rows))
    yield compared("`Grid(lists)`, 512²", ours, "`numpy.array`", theirs, "4")

    board = max(boards, key=lambda map_: map_.walls.size)
    grid, pairs = Grid(board.walls, moves=8), board.pairs * 50
    ours, loop = race(
        partial(grid.paths, pairs, workers=2), lambda: [grid.path(*pair) for pair in pairs]
    )
    yield compared(f"`paths`, {len(pairs):,} pairs, two workers", ours, "a loop", loop, "1.6")

    for moves in (4, 8):
        terrain, prepared = (Grid.from_costs(board.five_costs, moves=moves) for _ in range(2))
        w9 = peers.w9(board.five_costs, moves).runner(board.pairs)
        queries = [peers.Peer("", grid.path).runner(board.pairs) for grid in (terrain, prepared)]
        ours, theirs, slow, fast = race(prepared.prepare, w9, *queries)
        name = f"`prepare`, five costs, {moves} moves"
        name += f" (repaid after {ours / (slow - fast) * maps.QUERIES:.0f} queries)"
        yield compared(name, ours, "50 w9-pathfinding queries", theirs * 50 / maps.QUERIES, "1")


MEMORY = """
import numpy as np, gridstar
def size(name):
    lines = open("/proc/self/status")
    return 1024 * next(int(line.split()[1]) for line in lines if line.startswith(name))
walls = (np.random.default_rng(0).integers(5, size=(4096, 4096), dtype=np.uint8) == 0)
walls[:3, :3] = walls[-3:, -3:] = 0
walls[-2, -2:] = walls[-2:, -2] = 1
before = size("VmRSS")
grid = gridstar.Grid(walls)
assert grid.path((0, 0), (4095, 4095)) is None
print((size("VmHWM") - before) / walls.size)
queries = [((x, 2000), (x + 9, 2009)) for x in range(1000)]
def after(rounds):
    for _ in range(rounds):
        for ends in queries:
            grid.path(*ends)
    return size("VmRSS")
before = after(1)
print(after(200) - before)
grid = gridstar.Grid.from_costs(np.random.default_rng(0).integers(1, 9, (1024, 1024), np.uint8))
before = size("VmRSS")
grid.prepare()
assert grid.prepared
print((size("VmRSS") - before) / 1024**2)
"""


def memory() -> Iterator[Row]:
    """Measure in a fresh process, on Linux."""
    output = subprocess.run([sys.executable, "-c", MEMORY], capture_output=True, check=True).stdout
    peak, growth, prepared = map(float, output.split())
    yield ["A 4096² grid and a search of all of it, at peak", f"{peak:.1f} bytes a cell", "24"]
    yield ["Growth over 200,000 queries", f"{growth:.0f} bytes", "0"]
    yield ["`prepare` on 1024² terrain", f"{prepared:.1f} bytes a cell", "64"]


def every_call(side: int) -> dict[str, Callable[[], object]]:
    """Return each public call, on a maze of this side."""
    walls, rng = maps.maze(side, 3), random.Random(7)
    rows, grid = walls.tolist(), Grid(walls)
    floats = np.where(walls, np.inf, 1 + maps.smooth_noise(walls.shape))
    text, stored = grid.render(), pickle.dumps(grid)
    start, goal = (0, 0), (side - 2, side - 2)
    cells = [(x, y) for y, x in np.argwhere(walls == 0).tolist()]
    goals = rng.choices(cells[len(cells) // 2 :], k=1000)
    crowd = dict.fromkeys(rng.choices(cells, k=1000), 5)
    path, field = grid.path(start, goal), grid.field([goal])
    fleeing = {cell: -1.2 * field.cost(cell) for cell in cells}
    wrapped, door = Grid(walls), path[len(path) // 2]
    for y in range(side):
        wrapped.add_portal((0, y), (side - 2, y))

    def sliced_searches() -> None:
        searches = [grid.search(cell, goal) for cell in goals[:200]]
        for search in searches * 5:
            search.step(20)

    edited = Grid(walls)
    return {
        "`Grid(lists)`": partial(Grid, rows),
        "`Grid(array)`": partial(Grid, walls),
        "`Grid(lists, costs)`": partial(Grid, rows, {0: 2, 1: None}),
        "`from_costs(array)`": partial(Grid.from_costs, floats),
        "`from_text`": partial(Grid.from_text, text),
        "`pickle.dumps`": partial(pickle.dumps, grid),
        "`pickle.loads`": partial(pickle.loads, stored),
        "`render`": partial(grid.render, path),
        "`inflated`, radius a quarter of the side": partial(grid.inflated, side / 4),
        "`prepare`": edited.prepare,
        "`block` and `unblock`": lambda: (edited.block(door), edited.unblock(door)),
        "`add_fence` and `remove_fence`": lambda: (
            edited.add_fence(*path[:2]),
            edited.remove_fence(*path[:2]),
        ),
        "`cost`": partial(grid.cost, door),
        "`is_open`": partial(grid.is_open, door),
        "`neighbors`": partial(grid.neighbors, door),
        "`distance`": partial(grid.distance, start, goal),
        "`to_cell`": partial(grid.to_cell, (2.5, 3.5)),
        "`to_world`": partial(grid.to_world, door),
        "`line_of_sight`": partial(grid.line_of_sight, start, (2, 2)),
        "`astar`, corner to corner": partial(astar, rows, start, goal),
        "`path`, corner to corner": partial(grid.path, start, goal),
        "`path` with `within=3`": partial(grid.path, start, goal, within=3),
        "`path` with 1,000 extra costs": partial(grid.path, start, goal, extra_cost=crowd),
        "`path` with `partial`, to a near wall": partial(grid.path, start, (3, 3), partial=True),
        "`path` on a map that wraps": partial(wrapped.path, start, goal),
        "`path_to_any`, 1,000 goals": partial(grid.path_to_any, start, goals),
        "`connected`": partial(grid.connected, start, goal),
        "`connected` with `avoid`": partial(grid.connected, start, goal, avoid=[door]),
        "`reachable`, cost 30, listed": lambda: dict(grid.reachable(door, 30)),
        "`field`": partial(finished, grid.field, [goal]),
        "`field` with a starting value on every cell": partial(finished, grid.field, fleeing),
        "`Field.path`": partial(field.path, start),
        "`Field.next` with `avoid`": partial(field.next, start, {field.next(start)}),
        "200 searches at once, 100 expansions each": sliced_searches,
        "`list(path)`": partial(list, path),
        "`waypoints`": path.waypoints,
        "`is_walkable`": partial(grid.is_walkable, path),
        "`smooth`": partial(grid.smooth, path),
    }


def growth(sides: list[int], chosen: Callable[[str], object]) -> Iterator[Row]:
    tables = [every_call(side) for side in sides]
    for name in filter(chosen, tables[0]):
        yield [name, *(duration(one_call(table[name])) for table in tables)]
