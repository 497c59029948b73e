"""The arguments that `path` and `explain` share: a map, two cells and the options."""

from __future__ import annotations

from argparse import SUPPRESS, ArgumentParser, Namespace
from functools import partial
from typing import Any, NamedTuple

from gridstar import Grid, Path

from ._map import add_map, read_map, to_cell
from ._values import REPEATED, cell_cost, pair, pick

_QUERY_OPTIONS = ("size", "within", "partial", "max_cost", "turn_cost")


class Query(NamedTuple):
    """The arguments for `Grid.path` or `Grid.search`."""

    grid: Grid
    start: tuple[int, int]
    goal: tuple[int, int]
    options: dict[str, Any]


def exit_status(path: Path | None) -> int:
    """Return 0 if the goal was reached, otherwise 1."""
    return int(path is None or not path.complete)


def add_query(parser: ArgumentParser) -> None:
    """Declare the arguments."""
    add_map(parser)
    parser.add_argument("start", metavar="START", type=pair, help="a cell as X,Y, counted from 0")
    parser.add_argument("goal", metavar="GOAL", type=pair, help="a cell as X,Y")

    add = parser.add_argument_group("the query", argument_default=SUPPRESS).add_argument
    add("--size", metavar="N", type=int, help="the unit is N by N cells")
    add("--avoid", metavar="X,Y", type=pair, help="treat a cell as a wall", **REPEATED)
    add("--extra-cost", metavar="X,Y=COST", type=cell_cost, help="add to a cell's cost", **REPEATED)
    add("--within", metavar="N", type=int, help="stop N steps from the goal or nearer")
    add("--partial", action="store_true", help="without a path, get as near as possible")
    add("--max-cost", metavar="COST", type=float, help="go no further than this")
    add("--turn-cost", metavar="COST", type=float, help="added for each change of direction")


def read_query(arguments: Namespace) -> Query:
    """Load the map, and gather the query."""
    grid, _ = read_map(arguments)
    cell = partial(to_cell, arguments, grid)
    options = pick(arguments, _QUERY_OPTIONS)
    options["avoid"] = list(map(cell, arguments.avoid))
    options["extra_cost"] = {cell(point): cost for point, cost in arguments.extra_cost}
    size = options.get("size", 1)
    return Query(grid, cell(arguments.start, size), cell(arguments.goal, size), options)
