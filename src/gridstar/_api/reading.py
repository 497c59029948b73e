"""Builds a map from a user's cells."""

from __future__ import annotations

from collections.abc import Mapping

from gridstar._backend import backend, model
from gridstar._model.checks import WALL, as_cost, is_nan, short_repr
from gridstar._model.input.rows import (
    as_rows,
    check_passable,
    check_row_lengths,
    mask_of,
    masked_value,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from gridstar._model.map.move_rules import MoveRules
    from gridstar._model.types import Costs, Price


def own_cost(value: Any) -> Any:
    """Serve as `costs` when each value is itself a cost."""
    return value


def read_map(
    cells: Any, costs: Costs | None, passable: Any, rules: MoveRules, transposed: bool
) -> model.GridMap:
    """Return the map that some cells describe, by their `costs` or else by what is `passable`."""
    price = None if costs is None else _pricing(costs, transposed)
    rows, width, height = as_rows(cells)
    if not isinstance(rows, memoryview):
        check_row_lengths(rows, width)
    geometry = model.Geometry(width, height, rules, False)
    grid_map = model.GridMap(geometry)
    mask = mask_of(cells) if isinstance(rows, memoryview) else None
    if mask is None or cells.count():  # If every cell is masked, the map stays all wall.
        # The values under a mask may be garbage that `costs` would refuse. So those cells are read
        # as the first unmasked value, and made walls afterwards.
        rows = rows if mask is None else memoryview(cells.filled(cells.compressed()[0]))
        walls = None if mask is None else model.read_cells(geometry, mask, "mask", model.REFUSE)
        if price is None:
            backend.read_walls(rows, passable, grid_map)
            check_passable(rows, passable)
        else:
            grid_map.spread_costs()
            backend.read_costs(rows, price, costs is own_cost, grid_map)
            grid_map.open_by_cost()
        if walls is not None:
            grid_map.paint(walls.areas(), WALL)
            grid_map.set_version(0)
    return grid_map.transposed() if transposed else grid_map


def _pricing(costs: Costs, transposed: bool) -> Price:
    """Return a function that checks the cost of each distinct value once."""
    look_up, is_table = cost_reader(costs), isinstance(costs, Mapping)
    masked = masked_value()
    known: dict[Any, float] = {}
    unhashable: list[Any] = []  # Kept alive, so that no other object can reuse their ids.

    def price(value: Any, column: int, row: int) -> float:
        if value is masked:
            return WALL
        key, cell = value, (row, column) if transposed else (column, row)
        try:
            cost = known.get(key)
        except TypeError:
            if is_table:
                message = f"cell {cell} is {short_repr(value)}, which cannot be a key"
                raise TypeError(message) from None
            key = (price, id(value))
            cost = known.get(key)
            unhashable.append(value)
        if cost is not None:
            return cost
        try:
            cost = look_up(value)
        except KeyError:
            if not is_table:
                raise
            raise ValueError(f"there is no cost for {short_repr(value)}, at cell {cell}") from None
        cost = known[key] = as_cost(cost, lambda: f"the cost of cell {cell}")
        return cost

    return price


def cost_reader(costs: Costs) -> Callable[[Any], float | None]:
    """Return `costs` as a function. It finds a NaN key, which a mapping cannot since NaN != NaN."""
    if not isinstance(costs, Mapping):
        if not callable(costs):
            raise TypeError(f"costs must be a mapping or a function, not {short_repr(costs)}")
        return costs
    nan = next(filter(is_nan, costs), None)
    return (
        costs.__getitem__ if nan is None else lambda value: costs[nan if is_nan(value) else value]
    )
