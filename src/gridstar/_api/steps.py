"""Reads the arguments of the edits that make steps cost by direction."""

from __future__ import annotations

from array import array
from itertools import chain
from math import inf

from gridstar._backend import model
from gridstar._model.checks import MAX_COST, WALL, as_amount, as_number, as_wholes, short_repr
from gridstar._model.input.rows import as_array, as_rows, check_row_lengths, view_of
from gridstar._model.map.move_rules import DIRECTIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def read_direction(geometry: model.Geometry, direction: Any) -> int:
    """Return the number of the direction `(dx, dy)`, which must be a step of some cell."""
    step = as_wholes(direction, "direction", "a pair (dx, dy)", 2)
    steps = DIRECTIONS[: 4 if geometry.rules.moves == 4 else 8]
    if step not in steps:
        raise ValueError(f"direction must be a step, one of {steps}, not {short_repr(direction)}")
    return steps.index(step)


def read_factor(geometry: model.Geometry, factor: Any) -> array[float]:
    """Return one factor, or one for each index."""
    if hasattr(factor, "__len__") and not isinstance(factor, str):
        return _read_numbers(geometry, factor, "factor", 0.0)
    number = as_number(factor, "factor")
    if not (0 < number <= MAX_COST or number == WALL):
        allowed = f"above 0 and at most {MAX_COST:g}, or WALL"
        raise ValueError(f"factor must be {allowed}, not {short_repr(factor)}")
    return array("d", [number])


def read_slopes(
    geometry: model.Geometry, heights: Any, uphill: Any, downhill: Any, max_rise: Any, max_drop: Any
) -> model.StepFactors:
    """Return the factors that `Grid.set_slopes` asks for."""
    options = (
        as_amount(uphill, "uphill", -MAX_COST),
        as_amount(downhill, "downhill", -MAX_COST),
        as_amount(max_rise, "max_rise", most=inf),
        as_amount(max_drop, "max_drop", most=inf),
    )
    factors = model.StepFactors(geometry)
    factors.fill_from_slopes(_read_numbers(geometry, heights, "heights", -MAX_COST), *options)
    return factors


def _read_numbers(geometry: model.Geometry, rows: Any, name: str, least: float) -> array[float]:
    """Return, by index, a map-shaped array or rows of numbers from `least` up, or infinite."""
    rows = as_array(rows)
    if view_of(rows) is None:
        try:
            rows, width, height = as_rows(rows)
            check_row_lengths(rows, width)
            numbers = array("d", chain.from_iterable(rows))
        except (TypeError, ValueError, OverflowError) as error:
            kind = TypeError if isinstance(error, TypeError) else ValueError
            raise kind(f"{name} must be rows of numbers, shaped like the map: {error}") from None
        rows = memoryview(numbers).cast("B").cast("d", (height, width))
    return model.read_amounts(geometry, rows, name, least, 1.0, model.REFUSE).amounts
