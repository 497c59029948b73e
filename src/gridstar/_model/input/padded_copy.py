"""Lays out a NumPy array by index with NumPy's own loops, which are several times faster."""

from __future__ import annotations

from math import inf

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from gridstar._model.map.geometry import Geometry

LOWEST_EXPONENT_BIT = 1 << 52  # Below it, a double has 52 bits of fraction.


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

    # One pass over the floats' bits checks them all. Read as unsigned integers, the floats from 0
    # to infinity keep their order, and negative ones and NaN come after those.
    bits = amounts.view("i8")
    largest, infinity = int(bits.view("u8").max()), int(np.float64(inf).view("i8"))
    if largest == infinity:
        # All are valid, but the largest finite one is wanted. Infinity has the highest exponent, so
        # adding 1 to each exponent carries into its sign bit alone, which hides it from `max`.
        bits += LOWEST_EXPONENT_BIT
        largest = max(int(bits.max()) - LOWEST_EXPONENT_BIT, 0)
        bits -= LOWEST_EXPONENT_BIT
    return amounts.data, float(np.int64(min(largest, infinity)).view("f8"))
