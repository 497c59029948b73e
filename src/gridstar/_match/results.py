"""Reads what a function returned as a path, and writes any outcome as a statement."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass, replace
from itertools import pairwise
from numbers import Real
from typing import Any

from .calls import Outcome, Yielded
from .literals import literal

Point = tuple[int, int]  # In the function's own indexing.

# The source that turns a list into each type that a function may return.
_CONTAINERS: dict[type, str] = {
    list: "{}",
    tuple: "tuple({})",
    deque: "collections.deque({})",
    Yielded: "iter({})",
}
_ARRAY = "numpy.array({})"
_POINT_TYPES = {"tuple": "", "list": "list", "Vector2": "pygame.Vector2"}  # Source, by type name.


@dataclass(frozen=True)
class Result:
    """A sequence of points that a function returned, perhaps with a cost."""

    points: list[Point]
    container: str  # The source that turns a list into one.
    point_type: str  # The source of the points' type, or nothing if they are tuples.
    cost: float | None = None


@dataclass(frozen=True)
class Form:
    """The order of a result's points, and the ends that it keeps."""

    reverse: bool
    has_start: bool
    has_goal: bool

    def path(self, result: Result, start: Point, goal: Point) -> list[Point]:
        """Return the whole path from the start to the goal that a result stands for."""
        points = result.points[::-1] if self.reverse else result.points
        return [start] * (not self.has_start) + points + [goal] * (not self.has_goal)

    def subscript(self) -> str:
        """Return the slice that takes a whole path to this form."""
        if self.reverse:
            return f"[{'' if self.has_goal else -2}:{'' if self.has_start else 0}:-1]"
        bounds = f"[{'' if self.has_start else 1}:{'' if self.has_goal else -1}]"
        return bounds.replace("[:]", "")


def parse(value: Any) -> Result | None:
    """Return a value as a result, or None if it is no sequence of points."""
    if type(value) is tuple and len(value) == 2 and isinstance(value[1], Real):
        bare = parse(value[0])
        return bare and replace(bare, cost=float(value[1]))
    is_array = type(value).__name__ == "ndarray" and value.ndim > 0
    container = _ARRAY if is_array else _CONTAINERS.get(type(value))
    items = value.tolist() if is_array else value
    if container is None or not all(map(_is_point, items)):
        return None
    # The ends may be the caller's own tuples, so any other type outranks that one.
    types = [] if is_array else [_POINT_TYPES[type(item).__name__] for item in items]
    return Result([(int(a), int(b)) for a, b in items], container, max(types, default=""))


def _is_point(item: Any) -> bool:
    is_pair = type(item).__name__ in _POINT_TYPES and len(item) == 2
    return is_pair and all(isinstance(number, Real) and number % 1 == 0 for number in item)


def count_steps(path: list[Point]) -> tuple[int, int]:
    """Return how many steps of a path are straight, and how many diagonal."""
    diagonal = sum(a[0] != b[0] and a[1] != b[1] for a, b in pairwise(path))
    return len(path) - 1 - diagonal, diagonal


def statement(outcome: Outcome, names: dict[Point, str]) -> str | None:
    """Return source that has this outcome, with some points by name, or None if there is none."""
    if outcome.error is not None:
        return f'raise {type(outcome.error).__name__}("no path")'
    source = _expression(outcome.value, names) if outcome.ended else None
    return source and f"return {source}"


def _expression(value: Any, names: dict[Point, str]) -> str | None:
    result = parse(value)
    if result is None:
        return literal(value)
    if result.cost is not None:
        return f"{_expression(value[0], names)}, {literal(value[1])}"
    points = (names.get(point) or repr(point) for point in result.points)
    if result.point_type:
        points = (f"{result.point_type}({point})" for point in points)
    return result.container.format(f"[{', '.join(points)}]")
