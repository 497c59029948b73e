"""Edits a board's fences and portals."""

from __future__ import annotations

from array import array
from math import inf

from gridstar._model.move_rules import DIRECTIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridstar._shared.board import Board


def check_side(board: Board, a: int, b: int) -> None:
    """Refuse a fence between cells that share no side."""
    (ax, ay), (bx, by) = board.cell(a), board.cell(b)
    diagonal = ax != bx and ay != by and not board.layout.is_hex
    if diagonal or board.layout.distance(ax, ay, bx, by) != 1:
        raise ValueError(f"a fence needs cells that share a side; {ax, ay} and {bx, by} do not")


def check_apart(board: Board, a: int, b: int) -> None:
    """Refuse a portal that leads nowhere."""
    if a == b:
        raise ValueError(f"a portal needs two different cells, but both ends are {board.cell(a)}")


def add_fence(board: Board, a: int, b: int, one_way: bool) -> None:
    """Bar the step from `a` to `b`, and the step back unless `one_way`."""
    steps = {(a, b)} if one_way else {(a, b), (b, a)}
    if steps <= board.fences:
        return
    if not board.fence_mask:
        board.barred = array("H", [0]) * board.size
        board.fence_mask = -1
    board.version += 1
    board.fences |= steps
    _bar_steps_round(board, a, b)


def remove_fence(board: Board, a: int, b: int) -> None:
    """Allow the steps between two cells again."""
    steps = {(a, b), (b, a)} & board.fences
    if not steps:
        return
    board.version += 1
    if board.baseline is not None and steps & board.baseline.fences:
        board.baseline = None
    board.fences -= steps
    if board.fences:
        _bar_steps_round(board, a, b)
    else:
        board.fence_mask = 0
        board.barred = array("H", [0])


def _bar_steps_round(board: Board, a: int, b: int) -> None:
    """Bring `barred` up to date. Any step that a fence affects has an end on one of its cells."""
    barred = board.barred
    for cell in (a, b):
        for direction in board.layout.headings[board.layout.parity(*board.cell(cell))]:
            dx, dy = DIRECTIONS[direction]
            across, down = dx, dy * board.stride
            other = cell + across + down
            for source, target, way in ((cell, other, direction), (other, cell, direction ^ 2)):
                if dx and dy and not board.layout.is_hex:
                    fenced = _fences_corner(board, source, target, (cell + across, cell + down))
                else:
                    fenced = (source, target) in board.fences
                for end, bit in ((source, 1 << way), (target, 0x100 << (way ^ 2))):
                    barred[end] = barred[end] | bit if fenced else barred[end] & ~bit


def _fences_corner(board: Board, source: int, target: int, sides: tuple[int, int]) -> bool:
    routes = [(source, side) in board.fences or (side, target) in board.fences for side in sides]
    return any(routes) if board.layout.corners == "avoid" else all(routes)


def add_portal(board: Board, a: int, b: int, cost: float, one_way: bool) -> None:
    """Add the move from `a` to `b`, and the move back unless `one_way`."""
    moves = [(a, b)] if one_way else [(a, b), (b, a)]
    if all(portal_cost(board, *move) == cost for move in moves):
        return
    board.version += 1
    for source, target in moves:
        if board.baseline is not None and cost < portal_cost(board.baseline, source, target):
            board.baseline = None
        board.portals.setdefault(source, {})[target] = cost
        board.arrivals.setdefault(target, {})[source] = cost


def remove_portal(board: Board, a: int, b: int) -> None:
    """Remove the portals between two cells."""
    moves = [move for move in ((a, b), (b, a)) if portal_cost(board, *move) != inf]
    board.version += bool(moves)
    for source, target in moves:
        for table, key, end in ((board.portals, source, target), (board.arrivals, target, source)):
            del table[key][end]
            if not table[key]:
                del table[key]


def portal_cost(board: Board, source: int, target: int) -> float:
    """Return the cost of a portal, or infinity if there is none."""
    return board.portals.get(source, {}).get(target, inf)


def portal_moves(board: Board) -> list[tuple[int, int, float]]:
    """Return each portal's near end, far end and cost, in an order that edits do not affect."""
    return sorted((a, b, cost) for a, exits in board.portals.items() for b, cost in exits.items())
