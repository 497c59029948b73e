"""Draws a map as text."""

from __future__ import annotations

from bisect import bisect
from itertools import islice
from math import inf, nextafter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence

    from gridstar._model.map.grid_map import GridMap

_GRADES = b".23456789"
_CHUNK = 1 << 14  # Cells, which take a few milliseconds at most.


def render(grid_map: GridMap, path: Sequence[int]) -> str:
    """Return one line for each row. Where rows are shifted, cells are spaced to show it."""
    geometry, rules = grid_map.geometry, grid_map.geometry.rules
    mark_of, marks = _marker(_chunks(grid_map)), bytearray()
    for costs in _chunks(grid_map):
        marks += bytes(map(mark_of, costs))
    for index in path:
        marks[index] = ord("*")
    if path:
        marks[path[-1]], marks[path[0]] = b"GS"

    lines = [marks[first : first + geometry.width].decode() for first in geometry.row_starts()]
    if rules.shifts_rows:
        lines = [" " * bool(rules.row_shift[y & 1]) + " ".join(lines[y]) for y in range(len(lines))]
    return "\n".join(lines)


def _chunks(grid_map: GridMap) -> Iterator[Sequence[float]]:
    """Yield the cost of every index, a few at a time: one call over all would be deaf to Ctrl-C."""
    size = grid_map.geometry.size
    for first in range(0, size, _CHUNK):
        yield grid_map.costs_from(first, min(_CHUNK, size - first))


def _marker(chunks: Iterable[Iterable[float]]) -> Callable[[float], int]:
    """Return what gives the cheapest cells a dot, and others a digit that rises with the cost."""
    costs: set[float] = set()
    for chunk in chunks:
        costs.update(chunk)
        costs.discard(inf)
        if len(costs) > len(_GRADES):  # Then only the extremes matter, and that there are many.
            costs = {min(costs), max(costs), *islice(costs, len(_GRADES) + 1)}
    ranked = sorted(costs)
    if len(ranked) > len(_GRADES):
        return _log_scale(ranked[0], ranked[-1])
    is_digit = costs <= {*range(1, 10)}
    marks = {cost: _GRADES[int(cost) - 1 if is_digit else i] for i, cost in enumerate(ranked)}
    marks |= {min(costs, default=inf): ord("."), inf: ord("#")}
    return marks.__getitem__


def _log_scale(least: float, most: float) -> Callable[[float], int]:
    """Share the digits out among the costs above the least, by equal ratios."""
    digits = len(_GRADES) - 1
    # The first bound is the next float after the least cost, and the last is that of a wall.
    bounds = [least ** (1 - i / digits) * most ** (i / digits) for i in range(1, digits)]
    bounds = [max(bound, nextafter(least, inf)) for bound in [least, *bounds, inf]]
    marks = _GRADES + b"#"
    return lambda cost: marks[bisect(bounds, cost)]
