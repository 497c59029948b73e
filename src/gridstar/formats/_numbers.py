"""Works out the costs of a table of numbers, from CSV or from JSON."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gridstar._api.reading import own_cost
from gridstar._model.checks import WALL, short_repr

from ._source import Contents

if TYPE_CHECKING:
    from gridstar._model.types import Costs

_SAMPLE = 1024
_STRIDE = 1_000_003  # A prime, so that the sample does not line up with the rows or columns.


def zero_is_open(value: object) -> float:
    """Return the default cost of a cell of a table."""
    if not isinstance(value, int | float):
        raise ValueError(f"{short_repr(value)} is not a number, so it needs costs")
    if value < 0:
        raise ValueError(
            f"{short_repr(value)} is negative, so the table needs costs: Tiled's CSV export writes "
            f"-1 for an empty cell and 0 for a tile, and by default 0 would be open and -1 a wall"
        )
    return WALL if value else 1.0


def has_many_fractions(rows: Sequence[Sequence[Any]]) -> bool:
    """Guess from a sample whether a table holds many distinct fractions, as a height map does."""
    width = len(rows[0])
    places = (divmod(n * _STRIDE % (width * len(rows)), width) for n in range(_SAMPLE))
    cells = (rows[y][x] for y, x in places)
    sample = {str(cell) for cell in cells if isinstance(cell, str | float)}
    return sum(not cell.strip(" -").isdecimal() for cell in sample) > _SAMPLE // 4


def costs_of_all_cells(rows: Iterable[Sequence[float]], costs: Costs | None) -> Contents | None:
    """Look up the cost of every cell. If few values repeat, that is much faster than caching them.

    Return None if a cell is invalid. The caller then uses `cost_function`, which says which one.
    """
    try:
        if costs is None:
            numbers = list(rows)
            return Contents(numbers, None) if min(map(min, numbers)) >= 0 else None
        cost_of = costs.__getitem__ if isinstance(costs, Mapping) else costs
        return Contents([list(map(cost_of, row)) for row in rows], own_cost)
    except (ValueError, KeyError):
        return None
