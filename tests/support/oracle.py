"""A brute-force model of a grid. It shares no code with the library and takes no short cuts."""

import heapq
import math
from collections import defaultdict
from fractions import Fraction
from itertools import count, pairwise, product

from shapes import (
    fence_side,
    gap_between,
    gap_to_segment,
    hexes_crossed,
    outline,
    shadowcast,
    touched_cells,
    touches_fence,
)

WALL = math.inf
TOLERANCE = 1e-9
HEXES = ["odd-r", "even-r", "odd-q", "even-q"]

STRAIGHT = [(1, 0), (-1, 0), (0, 1), (0, -1)]
DIAGONAL = [(1, 1), (-1, 1), (1, -1), (-1, -1)]
AXIAL = [*STRAIGHT, (1, -1), (-1, 1)]


def close(a, b):
    return math.isclose(a, b, rel_tol=TOLERANCE)


def at_most(value, limit):
    return limit is None or value <= limit or close(value, limit)


def cells_of(where):
    """The cells of a rectangle `(x, y, w, h)`, or the one cell `(x, y)`."""
    x, y, width, height = (*where, 1, 1)[:4]
    return list(product(range(x, x + width), range(y, y + height)))


def dijkstra(sources, edges):
    """The least cost of each state, given `{state: cost}` and a function to `(state, cost)`s."""
    order = count()
    heap = sorted((cost, next(order), state) for state, cost in sources.items())
    settled = {}
    while heap:
        cost, _, state = heapq.heappop(heap)
        if state not in settled:
            settled[state] = cost
            for successor, price in edges(state):
                if successor not in settled:
                    heapq.heappush(heap, (cost + price, next(order), successor))
    return settled


