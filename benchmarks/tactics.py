"""Sight, chokepoints, routes and the bulk calls, each beside the work that it should resemble."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from statistics import geometric_mean

import numpy as np

from gridstar import Grid

from . import maps
from .timing import duration, each, finished, race

Row = list[str]
HEADER = ["Work", "Time", "Beside", "Times as long", "At worst", "Limit"]


def row(name: str, beside: str, limit: float, times: list[list[float]]) -> Row:
    """Sum up our time and the other's, on one map or on several."""
    ours, theirs = map(geometric_mean, zip(*times, strict=True))
    worst = max(first / second for first, second in times)
    ratios = [f"{ratio:.3g}" for ratio in (ours / theirs, worst, limit)]
    return [name, duration(ours), f"{beside}: {duration(theirs)}", *ratios]


def sight(_boards: list[maps.Map]) -> Iterator[Row]:
    import tcod

    def ours(walls: np.ndarray, eyes: list) -> Callable[[], object]:
        grid = Grid(walls, indexing="ij")
        return lambda: [len(grid.visible(eye, 10)) for eye in eyes]

    def theirs(walls: np.ndarray, eyes: list) -> Callable[[], object]:
        fov = partial(tcod.map.compute_fov, algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST)
        clear = walls == 0
        return lambda: [len(np.nonzero(fov(clear, eye, 10))) for eye in eyes]

    def levels(height: int, width: int) -> Iterator[tuple[np.ndarray, list]]:
        noise = np.random.default_rng(0).random((height, width))
        for walls in noise < 0, noise < 0.05, noise < 0.2, maps.rooms(208, 16)[:height, :width]:
            cells = list(map(tuple, np.argwhere(walls == 0).tolist()))
            yield walls, random.Random(0).sample(cells, 100)

    def per_call(*contenders: Callable[[], object]) -> list[float]:
        return [seconds / 100 for seconds in race(*contenders)]

    for height, width, limit in (200, 200, 0.5), (50, 80, 1):
        times = [per_call(ours(*level), theirs(*level)) for level in levels(height, width)]
        yield row(f"`visible`, radius 10, on {width} x {height}", "tcod", limit, times)
    times = []
    for walls, eyes in levels(200, 200):
        far = [(a + 2000, b + 2000) for a, b in eyes]
        times.append(per_call(ours(np.tile(walls, (20, 20)), far), ours(walls, eyes)))
    yield row("`visible` on 4000²", "on 200²", 1.5, times)


def whole_maps(boards: list[maps.Map]) -> Iterator[Row]:
    for moves in 4, 8:
        cuts, flights = [], []
        for board in boards:
            grid, (start, goal) = Grid(board.walls, moves=moves), board.pairs[-1]
            field, cut, flight = race(
                partial(finished, grid.field, [goal]),
                partial(grid.chokepoints, [start], goal),
                partial(finished, grid.field([goal]).flee),
            )
            cuts.append([cut, field])
            flights.append([flight, field])
        yield row(f"`chokepoints`, {moves} moves", "a field", 8, cuts)
        yield row(f"`flee`, {moves} moves", "a field", 5, flights)


def crowds(boards: list[maps.Map]) -> Iterator[Row]:
    def times(board: maps.Map, moves: int) -> list[float]:
        grid, goal = Grid(board.walls, moves=moves), board.pairs[-1][1]
        field = grid.field([goal])
        cells = random.Random(0).choices(list(grid.reachable(goal, np.inf)), k=10_000)
        return race(partial(field.next_many, np.array(cells)), lambda: [*map(field.next, cells)])

    for moves in 4, 8:
        name = f"`next_many`, 10,000 cells, {moves} moves"
        yield row(name, "a loop of `next`", 1 / 15, [times(board, moves) for board in boards])


def arrays(_boards: list[maps.Map]) -> Iterator[Row]:
    rng = np.random.default_rng(0)
    grid = Grid.from_costs(rng.integers(1, 9, (1024, 1024)))
    first, second = np.where(rng.random((2, 64, 64)) < 0.1, np.inf, rng.integers(1, 9, (2, 64, 64)))
    for form, blocks in ("arrays", (first, second)), ("lists", (first.tolist(), second.tolist())):
        times = each(
            lambda blocks=blocks: [grid.set_costs(block, (500, 500)) for block in blocks],
            lambda blocks=blocks: [Grid.from_costs(block) for block in blocks],
            times=20,
        )
        halves = [seconds / 2 for seconds in times]
        yield row(f"`set_costs`, 64² {form}, on 1024²", "`from_costs`", 3, [halves])

    noise = rng.random((1024, 1024))
    crowd = noise < 0.05
    crowd[600, 600] = crowd[602, 603] = True  # A crowd holds the unit and its target.
    for indexing in "xy", "ij":
        grid = Grid(np.zeros((1024, 1024), bool), indexing=indexing)
        for name, values in ("avoid", crowd), ("extra_cost", noise):
            query = partial(grid.path, (600, 600), (603, 602), **{name: values})
            work = f"Five steps, map-shaped `{name}`, on 1024², {indexing}"
            yield row(work, "NumPy's copy", 3, [each(query, values.copy, times=5)])


def lines(boards: list[maps.Map]) -> Iterator[Row]:
    def times(board: maps.Map, moves: int) -> list[float]:
        grid, pairs = Grid(board.walls, moves=moves, cell_size=32), board.pairs
        points = [[(32 * x + 9.0, 32 * y + 20.0) for x, y in pair] for pair in pairs]
        totals = race(
            lambda: [grid.path(*pair, straight=True) for pair in pairs],
            lambda: [grid.path(*pair) for pair in pairs],
            lambda: [grid.route(*pair, radius=12) for pair in points],
            lambda: [grid.smooth(grid.path(*pair) or ()) for pair in pairs],
        )
        return [seconds / len(pairs) for seconds in totals]

    for moves in 4, 8:
        found = [times(board, moves) for board in boards]
        yield row(f"`straight=True`, {moves} moves", "`path`", 3, [four[:2] for four in found])
        yield row(f"`route`, {moves} moves", "`path` and `smooth`", 3, [four[2:] for four in found])


def rows(boards: list[maps.Map], chosen: Callable[[str], object] = bool) -> Iterator[Row]:
    """Yield the rows of the groups whose names are chosen."""
    for group in sight, whole_maps, crowds, arrays, lines:
        if chosen(group.__name__):
            yield from group(boards)
