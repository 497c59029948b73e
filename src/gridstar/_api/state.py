"""A board as plain values, for pickles and copies.

The values do not depend on the back end, the machine or the padding. To change them, raise
`FORMAT` and convert the older formats on reading: stored grids must keep opening.
"""

from __future__ import annotations

from array import array

from gridstar._backend import Board, Census
from gridstar._model import links as _links
from gridstar._model.checks import as_amount, as_cost, as_whole, check_size
from gridstar._model.portable import from_bytes, to_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from gridstar._model.move_rules import Layout

FORMAT = 1


def unpadded(board: Board, items: bytearray | array[float]) -> bytes:
    """Return the bytes of a board's `walls` or `costs`, without the border."""
    view = memoryview(items)
    return b"".join([view[padded] for padded, _ in _row_slices(board)])


def _row_slices(board: Board) -> Iterator[tuple[slice, slice]]:
    for y in range(board.height):
        first = (y + 1) * board.stride + 1
        yield slice(first, first + board.width), slice(y * board.width, (y + 1) * board.width)


def board_state(board: Board) -> dict[str, Any]:
    """Return all that a board holds, apart from its layout and baseline."""
    costs = array("d", unpadded(board, board.costs) if board.cost_mask else [board.costs[0]])
    census, cell = board.census, board.cell
    return {
        "size": (board.width, board.height),
        "version": board.version,
        "walls": unpadded(board, board.walls),
        "costs": to_bytes(costs),  # One cost, or one for each cell.
        # A loose range scales the estimates, and so decides between equally cheap paths.
        "range": None if census.exact else (census.cheapest, census.dearest, board.uncounted),
        "fences": [(cell(a), cell(b)) for a, b in sorted(board.fences)],
        "portals": [(cell(a), cell(b), cost) for a, b, cost in _links.portal_moves(board)],
    }


def restore_board(state: dict[str, Any], layout: Layout) -> Board:
    """Return the board that a state describes. The core trusts a board, so all is checked."""
    width, height = (as_whole(side, "a side") for side in state["size"])
    check_size(width, height)
    walls, costs = state["walls"], from_bytes("d", state["costs"])
    if len(walls) != width * height or len(costs) not in (1, len(walls)):
        raise ValueError("its cells do not match its size")
    if walls.translate(None, b"\0\1\3"):
        raise ValueError("a cell is neither open nor a wall")

    board = Board(width, height, layout, Census())
    if len(costs) == 1:
        board.costs = costs
    else:
        board.spread_costs()
    board_walls, board_costs = memoryview(board.walls), memoryview(board.costs)
    for padded, plain in _row_slices(board):
        board_walls[padded] = walls[plain]
        if board.cost_mask:
            board_costs[padded] = costs[plain]
    if not board.costs_are_valid():
        raise ValueError("a cost is out of range")
    board.recount()
    if state["range"] is not None:
        *bounds, uncounted = state["range"]
        board.census.loosen(*(as_amount(as_cost(cost, "a cost"), "a cost") for cost in bounds))
        board.uncounted = min(as_whole(uncounted, "a count", 0), board.size)

    for ends in state["fences"]:
        a, b = board.indices(ends, "a fence")
        _links.check_side(board, a, b)
        _links.add_fence(board, a, b, one_way=True)
    for *ends, cost in state["portals"]:
        a, b = board.indices(ends, "a portal")
        _links.check_apart(board, a, b)
        _links.add_portal(board, a, b, as_amount(cost, "a portal's cost"), one_way=True)
    board.version = int(as_amount(state["version"], "version", most=2**53))
    return board


def copy_board(board: Board) -> Board:
    """Return an equal board that is not prepared."""
    return restore_board(board_state(board), board.layout)


def restore_baseline(state: dict[str, Any], board: Board) -> Board:
    """Return the baseline that a state describes, which no move of the board may undercut."""
    baseline = restore_board(state, board.layout)
    portals = _links.portal_moves(board)
    if (
        (baseline.width, baseline.height) != (board.width, board.height)
        or board.undercuts(baseline)
        or baseline.fences - board.fences
        or any(cost < _links.portal_cost(baseline, a, b) for a, b, cost in portals)
    ):
        raise ValueError("it was prepared for another map")
    return baseline
