"""The map: its walls, costs, fences, portals and step factors, and the edits to them."""

from __future__ import annotations

from array import array
from math import inf

from gridstar._model import pacing
from gridstar._model.checks import MAX_COST, notice_signals

from .edit_log import EditLog
from .geometry import Geometry
from .links import Fences, Portals
from .step_factors import StepFactors

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from gridstar._model.types import Area

LAST_COST = 0.0  # Tells `paint` to open each cell at the cost that it remembers.


class GridMap:
    """A map, which starts as all wall. A wall remembers the cost that it will have when opened.

    A map of one cost keeps a single item in `costs`, and `cost_mask` is 0 in place of -1:
    `costs[cell & cost_mask]` reads either kind with no branch.
    """

    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        self.walls = bytearray(b"\1") * geometry.size
        self.costs = array("d", [1.0])
        self.cost_mask = 0
        self.fences, self.portals, self.log = Fences(geometry), Portals(geometry), EditLog(geometry)
        self.factors = StepFactors(geometry)
        # The map as it was prepared, until an edit makes some move cheaper than it was then.
        self.baseline: GridMap | None = None

    # Reading

    def cost(self, index: int) -> float:
        """Return the cost of entering a cell."""
        return inf if self.walls[index] else self.costs[index & self.cost_mask]

    def is_open(self, cell: Any) -> bool:
        """Return whether a user's cell is on the map and no wall. One byte needs no lock."""
        return not self.walls[self.geometry.find(cell, "cell")]

    def all_costs(self) -> array[float]:
        """Return `cost` for every index."""
        return self.costs_from(0, self.geometry.size)

    def costs_from(self, first: int, count: int) -> array[float]:
        """Return `cost` for so many indices in a row."""
        costs = array("d", [inf]) * count
        items = costs
        for i in range(count):
            items[i] = self.cost(first + i)
        return costs

    def affected_since(self, version: int, size: int) -> list[Area]:
        """Return areas that cover each cell whose moves, for a unit of some size, were edited."""
        areas, geometry = [], self.geometry
        for x, y, width, height in self.log.since(version):
            areas.append(geometry.clip(x - size, y - size, width + size + 1, height + size + 1))
            covering = geometry.clip(
                x - size + 1, y - size + 1, width + size - 1, height + size - 1
            )
            for target in self.portals.ends_in(covering):
                sources = self.portals.arrivals.get(target, ())
                areas += [(*geometry.cell(source), 1, 1) for source in sources]
        return areas

    def undercuts(self, other: GridMap) -> bool:
        """Return whether any move is cheaper than on another map of the same shape."""
        for index in range(self.geometry.size):
            if self.cost(index) < other.cost(index):
                return True
        if self.factors.undercuts(other.factors):
            return True
        cheaper = [cost < other.portals.cost(a, b) for a, b, cost in self.portals.moves()]
        return any(cheaper) or not other.fences.steps <= self.fences.steps

    def costs_are_valid(self) -> bool:
        """Return whether every stored cost is one that edits could have left."""
        most = MAX_COST
        for index in range(len(self.costs)):  # noqa: SIM110 (a generator compiles to slow code)
            if not 0 < self.costs[index] <= most:
                return False
        return True

    # Building

    def spread_costs(self) -> None:
        """Give each cell a cost of its own."""
        if not self.cost_mask:
            self.costs = array("d", [self.costs[0]]) * self.geometry.size
            self.cost_mask = -1
            notice_signals()

    def open_by_cost(self) -> None:
        """Finish a new map whose `costs` were filled in, with infinity for each wall."""
        least, most = inf, 0.0
        for first in self.geometry.row_starts():
            for index in range(first, first + self.geometry.width):
                cost = self.costs[index]
                self.walls[index] = cost == inf
                least, most = min(least, cost), max(most, cost if cost < inf else 0.0)
        # A wall opens at the cost nearest to 1 that is within the range of the map's own.
        opened = min(max(1.0, least), most) if most else 1.0
        if least >= most:
            self.costs, self.cost_mask = array("d", [opened]), 0
            return
        for index in range(self.geometry.size):
            self.costs[index] = opened if self.walls[index] else self.costs[index]

    def transposed(self) -> GridMap:
        """Return the cells of a new map with x and y swapped."""
        old = self.geometry
        new = Geometry(old.height, old.width, old.rules, True)
        result = GridMap(new)
        result.costs[0] = self.costs[0]
        if self.cost_mask:
            result.spread_costs()
        work = 0
        for y in range(new.height):
            first, source = new.index_of(0, y), old.index_of(y, 0)
            for target in range(first, first + new.width):
                result.walls[target] = self.walls[source]
                result.costs[target & self.cost_mask] = self.costs[source & self.cost_mask]
                source += old.stride
            work = pacing.pace(work, new.width)
        return result

    def copy(self) -> GridMap:
        """Return an equal map that is not prepared."""
        other = self.copy_unfenced(self.geometry)
        for a, b in self.fences.steps:
            other.add_fence(a, b, True)
        other.set_version(self.log.version)
        return other

    def copy_unfenced(self, geometry: Geometry) -> GridMap:
        """Return a copy with no fences, whose geometry may have another rule for corners."""
        other = GridMap(geometry)
        other.walls, other.cost_mask = bytearray(self.walls), self.cost_mask
        costs = array("d")
        costs.frombytes(memoryview(self.costs).cast("B"))
        other.costs = costs
        for a, b, cost in self.portals.moves():
            other.add_portal(a, b, cost, True)
        other.factors.read_records(self.factors.records())
        return other

    def take_cells(self, other: GridMap) -> None:
        """Give a new map the walls and costs of another of its shape, which is then thrown away."""
        self.walls, self.costs, self.cost_mask = other.walls, other.costs, other.cost_mask

    def set_version(self, version: int) -> None:
        """Give a map that was just built its version, and no history."""
        self.log = EditLog(self.geometry)
        self.log.version = version

    def take_baseline(self) -> GridMap:
        """Keep a copy of the map as its baseline, and return it."""
        self.baseline = self.copy()
        return self.baseline

    def put_back_baseline(self, taken: GridMap, previous: GridMap | None) -> None:
        """Undo `take_baseline`, unless an edit since has made that wrong."""
        if self.baseline is taken:
            self.baseline = None if previous is None or self.undercuts(previous) else previous

    # Editing

    def paint(self, areas: list[Area], cost: float) -> None:
        """Give some rectangles on the map a cost: infinity, a finite one or `LAST_COST`."""
        changed, cheaper, work = [], False, 0
        for area in areas:
            work = pacing.pace(work, 1)
            if self._would_change(area, cost, self, False):
                changed.append(area)
                if self.baseline is not None and cost != inf:
                    cheaper = cheaper or self._would_change(area, cost, self.baseline, True)
        if changed:
            if 0 < cost < inf and cost != self.costs[0]:
                self.spread_costs()
            self._commit(changed, cheaper, self._fill, (changed, cost))

    def _would_change(self, area: Area, cost: float, other: GridMap, only_lower: bool) -> bool:
        """Return whether painting gives any cell another cost, or a lower one, than on a map."""
        left, top, width, height = area
        for y in range(top, top + height):
            first = self.geometry.index_of(left, y)
            for index in range(first, first + width):
                new, old = cost or self.costs[index & self.cost_mask], other.cost(index)
                if new < old or (new > old and not only_lower):
                    return True
        return False

    def _fill(self, areas: list[Area], cost: float) -> None:
        for left, top, width, height in areas:
            for y in range(top, top + height):
                first = self.geometry.index_of(left, y)
                for index in range(first, first + width):
                    self._put(index, cost)

    def _put(self, index: int, cost: float) -> None:
        self.walls[index] = cost == inf
        if 0 < cost < inf:
            self.costs[index & self.cost_mask] = cost

    def paste(self, block: GridMap, left: int, top: int) -> None:
        """Copy the cells of another map, whose cell (0, 0) goes at a cell of this one or off it."""
        area = self.geometry.clip(left, top, block.geometry.width, block.geometry.height)
        if not (area[2] and area[3]):
            return
        changed, cheaper, uneven = self._compare(block, left, top, area)
        if changed is not None:
            if uneven:
                self.spread_costs()
            self._commit([changed], cheaper, self._copy_in, (block, left, top, changed))

    def _compare(
        self, block: GridMap, block_x: int, block_y: int, area: Area
    ) -> tuple[Area | None, bool, bool]:
        """Return the rectangle that a paste would change, or None, and two facts about it.

        They are whether some cell would be cheaper than in the baseline, and whether some cell
        would have another cost than `costs[0]`.
        """
        left, top, width, height = area
        least_x, least_y, most_x, most_y = left + width, top + height, -1, -1
        cheaper, uneven, work = False, False, 0
        for y in range(top, top + height):
            work = pacing.pace(work, width)
            source = block.geometry.index_of(-block_x, y - block_y)
            target = self.geometry.index_of(0, y)
            for x in range(left, left + width):
                cost = block.cost(source + x)
                if cost != self.cost(target + x):
                    least_x, most_x = min(least_x, x), max(most_x, x)
                    least_y, most_y = min(least_y, y), y
                    uneven |= cost != self.costs[0] and cost != inf
                    cheaper |= self.baseline is not None and cost < self.baseline.cost(target + x)
        changed = least_x, least_y, most_x + 1 - least_x, most_y + 1 - least_y
        return changed if most_x >= 0 else None, cheaper, uneven

    def _copy_in(self, block: GridMap, block_x: int, block_y: int, area: Area) -> None:
        left, top, width, height = area
        for y in range(top, top + height):
            source = block.geometry.index_of(-block_x, y - block_y)
            target = self.geometry.index_of(0, y)
            for x in range(left, left + width):
                self._put(target + x, block.cost(source + x))

    def paint_by_number(
        self, areas: list[Area], numbers: GridMap, prices: list[float], cover: GridMap
    ) -> None:
        """Give each cell of some rectangles the cost `prices[n]`, where n is its cost in `numbers`.

        The walls of `cover` become walls too. All three maps have the same shape.
        """
        changed, cheaper, uneven, work = [], False, False, 0
        for area in areas:
            left, top, width, height = area
            differs = False
            for y in range(top, top + height):
                first, work = self.geometry.index_of(left, y), pacing.pace(work, width)
                for index in range(first, first + width):
                    cost = numbers._price(index, prices, cover)
                    if cost != self.cost(index):
                        differs = True
                        uneven |= cost != self.costs[0] and cost != inf
                        cheaper |= self.baseline is not None and cost < self.baseline.cost(index)
            if differs:
                changed.append(area)
        if changed:
            if uneven:
                self.spread_costs()
            self._commit(changed, cheaper, self._fill_by_number, (changed, numbers, prices, cover))

    def _price(self, index: int, prices: list[float], cover: GridMap) -> float:
        if cover.walls[index] or self.cost(index) >= len(prices):
            return inf
        number = int(self.cost(index))
        return prices[number]

    def _fill_by_number(
        self, areas: list[Area], numbers: GridMap, prices: list[float], cover: GridMap
    ) -> None:
        for left, top, width, height in areas:
            for y in range(top, top + height):
                first = self.geometry.index_of(left, y)
                for index in range(first, first + width):
                    self._put(index, numbers._price(index, prices, cover))

    def add_fence(self, a: int, b: int, one_way: bool) -> None:
        """Bar the step from `a` to `b`, and the step back unless `one_way`."""
        self.fences.check(a, b)
        two_way = not one_way or (b, a) in self.fences.steps
        self._set_fence(a, b, {(a, b), (b, a)} if two_way else {(a, b)})

    def remove_fence(self, a: int, b: int) -> None:
        """Allow the steps between two cells again."""
        self.fences.check(a, b)
        self._set_fence(a, b, set())

    def _set_fence(self, a: int, b: int, steps: set[tuple[int, int]]) -> None:
        old = {(a, b), (b, a)} & self.fences.steps
        if steps != old:
            cheaper = self.baseline is not None and bool((old - steps) & self.baseline.fences.steps)
            self.fences.reserve()
            self._commit(self._ends(a, b), cheaper, self.fences.put, (a, b, steps))

    def add_portal(self, a: int, b: int, cost: float, one_way: bool) -> None:
        """Set the cost of the move from `a` to `b`, and of the move back unless `one_way`."""
        self.portals.check(a, b)
        moves = [(a, b)] if one_way else [(a, b), (b, a)]
        changed = cheaper = False
        for source, target in moves:
            changed |= cost != self.portals.cost(source, target)
            if self.baseline is not None:
                cheaper |= cost < self.baseline.portals.cost(source, target)
        if changed:
            self._commit(self._ends(a, b), cheaper, self.portals.put, (moves, cost))

    def remove_portal(self, a: int, b: int) -> None:
        """Remove the portals between two cells."""
        self.add_portal(a, b, inf, False)

    def set_step_factor(self, areas: list[Area], direction: int, source: array[float]) -> None:
        """Set the factors of the steps in one direction. `StepFactors` describes the source."""
        changed, cheaper = [], False
        for area in areas:
            if self.factors.would_change(area, direction, source, False):
                changed.append(area)
                if self.baseline is not None and not cheaper:
                    cheaper = self.baseline.factors.would_change(area, direction, source, True)
        if changed:
            self.factors.reserve()
            self._commit(changed, cheaper, self._put_factors, (changed, direction, source))

    def _put_factors(self, areas: list[Area], direction: int, source: array[float]) -> None:
        self.factors.put(areas, direction, source)

    def set_factors(self, factors: StepFactors) -> None:
        """Replace all of the step factors with some that nothing else uses."""
        if factors.undercuts(self.factors) or self.factors.undercuts(factors):
            cheaper = self.baseline is not None and factors.undercuts(self.baseline.factors)
            whole = 0, 0, self.geometry.width, self.geometry.height
            self._commit([whole], cheaper, setattr, (self, "factors", factors))

    def _ends(self, a: int, b: int) -> list[Area]:
        return [(*self.geometry.cell(a), 1, 1), (*self.geometry.cell(b), 1, 1)]

    def _commit(
        self, areas: list[Area], cheaper: bool, change: Callable[..., None], arguments: Any
    ) -> None:
        """Make a change and log it. `cheaper` says that it undercuts the baseline.

        Its memory is already allocated, and making it twice does no harm. So after Ctrl-C it is
        simply made again, which leaves no edit half done.
        """
        version = self.log.version + 1
        try:
            self._apply(version, areas, cheaper, change, arguments)
        except BaseException:
            self._apply(version, areas, cheaper, change, arguments)
            raise

    def _apply(
        self,
        version: int,
        areas: list[Area],
        cheaper: bool,
        change: Callable[..., None],
        arguments: Any,
    ) -> None:
        self.log.record(version, areas)
        if cheaper:
            self.baseline = None
        change(*arguments)
