"""Parses the values of flags."""

from __future__ import annotations

from argparse import ArgumentTypeError, Namespace
from typing import Any

from gridstar import WALL

REPEATED: dict[str, Any] = {"action": "append", "default": []}
"""The settings of a flag that can be given many times."""


def pick(arguments: Namespace, names: tuple[str, ...]) -> dict[str, Any]:
    """Return the named options, leaving out any that were not given."""
    return {name: getattr(arguments, name) for name in names if name in arguments}


def pair(text: str) -> tuple[float, float]:
    """Parse X,Y."""
    try:
        x, y = map(float, text.strip("()").split(","))
    except ValueError:
        raise ArgumentTypeError(f"expected X,Y, such as 3,4, not {text!r}") from None
    return x, y


def number_or_pair(text: str) -> float | tuple[float, float]:
    """Parse W or W,H."""
    try:
        return float(text)
    except ValueError:
        return pair(text)


def moves(text: str) -> int | str:
    """Parse 4, 8 or a layout of hexes."""
    return int(text) if text.isdecimal() else text


def cost(text: str) -> float:
    """Parse a number or 'wall'."""
    try:
        return WALL if text.lower() == "wall" else float(text)
    except ValueError:
        raise ArgumentTypeError(f"a cost is a number or 'wall', not {text!r}") from None


def value_cost(text: str) -> tuple[str, float]:
    """Parse VALUE=COST."""
    value, _, amount = text.rpartition("=")
    if not value:
        raise ArgumentTypeError(f"expected a value, '=' and a cost, not {text!r}")
    return value, cost(amount)


def cell_cost(text: str) -> tuple[tuple[float, float], float]:
    """Parse X,Y=COST."""
    point, amount = value_cost(text)
    return pair(point), amount
