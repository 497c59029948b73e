"""A grid and its oracle, edited together. Each `check_` method asks both and compares."""

import copy
import math
from itertools import pairwise

from oracle import TOLERANCE, WALL, Board, Walker, at_most, best_ends, cells_of, close, in_range


def outcome(path):
    """All that can be seen of a search's result, for comparing two of them exactly."""
    return path and (list(path), path.cost, path.complete)


def apply_edit(target, method, *arguments):
    """Edit a grid or a board. A last argument that is a dict holds keyword arguments."""
    *arguments, options = arguments if isinstance(arguments[-1], dict) else (*arguments, {})
    getattr(target, method)(*arguments, **options)


def finish(search, slice_size=1000):
    while not search.step(slice_size):
        pass
    return search.path


def check_walk(walker, path, start):
    """The path leaves `start` by legal moves, costs what it says, and makes no idle loop."""
    cells = list(path)
    assert cells[0] == start
    assert close(path.cost, walker.price(cells))
    # Going through a portal and back can be cheaper than a turn.
    assert len(set(cells)) == len(cells) or (walker.turn_cost and walker.board.portals)


def check_cheapest(walker, path, start, costs, ends):
    """The path is a cheapest one to any of `ends`, or `None` when there are none."""
    if not ends:
        assert path is None
        return
    assert path is not None
    check_walk(walker, path, start)
    assert path[-1] in ends
    assert close(path.cost, min(costs[end] for end in ends))


