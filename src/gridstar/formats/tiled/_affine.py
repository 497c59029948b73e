"""Affine transforms of the plane, in which y grows downwards."""

from __future__ import annotations

import math
from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]


class Affine(NamedTuple):
    """Takes (x, y) to (xx * x + xy * y + dx, yx * x + yy * y + dy)."""

    xx: float = 1.0
    xy: float = 0.0
    yx: float = 0.0
    yy: float = 1.0
    dx: float = 0.0
    dy: float = 0.0

    def apply(self, points: list[Point]) -> list[Point]:
        """Return where some points go."""
        xx, xy, yx, yy, dx, dy = self
        return [(xx * x + xy * y + dx, yx * x + yy * y + dy) for x, y in points]

    def then(self, other: Affine) -> Affine:
        """Return the transform that does this one and then another."""
        xx, xy, yx, yy, dx, dy = self
        a, b, c, d, e, f = other
        return Affine(
            a * xx + b * yx,
            a * xy + b * yy,
            c * xx + d * yx,
            c * xy + d * yy,
            a * dx + b * dy + e,
            c * dx + d * dy + f,
        )

    def inverse(self) -> Affine:
        """Return the transform that undoes this one."""
        xx, xy, yx, yy, dx, dy = self
        area = xx * yy - xy * yx
        return shift(-dx, -dy).then(Affine(yy / area, -xy / area, -yx / area, xx / area))


IDENTITY = Affine()
TRANSPOSE = Affine(0.0, 1.0, 1.0, 0.0)


def shift(dx: float, dy: float) -> Affine:
    """Return a translation."""
    return Affine(1.0, 0.0, 0.0, 1.0, dx, dy)


def scale(across: float, down: float) -> Affine:
    """Return a scaling about (0, 0)."""
    return Affine(across, 0.0, 0.0, down)


def rotation(degrees: float, x: float, y: float) -> Affine:
    """Return a clockwise turn about a point."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return Affine(cos, -sin, sin, cos, x - cos * x + sin * y, y - sin * x - cos * y)
