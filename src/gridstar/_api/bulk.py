"""Answers for many cells or points at once, in the form that the question came in."""

from __future__ import annotations

from gridstar._backend import model
from gridstar._model.checks import as_list, short_repr
from gridstar._model.input.rows import as_array, is_array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from typing import Any


def in_form_of(question: Any, xy: array[Any]) -> Any:
    """Return each x and y in turn as an `(n, 2)` array if the question is one, or else a list."""
    if not is_array(question):
        return list(zip(xy[::2], xy[1::2], strict=True))
    import numpy as np

    return np.frombuffer(xy, xy.typecode).reshape(-1, 2)


def to_points(geometry: model.Geometry, world: model.World, cells: Any, size: int) -> Any:
    """Return the centre of the unit on each cell."""
    listed = model.read_cells(geometry, cells, "cells", model.KEEP).listed()
    return in_form_of(cells, world.to_points(listed.xy, size))


def to_cells(world: model.World, points: Any, size: int) -> Any:
    """Return the cell of the unit at each point."""
    if not is_array(points):
        items = points.tolist() if isinstance(points, memoryview) else points
        return [world.to_cell(point, size) for point in as_list(items, "points", "points")]
    import numpy as np

    numbers = np.asarray(as_array(points))
    if numbers.dtype.kind not in "iuf":
        raise TypeError(f"points must be an array of numbers, not {short_repr(points)}")
    if numbers.size and numbers.shape[1:] != (2,):
        raise ValueError(f"points must be an array of shape (n, 2), not {numbers.shape}")
    xy: Any = np.require(numbers, float, ["C", "A"]).reshape(-1)
    return in_form_of(points, world.to_cells(xy, size))
