"""A brute-force model of a grid. It shares no code with the library and takes no short cuts."""

import heapq
import math
from collections import defaultdict
from fractions import Fraction
from itertools import count, pairwise, product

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


def crossing(a, b, low, high):
    """The share of the segment `a`-`b` inside a closed box, or `None` when they do not touch."""
    enter, leave = Fraction(0), Fraction(1)
    for begin, end, least, most in zip(a, b, low, high, strict=True):
        if begin != end:
            first, last = sorted(Fraction(edge - begin, end - begin) for edge in (least, most))
            enter, leave = max(enter, first), min(leave, last)
        elif not least <= begin <= most:
            return None
    return leave - enter if enter <= leave else None


def doubled_centre(cell):
    """A cell's centre in half cells, where every centre, side and corner is a whole number."""
    return 2 * cell[0] + 1, 2 * cell[1] + 1


def touched_cells(a, b):
    """Each cell that the segment between two centres touches, with the length inside it."""
    ends = doubled_centre(a), doubled_centre(b)
    xs, ys = (range(min(pair), max(pair) + 1) for pair in zip(a, b, strict=True))
    shares = {
        (x, y): crossing(*ends, (2 * x, 2 * y), (2 * x + 2, 2 * y + 2)) for x, y in product(xs, ys)
    }
    return {cell: share * math.dist(a, b) for cell, share in shares.items() if share is not None}


def touches_fence(a, b, fence):
    (x1, y1), (x2, y2) = sorted(fence)
    ends = doubled_centre(a), doubled_centre(b)
    return crossing(*ends, (2 * x2, 2 * y2), (2 * x1 + 2, 2 * y1 + 2)) is not None


class Board:
    """The map: its costs, walls, fences, portals and geometry."""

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
        self.moves, self.corners, self.diagonal_cost = moves, corners, diagonal_cost
        self.cell_size, self.origin = cell_size, origin
        self.is_hex = moves in HEXES
        self.sides = AXIAL if self.is_hex else STRAIGHT

    def cost(self, cell):
        return WALL if cell in self.walls else self.ground.get(cell, WALL)

    def rows(self):
        return [[self.cost((x, y)) for x in range(self.width)] for y in range(self.height)]

    def snapshot(self):
        return self.rows(), set(self.fences), dict(self.portals)

    @property
    def allows_size(self):
        return not (self.is_hex or self.fences or self.portals)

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

    def clearance(self, cell):
        gaps = [math.dist(self.centre(cell), self.centre(wall)) for wall in self.walls]
        return min(gaps, default=math.inf)

    def near_walls(self, radius):
        return {cell for cell in self.cells if self.walls and at_most(self.clearance(cell), radius)}


class Walker:
    """The board as one query sees it. Make a new one after an edit."""

    def __init__(
        self, board, exempt=(), *, size=1, avoid=(), stop_at=(), extra_cost=None, turn_cost=0
    ):
        self.board, self.turn_cost = board, turn_cost
        self.dead_ends = set(stop_at) - set(list(exempt)[:1])
        free = board.ground.keys() - board.walls - (set(avoid) - set(exempt))
        extra = extra_cost or {}
        # An infinite extra cost bars steps into a cell, but makes no wall of it.
        self.open = {
            cell: board.ground[cell] + extra.get(cell, 0)
            for cell in free
            if size == 1 or free.issuperset(cells_of((*cell, size, size)))
        }
        self._moves = {}

    def _may_go_diagonally(self, a, b):
        fences, corners = self.board.fences, self.board.corners
        flanks = (a[0], b[1]), (b[0], a[1])
        clear = sum(flank in self.open for flank in flanks)
        unfenced = sum((a, flank) not in fences and (flank, b) not in fences for flank in flanks)
        if corners == "avoid":
            return clear == unfenced == 2
        return unfenced >= 1 and (clear >= 1 or corners == "squeeze")

    def _list_moves(self, cell):
        board = self.board
        if cell in self.dead_ends:
            return
        for to in board.beside(cell):
            if to in self.open and (cell, to) not in board.fences:
                yield to, self.open[to], board.direction(cell, to)
        for dx, dy in DIAGONAL if board.moves == 8 else ():
            to = cell[0] + dx, cell[1] + dy
            if to in self.open and self._may_go_diagonally(cell, to):
                yield to, self.open[to] * board.diagonal_cost, (dx, dy)
        for (entrance, to), cost in board.portals.items():
            if entrance == cell and to in self.open:
                yield to, cost, None

    def moves(self, cell):
        """Each legal move as `(cell, cost, direction)`. A portal has no direction."""
        if cell not in self._moves:
            self._moves[cell] = [move for move in self._list_moves(cell) if move[1] < WALL]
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

    def sees(self, a, b):
        between = touched_cells(a, b).keys() - {a, b}
        fenced = any(touches_fence(a, b, fence) for fence in self.board.fences)
        return between <= self.open.keys() and not fenced

    def line_cost(self, cells):
        """The length within each cell times its cost, along straight legs through these cells."""
        return sum(
            length * self.board.cost(cell)
            for leg in pairwise(cells)
            for cell, length in touched_cells(*leg).items()
            if length
        )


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
