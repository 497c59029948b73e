"""A* with `heapq`, for every kind of map and query. Without goals, it is Dijkstra's algorithm."""

from __future__ import annotations

from array import array
from heapq import heappop, heappush
from math import inf

from gridstar._model.map.move_rules import DIRECTIONS
from gridstar._model.units.unit_view import UnitView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping

    from gridstar._model.input.query import Query
    from gridstar._model.map.grid_map import GridMap

    from .heuristic import Goals

    # The offset of the cell entered and what the heading adds to its state. Then the factor on its
    # cost, the cost of the turn, the direction's bit, the offset of a cell beside a diagonal, and
    # the direction in which a unit takes the step.
    Step = tuple[int, int, tuple[float, float, int, int, int]]

HUGE = 1e9  # Times the cheapest step. Past this, rounding would start to hide steps.


class AStar:
    """One search.

    A state is `cell + geometry.size * heading`. The heading is 0 without a `turn_cost`, at a
    source and after a portal; otherwise it is 1 more than the heading in `MoveRules`.
    """

    def __init__(
        self,
        grid_map: GridMap,
        query: Query,
        sources: Mapping[int, float],
        goals: Goals | None,
        min_cost: float,
        *,
        backward: bool = False,
    ) -> None:
        self._map, self._geometry, self._query = grid_map, grid_map.geometry, query
        self._goals, self._backward, self._huge = goals, backward, HUGE * min_cost
        self.estimate: Callable[[int], float] = goals.heuristic(min_cost) if goals else _zero
        self._headings = range(9 if query.turn_cost else 1)
        self._steps = [[self._steps_from(h, parity) for parity in (0, 1)] for h in self._headings]
        ends = query.dead_ends
        self._dead_ends = set(ends.indices()) - sources.keys() if ends else ()
        self._threats = set(query.threats.indices()) if query.threats else ()

        self.g = {cell: _exact(g) if abs(g) > self._huge else g for cell, g in sources.items()}
        self.parents = {cell: cell for cell in sources}
        self.closed: set[int] = set()
        self.latest = self.found = 0
        # The open list: the states at each f, and a heap of those values. Most nodes tie.
        self._buckets: dict[float, list[int]] = {}
        self._heap: list[float] = []
        for cell, g in self.g.items():
            self._open(cell, g + self.estimate(cell))
        self._f = -inf
        self._ties: list[int] = []  # The states at the present f. The last comes first.

    def _steps_from(self, heading: int, parity: int) -> list[Step]:
        geometry, rules, turn_cost = self._geometry, self._geometry.rules, self._query.turn_cost
        steps = []
        for direction, onward in rules.headings[parity].items():
            dx, dy = DIRECTIONS[direction]
            details = (
                rules.diagonal if dx and dy else 1.0,
                turn_cost if heading not in (0, onward + 1) else 0.0,
                (0x100 if self._backward else 1) << direction,
                dx if dy and rules.walls_beside < 2 else 0,
                direction ^ 2 if self._backward else direction,
            )
            offset = dx + dy * geometry.stride
            steps.append((offset, bool(turn_cost) * (onward + 1) * geometry.size, details))
        return steps

    def give_up(self) -> None:
        """End the search without expanding any more."""
        self._heap.clear()
        self._buckets.clear()

    def advance(self, expansions: int) -> bool:
        """Expand at most so many states. Return whether the search is over."""
        try:
            return self._expand(expansions)
        except MemoryError:
            # The traceback keeps this search alive, and handling the error takes memory.
            for table in self.g, self.parents, self.closed, self._buckets:
                table.clear()
            raise

    def _expand(self, expansions: int) -> bool:
        grid_map, query, geometry = self._map, self._query, self._geometry
        rules, best, parents, closed = geometry.rules, self.g, self.parents, self.closed
        heap, buckets, ties, f = self._heap, self._buckets, self._ties, self._f
        view = UnitView(grid_map, query)
        is_wall = view.is_wall
        walls = _Lazy(is_wall) if query.size > 1 or query.avoid else grid_map.walls
        costs, cost_mask, fences = grid_map.costs, grid_map.cost_mask, grid_map.fences
        goals = self._goals.cells if self._goals else ()
        is_within = self._goals.is_within if self._goals and self._goals.within else None
        estimate, backward, huge = self.estimate, self._backward, self._huge
        portals = grid_map.portals.arrivals if backward else grid_map.portals.departures
        extra_cost = query.extra_cost.get if query.extra_cost else None
        step_factor = grid_map.factors.at if grid_map.factors.mask else None
        limit, strict = min(query.cost_limit, 1e300), rules.walls_beside == 0
        size, steps, fenced = geometry.size, self._steps[0][0], fences.mask
        steps_vary = rules.is_hex or query.turn_cost
        prefers_straight = rules.may_stray and not self._goals
        dead_ends, barred, usual, latest = self._dead_ends, 0, costs[0], self.latest
        cells_vary = is_within or dead_ends or fenced or steps_vary or self._threats

        while expansions:
            if not ties:
                if not heap:
                    break
                ties = buckets.pop(f := heappop(heap))
                if len(ties) > 1:
                    ties.sort(reverse=True)
                    ties.sort(key=best.__getitem__)  # The greatest g is the nearest to a goal.
            state = ties.pop()
            if state in closed:
                continue
            closed.add(state)
            expansions -= 1
            latest = cell = state
            if cells_vary:
                latest = cell = state % size
                if cell in goals or (is_within and is_within(cell)):
                    self.found = state
                    break
                if cell in dead_ends:
                    continue
                barred = fences.barred[cell & fenced]
                if fenced and walls[cell]:
                    barred |= view.fenced_directions(cell)
                if steps_vary:
                    steps = self._steps[state // size][rules.parity(*geometry.cell(cell))]
                if cell in self._threats:  # Only fields have them, so this search goes backward.
                    barred |= sum(way[2] for to, _, way in steps if cell + to not in self._threats)
            elif cell in goals:
                self.found = state
                break
            here = best[state]
            for offset, heading, details in steps:
                target = cell + offset
                if walls[target] or (known := best.get(onward := target + heading, inf)) <= here:
                    continue
                factor, turn, bit, beside, direction = details
                if barred and barred & bit:
                    continue
                if beside:
                    first, second = walls[cell + beside], walls[target - beside]
                    if (first or second) if strict else (first and second):
                        continue
                entered = cell if backward else target
                cost = costs[entered] if cost_mask else usual
                if extra_cost:
                    cost += extra_cost(entered)
                cost *= factor
                if step_factor:
                    cost *= step_factor(target if backward else cell, direction)
                g = here + cost + turn
                if g > huge:
                    g = _exact(here) + cost + turn
                if g < known and g <= limit and onward not in closed:
                    best[onward] = g
                    parents[onward] = state
                    onward_f = g + estimate(target)
                    if onward_f <= f:
                        ties.append(onward)
                    elif onward_f in buckets:
                        buckets[onward_f].append(onward)
                    else:
                        buckets[onward_f] = [onward]
                        heappush(heap, onward_f)
                elif prefers_straight and g == known < inf and bit & 0x0F0F:
                    # That keeps a walk inside the rectangle that its ends span.
                    parents[onward] = onward if parents[onward] == onward else state
            if portals and cell in portals:
                self._take_portals(state, portals[cell], is_wall)
        self.latest, self._ties, self._f = latest, ties, f
        return bool(self.found) or not (heap or ties)

    def _open(self, state: int, f: float) -> None:
        if f not in self._buckets:
            heappush(self._heap, f)
        self._buckets.setdefault(f, []).append(state)

    def _take_portals(
        self, state: int, portals: Mapping[int, float], is_wall: Callable[[int], bool]
    ) -> None:
        for target, cost in sorted(portals.items()):
            g = self.g[state] + cost
            if g > self._huge:
                g = _exact(self.g[state]) + cost
            if is_wall(target) or target in self.closed:
                continue
            if state in self._threats and target not in self._threats:
                continue
            if g < self.g.get(target, inf) and g <= self._query.cost_limit:
                self.g[target], self.parents[target] = g, state
                self._open(target, g + self.estimate(target))

    def cost(self, cell: int) -> float:
        """Return the least cost known for a cell, or infinity."""
        return float(min(self.g.get(cell + self._geometry.size * h, inf) for h in self._headings))

    def walk_back(self, state: int) -> array[int]:
        """Return the cells of a reached state, its parent and so on, up to a source."""
        states = [state]
        while (parent := self.parents[states[-1]]) != states[-1]:
            states.append(parent)
        return array("i", [state % self._geometry.size for state in states])


def _zero(_cell: int) -> float:
    return 0.0


def _exact(number: float) -> float:
    """Return a number that floats are added to with no rounding."""
    from .exact import Exact  # Few programs need it, and `fractions` is slow to import.

    return Exact(number)  # type: ignore[return-value]


class _Lazy(dict[int, bool]):
    """A table that works out each entry when it is first read."""

    def __init__(self, work_out: Callable[[int], bool]) -> None:
        self._work_out = work_out

    def __missing__(self, cell: int) -> bool:
        value = self[cell] = self._work_out(cell)
        return value
