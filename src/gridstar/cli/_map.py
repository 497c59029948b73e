"""The arguments that say which map to open, and how."""

from __future__ import annotations

import re
from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction, Namespace
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from gridstar import Grid
from gridstar._model.map.move_rules import MOVES
from gridstar.formats._readers import open_map
from gridstar.formats._source import Source

from ._terminal import print_problem
from ._values import REPEATED, cost, moves, number_or_pair, pair, pick, value_cost

_GRID_OPTIONS = ("moves", "corners", "diagonal_cost", "cell_size", "origin")


def add_map(parser: ArgumentParser) -> None:
    """Declare the arguments. One that is not given stays unset, so the file's default holds."""
    parser.add_argument(
        "map", metavar="MAP", help="a Moving AI, text, CSV, JSON, image, Tiled or ROS map"
    )
    link: dict[str, Any] = {"metavar": "X,Y", "type": pair, "nargs": 2, **REPEATED}
    add = parser.add_argument_group("the map", argument_default=SUPPRESS).add_argument
    add("--layer", metavar="NAME", help="a layer of a Tiled map; can be repeated", **REPEATED)
    add(
        "--shapes",
        action=BooleanOptionalAction,
        default=None,
        help="whether a Tiled tile is a wall for having collision shapes",
    )
    add(
        "--cost",
        metavar="VALUE=COST",
        type=value_cost,
        **REPEATED,
        help="the cost of a letter, number, name, #rrggbb or 'transparent'; replaces the defaults",
    )
    add("--other-cost", metavar="COST", type=cost, help="the cost of any value without a --cost")
    add("--moves", type=moves, choices=MOVES, help="4 or 8 neighbours, or a layout of hexes")
    add("--corners", choices=("avoid", "cut", "squeeze"), help="how diagonal steps pass walls")
    add("--diagonal-cost", metavar="COST", type=float, help="from 1 to 2 (default: 1.414)")
    add("--fence", help="put a thin wall between two cells", **link)
    add("--portal", help="join two cells with a move of cost 1", **link)
    add("--cell-size", metavar="W[,H]", type=number_or_pair, help="world units per cell")
    add("--origin", metavar="X,Y", type=pair, help="the world position of the map's low corner")
    add("--inflate", metavar="RADIUS", type=float, help="thicken the walls, in world units")
    add("--world", action="store_true", help="take each X,Y as a world position, such as metres")


def read_map(arguments: Namespace) -> tuple[Grid, Sequence[str]]:
    """Return the map with the options applied, and the notes on what made its walls."""
    options = pick(arguments, _GRID_OPTIONS)
    costs, layers = _costs(arguments), arguments.layer or None
    source = Source(arguments.map, costs, layers, arguments.shapes, options, from_command_line=True)
    grid, contents = open_map(source)
    if contents.warning:
        print_problem(f"warning: {arguments.map}: {contents.warning}")
    if "inflate" in arguments:
        grid = grid.inflated(arguments.inflate)
    for a, b in arguments.fence:
        grid.add_fence(to_cell(arguments, grid, a), to_cell(arguments, grid, b))
    for a, b in arguments.portal:
        grid.add_portal(to_cell(arguments, grid, a), to_cell(arguments, grid, b))
    return grid, contents.notes


def to_cell(
    arguments: Namespace, grid: Grid, point: tuple[float, float], size: int = 1
) -> tuple[int, int]:
    """Return the cell that an X,Y stands for."""
    if "world" in arguments:
        return grid.to_cell(point, size)
    x, y = point
    if not (x.is_integer() and y.is_integer()):
        raise ValueError(f"{x:g},{y:g} is not a cell; for a world position, add --world")
    return int(x), int(y)


def _costs(arguments: Namespace) -> dict[Any, float] | None:
    costs = {value: amount for text, amount in arguments.cost for value in _possible_values(text)}
    if "other_cost" in arguments:
        return defaultdict(lambda: arguments.other_cost, costs)
    return costs or None


def _possible_values(text: str) -> list[object]:
    """Return the values that a --cost may mean: "2" is text in one map, a number in another."""
    if re.fullmatch("#[0-9a-fA-F]{6}", text):
        return [tuple(bytes.fromhex(text[1:]))]
    if text == "transparent":
        return [text, None]
    try:
        return [text, float(text)]
    except ValueError:
        return [text]
