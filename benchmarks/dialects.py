"""Races the lines that `match` prints against the function that they replace."""

import argparse
import importlib
import math
import re
import sys
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import geometric_mean

import gridstar

from . import maps
from .timing import duration, each, figure, print_table, race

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


def printed(dialect, walls: list) -> Callable:
    """Return the function that a user gets by pasting what `match` prints."""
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


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.dialects", description=__doc__)
    parser.add_argument("--maps", type=Path, help="a folder of Moving AI maps and scenarios")
    parser.add_argument("--tables", nargs="+", choices=("maps", "short"), default=("maps", "short"))
    parser.add_argument("--only", default="", help="a pattern that picks dialects by name")
    arguments = parser.parse_args()
    boards = maps.from_folder(arguments.maps) if arguments.maps else maps.generated()
    sample = min(boards, key=lambda board: board.walls.size).walls.tolist()
    chosen = {k: v for k, v in dialects.DIALECTS.items() if re.search(arguments.only, k)}

    def long_row(name: str) -> list[str]:
        ours = printed(chosen[name], sample)
        ratios = [on_map(chosen[name], ours, board) for board in boards]
        return [ON_MAPS[name], f"**{figure(geometric_mean(ratios))}**", *map(figure, ratios)]

    def short_row(name: str) -> list[str]:
        new, old = five_steps(chosen[name], printed(chosen[name], sample))
        return [f"`{name}`", duration(new), duration(old), figure(old / new)]

    if "maps" in arguments.tables:
        header = ["Dialect", "Mean", *(board.name for board in boards)]
        print_table(header, (long_row(name) for name in ON_MAPS if name in chosen))
    if "short" in arguments.tables:
        # A function that writes to its map cannot repeat a query.
        names = [k for k, v in chosen.items() if not v.writes and v.container is not dialects.array]
        header = [f"Five steps on {SIDE}²", "Printed lines", "Pasted code", "Times faster"]
        print_table(header, map(short_row, names))


if __name__ == "__main__":
    main()
