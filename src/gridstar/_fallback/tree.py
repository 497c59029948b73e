"""A* with `heapq`, for every kind of board and query."""

from __future__ import annotations

from array import array
from heapq import heappop, heappush
from math import inf

from gridstar._model.move_rules import DIRECTIONS
from gridstar._shared.lens import Lens
from gridstar._shared.sites import Sites

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence

    from gridstar._api.path import Path
    from gridstar._model.contract import Cell
    from gridstar._model.query import Query
    from gridstar._shared.board import Board

    # The offset of the cell entered and what the heading adds to its state. Then the factor on its
    # cost, the cost of the turn, the direction's bit, and the offset of a cell beside a diagonal.
    Step = tuple[int, int, tuple[float, float, int, int]]


class Tree:
    """Implements `_contract.Tree`.

    A state is `cell + board.size * heading`. The heading is 0 without a `turn_cost`, at the start
    and after a portal; otherwise it is 1 more than the layout's heading.
    """

    def __init__(
        self,
        board: Board,
        query: Query,
        seeds: Mapping[int, float],
        goals: Sequence[int],
        path_type: type[Path],
        *,
        backward: bool = False,
    ) -> None:
        self._board, self._query, self._path_type = board, query, path_type
        self._backward = backward
        self._headings = range(9 if query.turn_cost else 1)
        self._steps = [[self._steps_from(h, parity) for parity in (0, 1)] for h in self._headings]
        is_wall = Lens(board, query).is_wall
        self._walls = _Lazy(is_wall) if query.size > 1 or query.avoid else board.walls
        self._goals = set(goals)
        self._sites = Sites(board, goals) if goals else None
        self.estimate = _estimator(board, self._sites, query.within)

        self._g = dict(seeds)
        self._parents = {cell: cell for cell in seeds}
        self._closed: set[int] = set()
        self._heap = sorted((g + self.estimate(cell), 0.0, cell) for cell, g in seeds.items())
        # A step towards the goal that keeps f comes next anyway, so it skips the heap.
        self._ties: list[tuple[float, float, int]] = []
        self._latest = self._found = 0
        may_end_on_goal = not self._goals.isdisjoint(seeds) or not all(map(is_wall, goals))
        if goals and not (may_end_on_goal or query.within or query.partial):
            self._heap.clear()

    def _steps_from(self, heading: int, parity: int) -> list[Step]:
        board, turn_cost = self._board, self._query.turn_cost
        steps = []
        for direction, onward in board.layout.headings[parity].items():
            dx, dy = DIRECTIONS[direction]
            details = (
                board.layout.diagonal if dx and dy else 1.0,
                turn_cost if heading not in (0, onward + 1) else 0.0,
                (0x100 if self._backward else 1) << direction,
                dx if dy and board.layout.walls_beside < 2 else 0,
            )
            steps.append(
                (dx + dy * board.stride, bool(turn_cost) * (onward + 1) * board.size, details)
            )
        return steps

    def advance(self, expansions: int) -> bool:
        try:
            return self._expand(expansions)
        except MemoryError:
            # The traceback keeps this tree alive, and the caller needs memory to handle the error.
            self._g.clear()
            self._parents.clear()
            self._closed.clear()
            self._heap.clear()
            raise

    def _expand(self, expansions: int) -> bool:
        board, query, layout = self._board, self._query, self._board.layout
        heap, ties = self._heap, self._ties
        best, parents, closed = self._g, self._parents, self._closed
        walls, costs, cost_mask = self._walls, board.costs, board.cost_mask
        goals, estimate, backward = self._goals, self.estimate, self._backward
        within = self._sites.is_within if self._sites and query.within else None
        portals = board.arrivals if backward else board.portals
        extra_cost, limit, strict = query.extra_cost, query.limit, layout.walls_beside == 0
        size, steps, fenced = board.size, self._steps[0][0], board.fence_mask
        steps_vary = layout.is_hex or query.turn_cost
        barred = 0

        while heap or ties:
            f, _, state = ties.pop() if ties else heappop(heap)
            if state in closed:
                continue
            closed.add(state)
            self._latest = cell = state % size
            if cell in goals or (within and within(cell, query.within)):
                self._found = state
                return True
            here = best[state]
            if fenced:
                barred = board.barred[cell]
            if steps_vary:
                steps = self._steps[state // size][layout.parity(*board.cell(cell))]
            for offset, heading, details in steps:
                target = cell + offset
                if (onward := target + heading) in closed or walls[target]:
                    continue
                factor, turn, bit, beside = details
                if barred & bit:
                    continue
                if beside:
                    first, second = walls[cell + beside], walls[target - beside]
                    if (first or second) if strict else (first and second):
                        continue
                entered = cell if backward else target
                cost = costs[entered & cost_mask]
                if extra_cost:
                    cost += extra_cost.get(entered, 0.0)
                g = here + cost * factor + turn
                if g < best.get(onward, inf) and g <= limit:
                    best[onward], parents[onward] = g, state
                    h = estimate(target)
                    if g + h <= f and g > here:
                        ties.append((f, h, onward))
                    else:
                        heappush(heap, (g + h, h, onward))
            if portals and cell in portals:
                self._take_portals(state, portals[cell])
            expansions -= 1
            if not expansions:
                break
        return not (heap or ties)

    def _take_portals(self, state: int, portals: Mapping[int, float]) -> None:
        for target, cost in portals.items():
            g = self._g[state] + cost
            if self._walls[target] or target in self._closed:
                continue
            if g < self._g.get(target, inf) and g <= self._query.limit:
                self._g[target], self._parents[target] = g, state
                h = self.estimate(target)
                heappush(self._heap, (g + h, h, target))

    def answer(self) -> Path | None:
        board, end = self._board, self._found
        if not end and self._query.partial and self._sites:
            walk = self._sites.walk
            gaps = {state: walk(state % board.size, inf) for state in self._g}
            nearest = min(gaps.values()) + 1e-9
            end = min((state for state in gaps if gaps[state] <= nearest), key=self._g.__getitem__)
        if not end:
            return None
        xy = board.coordinates(self.lineage(end)[::-1])
        return self._path_type(xy, self._g[end], end == self._found, board.layout.moves)

    def latest(self) -> int:
        return self._latest

    def cost(self, cell: int) -> float:
        return min(self._g.get(cell + self._board.size * h, inf) for h in self._headings)

    def parent(self, cell: int) -> int:
        return self._parents.get(cell, 0)

    def cells(self, closed: bool) -> list[Cell]:
        size = self._board.size
        cells = {state % size for state in self._closed}
        if not closed:
            cells = {state % size for state in self._g} - cells
        return list(map(self._board.cell, sorted(cells)))

    def lineage(self, cell: int) -> array[int]:
        states = [cell]
        while (parent := self._parents[states[-1]]) != states[-1]:
            states.append(parent)
        return array("i", [state % self._board.size for state in states])

    def costs(self) -> array[float]:
        board = self._board
        costs = array("d", [inf]) * (board.width * board.height)
        for cell, g in self._g.items():
            x, y = board.cell(cell)
            costs[y * board.width + x] = g
        return costs


class _Lazy(dict[int, bool]):
    """A table that works out each entry when it is first read."""

    def __init__(self, work_out: Callable[[int], bool]) -> None:
        self._work_out = work_out

    def __missing__(self, cell: int) -> bool:
        value = self[cell] = self._work_out(cell)
        return value


def _estimator(board: Board, sites: Sites | None, within: int) -> Callable[[int], float]:
    """Return a function that gives a lower bound on the cost from a cell to the goals."""
    if sites is None:
        return lambda _cell: 0.0
    layout, stride = board.layout, board.stride
    cheapest = min(board.census.cheapest, 1e30)  # Infinite on a map of walls.
    beacons = sites.beacons(board, within, cheapest)
    p, q = layout.walk_weights
    goal_x, goal_y = int(beacons[0][0]) + 1, int(beacons[0][1]) + 1

    def by_eight_moves(cell: int) -> float:
        dx, dy = abs(cell % stride - goal_x), abs(cell // stride - goal_y)
        return cheapest * (dx + p * dy if dx > dy else dy + p * dx)

    def by_four_moves(cell: int) -> float:
        return cheapest * (abs(cell % stride - goal_x) + abs(cell // stride - goal_y))

    def to_any_beacon(cell: int) -> float:
        u, v = layout.position(*board.cell(cell))
        least = inf
        for left, top, right, bottom, onward in beacons:
            du, dv = max(left - u, u - right, 0), max(top - v, v - bottom, 0)
            least = min(least, cheapest * max(du + p * dv, q * du + dv) + onward)
        return max(least, 0.0)

    if len(beacons) > 1 or within or layout.is_hex:
        return to_any_beacon
    return by_four_moves if layout.moves == 4 else by_eight_moves
