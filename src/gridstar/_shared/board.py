"""The map: its walls and costs, and the edits to them."""

from __future__ import annotations

from array import array
from math import inf

from gridstar._model.checks import as_cell, as_list, off_map

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from gridstar import _backend
    from gridstar._model.contract import Cell
    from gridstar._model.move_rules import Layout

# The states of a cell. The low bit marks a wall.
OPEN = 0
BLOCKED = 1  # A wall that remembers its cost.
SOLID = 3  # A wall that never had a cost, and so opens at 1.


class Board:
    """A map inside a border of walls, so that no search checks bounds. It starts all `SOLID`.

    Cell (x, y) has the index `(y + 1) * stride + x + 1`, so 0 is free to mean "no cell". The padded
    sides are multiples of 8, which lets the core pack blocks of 8 x 8 cells into bits.

    A map of one cost, or without fences, keeps a single item in `costs` or `barred`, and a mask of
    0 in place of -1: `costs[cell & cost_mask]` reads either kind with no branch.
    """

    def __init__(self, width: int, height: int, layout: Layout, census: _backend.Census) -> None:
        self.width, self.height, self.layout, self.census = width, height, layout, census
        self.stride = (width + 9) // 8 * 8
        self.size = (height + 9) // 8 * 8 * self.stride
        self.walls = bytearray([SOLID]) * self.size
        self.costs = array("d", [1.0])
        self.cost_mask = 0
        self.version = 0
        self.uncounted = 0  # Cells edited since the census was last exact.

        # `_links.py` maintains these.
        self.fences: set[tuple[int, int]] = set()
        self.barred = array("H", [0])  # The directions out of a cell; above them, those into it.
        self.fence_mask = 0
        self.portals: dict[int, dict[int, float]] = {}
        self.arrivals: dict[int, dict[int, float]] = {}  # The portals, by their far end.

        # The board as it was prepared, until an edit makes some move cheaper than it was then.
        self.baseline: Board | None = None

    def index(self, cell: Any, name: str) -> int:
        """Return the index of a user's cell, which must be on the map."""
        if type(cell) is not tuple or len(cell) != 2:
            cell = as_cell(cell, name)
        given_x, given_y = cell
        if type(given_x) is not int or type(given_y) is not int:
            given_x, given_y = as_cell(cell, name)
        try:
            x, y = given_x, given_y
        except OverflowError:  # Compiled, these are C integers.
            x = y = -1
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise off_map(name, given_x, given_y, self.width, self.height)
        return (y + 1) * self.stride + x + 1

    def indices(self, cells: Iterable[Any], name: str) -> list[int]:
        """Return the indices of a user's collection of cells."""
        each = "a cell in " + name
        items = as_list(cells, name, "cells")
        if len(items) == 2 and type(items[0]) is int and type(items[1]) is int:
            raise TypeError(f"{name} must be a collection of cells, such as [{(*items,)}]")
        return [self.index(cell, each) for cell in items]

    def cell(self, index: int) -> Cell:
        """Return the `(x, y)` of an index."""
        return index % self.stride - 1, index // self.stride - 1

    def coordinates(self, indices: array[int]) -> array[int]:
        """Return the x and the y of each index in turn."""
        xy = array("i", [0]) * (2 * len(indices))
        items = xy
        for i in range(len(indices)):
            items[2 * i] = indices[i] % self.stride - 1
            items[2 * i + 1] = indices[i] // self.stride - 1
        return xy

    def cost(self, index: int) -> float:
        """Return the cost of entering a cell."""
        return inf if self.walls[index] else self.costs[index & self.cost_mask]

    def all_costs(self) -> array[float]:
        """Return `cost` for the whole map, row after row."""
        costs = array("d", [0.0]) * (self.width * self.height)
        items = costs
        for y in range(self.height):
            for x in range(self.width):
                items[y * self.width + x] = self.cost((y + 1) * self.stride + x + 1)
        return costs

    def spread_costs(self) -> None:
        """Give each cell a cost of its own."""
        if self.cost_mask:
            return
        cost = self.costs[0]
        self.costs = array("d", [cost]) * self.size
        self.cost_mask = -1
        if cost != 1:
            for index in range(self.size):
                if self.walls[index] == SOLID:
                    self.costs[index] = 1.0

    def open_by_cost(self) -> None:
        """Finish a new board whose `costs` were filled in, with `WALL` for each wall."""
        for y in range(self.height):
            first = (y + 1) * self.stride + 1
            for index in range(first, first + self.width):
                if self.costs[index] == inf:
                    self.costs[index] = 1.0
                else:
                    self.walls[index] = OPEN
        self.recount()
        if self.census.cheapest >= self.census.dearest:
            self.costs = array("d", [self.census.dearest or 1.0])
            self.cost_mask = 0

    def recount(self) -> None:
        """Take the census afresh."""
        self.census.reset()
        self.uncounted = 0
        cost, run = 0.0, 0
        for index in range(self.size):
            if self.walls[index]:
                continue
            if run and self.costs[index & self.cost_mask] != cost:
                self.census.add(cost, run)
                run = 0
            cost = self.costs[index & self.cost_mask]
            run += 1
        if run:
            self.census.add(cost, run)

    def _holds(self, left: int, top: int, width: int, height: int, state: int) -> bool:
        """Return whether any cell of a rectangle is in a state."""
        for y in range(top, top + height):
            first = (y + 1) * self.stride + left + 1
            for index in range(first, first + width):
                if self.walls[index] == state:
                    return True
        return False

    def paint(self, left: int, top: int, width: int, height: int, cost: float) -> None:
        """Give a rectangle a cost; with 0, give each cell the last finite one that it had."""
        # The one allocation comes first, so that running out of memory changes nothing.
        if cost == 0:
            if self.costs[0] != 1 and self._holds(left, top, width, height, SOLID):
                self.spread_costs()
        elif cost != inf and cost != self.costs[0]:
            self.spread_costs()

        changed = 0
        for y in range(top, top + height):
            first = (y + 1) * self.stride + left + 1
            for index in range(first, first + width):
                changed += self._set(index, cost or self.costs[index & self.cost_mask])
        if changed:
            self.version += 1
            self.uncounted += changed
            if not self.census.exact and 4 * self.uncounted > self.size:
                self.recount()

    def _set(self, index: int, cost: float) -> bool:
        old = self.cost(index)
        if cost == old:
            return False
        if self.baseline is not None and cost < self.baseline.cost(index):
            self.baseline = None
        if cost == inf:
            self.walls[index] = BLOCKED
        else:
            self.census.add(cost, 1)
            self.costs[index & self.cost_mask] = cost
            self.walls[index] = OPEN
        if old != inf:
            self.census.add(old, -1)
        return True

    def undercuts(self, other: Board) -> bool:
        """Return whether any cell costs less than on another board of the same shape."""
        for index in range(self.size):  # noqa: SIM110 (a generator would not compile to a C loop)
            if self.cost(index) < other.cost(index):
                return True
        return False

    def costs_are_valid(self) -> bool:
        """Return whether every stored cost is one that edits could have left."""
        for index in range(len(self.costs)):
            cost = self.costs[index]
            if not 0 < cost <= 1e30 or (
                self.cost_mask and self.walls[index] == SOLID and cost != 1
            ):
                return False
        return True
