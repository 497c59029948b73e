"""Lays out a NumPy array by index with NumPy's own loops, which are several times faster."""

from __future__ import annotations

from math import inf

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from gridstar._model.map.geometry import Geometry

LOWEST_EXPONENT_BIT = 1 << 52


def padded_copy(
    geometry: Geometry, view: memoryview, border: float, by_column: bool
) -> tuple[Any, float]:
    """Return the padded floats, and the largest finite one; infinity if any is below 0 or NaN."""
    import numpy as np

    source, width, height = np.asarray(view), geometry.width, geometry.height
    amounts = np.empty(geometry.size)
    rows = amounts.reshape(-1, geometry.stride, order="F" if by_column else "C")
    rows[0] = rows[height + 1 :] = rows[:, 0] = rows[:, width + 1 :] = border
    rows[1 : height + 1, 1 : width + 1] = source.T if geometry.transposed else source

    # As unsigned integers, floats keep their order, and NaN and those below 0 come after infinity.
    bits = amounts.view("i8")
    largest, infinity = int(bits.view("u8").max()), int(np.float64(inf).view("i8"))
    if largest == infinity:  # Doubling by the bits makes that one negative, so the next is found.
        bits += LOWEST_EXPONENT_BIT
        largest = max(int(bits.max()) - LOWEST_EXPONENT_BIT, 0)
        bits -= LOWEST_EXPONENT_BIT
    return amounts.data, float(np.int64(min(largest, infinity)).view("f8"))
