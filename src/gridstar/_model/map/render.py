"""Draws a map as text."""

from __future__ import annotations

from math import inf, log10

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from gridstar._model.map.grid_map import GridMap

_GRADES = ".23456789"


def render(grid_map: GridMap, path: Sequence[int]) -> str:
    """Return one line for each row. Where rows are shifted, cells are spaced to show it."""
    costs = grid_map.all_costs().tolist()
    marks = list(map(_marks({*costs} - {inf}).__getitem__, costs))
    for index in path:
        marks[index] = "*"
    if path:
        marks[path[-1]], marks[path[0]] = "G", "S"

    geometry, rules = grid_map.geometry, grid_map.geometry.rules
    gap = " " if rules.shifts_rows else ""
    return "\n".join(
        gap * bool(rules.row_shift[y & 1]) + gap.join(marks[first : first + geometry.width])
        for y, first in enumerate(geometry.row_starts())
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
