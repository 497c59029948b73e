"""Races the lines that `match` prints against the function that they replace."""

import importlib
import math
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import geometric_mean

import gridstar

from . import maps
from .timing import duration, each, figure, race

# By path, since one of the peers installs a package named `tests`.
sys.path.append(str(Path(__file__).parents[1] / "tests/support"))
dialects = importlib.import_module("dialects")

ON_MAPS = {
    "tutorial": "The plain call",
    "row_column": '`indexing="ij"`',
    "eight_moves": "`moves=8, passable=1`",
    "tile_objects": "A predicate over tile objects",
}
STRIDE = 5  # Every fifth query is enough, and the pasted code is slow.
SIDE = 2048


def printed(dialect, boards: list[maps.Map]) -> Callable:
    """Return the function that a user gets by pasting what `match` prints."""
    walls = min(boards, key=lambda board: board.walls.size).walls.tolist()
    namespace = dict(vars(dialects))
    exec(str(gridstar.match(dialect.function, dialect.build(walls))), namespace)
    return namespace[dialect.function.__name__]


def check(dialect, ours: Callable, grid, walls, start: tuple, goal: tuple) -> None:
    """Fail unless both functions give a walk over open cells, at the same cost."""
    costs = []
    for find in ours, dialect.function:
        path = dialect.cells(find(*dialect.arguments(grid, start, goal)), start, goal)
        steps = [math.dist(a, b) for a, b in pairwise(path)]
        assert (path[0], path[-1]) == (start, goal)
        assert all(step < 2 for step in steps)
        assert not any(walls[y][x] for x, y in path)
        costs.append(sum(dialect.diagonal_cost if step > 1 else 1 for step in steps))
    assert math.isclose(*costs), (dialect.function.__name__, start, goal)


def on_map(dialect, ours: Callable, board: maps.Map) -> float:
    walls = board.walls.tolist()
    grid, pairs = dialect.build(walls), board.pairs[STRIDE // 2 :: STRIDE]
    for start, goal in pairs:
        check(dialect, ours, grid, walls, start, goal)
    queries = [dialect.arguments(grid, *pair) for pair in pairs]

    def run(find: Callable) -> None:
        for query in queries:
            find(*query)

    new, old = race(partial(run, ours), partial(run, dialect.function))
    return old / new


def five_steps(dialect, ours: Callable) -> list[float]:
    """Return the time of each function on an open map, whose rows repeat to save memory."""
    walls, ends = [[0] * SIDE] * 16, ((1000, 6), (1003, 8))
    if dialect.corners:
        ends = (1000, 6), (1005, 8)
    grid = dialect.build(walls) * (SIDE // len(walls))
    check(dialect, ours, grid, walls, *ends)
    query = dialect.arguments(grid, *ends)

    # A generator does nothing until it is read.
    def call(find: Callable) -> Callable:
        is_lazy = hasattr(find(*query), "__next__")
        return (lambda: list(find(*query))) if is_lazy else partial(find, *query)

    return each(call(ours), call(dialect.function), times=200)


def long_queries(boards: list[maps.Map], chosen: Callable[[str], object]) -> Iterator[list[str]]:
    for name in filter(chosen, ON_MAPS):
        dialect = dialects.DIALECTS[name]
        ours = printed(dialect, boards)
        ratios = [on_map(dialect, ours, board) for board in boards]
        yield [ON_MAPS[name], f"**{figure(geometric_mean(ratios))}**", *map(figure, ratios)]


def short_queries(boards: list[maps.Map], chosen: Callable[[str], object]) -> Iterator[list[str]]:
    for name in filter(chosen, dialects.DIALECTS):
        dialect = dialects.DIALECTS[name]
        # A function that writes to its map cannot repeat a query.
        if not dialect.writes and dialect.container is not dialects.array:
            new, old = five_steps(dialect, printed(dialect, boards))
            yield [f"`{name}`", duration(new), duration(old), figure(old / new)]
