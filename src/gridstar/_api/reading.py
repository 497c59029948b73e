"""Builds a board from a user's cells."""

from __future__ import annotations

from collections.abc import Mapping

from gridstar._backend import Board, Census, read_costs, read_walls
from gridstar._model.checks import MAX_COST, as_cost, short_repr
from gridstar._model.rows import as_rows, require_numbers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, TypeAlias

    from gridstar._model.contract import Price
    from gridstar._model.move_rules import Layout

    Costs: TypeAlias = Mapping[Any, float | None] | Callable[[Any], float | None]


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
    else:
        require_numbers(rows, 0)
    return board


def _pricing(costs: Costs) -> Price:
    """Return a function that checks the cost of each distinct value once."""
    if not (isinstance(costs, Mapping) or callable(costs)):
        raise TypeError(f"costs must be a mapping or a function, not {short_repr(costs)}")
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
                raise TypeError(
                    f"cell {(x, y)} is {short_repr(value)}, which cannot be a key"
                ) from None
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
            raise ValueError(
                f"there is no cost for {short_repr(value)}, at cell {(x, y)}"
            ) from None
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
            raise TypeError(
                f"row {y} of the grid must be a sequence, not {short_repr(row)}"
            ) from None
        if length != width:
            raise ValueError(f"the grid is ragged: row {y} has {length} cells, row 0 has {width}")
