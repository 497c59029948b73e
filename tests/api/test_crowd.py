"""A crowd's moves are legal and never collide, and its units get where they were sent."""

import gc
import itertools
import sys
import weakref

import maps
import pytest
from dice import CELL_EDITS
from oracle import WALL, Board, Walker, cells_of, close
from twin import apply_edit


class Referee:
    """Holds each step of a crowd to the oracle's rules."""

    def __init__(self, gs, grid, board):
        self.crowd, self.board = gs.Crowd(grid), board
        self.sizes, self.boards, self.walkers = {}, {}, {}

    def square(self, unit, cell):
        return set(cells_of((*cell, self.sizes[unit], self.sizes[unit])))

    def add(self, unit, cell, size=1, grid=None, board=None):
        self.crowd.add(unit, cell, size=size, grid=grid)
        self.sizes[unit], self.boards[unit] = size, board or self.board

    def walker(self, unit):
        key = self.boards[unit], self.sizes[unit]
        if key not in self.walkers:
            self.walkers[key] = Walker(key[0], size=key[1])
        return self.walkers[key]

    def step(self, ready=None):
        crowd, before = self.crowd, dict(self.crowd)
        moves = crowd.step(ready)
        assert dict(crowd) == before | moves
        assert ready is None or moves.keys() <= set(ready)
        covered = [(cell, unit) for unit in crowd for cell in self.square(unit, crowd[unit])]
        assert len(dict(covered)) == len(covered), "overlap"
        assert all(crowd.at(cell) == unit for cell, unit in covered)
        was = {cell: unit for unit in before for cell in self.square(unit, before[unit])}
        assert all(crowd.at(cell) is None for cell in was.keys() - dict(covered).keys())
        steps = {(before[unit], cell) for unit, cell in moves.items()}
        for unit, cell in moves.items():
            assert cell in [move[0] for move in self.walker(unit).moves(before[unit])]
            for other in {was.get(part, unit) for part in self.square(unit, cell)} - {unit}:
                left = self.square(unit, before[unit])
                assert left.isdisjoint(self.square(other, crowd[other])), "traded places"
            (x, y), (u, v) = before[unit], cell
            if abs(x - u) == abs(y - v) == 1:
                assert steps.isdisjoint([((x, v), (u, y)), ((u, y), (x, v))]), "crossed"
        return moves

    def settle(self, most_steps):
        """Step until all is at rest, and return the moves."""
        history = []
        for _ in range(most_steps):
            history.append(self.step())
            if not history[-1] and not any(self.step() for _ in range(20)):
                return history[:-1]
        raise AssertionError(f"still moving: {history[-1]}")


def staged(gs, text, **rules):
    """A referee for a drawing in which each letter is a unit, and its grid."""
    lines = text.split()
    rows = [[WALL if char == "#" else 1 for char in line] for line in lines]
    grid = gs.Grid.from_costs(rows, **rules)
    referee = Referee(gs, grid, Board(rows, **rules))
    for y, line in enumerate(lines):
        for x, char in enumerate(line):
            if char.isalpha():
                referee.add(char, (x, y), 2 if char.isupper() else 1)
    return referee, grid


def populated(gs, plan, starts, goals, moves, big=0):
    rows = [[WALL if wall else 1 for wall in row] for row in plan]
    referee = Referee(gs, gs.Grid.from_costs(rows, moves=moves), Board(rows, moves=moves))
    for unit, (start, goal) in enumerate(zip(starts, goals, strict=True)):
        referee.add(unit, start, 2 if unit < big else 1)
        referee.crowd.send(unit, goal)
    return referee


