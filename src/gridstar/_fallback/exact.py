"""Sums that lose no small step behind a huge cost."""

from __future__ import annotations

from fractions import Fraction
from math import inf
from typing import Any


class Exact(Fraction):
    """A fraction that stays one when a float is added to it."""

    def __add__(self, other: Any) -> Any:
        return inf if other == inf else Exact(Fraction.__add__(self, Fraction(other)))
