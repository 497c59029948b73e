"""Tells apart the forms of those arguments that have several."""

from __future__ import annotations

from array import array
from collections.abc import Mapping
from math import inf

from gridstar._backend import model
from gridstar._model.checks import MAX_COST, as_wholes, short_repr
from gridstar._model.input.rows import as_array, view_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from gridstar._model.types import Area


class _Default(int):
    """A default that can be told from the same number, given on purpose."""


DEFAULT_PASSABLE = _Default(0)


def read_passable(costs: Any, passable: Any) -> Any:
    """Return what is `passable`, which may not be given along with `costs`."""
    if passable is DEFAULT_PASSABLE:
        return 0
    if costs is not None:
        raise TypeError("give costs or passable, not both; in costs, a wall is gridstar.WALL")
    return passable


def read_areas(geometry: model.Geometry, where: Any) -> list[Area]:
    """Return the rectangles to edit for a cell, a rectangle or a collection of cells."""
    if type(where) is tuple and len(where) == 2 and type(where[0]) is int:
        x, y = geometry.cell(geometry.index(where, "where"))
        return [(x, y, 1, 1)]
    where = as_array(where)
    if _holds_cells(where):
        return model.read_cells(geometry, where, "where", model.REFUSE).areas()
    x, y, *sides = as_wholes(where, "where", "a cell (x, y) or a rectangle (x, y, w, h)", 2, 4)
    if not sides:
        return read_areas(geometry, (x, y))
    if min(sides) < 0:
        raise ValueError(f"where must not have a negative side, as {short_repr(where)} has")
    return [geometry.clip(x, y, *sides)]


def _holds_cells(where: Any) -> bool:
    """Return whether something is a collection of cells, and not of coordinates."""
    if isinstance(where, str | bytes):
        return False
    if not hasattr(where, "__len__") or isinstance(where, memoryview):
        view = view_of(where)
        return hasattr(where, "__iter__") if view is None else view.ndim == 2
    first = next(iter(where), ())
    return hasattr(first, "__len__") and not isinstance(first, str | bytes)


def read_goal_values(geometry: model.Geometry, goals: Any, outside: int) -> model.CellAmounts:
    """Return the starting value of each of a field's goals."""
    goals = as_array(goals)
    if isinstance(goals, Mapping) or _holds_values(geometry, goals):
        return model.read_amounts(geometry, goals, "goals", -MAX_COST, inf, outside)
    cells = model.read_cells(geometry, goals, "goals", outside).listed()
    return model.CellAmounts(cells, array("d", [0.0]) * cells.count, inf)


def _holds_values(geometry: model.Geometry, goals: Any) -> bool:
    """Floats are starting values, unless they have two columns and the map has another shape."""
    view = view_of(goals)
    if view is None or view.ndim != 2 or view.format[-1] not in "efdg":
        return False
    return view.shape == geometry.shape or view.shape != (len(view), 2)
