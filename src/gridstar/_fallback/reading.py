"""Copies a user's cells into a new map."""

from __future__ import annotations

from array import array

from gridstar._model.checks import MAX_COST
from gridstar._model.input.rows import masked_value, open_test, row_of, short_row_error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from gridstar._model.map.grid_map import GridMap
    from gridstar._model.types import Price, Rows


def read_walls(rows: Rows, passable: Any, grid_map: GridMap) -> None:
    """Fill in the walls."""
    is_passable, masked = open_test(passable), masked_value()
    for _, row, span in _each_row(rows, grid_map):
        grid_map.walls[span] = bytes([value is masked or not is_passable(value) for value in row])


def read_costs(rows: Rows, price: Price, literal: bool, grid_map: GridMap) -> None:
    """Fill in the costs."""
    for y, row, span in _each_row(rows, grid_map):
        costs = [
            value
            if literal and type(value) is float and 0 < value <= MAX_COST
            else price(value, x, y)
            for x, value in enumerate(row)
        ]
        grid_map.costs[span] = array("d", costs)


def _each_row(rows: Rows, grid_map: GridMap) -> Iterator[tuple[int, Sequence[Any], slice]]:
    width = grid_map.geometry.width
    for y, first in enumerate(grid_map.geometry.row_starts()):
        # A copy, since comparing or pricing a cell runs code that may change the caller's lists.
        row = row_of(rows, y) if isinstance(rows, memoryview) else tuple(rows[y])[:width]
        if len(row) < width:
            raise short_row_error(len(row), y)
        yield y, row, slice(first, first + width)
