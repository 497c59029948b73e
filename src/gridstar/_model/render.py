"""Draws a board as text."""

from __future__ import annotations

from math import inf, log10

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from gridstar._shared.board import Board

_GRADES = ".23456789"


def render(board: Board, path: Sequence[int]) -> str:
    """Return one line for each row. Where rows are shifted, cells are spaced to show it."""
    costs = board.all_costs()
    marks = list(map(_marks({*costs} - {inf}).__getitem__, costs))
    ends = [(path[-1], "G"), (path[0], "S")] if path else []
    for index, mark in [*((index, "*") for index in path), *ends]:
        x, y = board.cell(index)
        marks[y * board.width + x] = mark

    layout = board.layout
    gap = " " if layout.shifts_rows else ""
    return "\n".join(
        gap * bool(layout.row_shift[y & 1]) + gap.join(marks[first : first + board.width])
        for y, first in enumerate(range(0, len(marks), board.width))
    )


def _marks(costs: set[float]) -> dict[float, str]:
    """Give the cheapest cells a dot, and dearer ones a digit that rises with the cost."""
    ranked = sorted(costs)
    marks = {inf: "#"}
    if costs <= {*range(1, 10)}:
        marks |= {cost: _GRADES[int(cost) - 1] for cost in ranked}
    elif len(ranked) <= len(_GRADES):
        marks |= zip(ranked, _GRADES, strict=False)
    else:
        low, span = log10(ranked[0]), (log10(ranked[-1]) - log10(ranked[0])) or 1.0
        marks |= {cost: _GRADES[1 + int(7.999 * (log10(cost) - low) / span)] for cost in ranked}
    if ranked:
        marks[ranked[0]] = "."
    return marks
