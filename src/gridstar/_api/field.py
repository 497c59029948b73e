"""One search that steers any number of units."""

from __future__ import annotations

from array import array
from collections.abc import KeysView
from math import inf

from gridstar._backend import model
from gridstar._model.checks import as_amount, refuse_pickling

from . import bulk
from .path import Path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from gridstar._model.contract import Engine
    from gridstar._model.types import Cell, Cells, Pair

_NONE = ()
_TIE = 1e-11  # How much rounding can set equal costs apart, as a share of them.
_SETS = (set, frozenset, dict, KeysView)


class Field:
    """The cheapest way from every cell to its best goal. `Grid.field` makes one.

    It searches only as far as the cells that are read, and it is never stale: a read also repairs
    whatever it needs after edits.

    >>> from gridstar import Grid
    >>> field = Grid([[0, 0, 0]]).field([(2, 0)])
    >>> field.cost((0, 0)), field.next((0, 0)), field.next((2, 0))
    (2.0, (1, 0), None)
    """

    __module__ = "gridstar"
    __reduce__ = refuse_pickling

    def __init__(
        self,
        grid: object,
        grid_map: model.GridMap,
        engine: Engine,
        goals: model.CellAmounts,
        query: model.Query,
    ) -> None:
        self._grid = grid  # A tile map edits a grid only while something holds it.
        self._map, self._geometry, self._engine = grid_map, grid_map.geometry, engine
        self._given, self._query = goals, query
        self._has_corners = self._geometry.rules.walls_beside < 2
        self._goals = model.spread_goals(self._geometry, query, goals) if query.within else goals
        self._tree = tree = engine.field(self._goals, query)
        self._read, self._cost, self._next = engine.read, tree.cost, tree.next

    def __repr__(self) -> str:
        goals = self._given.holders(self._geometry).count
        return f"<Field of {self._geometry.width} x {self._geometry.height}, goals: {goals}>"

    def cost(self, cell: Pair) -> float:
        """Look up how far a cell is from its best goal.

        Args:
            cell: The cell to start from.

        Returns:
            The cost of the walk, plus that goal's starting value if it has one. It is `inf` on a
            wall, and where there is no route.

        Raises:
            ValueError: The cell is off the map.

        Example:
            >>> from gridstar import Grid
            >>> field = Grid([[0, 0, 0, 1, 0]]).field([(2, 0)])
            >>> field.cost((0, 0)), field.cost((4, 0))
            (2.0, inf)
        """
        return self._read(self._cost, self._geometry.index(cell, "cell"), inf)

    def next(self, cell: Pair, avoid: Cells = _NONE) -> Cell | None:
        """Choose a unit's next move.

        Args:
            cell: The cell that the unit is on.
            avoid: Cells that are walls for this one move, such as those of other units. If they bar
                the best move, the unit takes the best other one that still lowers `cost`. A set of
                tuples is fastest, since a list is read whole on each call.

        Returns:
            The cell to move to. None if the unit has arrived, has no route or must wait.

        Raises:
            ValueError: The cell is off the map.

        Example:
            >>> from gridstar import Grid
            >>> field = Grid([[0, 0], [0, 0]]).field([(1, 1)])
            >>> field.next((0, 0), avoid={(1, 0)}), field.next((1, 1))
            ((0, 1), None)
        """
        step = self._engine.steer(self._tree, cell)
        if step and avoid is _NONE:
            return step
        is_taken = _NONE.__contains__ if avoid is _NONE else self._membership(avoid)
        is_free = step and self._query.size == 1 and not is_taken(step)
        if is_free and not self._has_corners:
            return step
        here = self._geometry.index(cell, "cell")
        if is_free and step:
            (x, y), (next_x, next_y) = self._geometry.cell(here), step
            if x == next_x or y == next_y or not (is_taken((x, next_y)) or is_taken((next_x, y))):
                return step
        if not step and self._read(self._next, here):
            return None

        for target, beside, room in self._read(self._choices_past_corners, here):
            if target == here:
                break
            taken = [any(map(is_taken, self._newly_covered(here, at))) for at in (target, *beside)]
            if not taken[0] and sum(taken) <= room:
                return self._geometry.cell(target)
        return None

    def next_many(self, cells: Cells) -> Any:
        """Choose the next move of many units at once. They do not avoid each other.

        Args:
            cells: The cells that the units are on, as a sequence or an `(n, 2)` array.

        Returns:
            Each cell's `next`, or the cell itself in place of None. It is a list, or an `(n, 2)`
            NumPy array if given an array.

        Raises:
            ValueError: A cell is off the map.

        Example:
            >>> from gridstar import Grid
            >>> Grid([[0, 0, 0]]).field([(2, 0)]).next_many([(0, 0), (2, 0)])
            [(1, 0), (2, 0)]
        """
        units = model.read_cells(self._geometry, cells, "cells", model.REFUSE).listed()
        return bulk.in_form_of(cells, self._read(self._next_many, units))

    def moves(self, cell: Pair) -> list[Cell]:
        """List all the equally good moves, so that units can pick different ones and spread out.

        Args:
            cell: The cell that the unit is on.

        Returns:
            A list of cells, with `next` first. It is empty where `next` is None.

        Raises:
            ValueError: The cell is off the map.

        Example:
            >>> from gridstar import Grid
            >>> sorted(Grid([[0, 0], [0, 0]]).field([(1, 1)]).moves((0, 0)))
            [(0, 1), (1, 0)]
        """
        targets = self._read(self._best_choices, self._geometry.index(cell, "cell"))
        return [self._geometry.cell(target) for target in targets]

    def flee(self, factor: float = 1.2) -> Field:
        """Make a field that leads away from this one's goals.

        A unit never steps onto one of those goals. Beyond this field's `max_cost` it is safe, and
        stays where it is.

        Args:
            factor: The new starting values are this field's finite costs, as they are now, times
                `-factor`. Above 1, a unit may slip past a threat to reach a distant refuge.

        Returns:
            A new `Field`, with this one's options except `within`.

        Raises:
            ValueError: `factor` is negative.

        Example:
            >>> from gridstar import Grid
            >>> chase = Grid.from_walls(5, 1).field([(0, 0)])
            >>> chase.next((2, 0)), chase.flee().next((2, 0))
            ((1, 0), (3, 0))
        """
        factor, query = as_amount(factor, "factor"), self._query
        values = self._read(model.flight_values, self._map, query, self._goals, self._tree, factor)
        threats = self._given.holders(self._geometry)
        return Field(self._grid, self._map, self._engine, values, query.for_fleeing(threats))

    def path(self, cell: Pair) -> Path | None:
        """Get the whole walk from a cell to its best goal.

        Args:
            cell: The cell to start from.

        Returns:
            A `Path`, or None if there is no route. Its cost leaves out the goal's starting value.

        Raises:
            ValueError: The cell is off the map.

        Example:
            >>> from gridstar import Grid
            >>> Grid([[0, 0, 0]]).field([(2, 0)]).path((0, 0))
            Path([(0, 0), (1, 0), (2, 0)], cost=2)
        """
        return self._read(self._path, self._geometry.index(cell, "cell"))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy as np

        if copy is False:
            raise ValueError("a Field cannot be viewed as an array without a copy")
        return np.asarray(self._read(self._tree.costs), dtype)

    def _membership(self, avoid: Cells) -> Callable[[Cell], bool]:
        if isinstance(avoid, _SETS):
            return avoid.__contains__
        cells = model.read_cells(self._geometry, avoid, "avoid", model.IGNORE)
        return lambda cell: cells.has(self._geometry.index_of(*cell))

    def _newly_covered(self, here: int, target: int) -> list[Cell]:
        size = self._query.size
        (x, y), (left, top) = self._geometry.cell(here), self._geometry.cell(target)
        square = [(left + dx, top + dy) for dy in range(size) for dx in range(size)]
        return [(u, v) for u, v in square if not (x <= u < x + size and y <= v < y + size)]

    # The rest run under the grid's lock.

    def _path(self, here: int) -> Path | None:
        if self._next(here):
            cells = self._tree.walk(here)
        elif targets := self._choices(here):
            cells = array("i") if targets[0] == here else self._tree.walk(targets[0])
            cells.insert(0, here)
        else:
            return None
        xy = self._geometry.coordinates(cells)
        cost = model.UnitView(self._map, self._query).walk_cost(xy, len(cells))
        return Path(xy, cost, True, self._geometry.rules.moves)

    def _next_many(self, units: model.CellSet) -> array[int]:
        targets = units.indices()
        self._tree.next_many(targets)
        view = model.UnitView(self._map, self._query)
        return model.steps_of(view, units, targets, self._choices)

    def _choices(self, here: int) -> list[int]:
        """Return the cells worth moving to, best first; `here` itself means to stay."""
        best = self._next(here)
        if best == here:
            return [here]
        totals = self._totals(here, model.UnitView(self._map, self._query).moves(here))
        if best:
            # On a plateau the costs cannot tell the way, so the tree's own choice comes first.
            totals[best] = -inf
        else:
            totals[here] = self._goals.get(here)  # A unit on a goal that is a wall has arrived.
            limit = self._query.cost_limit
            totals = {cell: total for cell, total in totals.items() if inf > total <= limit}
        return sorted(totals, key=totals.__getitem__)

    def _choices_past_corners(self, here: int) -> list[tuple[int, list[int], int]]:
        """Return each choice, the open cells that it passes between, and how many may be taken."""
        geometry, view = self._geometry, model.UnitView(self._map, self._query)
        (x, y), portals = geometry.cell(here), self._map.portals.departures.get(here, ())
        choices = []
        for target in self._choices(here):
            next_x, next_y = geometry.cell(target)
            beside = [here + next_x - x, target + x - next_x]
            if x == next_x or y == next_y or target in portals:
                beside = []
            passed = [cell for cell in beside if not view.is_wall(cell)]
            choices.append(
                (target, passed, geometry.rules.walls_beside - len(beside) + len(passed))
            )
        return choices

    def _best_choices(self, here: int) -> list[int]:
        choices = self._choices(here)
        if not choices or choices[0] == here:
            return []
        moves = model.UnitView(self._map, self._query).moves(here)
        best, totals = choices[0], self._totals(here, moves)
        least = moves[best] + self._cost(best, inf)
        # Behind a huge cost, that share would be more than a step.
        slack = min(_TIE * max(abs(least), self._goals.largest), 1e-6 * moves[best])
        return [best, *(cell for cell in choices[1:] if totals.get(cell, inf) <= least + slack)]

    def _totals(self, here: int, moves: dict[int, float]) -> dict[int, float]:
        """Return what the whole walk costs by way of each move that leads to a lower cost."""
        cost_here = self._cost(here, inf)
        return {
            target: step + cost
            for target, step in moves.items()
            if (cost := self._cost(target, cost_here)) < cost_here and step < inf
        }
