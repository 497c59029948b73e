"""Builds a board from a user's cells."""

from __future__ import annotations

from collections.abc import Mapping

from ._backend import Board, Census, read_costs, read_walls
from ._checks import MAX_COST, WALL, as_cost, brief
from ._rows import as_rows, refuse_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, TypeAlias

    from ._contract import Price
    from ._layout import Layout

    Costs: TypeAlias = Mapping[Any, float | None] | Callable[[Any], float | None]

TEXT_COSTS = {".": 1.0, "0": 1.0, "#": WALL, "1": WALL, "X": WALL}


def own_cost(value: Any) -> Any:
    """Stand for `costs` when each value is itself a cost."""
    return value


def read_board(cells: Any, costs: Costs | None, layout: Layout) -> Board:
    """Return the board that some cells and their costs describe."""
    price = None if costs is None else _pricing(costs)
    rows, width, height = as_rows(cells)
    if not isinstance(rows, memoryview):
        _check_lengths(rows, width)
    board = Board(width, height, layout, Census())
    if price is not None:
        board.spread_costs()
        read_costs(rows, board, price, costs is own_cost)
        board.open_by_cost()
    elif open_cells := read_walls(rows, board):
        board.census.add(1.0, open_cells)
    elif not isinstance(rows, memoryview):
        refuse_text(rows)
        if all(isinstance(value, list | tuple) for row in rows for value in row):
            raise ValueError(f"the grid must be 2-D, but cell (0, 0) is {brief(rows[0][0])}")
    return board


def text_rows(text: str, costs: Costs | None) -> list[str]:
    """Split a drawing into rows of one character a cell."""
    if not isinstance(text, str):
        raise TypeError(f"text must be a string, not {brief(text)}")
    lines = text.removeprefix("\ufeff").splitlines()
    drawn = [y for y, line in enumerate(lines) if line.strip()]
    if not drawn:
        return []
    # Where a space is a cell, a line of them that is as long as the others is a row.
    spaces_count = isinstance(costs, Mapping) and " " in costs
    kept = [y for y, line in enumerate(lines) if spaces_count and len(line) == len(lines[drawn[0]])]
    indent = min(len(lines[y]) - len(lines[y].lstrip()) for y in drawn)
    rows = [line[indent:] for line in lines[min(drawn + kept) : max(drawn + kept) + 1]]
    for separator in " ,\t":
        if not (isinstance(costs, Mapping) and separator in costs):
            rows = [row.replace(separator, "") for row in rows]
    return rows


def _pricing(costs: Costs) -> Price:
    """Return a function that checks the cost of each distinct value once."""
    if not (isinstance(costs, Mapping) or callable(costs)):
        raise TypeError(f"costs must be a mapping or a function, not {brief(costs)}")
    is_table = isinstance(costs, Mapping)
    look_up = costs.__getitem__ if isinstance(costs, Mapping) else costs
    known: dict[Any, float] = {}
    unhashable: list[Any] = []  # Kept alive, so that their ids stay theirs.

    def price(value: Any, x: int, y: int) -> float:
        key = value
        try:
            cost = known.get(key)
        except TypeError:
            if is_table:
                raise TypeError(f"cell {(x, y)} is {brief(value)}, which cannot be a key") from None
            key = (price, id(value))
            cost = known.get(key)
            unhashable.append(value)
        if cost is not None:
            return cost
        try:
            cost = look_up(value)
        except KeyError:
            if not is_table:
                raise
            raise ValueError(f"there is no cost for {brief(value)}, at cell {(x, y)}") from None
        if type(cost) is not float or not 0 < cost <= MAX_COST:
            cost = as_cost(cost, f"the cost of cell {(x, y)}")
        known[key] = cost
        return cost

    return price


def _check_lengths(rows: Sequence[Sequence[Any]], width: int) -> None:
    for y, row in enumerate(rows):
        try:
            length = len(row)
        except TypeError:
            raise TypeError(f"row {y} of the grid must be a sequence, not {brief(row)}") from None
        if length != width:
            raise ValueError(f"the grid is ragged: row {y} has {length} cells, row 0 has {width}")