class Board:
    """The map: its costs, walls, fences, portals, step factors and geometry."""

    def __init__(
        self,
        rows,
        *,
        moves=4,
        corners="avoid",
        diagonal_cost=2**0.5,
        cell_size=1.0,
        origin=(0.0, 0.0),
    ):
        costs = {(x, y): cost for y, row in enumerate(rows) for x, cost in enumerate(row)}
        self.width, self.height = len(rows[0]), len(rows)
        self.cells = list(costs)
        self.walls = {cell for cell, cost in costs.items() if cost in (None, WALL)}
        paid = [cost for cell, cost in costs.items() if cell not in self.walls] or [1]
        opened = sorted([min(paid), 1, max(paid)])[1]
        self.ground = {cell: opened if cell in self.walls else cost for cell, cost in costs.items()}
        self.fences = set()
        self.portals = {}
        self.factors = {}  # By the step's two ends. None is 1.
        self.moves, self.corners, self.diagonal_cost = moves, corners, diagonal_cost
        self.cell_size, self.origin = cell_size, origin
        self.is_hex = moves in HEXES
        self.sides = AXIAL if self.is_hex else STRAIGHT

    def cost(self, cell):
        return WALL if cell in self.walls else self.ground.get(cell, WALL)

    def rows(self):
        return [[self.cost((x, y)) for x in range(self.width)] for y in range(self.height)]

    def snapshot(self):
        return self.rows(), set(self.fences), dict(self.portals), dict(self.factors)

    @property
    def allows_size(self):
        return not self.is_hex

    def block(self, where):
        self.walls.update(self.ground.keys() & cells_of(where))

    def unblock(self, where):
        self.walls.difference_update(cells_of(where))

    def set_cost(self, where, cost):
        if cost == WALL:
            self.block(where)
        else:
            self.unblock(where)
            self.ground.update(dict.fromkeys(self.ground.keys() & cells_of(where), cost))

    def set_costs(self, rows, at=(0, 0)):
        for y, row in enumerate(rows, at[1]):
            for x, cost in enumerate(row, at[0]):
                self.set_cost((x, y), cost)

    def add_fence(self, a, b, one_way=False):
        self.fences.update([(a, b)] if one_way else [(a, b), (b, a)])

    def remove_fence(self, a, b):
        self.fences -= {(a, b), (b, a)}

    def add_portal(self, a, b, cost=1.0, one_way=False):
        self.portals.update(dict.fromkeys([(a, b)] if one_way else [(a, b), (b, a)], cost))

    def remove_portal(self, a, b):
        self.portals.pop((a, b), None)
        self.portals.pop((b, a), None)

    def steps(self):
        """The two ends of each step that an empty board has."""
        pairs = ((a, b) for a in self.cells for b in self.around(a, 1) if b in self.ground)
        return [(a, b) for a, b in pairs if self.distance(a, b) == 1]

    def _set_factor(self, a, b, factor):
        self.factors[a, b] = factor
        if factor == 1:
            del self.factors[a, b]

    def set_step_factor(self, where, direction, factor):
        for x, y in self.cells if where is None else self.ground.keys() & cells_of(where):
            to = x + direction[0], y + direction[1]
            if to in self.ground and self.distance((x, y), to) == 1:
                self._set_factor((x, y), to, factor[y][x] if isinstance(factor, list) else factor)

    def set_slopes(self, heights, uphill=1, downhill=0, max_rise=math.inf, max_drop=math.inf):
        for a, b in self.steps():
            rise = heights[b[1]][b[0]] - heights[a[1]][a[0]]
            weight, limit = (uphill, max_rise) if rise > 0 else (downhill, max_drop)
            run = 1 if self.is_hex else math.dist(a, b)
            self._set_factor(a, b, 1 + weight * abs(rise) / run if abs(rise) <= limit else WALL)

    def cells_with_factors(self):
        return {a for a, _ in self.factors}

    def _skew(self, cell):
        """How far a cell's coordinates are from axial ones, in which equal steps look equal."""
        if not self.is_hex:
            return 0, 0
        x, y = (coordinate + self.moves.startswith("even") for coordinate in cell)
        return (y // 2, 0) if self.moves.endswith("r") else (0, x // 2)

    def direction(self, a, b):
        (ax, ay), (bx, by) = self._skew(a), self._skew(b)
        return b[0] - bx - a[0] + ax, b[1] - by - a[1] + ay

    def beside(self, cell):
        """The cells of the map that share a side with this one."""
        around = [(cell[0] + dx, cell[1] + dy) for dx, dy in STRAIGHT + DIAGONAL]
        return [to for to in around if to in self.ground and self.direction(cell, to) in self.sides]

    def touch(self, a, b):
        return self.distance(a, b) <= 1 if self.is_hex else math.dist(a, b) < 2

    def around(self, cell, reach):
        return cells_of((cell[0] - reach, cell[1] - reach, 2 * reach + 1, 2 * reach + 1))

    def distance(self, a, b):
        dx, dy = self.direction(a, b)
        if self.is_hex:
            return max(abs(dx), abs(dy), abs(dx + dy))
        return abs(dx) + abs(dy) if self.moves == 4 else max(abs(dx), abs(dy))

    def empty_walk(self, a, b):
        """The cost of the walk on an empty board of cost 1."""
        diagonals = min(map(abs, self.direction(a, b))) if self.moves == 8 else 0
        return self.distance(a, b) + diagonals * (self.diagonal_cost - 1)

    @property
    def pitch(self):
        if isinstance(self.cell_size, tuple):
            return self.cell_size
        if not self.is_hex:
            return self.cell_size, self.cell_size
        pitch = self.cell_size, self.cell_size * math.sqrt(3) / 2
        return pitch if self.moves.endswith("r") else pitch[::-1]

    def centre(self, cell):
        x, y = cell
        if self.is_hex:
            shift = 0.5 if self.moves.startswith("odd") else -0.5
            x, y = (x + y % 2 * shift, y) if self.moves.endswith("r") else (x, y + x % 2 * shift)
        (left, top), (across, down) = self.origin, self.pitch
        return left + (x + 0.5) * across, top + (y + 0.5) * down

    def chokepoints(self, starts, goal):
        """Blocks each open cell in turn."""

        def arriving(blocked):
            walker = Walker(self, avoid=blocked)
            costs = walker.costs_to({goal: 0})
            return {
                start
                for start in set(starts) - set(blocked)
                if start in costs or any(move[0] in costs for move in walker.moves(start))
            }

        now = arriving([])
        return {cell for cell in self.ground.keys() - self.walls if now and arriving([cell]) != now}

    def clearance(self, cell):
        gaps = [math.dist(self.centre(cell), self.centre(wall)) for wall in self.walls]
        return min(gaps, default=math.inf)

    def near_walls(self, radius):
        return {cell for cell in self.cells if self.walls and at_most(self.clearance(cell), radius)}


class Walker:
    """The board as one query sees it. Make a new one after an edit."""

    threats = frozenset()  # A fleeing unit enters one of these only from another.

    def __init__(
        self, board, exempt=(), *, size=1, avoid=(), stop_at=(), extra_cost=None, turn_cost=0
    ):
        self.board, self.turn_cost, self.size = board, turn_cost, size
        self.dead_ends = set(stop_at) - set(list(exempt)[:1])
        free = board.ground.keys() - board.walls - (set(avoid) - set(exempt))
        self.taken, self.extra = board.ground.keys() - free, extra_cost or {}
        # An infinite extra cost bars steps into a cell, but makes no wall of it.
        self.open = {
            cell: board.ground[cell] + self.extra.get(cell, 0)
            for cell in free
            if size == 1 or self._fits(cell, free)
        }
        self._moves = {}

    def _fits(self, cell, free):
        square = cells_of((*cell, self.size, self.size))
        return free.issuperset(square) and self.board.fences.isdisjoint(product(square, square))

    def _is_fenced(self, a, b):
        """Whether a fence bars the step of any part of the unit."""
        fences, (dx, dy) = self.board.fences, (b[0] - a[0], b[1] - a[1])
        for x, y in cells_of((*a, self.size, self.size)) if fences else ():
            part, to = (x, y), (x + dx, y + dy)
            if self.board.is_hex or not (dx and dy):
                ways = [(part, to) in fences]
            else:
                flanks = (x + dx, y), (x, y + dy)
                ways = [(part, flank) in fences or (flank, to) in fences for flank in flanks]
            if any(ways) if self.board.corners == "avoid" else all(ways):
                return True
        return False

    def _may_go_diagonally(self, a, b):
        clear = sum(flank in self.open for flank in [(a[0], b[1]), (b[0], a[1])])
        needed = {"avoid": 2, "cut": 1, "squeeze": 0}[self.board.corners]
        return clear >= needed and not self._is_fenced(a, b)

    def _list_moves(self, cell):
        board = self.board
        if cell in self.dead_ends:
            return
        for to in board.beside(cell):
            if to in self.open and not self._is_fenced(cell, to):
                yield (
                    to,
                    self.open[to] * board.factors.get((cell, to), 1),
                    board.direction(cell, to),
                )
        for dx, dy in DIAGONAL if board.moves == 8 else ():
            to = cell[0] + dx, cell[1] + dy
            if to in self.open and self._may_go_diagonally(cell, to):
                factor = board.diagonal_cost * board.factors.get((cell, to), 1)
                yield to, self.open[to] * factor, (dx, dy)
        for (entrance, to), cost in board.portals.items():
            if entrance == cell and to in self.open:
                yield to, cost, None

    def moves(self, cell):
        """Each legal move as `(cell, cost, direction)`. A portal has no direction."""
        if cell not in self._moves:
            barred = () if cell in self.threats else self.threats
            moves = self._list_moves(cell)
            self._moves[cell] = [move for move in moves if move[1] < WALL and move[0] not in barred]
        return self._moves[cell]

    def _edges(self, state):
        cell, heading = state
        for to, cost, direction in self.moves(cell):
            turns = heading and direction and heading != direction
            yield (to, direction if self.turn_cost else None), cost + self.turn_cost * bool(turns)

    def costs_from(self, start, max_cost=None):
        """The least cost of each cell in reach."""
        costs = {}
        for (cell, _), cost in dijkstra({(start, None): 0}, self._edges).items():
            if at_most(cost, max_cost):
                costs.setdefault(cell, cost)
        return costs

    def ends_from(self, start, max_cost, pass_only):
        """The same, less the cells on which the unit covers one that it may only pass."""
        return {
            cell: cost
            for cell, cost in self.costs_from(start, max_cost).items()
            if cell == start or pass_only.isdisjoint(cells_of((*cell, self.size, self.size)))
        }

    def costs_to(self, goals, max_cost=None):
        """For each open cell with a route, the least walk to a goal plus that goal's value."""
        arrivals = defaultdict(list)
        for cell in self.open:
            for to, cost, _ in self.moves(cell):
                arrivals[to].append((cell, cost))
        sources = {goal: value for goal, value in goals.items() if goal in self.open}
        costs = dijkstra(sources, arrivals.__getitem__)
        return {cell: cost for cell, cost in costs.items() if at_most(cost, max_cost)}

    def price(self, cells):
        """The least that walking these cells can cost; `WALL` when a move is illegal."""
        states = {(cells[0], None): 0}
        for cell in cells[1:]:
            before, states = states, {}
            for state, paid in before.items():
                for after, cost in self._edges(state):
                    if after[0] == cell:
                        states[after] = min(paid + cost, states.get(after, WALL))
        return min(states.values(), default=WALL)

    def lines(self, a, b):
        """Each clear way to draw the segment between two centres, as the length in each cell."""
        board = self.board
        if board.is_hex:
            dq, dr = board.direction(a, b)
            ways = [hexes_crossed(board, a, b, Fraction(sign, 10**18)) for sign in (1, -1)]
            ways = [
                {
                    cell: share * math.sqrt(dq * dq + dq * dr + dr * dr)
                    for cell, share in way.items()
                }
                for way in ways
                if board.fences.isdisjoint([*pairwise(way), *pairwise(reversed(way))])
            ]
        else:
            fenced = any(touches_fence(a, b, fence) for fence in board.fences)
            ways = [] if fenced else [touched_cells(a, b)]
        return [way for way in ways if way.keys() - {a, b} <= self.open.keys()]

    def sees(self, a, b, radius=0):
        if not self.lines(a, b):
            return False
        inset = complex(*self.board.pitch) * (self.size - 1) / 2
        ends = [complex(*self.board.centre(cell)) + inset for cell in (a, b)]
        return not radius or not self.scraped(*ends, radius, ends, fences=True)

    def scraped(self, a, b, radius, ends, fences=False):
        """The walls, and perhaps fences, that a disc overlaps on a leg more than at `ends`."""
        board, scraped = self.board, []
        reach = radius + sum(board.pitch)
        shapes = {
            wall: outline(board, wall)
            for wall in self.taken
            if gap_to_segment(complex(*board.centre(wall)), a, b) < reach
        }
        shapes |= {fence: [fence_side(board, *fence)] for fence in board.fences if fences}
        for name, sides in shapes.items():
            at_ends = min(gap_to_segment(end, *side) for end in ends for side in sides)
            holds_an_end = len(sides) > 1 and any(
                len({((end - p) / (q - p)).imag > 0 for p, q in sides}) == 1 for end in ends
            )
            gap = min(gap_between(a, b, *side) for side in sides)
            if not holds_an_end and gap < min(radius, at_ends) * (1 - 1e-7) - 1e-12:
                scraped.append(name)
        return scraped

    def _price(self, cell, first):
        extra = self.extra.get(cell, 0)
        return self.board.ground[cell] + (0 if cell == first and extra == WALL else extra)

    def leg_cost(self, a, b):
        """The length within each cell times its cost, along a clear segment."""
        return min(
            sum(length * self._price(cell, a) for cell, length in way.items() if length > 1e-12)
            for way in self.lines(a, b)
        )

    def stretch_cost(self, cells):
        """The same for moves between cells that touch, which lie half in each."""
        return sum(
            (self._price(a, a) + self._price(b, a)) / 2 * (self.board.is_hex or math.dist(a, b))
            for a, b in pairwise(cells)
        )

    def visible(self, eye, radius):
        board = self.board
        if board.is_hex:
            near = {cell for cell in board.cells if board.distance(eye, cell) <= radius}
            seen = {cell for cell in near if self.sees(eye, cell)}
            return seen | {
                wall
                for floor in seen - board.walls
                for wall in near & board.walls & {*board.beside(floor)}
                if board.fences.isdisjoint([(floor, wall), (wall, floor)])
            }
        seen = shadowcast(board, eye, radius)
        return {c for c in seen if not any(touches_fence(eye, c, fence) for fence in board.fences)}


def in_range(board, cell, goal, within, size=1, in_sight=False):
    """Whether a unit on a cell has arrived."""
    if not within:
        return cell == goal
    if min(board.distance(part, goal) for part in cells_of((*cell, size, size))) > within:
        return False
    return not in_sight or (goal in board.ground and Walker(board).sees(cell, goal))


def best_ends(board, costs, goals, within=0, partial=False, **aim):
    """The cells where a path may end, given the costs from its start, and whether it arrives."""
    nearby = costs if within else costs.keys() & goals
    if ends := {c for c in nearby for goal in goals if in_range(board, c, goal, within, **aim)}:
        return ends, True
    if not (partial and goals):
        return set(), False
    gaps = {cell: min(board.empty_walk(cell, goal) for goal in goals) for cell in costs}
    least = min(gaps.values())
    return {cell for cell, gap in gaps.items() if close(gap, least)}, False
