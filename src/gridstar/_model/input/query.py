"""The options of one query, checked and converted."""

from __future__ import annotations

from math import inf

from gridstar._model.checks import (
    MAX_COORDINATE,
    MAX_SIDE,
    as_amount,
    as_whole,
    unknown_option,
)

from ..map.geometry import unpack_cell
from .cells import IGNORE, KEEP, REFUSE, keeps_outside, read_amounts, read_cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from gridstar._model.types import Cell

    from ..map.geometry import Geometry
    from .cells import CellAmounts, CellSet

COST_ALLOWANCE = 1e-9  # Lets fifteen steps of 0.2 fit in a `max_cost` of 3.
# Larger values would mean just the same as these, but might not fit in a C integer.
MAX_SIZE = 2 * MAX_SIDE  # Wider than any map.
MAX_WITHIN = 4 * MAX_COORDINATE  # More steps than lie between any cell and any goal.


class Query:
    """The options that `Grid.path` documents. It never changes, and an empty collection is None."""

    def __init__(self, geometry: Geometry, options: Any = None) -> None:
        self.geometry = geometry
        self.size, self.within, self.turn_cost, self.cost_limit = 1, 0, 0.0, inf
        self.partial = self.in_sight = self.straight = False
        self.avoid: CellSet | None = None
        self.dead_ends: CellSet | None = None  # From `stop_at`: cells that a path may not leave.
        self.extra_cost: CellAmounts | None = None
        self.pass_only: CellSet | None = None
        self.barred_ends: CellSet | None = None  # Where the unit would cover one. See `exempting`.
        # These two are no options. See `for_fleeing`.
        self.threats: CellSet | None = None
        self.safe_beyond_goals = False
        if options is not None:
            for name, value in options.items():
                self._set(name, value)

    def _set(self, name: str, value: Any) -> None:
        if name == "max_cost":
            if value is not None:
                self.cost_limit = as_amount(value, name, 0, inf) * (1 + COST_ALLOWANCE)
        elif name == "avoid":
            self.avoid = self._some_cells(value, name)
        elif name == "size":
            self.size = _whole(value, name, 1, MAX_SIZE)
            if self.size > 1 and self.geometry.is_hex:
                raise ValueError(f"size must be 1 on a grid of hexes, not {self.size}")
        elif name == "partial":
            self.partial = bool(value)
        elif name == "within":
            self.within = _whole(value, name, 0, MAX_WITHIN)
        elif name == "turn_cost":
            self.turn_cost = as_amount(value, name)
        elif name == "extra_cost":
            if value is not None:
                extra = read_amounts(self.geometry, value, name, 0.0, 0.0, IGNORE)
                self.extra_cost = extra if extra.cells is None or extra.cells.count else None
        elif name == "stop_at":
            cells = self._some_cells(value, name)
            self.dead_ends = None if cells is None else cells.listed()
        elif name == "pass_only":
            cells = self._some_cells(value, name)
            self.pass_only = None if cells is None else cells.listed()
        elif name == "in_sight":
            self.in_sight = bool(value)
        elif name == "straight":
            self.straight = bool(value)
        else:
            raise unknown_option([name])

    def _some_cells(self, value: Any, name: str) -> CellSet | None:
        if type(value) is tuple and not value:
            return None
        cells = read_cells(self.geometry, value, name, IGNORE)
        return cells if cells.count or cells.mask is not None else None

    def is_default(self) -> bool:
        """Return whether no option has any effect."""
        no_cells = self.avoid is None and self.dead_ends is None and self.extra_cost is None
        chosen = self.within or self.partial or self.turn_cost or self.straight
        no_cells = no_cells and self.pass_only is None
        return no_cells and not chosen and self.size == 1 and self.cost_limit == inf

    def goal(self, cell: Any) -> Cell:
        """Return a user's goal. One that need not be reached may lie off the map."""
        goal = unpack_cell(cell, "goal")
        if not self.geometry.find(goal, "goal"):
            keeps_outside(self.geometry, goal, "goal", self.outside())
        return goal

    def goals(self, cells: Any) -> CellSet:
        """Return a user's goals."""
        return read_cells(self.geometry, cells, "goals", self.outside()).listed()

    def outside(self) -> int:
        """Return what becomes of a goal that is off the map."""
        return KEEP if self.within or self.partial else REFUSE

    def exempting(self, start: int, goal: int, goals: CellSet | None) -> Query:
        """Return this query for a start and a goal, either of which may be 0, or a set of goals.

        Those are exempt from `avoid`, unless they are goals in `pass_only`. The unit may end on
        the start, whatever it covers there.
        """
        if self.avoid is None and self.pass_only is None:
            return self
        query = self._copy()
        if self.pass_only is not None:
            query.barred_ends = self.pass_only.covered_from(self.size).without(start, 0, None)
            goal = 0 if self.pass_only.has(goal) else goal
            goals = None if goals is None else goals.without(0, 0, self.pass_only)
        if self.avoid is not None:
            query.avoid = self.avoid.without(start, goal, goals)
        return query

    def limits_ends(self) -> bool:
        """Return whether some cells that are within range of a goal will not do as the end."""
        return self.barred_ends is not None or (self.in_sight and self.within > 0)

    def for_unit(self, size: Any, avoid: Any) -> Query:
        """Given a query with no options, return one with these two. Most calls give neither."""
        if type(size) is int and size == 1 and type(avoid) is tuple and not avoid:
            return self
        return Query(self.geometry, {"size": size, "avoid": avoid})

    def altered(self, name: str, value: Any) -> Query:
        """Return this query with another value for one option."""
        query = self._copy()
        query._set(name, value)
        return query

    def for_fleeing(self, threats: CellSet) -> Query:
        """Return the query of a field that flees from some cells.

        A move may enter a threat only from another. With a `max_cost`, the cells that have no
        starting value are out of the threats' range, so a unit that is on one has arrived.
        """
        query = self.altered("within", 0)
        query.threats, query.safe_beyond_goals = threats, self.cost_limit < inf
        return query

    def _copy(self) -> Query:
        query = Query(self.geometry)
        query.avoid, query.dead_ends, query.extra_cost = self.avoid, self.dead_ends, self.extra_cost
        query.pass_only, query.barred_ends = self.pass_only, self.barred_ends
        query.size, query.within, query.turn_cost = self.size, self.within, self.turn_cost
        query.cost_limit, query.partial = self.cost_limit, self.partial
        query.in_sight, query.straight = self.in_sight, self.straight
        query.threats, query.safe_beyond_goals = self.threats, self.safe_beyond_goals
        return query

    def exempting_ends(self, path: CellSet) -> Query:
        """Return this query with the two ends of a path exempt from `avoid`."""
        if not path.count:
            return self
        return self.exempting(path.index_at(0), path.index_at(path.count - 1), None)


def _whole(value: Any, name: str, least: int, most: int) -> int:
    """Do as `as_whole` does, with no call to Python for an int, and cap the result."""
    whole: int = value if type(value) is int and value >= least else as_whole(value, name, least)
    return min(whole, most)
