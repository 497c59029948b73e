"""Prices tables of numbers, whether they came from CSV or from JSON."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gridstar._api.reading import own_cost
from gridstar._model.checks import WALL, short_repr

from ._source import Contents

if TYPE_CHECKING:
    from gridstar._model.types import Costs

_SAMPLE = 1024
_STRIDE = 1_000_003  # A prime, so that the sample falls in no pattern of rows or columns.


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
    """Judge from a sample whether a table is like a height map, in which few cells are alike."""
    width = len(rows[0])
    places = (divmod(n * _STRIDE % (width * len(rows)), width) for n in range(_SAMPLE))
    cells = (rows[y][x] for y, x in places)
    sample = {str(cell) for cell in cells if isinstance(cell, str | float)}
    return sum(not cell.strip(" -").isdecimal() for cell in sample) > _SAMPLE // 4


def price_each(rows: Iterable[Sequence[float]], costs: Costs | None) -> Contents | None:
    """Price every cell, which beats pricing each distinct value once where few are alike.

    If a cell is wrong, return None, and leave it to `pricing` to say where and why.
    """
    try:
        if costs is None:
            numbers = list(rows)
            return Contents(numbers, None) if min(map(min, numbers)) >= 0 else None
        cost_of = costs.__getitem__ if isinstance(costs, Mapping) else costs
        return Contents([list(map(cost_of, row)) for row in rows], own_cost)
    except (ValueError, KeyError):
        return None