def two_rooms(side, length, width):
    plan = maps.filled(2 * side + length, side)
    maps.paint(plan, (side, 0, length, side), 1)
    maps.paint(plan, (side, side // 2 - 1, length, width), 0)
    return plan


both_squares = pytest.mark.parametrize("moves", [4, 8])


@pytest.mark.parametrize("rules", maps.MAIN_RULES, ids=maps.label)
def test_every_step_is_legal_whatever_happens(gs, dice, rules):
    moved = 0
    for _ in range(8):
        tiles = [dice.choices("....,~#", k=11) for _ in range(9)]
        world = gs.TileMap(tiles, **rules)
        tables = {".": 1, ",": 3, "~": WALL, "#": WALL}, {".": 2, ",": 1, "~": 1, "#": WALL}
        grids = [world.grid(table) for table in tables]
        boards = [Board([[*map(table.get, row)] for row in tiles], **rules) for table in tables]
        dice.board = boards[0]
        referee, kinds, orders = Referee(gs, grids[0], boards[0]), {}, []
        crowd, names = referee.crowd, itertools.count()
        for _ in range(70):
            for _ in range(dice.choice([0, 1, 4])):
                unit, cell, kind = next(names), dice.cell(), dice.randrange(2)
                size = dice.choice([1, 1, 1, 1, 2, 2, 3]) if boards[0].allows_size else 1
                square = cells_of((*cell, size, size))
                if all(part in boards[0].ground and crowd.at(part) is None for part in square):
                    referee.add(unit, cell, size, grids[kind], boards[kind])
                    kinds[unit] = kind, size
                else:
                    with pytest.raises(ValueError, match=r"overlap|stick out"):
                        crowd.add(unit, cell, size=size, grid=grids[kind])
            for unit in dice.sample([*crowd], min(len(crowd), 3)):
                kind, size = kinds[unit]
                field = grids[kind].field(dice.valued_goals(), size=size)
                shared = [goal for fits, goal in orders[-4:] if fits == kinds[unit]]
                goal = dice.choice([None, dice.cell(), dice.cell(), field, field.flee(), *shared])
                crowd.send(unit, goal)
                orders.append((kinds[unit], goal))
            if crowd and dice.random() < len(crowd) / 40:
                crowd.remove(dice.choice([*crowd]))
            if dice.random() < 0.3:
                method, *arguments = dice.edit()
                for target in (*boards, *(grids if method in CELL_EDITS else [world])):
                    apply_edit(target, method, *arguments)
                where, tile = dice.cell(), dice.choice(".,~")
                world.set_tile(where, tile)
                for board, table in zip(boards, tables, strict=True):
                    board.set_cost(where, table[tile])
                referee.walkers.clear()
            ready = dice.choice([None, None, dice.sample([*crowd], len(crowd) // 2)])
            moved += len(referee.step(ready))
    assert moved > 500


def test_a_unit_on_its_own_walks_a_cheapest_path_and_follows_edits(gs, dice):
    for twin in dice.small_twins(gs, 60):
        crowd, start, goal = gs.Crowd(twin.grid), dice.cell(), dice.cell()
        crowd.add("unit", start)
        crowd.send("unit", dice.choice([goal, twin.grid.field([goal])]))
        for _ in range(12):
            walker, here = Walker(twin.board), crowd["unit"]
            costs = walker.costs_to({goal: 0})
            totals = {to: walker.price([here, to]) + costs[to] for to in costs if to != here}
            least = min(totals.values(), default=WALL)
            moves = crowd.step()
            if here in walker.open and (here == goal or least == WALL):
                assert moves == {}
                assert crowd.arrived("unit") is (here == goal)
            elif least < WALL:
                assert close(totals[moves["unit"]], least)
            if dice.random() < 0.5:
                twin.edit(*dice.edit())


@both_squares
def test_two_rooms_trade_their_units_through_a_corridor(gs, dice, moves):
    west, east = cells_of((0, 0, 6, 6)), cells_of((12, 0, 6, 6))
    goals = dice.sample(east, 10) + dice.sample(west, 10)
    starts = dice.sample(west, 10) + dice.sample(east, 10)
    referee = populated(gs, two_rooms(6, 6, 1), starts, goals, moves)
    referee.settle(170)
    assert list(referee.crowd.values()) == goals


def test_all_arrive_in_aisles_one_cell_wide(gs, dice):
    plan = [[int(x % 6 > 0 and y % 3 > 0) for x in range(19)] for y in range(13)]
    floor = [(x, y) for x, y in cells_of((0, 0, 19, 13)) if not plan[y][x]]
    goals = dice.sample(floor, 35)
    referee = populated(gs, plan, dice.sample(floor, 35), goals, 4)
    referee.settle(300)
    assert list(referee.crowd.values()) == goals


@pytest.mark.parametrize("moves", [4, 8, "odd-r"])
def test_units_with_one_goal_gather_round_it_and_close_up_when_one_leaves(gs, dice, moves):
    starts, goal = dice.sample(cells_of((0, 0, 6, 15)), 40), (16, 7)
    referee = populated(gs, maps.filled(24, 15), starts, [goal] * 40, moves)
    crowd, costs = referee.crowd, Walker(referee.board).costs_to({goal: 0})
    for _ in range(3):
        referee.settle(80)
        assert all(map(crowd.arrived, crowd))
        assert crowd.at(goal) is not None
        assert max(map(costs.get, crowd.values())) <= sorted(costs.values())[40] + 1
        crowd.remove(crowd.at(goal))


@both_squares
@pytest.mark.parametrize("shared", [False, True], ids=["own goals", "one goal"])
def test_vehicles_and_soldiers_pass_a_gap(gs, dice, moves, shared):
    spots = [(x, y) for x, y in cells_of((0, 0, 12, 12)) if x % 2 == y % 2 == 0]
    goals = [(22, 5)] * 20 if shared else [(x + 16, y) for x, y in dice.sample(spots, 20)]
    plan = [[*row, 0, 0] for row in two_rooms(12, 2, 2)]
    referee = populated(gs, plan, dice.sample(spots, 20), goals, moves, big=6)
    referee.settle(250)
    assert all(map(referee.crowd.arrived, referee.crowd))
    assert min(x for x, _ in referee.crowd.values()) >= 14


@both_squares
def test_groups_of_mixed_sizes_with_nearby_goals_come_to_rest(gs, dice, moves):
    spots = [(x, y) for x, y in cells_of((0, 0, 18, 18)) if x % 2 == y % 2 == 0]
    for _ in range(1 if gs.BACKEND == "python" else 10):
        goals = dice.choices([(6, 8), (10, 9)], k=40)
        referee = populated(gs, maps.filled(18, 18), dice.sample(spots, 40), goals, moves, big=12)
        referee.settle(300)
        assert all(map(referee.crowd.arrived, referee.crowd))


PUZZLES = {  # A drawing, and some units' goals.
    "leave a dead end": ("..### .a..b ..###", {"a": (4, 1), "b": (0, 0)}),
    "idle in a dead end": ("..### .a..b ..###", {"a": (4, 1)}),
    "wrong order in a dead end": ("..### ..ab. ..###", {"a": (4, 1), "b": (3, 1)}),
    "idle in a door": ("..#.. a.b.. ..#..", {"a": (4, 1)}),
    "arrived in a door": ("..#.. a.b.. ..#..", {"a": (4, 1), "b": (2, 1)}),
    "one passing place": ("a.....b ###.###", {"a": (6, 0), "b": (0, 0)}),
    "vehicles head on": ("........ ........ A.....B. ........", {"A": (6, 2), "B": (0, 2)}),
    "vehicle parked in a gap": ("....#.... A...B.... ......... ....#....", {"A": (7, 1)}),
}


@both_squares
@pytest.mark.parametrize(("text", "goals"), PUZZLES.values(), ids=PUZZLES)
def test_units_give_way(gs, text, goals, moves):
    referee, _ = staged(gs, text, moves=moves)
    for unit, goal in goals.items():
        referee.crowd.send(unit, goal)
    referee.settle(30)
    assert {unit: referee.crowd[unit] for unit in goals} == goals


@both_squares
def test_goals_that_need_the_same_cells_come_to_rest(gs, moves):
    referee, grid = staged(
        gs, "A....a..b ......... ......... ......... B....c..d .........", moves=moves
    )
    goals = {"A": (3, 2), "B": (4, 2), "a": (4, 3), "b": (4, 3)}
    for unit, goal in (goals | {unit: grid.field([(4, 3)]) for unit in "cd"}).items():
        referee.crowd.send(unit, goal)
    referee.settle(40)
    assert all(map(referee.crowd.arrived, referee.crowd))


def test_a_unit_walks_round_guards_that_are_not_ready(gs):
    referee, _ = staged(gs, "..b.. ..c.. a.d.. ..e.. .....")
    referee.crowd.send("a", (4, 2))
    for _ in range(10):
        referee.step(["a"])
    assert referee.crowd["a"] == (4, 2)


def test_a_unit_waits_for_a_route_and_steps_off_a_wall(gs):
    grid = gs.Grid([[0, 1, 0], [0, 1, 0]])
    crowd = gs.Crowd(grid)
    crowd.add("sent", (0, 0))
    crowd.add("idle", (2, 1))
    crowd.send("sent", (2, 0))
    assert (crowd.step(), crowd.arrived("sent"), crowd.arrived("idle")) == ({}, False, False)
    grid.unblock((1, 0))
    assert crowd.step() == {"sent": (1, 0)}
    crowd.send("sent", None)
    assert crowd.step() == {}
    grid.block((2, 1))
    assert crowd.step() == {"idle": (2, 0)}


def test_a_grid_that_only_the_crowd_keeps_still_follows_its_tile_map(gs):
    world = gs.TileMap(["~.~"])
    crowd = gs.Crowd(world.grid(passable="."))
    crowd.add("boat", (0, 0), grid=world.grid(passable="~"))
    crowd.send("boat", (2, 0))
    gc.collect()
    world.set_tile((1, 0), "~")
    assert crowd.step() == {"boat": (1, 0)}


def test_a_unit_keeps_out_of_what_its_field_avoids(gs):
    grid = gs.Grid(maps.filled(3, 3))
    crowd = gs.Crowd(grid)
    crowd.add("wary", (1, 1))
    crowd.add("pusher", (0, 1))
    crowd.send("wary", grid.field([(1, 1)], avoid=[(1, 0)], extra_cost={(1, 2): WALL}))
    crowd.send("pusher", (2, 1))
    assert crowd.step() == {"pusher": (1, 1), "wary": (2, 1)}


def test_a_long_line_is_pushed_without_recursion(gs):
    crowd = gs.Crowd(gs.Grid([[0] * 10_001]))
    for x in range(10_000):
        crowd.add(x, (x, 0))
    crowd.send(0, (1, 0))
    assert crowd.step() == {x: (x + 1, 0) for x in range(10_000)}
    crowd.send(0, (2, 0))
    assert crowd.step() == {}


def busy_crowd(gs):
    referee, _ = staged(gs, "A...#.. ....... ab..c.d e...#..", moves=8)
    for unit, goal in {"a": (6, 2), "b": (6, 2), "d": (0, 3), "A": (2, 0)}.items():
        referee.crowd.send(unit, goal)
    referee.crowd.step()
    return referee.crowd


def future(crowd):
    cells = [crowd.at(cell) for cell in cells_of((0, 0, 7, 4))]
    return dict(crowd), cells, [*map(crowd.arrived, crowd)], [crowd.step() for _ in range(6)]


def test_the_order_of_ready_does_not_matter(gs):
    first, second = busy_crowd(gs), busy_crowd(gs)
    for _ in range(8):
        assert first.step(sorted(first)) == second.step(sorted(second, reverse=True) * 2)


def test_a_refused_call_changes_nothing(gs):
    crowd, other = busy_crowd(gs), gs.Grid(maps.filled(7, 4), moves=8)
    crowd.add("f", (6, 0), grid=other)
    for call, error, message in [
        (lambda: gs.Crowd([[0]]), TypeError, "must be a Grid"),
        (lambda: crowd.add("a", (5, 0)), ValueError, "already in"),
        (lambda: crowd.add([], (5, 0)), TypeError, "unhashable"),
        (lambda: crowd.add("z", crowd["a"]), ValueError, "would overlap 'a'"),
        (lambda: crowd.add("z", (9, 0)), ValueError, "off the map"),
        (lambda: crowd.add("z", (6, 3), size=2), ValueError, "stick out"),
        (lambda: crowd.add("z", (5, 0), size=0), ValueError, "size must be"),
        (lambda: crowd.add("z", (5, 0), grid=gs.Grid([[0]])), ValueError, "shape and moves"),
        (lambda: crowd.remove("z"), KeyError, "not in the crowd"),
        (lambda: crowd.arrived("z"), KeyError, "not in the crowd"),
        (lambda: crowd.send("a", (9, 0)), ValueError, "off the map"),
        (lambda: crowd.send("a", other.field([(0, 0)])), ValueError, "another grid"),
        (lambda: crowd.send("f", other.field([(0, 0)], size=2)), ValueError, "for size 2"),
        (lambda: crowd.step(["a", "z"]), KeyError, "not in the crowd"),
        (lambda: crowd.step(5), TypeError, "ready must be"),
    ]:
        with pytest.raises(error, match=message):
            call()
    crowd.remove("f")
    assert future(crowd) == future(busy_crowd(gs))


CALLS = {
    "step": lambda crowd: crowd.step(),
    "add": lambda crowd: crowd.add("z", (5, 0), size=2),
    "remove": lambda crowd: crowd.remove("b"),
    "send": lambda crowd: crowd.send("b", (0, 3)),
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_ctrl_c_before_any_line_changes_nothing(gs, call):
    expected = future(busy_crowd(gs))
    stride = 97 if gs.BACKEND == "python" and call is CALLS["step"] else 1
    for countdown in itertools.count(0, stride):
        crowd, lines = busy_crowd(gs), itertools.count(-countdown)

        def trace(frame, event, _argument, lines=lines):
            # Python notices no signal between the end of a `with` block and its built-in exit,
            # and it cannot raise one from the callback of a weak reference.
            is_exempt = frame.f_code.co_name == "read" or "weakref" in frame.f_code.co_filename
            if event == "line" and not is_exempt and next(lines) == 0:
                raise KeyboardInterrupt
            return trace

        sys.settrace(trace)
        try:
            call(crowd)
            break
        except KeyboardInterrupt:
            pass
        finally:
            sys.settrace(None)
        assert future(crowd) == expected, countdown
    assert countdown
    assert future(crowd) != expected


def test_a_crowd_lets_go_of_a_unit_that_is_removed_and_of_its_field(gs):
    grid, unit = gs.Grid(maps.filled(4, 1)), type("Unit", (), {})()
    crowd, field = gs.Crowd(grid), grid.field([(2, 0), (3, 0)])
    crowd.add(unit, (0, 0))
    crowd.send(unit, field)
    crowd.step()
    crowd.remove(unit)
    references = weakref.ref(unit), weakref.ref(field)
    del unit, field
    gc.collect()
    assert [reference() for reference in references] == [None, None]