class Twin:
    asks_fresh_copy = False

    def __init__(self, gs, rows, **rules):
        self.grid = gs.Grid.from_costs(rows, **rules)
        self.board = Board(rows, **rules)

    def edit(self, method, *arguments):
        before, version = self.board.snapshot(), self.grid.version
        apply_edit(self.board, method, *arguments)
        apply_edit(self.grid, method, *arguments)
        if self.board.snapshot() == before:
            assert self.grid.version == version
        else:
            assert self.grid.version > version

    def ask(self, method, *arguments, **options):
        """Make a query for a path. A fresh copy, which has no history, may have to agree."""
        path = getattr(self.grid, method)(*arguments, **options)
        if self.asks_fresh_copy:
            fresh = getattr(copy.copy(self.grid), method)(*arguments, **options)
            assert outcome(path) == outcome(fresh)
        return path

    def check_cells(self, cells):
        walker = Walker(self.board)
        for cell in cells:
            assert self.grid.cost(cell) == self.board.cost(cell)
            assert self.grid.is_open(cell) is (cell in walker.open)
            assert sorted(self.grid.neighbors(cell)) == sorted({m[0] for m in walker.moves(cell)})
            for to in self.board.ground.keys() & self.board.around(cell, 1):
                assert close(self.grid.step_cost(cell, to), walker.price([cell, to]))

    def check_answer(
        self, path, start, goals, within=0, in_sight=False, partial=False, max_cost=None, **view
    ):
        view.pop("straight", None)  # It only chooses among the right answers.
        pass_only = set(view.pop("pass_only", ()))
        walker = Walker(self.board, [start, *(set(goals) - pass_only)], **view)
        costs = walker.ends_from(start, max_cost, pass_only)
        ends, complete = best_ends(
            self.board, costs, goals, within, partial, size=view.get("size", 1), in_sight=in_sight
        )
        check_cheapest(walker, path, start, costs, ends)
        assert path is None or path.complete is complete
        return path

    def check_path(self, start, goal, **options):
        path = self.ask("path", start, goal, **options)
        return self.check_answer(path, start, [goal], **options)

    def check_path_to_any(self, start, goals, **options):
        path = self.ask("path_to_any", start, goals, **options)
        return self.check_answer(path, start, goals, **options)

    def check_search(self, start, goal, slice_size=7, **options):
        path = finish(self.grid.search(start, goal, **options), slice_size)
        return self.check_answer(path, start, [goal], **options)

    def check_paths(self, pairs, workers=None, **options):
        paths = self.grid.paths(pairs, workers=workers, **options)
        for path, (start, goal) in zip(paths, pairs, strict=True):
            self.check_answer(path, start, [goal], **options)

    def check_fans(self, starts, goals, size=1):
        """Check every start against every goal: many paths for few runs of the slow oracle."""
        walker = Walker(self.board, size=size)
        for start in starts:
            costs = walker.costs_from(start)
            for goal in goals:
                path = self.ask("path", start, goal, size=size)
                check_cheapest(walker, path, start, costs, costs.keys() & {goal})
                assert self.grid.connected(start, goal, size=size) is (goal in costs)

    def check_connected(self, start, goal, size=1, avoid=()):
        costs = Walker(self.board, size=size, avoid=avoid).costs_from(start)
        expected = goal in costs and start not in avoid
        assert self.grid.connected(start, goal, size=size, avoid=avoid) is expected

    def check_reachable(self, start, max_cost, pass_only=(), **view):
        reach = self.grid.reachable(start, max_cost, pass_only=pass_only, **view)
        walker = Walker(self.board, [start], **view)
        costs = walker.ends_from(start, max_cost, set(pass_only))
        assert sorted(reach) == sorted(costs)
        assert all(close(reach[cell], cost) for cell, cost in costs.items())
        for cell in list(costs)[:: 1 + len(costs) // 10]:
            check_cheapest(walker, reach.path(cell), start, costs, {cell})

    def check_field(self, goals, walkers, field=None, **options):
        """Check a new field, or one made earlier from these arguments, and steer `walkers`."""
        if field is None:
            field = self.grid.field(goals, **options)
        model = FieldModel(self.board, goals, **options)
        for cell in self.board.cells:
            assert model.agree(field.cost(cell), model.costs.get(cell, WALL)), cell
        for cell in walkers:
            model.check_route(field, cell)
            model.check_sidestep(field, cell, walkers)
            model.check_moves(field, cell)
        assert field.next_many(walkers) == [field.next(cell) or cell for cell in walkers]
        return field

    def check_flight(self, goals, walkers, factor, **options):
        field = self.grid.field(goals, **options)
        costs = {cell: field.cost(cell) for cell in self.board.cells}
        values = {cell: -factor * cost for cell, cost in costs.items() if cost < WALL}
        options |= {"within": 0, "avoid": set(options.get("avoid", ())) - set(goals)}
        self.check_field(values, walkers, field.flee(factor), threats=set(goals), **options)

    def check_sight(self, a, b, radius=0, **view):
        expected = Walker(self.board, [a, b], **view).sees(a, b, radius)
        assert self.grid.line_of_sight(a, b, radius=radius, **view) is expected
        assert self.grid.line_of_sight(b, a, radius=radius, **view) is expected

    def check_visible(self, cell, radius):
        assert self.grid.visible(cell, radius) == Walker(self.board).visible(cell, radius)

    def check_smooth(self, path, radius=0, **view):
        cells, kept = list(path), self.grid.smooth(path, radius=radius, **view)
        walker = Walker(self.board, [cells[0], cells[-1]], **view)
        places = [cells.index(cell) for cell in kept]
        assert places == sorted({0, *places, len(cells) - 1})
        for first, last in pairwise(places):
            stretch, leg = cells[first : last + 1], [cells[first], cells[last]]
            if stretch != leg:
                assert walker.sees(*leg, radius)
                assert at_most(walker.leg_cost(*leg), walker.stretch_cost(stretch))
                assert all(self.board.touch(*move) for move in pairwise(stretch)), "cuts a portal"
                marked = self.board.cells_with_factors()
                assert marked.isdisjoint(stretch), "drops a move by a step factor"
                assert any(map(marked.isdisjoint, walker.lines(*leg))), "crosses a step factor"
        return kept

    def check_route(self, start, goal, radius, avoid=(), **options):
        """Sweep the disc along each leg, but for hops by portal and steps that may cut a corner."""
        board, grid = self.board, self.grid
        route = grid.route(start, goal, radius=radius, avoid=avoid, **options)
        size = max(math.ceil(2 * radius / min(board.pitch)), options.get("size", 1))
        ends = grid.to_cell(start), grid.to_cell(goal)
        if size == 1 and (not board.is_hex or radius < min(board.pitch) / 5):
            assert (route is None) is (grid.path(*ends, avoid=avoid, **options) is None)
        if route is None:
            return None
        assert route[0] == start
        assert route[-1] == goal or options.get("partial") or options.get("within")
        exempt = ends if size == 1 else [c for end in ends for c in board.around(end, size)]
        walker, points = Walker(board, exempt, avoid=avoid), [complex(*point) for point in route]
        for a, b in pairwise(route):
            (x, y), (next_x, next_y) = move = grid.to_cell(a, size), grid.to_cell(b, size)
            cuts = board.corners != "avoid" and abs(x - next_x) == abs(y - next_y) == 1
            if not (cuts and board.moves == 8) and move not in board.portals:
                leg, tips = (complex(*a), complex(*b)), [points[0], points[-1]]
                assert not walker.scraped(*leg, max(radius, 1e-7), tips, fences=size > 1), (a, b)
        return route

    def check_chokepoints(self, starts, goal):
        assert self.grid.chokepoints(starts, goal) == self.board.chokepoints(starts, goal)

    def check_clearance(self):
        distances = self.grid.clearance()
        for x, y in self.board.cells:
            assert close(distances[y, x], self.board.clearance((x, y))), (x, y)

    def check_inflated(self, radius):
        inflated, walls = self.grid.inflated(radius), self.board.near_walls(radius)
        for cell in self.board.cells:
            assert inflated.cost(cell) == (WALL if cell in walls else self.board.cost(cell)), cell


class FieldModel:
    """What a field should say. Starting values may cancel a walk, so they set the precision."""

    def __init__(self, board, goals, max_cost=None, within=0, threats=None, **view):
        values = goals if isinstance(goals, dict) else dict.fromkeys(goals, 0)
        self.goals, size = {}, view.get("size", 1)
        for goal in sorted(values, key=values.get, reverse=True):
            near = board.cells if within else [goal]
            self.goals |= {c: values[goal] for c in near if in_range(board, c, goal, within, size)}
        self.walker = Walker(board, goals, **view)
        self.walker.threats = threats or ()
        self.has_safe_cells = threats is not None and max_cost is not None
        self.costs = self.walker.costs_to(self.goals, max_cost)
        self.max_cost, self.size = max_cost, view.get("size", 1)
        self.slack = TOLERANCE * max(map(abs, self.goals.values()), default=0)

    def agree(self, a, b):
        return math.isclose(a, b, rel_tol=TOLERANCE, abs_tol=self.slack)

    def offers(self, cell):
        """What the whole walk comes to by way of each next cell."""
        moves = sorted(self.walker.moves(cell), key=lambda move: move[1], reverse=True)
        return {to: cost + self.costs[to] for to, cost, _ in moves if to in self.costs}

    def total(self, cell):
        """The cost from a cell, which may be a wall to step off."""
        if cell in self.walker.open:
            return self.costs.get(cell, WALL)
        total = min([self.goals.get(cell, WALL), *self.offers(cell).values()])
        return total if at_most(total, self.max_cost) else WALL

    def is_safe(self, cell):
        """Whether a fleeing unit is out of the range of the field that it flees from."""
        return self.has_safe_cells and cell in self.costs and cell not in self.goals

    def check_route(self, field, start):
        path, total = field.path(start), self.total(start)
        if total == WALL:
            assert path is None
            assert field.next(start) is None
            return
        check_walk(self.walker, path, start)
        assert not any(map(self.is_safe, path[:-1]))
        rest = self.costs[path[-1]] if self.is_safe(path[-1]) else self.goals[path[-1]]
        assert self.agree(path.cost + rest, total)
        assert [field.next(cell) for cell in path] == [*list(path)[1:], None]

    def check_moves(self, field, cell):
        moves, usual, offers = field.moves(cell), field.next(cell), self.offers(cell)
        assert moves[:1] == ([usual] if usual else [])
        assert len(set(moves)) == len(moves)
        assert all(self.agree(offers[to], self.total(cell)) for to in moves)
        downhill = {to for to in offers if usual and field.cost(to) < field.cost(cell)}
        # Past this, the oracle's own rounding could make a tie.
        if abs(self.total(cell)) < 1e5:
            assert {to for to in downhill if abs(offers[to] - offers[usual]) < 1e-13} <= set(moves)

    def entered(self, cell, to):
        """The cells that a unit comes to cover by a move."""
        before, after = (set(cells_of((*at, self.size, self.size))) for at in (cell, to))
        return after - before

    def is_free(self, cell, to, avoid):
        """Whether a legal move is still one, if some more cells are walls."""
        board, flanks = self.walker.board, [(cell[0], to[1]), (to[0], cell[1])]
        if board.moves == 8 and cell not in flanks and (cell, to) not in board.portals:
            clear = [
                f in self.walker.open and self.entered(cell, f).isdisjoint(avoid) for f in flanks
            ]
            if sum(clear) < {"avoid": 2, "cut": 1, "squeeze": 0}[board.corners]:
                return False
        return self.entered(cell, to).isdisjoint(avoid)

    def check_sidestep(self, field, cell, crowd):
        usual = field.next(cell)
        if usual is None:
            assert field.next(cell, avoid=crowd) is None
            return
        passed = [usual, (cell[0], usual[1]), (usual[0], cell[1])]
        in_the_way = set().union(*(self.entered(cell, at) for at in passed))
        assert field.next(cell, avoid=set(crowd) - in_the_way) == usual
        avoid = [max(self.entered(cell, usual)), *crowd]
        offers = {
            to: total
            for to, total in self.offers(cell).items()
            if self.is_free(cell, to, avoid)
            and field.cost(to) < field.cost(cell)
            and (cell in self.costs or at_most(total, self.max_cost))
        }
        other = field.next(cell, avoid=avoid)
        if other is None:
            # A unit on a goal that is a wall may stay there.
            stay = WALL if cell in self.walker.open else self.goals.get(cell, WALL)
            assert all(at_most(stay, total) for total in offers.values())
        else:
            assert self.agree(offers[other], min(offers.values()))
