"""The arguments that `path` and `explain` share: a map, two cells and the options."""

from __future__ import annotations

import re
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections import defaultdict
from typing import Any, NamedTuple

from gridstar import WALL, Grid, Path, load
from gridstar._model.move_rules import MOVES

_GRID_OPTIONS = ("layer", "moves", "corners", "diagonal_cost", "cell_size", "origin")
_QUERY_OPTIONS = ("size", "within", "partial", "max_cost", "turn_cost")


class Question(NamedTuple):
    """What to ask of `Grid.path` or `Grid.search`."""

    grid: Grid
    start: tuple[int, int]
    goal: tuple[int, int]
    options: dict[str, Any]


def exit_status(path: Path | None) -> int:
    """Return 0 if the goal was reached, otherwise 1."""
    return int(path is None or not path.complete)


def add_question(parser: ArgumentParser) -> None:
    """Declare the arguments. An option that is not given is left to the file and the library."""
    parser.add_argument(
        "map", metavar="MAP", help="a Moving AI, text, CSV, JSON, image, Tiled or ROS map"
    )
    parser.add_argument("start", metavar="START", type=_pair, help="a cell as X,Y, counted from 0")
    parser.add_argument("goal", metavar="GOAL", type=_pair, help="a cell as X,Y")
    many: dict[str, Any] = {"action": "append", "default": []}
    link: dict[str, Any] = {"metavar": "X,Y", "type": _pair, "nargs": 2, **many}

    add = parser.add_argument_group("the map", argument_default=SUPPRESS).add_argument
    add("--layer", metavar="NAME", help="the tile layer of a Tiled map")
    add(
        "--cost",
        metavar="VALUE=COST",
        type=_value_cost,
        **many,
        help="the cost of a letter, number or #rrggbb colour, or 'wall'; replaces the defaults",
    )
    add("--other-cost", metavar="COST", type=_cost, help="the cost of any value without a --cost")
    add("--moves", type=_moves, choices=MOVES, help="4 or 8 neighbours, or a layout of hexes")
    add("--corners", choices=("avoid", "cut", "squeeze"), help="how diagonal steps pass walls")
    add("--diagonal-cost", metavar="COST", type=float, help="from 1 to 2 (default: 1.414)")
    add("--fence", help="put a thin wall between two cells", **link)
    add("--portal", help="join two cells with a move of cost 1", **link)
    add("--cell-size", metavar="W[,H]", type=_number_or_pair, help="world units per cell")
    add("--origin", metavar="X,Y", type=_pair, help="the world position of the map's low corner")
    add("--inflate", metavar="RADIUS", type=float, help="thicken the walls, in world units")

    add = parser.add_argument_group("the query", argument_default=SUPPRESS).add_argument
    add("--world", action="store_true", help="take each X,Y as a world position, such as metres")
    add("--size", metavar="N", type=int, help="the unit is N by N cells")
    add("--avoid", metavar="X,Y", type=_pair, help="treat a cell as a wall", **many)
    add("--extra-cost", metavar="X,Y=COST", type=_cell_cost, help="add to a cell's cost", **many)
    add("--within", metavar="N", type=int, help="stop N steps from the goal or nearer")
    add("--partial", action="store_true", help="without a path, get as near as possible")
    add("--max-cost", metavar="COST", type=float, help="go no further than this")
    add("--turn-cost", metavar="COST", type=float, help="added for each change of direction")


def read_question(arguments: Namespace) -> Question:
    """Load the map, and apply the options to it."""
    given = vars(arguments)
    grid = load(arguments.map, _costs(arguments), **_pick(given, _GRID_OPTIONS))
    if "inflate" in given:
        grid = grid.inflated(arguments.inflate)

    def cell(point: tuple[float, float], size: int = 1) -> tuple[int, int]:
        if "world" in given:
            return grid.to_cell(point, size)
        x, y = point
        if not (x.is_integer() and y.is_integer()):
            raise ValueError(f"{x:g},{y:g} is not a cell; for a world position, add --world")
        return int(x), int(y)

    for a, b in arguments.fence:
        grid.add_fence(cell(a), cell(b))
    for a, b in arguments.portal:
        grid.add_portal(cell(a), cell(b))
    options = _pick(given, _QUERY_OPTIONS)
    options["avoid"] = list(map(cell, arguments.avoid))
    options["extra_cost"] = {cell(point): cost for point, cost in arguments.extra_cost}
    size = options.get("size", 1)
    return Question(grid, cell(arguments.start, size), cell(arguments.goal, size), options)


def _pick(given: dict[str, Any], names: tuple[str, ...]) -> dict[str, Any]:
    return {name: given[name] for name in names if name in given}


def _costs(arguments: Namespace) -> dict[Any, float] | None:
    costs = {value: cost for text, cost in arguments.cost for value in _readings(text)}
    if "other_cost" in arguments:
        return defaultdict(lambda: arguments.other_cost, costs)
    return costs or None


def _readings(text: str) -> list[object]:
    """Return what some text may stand for: 2 is a letter in one map and a number in another."""
    if re.fullmatch("#[0-9a-fA-F]{6}", text):
        return [tuple(bytes.fromhex(text[1:]))]
    try:
        return [text, float(text)]
    except ValueError:
        return [text]


def _pair(text: str) -> tuple[float, float]:
    try:
        x, y = map(float, text.strip("()").split(","))
    except ValueError:
        raise ArgumentTypeError(f"expected X,Y, such as 3,4, not {text!r}") from None
    return x, y


def _number_or_pair(text: str) -> float | tuple[float, float]:
    try:
        return float(text)
    except ValueError:
        return _pair(text)


def _moves(text: str) -> int | str:
    return int(text) if text.isdecimal() else text


def _cost(text: str) -> float:
    try:
        return WALL if text.lower() == "wall" else float(text)
    except ValueError:
        raise ArgumentTypeError(f"a cost is a number or 'wall', not {text!r}") from None


def _value_cost(text: str) -> tuple[str, float]:
    value, _, cost = text.rpartition("=")
    if not value:
        raise ArgumentTypeError(f"expected a value, '=' and a cost, not {text!r}")
    return value, _cost(cost)


def _cell_cost(text: str) -> tuple[tuple[float, float], float]:
    point, cost = _value_cost(text)
    return _pair(point), cost
