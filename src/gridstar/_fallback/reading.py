"""Copies a user's cells into a new board."""

from __future__ import annotations

from array import array

from gridstar._model.rows import row_of, short_row_error
from gridstar._shared.board import OPEN, SOLID

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from gridstar._model.contract import Price, Rows
    from gridstar._shared.board import Board


def read_walls(rows: Rows, board: Board) -> int:
    """Open the cells whose value is 0, and return their number."""
    for _, row, span in _each_row(rows, board):
        board.walls[span] = bytes([OPEN if value == 0 else SOLID for value in row])
    return board.walls.count(OPEN)


def read_costs(rows: Rows, board: Board, price: Price, literal: bool) -> None:
    """Fill `board.costs`."""
    for y, row, span in _each_row(rows, board):
        costs = [
            value if literal and type(value) is float and 0 < value <= 1e30 else price(value, x, y)
            for x, value in enumerate(row)
        ]
        board.costs[span] = array("d", costs)


def _each_row(rows: Rows, board: Board) -> Iterator[tuple[int, Sequence[Any], slice]]:
    width = board.width
    for y in range(board.height):
        # A copy, since comparing or pricing a cell runs code that may change the caller's lists.
        row = row_of(rows, y) if isinstance(rows, memoryview) else tuple(rows[y])[:width]
        if len(row) < width:
            raise short_row_error(len(row), y)
        first = (y + 1) * board.stride + 1
        yield y, row, slice(first, first + width)
