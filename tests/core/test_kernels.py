"""Maps shaped to reach each short cut of the compiled core, and the places where they go wrong."""

import copy
import functools
import itertools

import maps
import pytest
from dice import CELL_EDITS
from oracle import WALL, close
from twin import Twin, finish

each_square_rule = pytest.mark.parametrize("rules", maps.SQUARE_RULES, ids=maps.label)
each_main_rule = pytest.mark.parametrize("rules", maps.MAIN_RULES, ids=maps.label)


def check_against_the_heap(grid, pairs, **options):
    """A sliced search is plain A*, and far quicker to ask than the oracle."""
    for pair in pairs:
        path, plain = grid.path(*pair, **options), finish(grid.search(*pair, **options))
        assert (path is None) is (plain is None), pair
        assert path is None or (close(path.cost, plain.cost) and grid.is_walkable(path)), pair


@each_square_rule
@pytest.mark.parametrize("plan", maps.PLANS, ids=maps.label)
def test_one_cost_maps_give_cheapest_paths(core, dice, plan, rules):
    twin = dice.large_twin(core, plan, shape=dice.sample([66, 30], 2), **rules)
    twin.check_fans(dice.cells(1), dice.cells(20))
    check_against_the_heap(twin.grid, dice.pairs(60))


@each_main_rule
@pytest.mark.parametrize("terrain", maps.TERRAINS, ids=maps.label)
def test_terrain_gives_cheapest_paths(core, dice, terrain, rules):
    twin = dice.large_twin(core, maps.boxes, terrain, shape=(66, 35), **rules)
    twin.check_fans(dice.cells(1), dice.cells(20))
    check_against_the_heap(twin.grid, dice.pairs(40))


@each_main_rule
@pytest.mark.parametrize("terrain", [maps.flat, maps.bands, maps.nearly_flat], ids=maps.label)
def test_long_searches_agree_with_the_heap(core, dice, terrain, rules):
    twin = dice.large_twin(core, dice.choice(maps.PLANS), terrain, shape=(290, 130), **rules)
    check_against_the_heap(twin.grid, dice.pairs(15))


@each_square_rule
def test_scans_notice_a_gap_at_every_offset_in_a_word(core, rules):
    """Two corridors share one door, so a scan that misses it finds no path."""
    length = 260
    for flip in (lambda *cell: cell, lambda x, y: (y, x)):
        grid = core.Grid(maps.filled(*flip(length, 9)), **rules)
        grid.block((*flip(0, 4), *flip(length, 1)))
        for door in range(length):
            grid.unblock(flip(door, 4))
            check_against_the_heap(grid, [(flip(x, 3), flip(x, 5)) for x in (0, length - 1)])
            grid.block(flip(door, 4))


@each_square_rule
def test_a_goal_in_the_middle_of_a_jump_is_not_passed(core, rules):
    twin = Twin(core, maps.filled(131, 131, 1), **rules)
    for start in (0, 0), (130, 130), (65, 65), (0, 130):
        for i in range(131):
            for goal in (i, start[1]), (start[0], i), (i, i), (i, 77), (57, i):
                assert close(twin.grid.path(start, goal).cost, twin.board.empty_walk(start, goal))


@pytest.mark.parametrize("side", [1, 2, 54, 55, 56, 57, 62, 63, 64, 65, 111, 112, 113, 127, 128])
def test_paths_run_along_the_edges_of_maps_about_a_word_wide(core, dice, side):
    for width, height in (side, 9), (9, side):
        rules = dice.choice(maps.SQUARE_RULES)
        twin = dice.large_twin(core, maps.specks, shape=(width, height), **rules)
        corners = [(x, y) for x in (0, width - 1) for y in (0, height - 1)]
        twin.check_fans(corners, corners + dice.cells(4))


@each_square_rule
def test_a_start_on_a_wall_may_leave_in_any_legal_direction(core, dice, rules):
    twin = dice.large_twin(core, dice.choice([maps.boxes, maps.rooms, maps.slashes]), **rules)
    walls = sorted(twin.board.walls)
    check_against_the_heap(twin.grid, [(dice.choice(walls), dice.cell()) for _ in range(200)])


@each_main_rule
def test_edits_move_a_grid_between_kernels_and_back(core, dice, rules):
    twin = dice.large_twin(core, maps.specks, shape=(66, 24), **rules)
    everywhere = (0, 0, 66, 24)
    rubble = [("block", cell) for cell in dice.cells(450)]
    stages = [
        [("set_cost", (30, 0, 3, 22), 9)],
        [("set_cost", (30, 0, 3, 22), 1)],
        [("set_cost", everywhere, 0.5)],
        [("set_cost", (0, 3, 66, 1), 0.01), ("block", (0, 3, 66, 1))],
        [("unblock", everywhere)],
        [("set_cost", cell, dice.uniform(1, 1e9)) for cell in dice.cells(40)],
        [("set_cost", everywhere, 2), *rubble],
        [("unblock", everywhere), ("add_portal", (1, 1), (64, 22), 0)],
        [("remove_portal", (1, 1), (64, 22)), ("add_fence", (1, 1), (2, 1))],
        [("remove_fence", (1, 1), (2, 1))],
    ]
    for edits in stages:
        for method, *arguments in edits:
            getattr(twin.grid, method)(*arguments)
            getattr(twin.board, method)(*arguments)
        twin.check_fans([(1, 1)], [(2, 1), *dice.cells(10)])


@each_square_rule
def test_big_units_see_each_edit(core, dice, rules):
    twin = dice.large_twin(core, maps.boxes, shape=(70, 18), **rules)
    for size in 2, 3, 2, 5, 3:
        twin.check_fans(dice.cells(1), dice.cells(10), size=size)
        for _ in range(4):
            twin.edit(*dice.edit(["block", "unblock"]))


@each_main_rule
@pytest.mark.parametrize("terrain", [maps.flat, maps.bands], ids=maps.label)
def test_options_agree_with_the_heap_between_edits(core, dice, terrain, rules):
    twin = dice.large_twin(core, dice.choice(maps.PLANS), terrain, **rules)
    for _ in range(40):
        twin.edit(*dice.edit(["block", "unblock"] if terrain is maps.flat else CELL_EDITS))
        check_against_the_heap(twin.grid, dice.pairs(2), **dice.options())


@each_main_rule
def test_a_dear_crossing_is_found_after_the_cheap_side_runs_out(core, rules):
    rows = maps.filled(80, 20, 0.001)
    maps.paint(rows, (40, 0, 1, 20), WALL)
    rows[3][40], rows[17][40] = 1e12, 0.9e12
    Twin(core, rows, **rules).check_fans([(0, 3)], [(79, 3), (41, 17), (40, 3)])


@pytest.mark.parametrize("turn_cost", [1e-9, 0.001, 0.7, 3, 500])
@pytest.mark.parametrize("terrain", [maps.flat, maps.rare_swamps], ids=maps.label)
@pytest.mark.parametrize("plan", [maps.boxes, maps.rooms, maps.slashes, maps.halls], ids=maps.label)
def test_jumps_pay_for_turns(core, dice, plan, terrain, turn_cost):
    twin = dice.large_twin(core, plan, terrain, shape=dice.sample([130, 40], 2))
    twin.check_path(*dice.cells(2), turn_cost=turn_cost)
    check_against_the_heap(twin.grid, dice.pairs(30), turn_cost=turn_cost)


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        *((rules, {}) for rules in maps.SQUARE_RULES),
        ({}, {"turn_cost": 0.3}),
        ({}, {"turn_cost": 4}),
    ],
    ids=maps.label,
)
@pytest.mark.parametrize("plan", [maps.specks, maps.boxes, maps.rooms], ids=maps.label)
def test_jumps_stop_for_extra_costs_goals_fences_and_portals(core, dice, plan, rules, options):
    grid = dice.large_twin(core, plan, shape=(70, 60), **rules).grid
    check = functools.partial(check_against_the_heap, **options)
    for _ in range(6):
        crowd = {cell: dice.choice([0.3, 5, WALL]) for cell in dice.cells(70)}
        check(grid, dice.pairs(5), extra_cost=crowd)
        check(grid, dice.pairs(5), within=dice.randint(1, 6))
        start, *goals = dice.cells(12)
        paths = [path for goal in goals if (path := grid.path(start, goal, **options))]
        nearest = grid.path_to_any(start, goals, **options)
        assert not paths or close(nearest.cost, min(path.cost for path in paths))
    for _ in range(6):
        for cell in dice.cells(9):
            for x, y in dice.sample(grid.neighbors(cell), min(2, len(grid.neighbors(cell)))):
                if abs(x - cell[0]) + abs(y - cell[1]) == 1:
                    grid.add_fence(cell, (x, y), one_way=dice.random() < 0.5)
        a, b = dice.cells(2)
        if a != b:
            grid.add_portal(a, b, dice.choice([0, 7]), one_way=dice.random() < 0.5)
        grid.block(dice.cell())
        check(grid, dice.pairs(20))
        check(grid, dice.pairs(3), avoid=dice.cells(10))
    # These begin life with their fences and portals, and never see them added.
    for descendant in (copy.copy(grid), grid.inflated(0)):
        check(descendant, dice.pairs(20))
        descendant.prepare()
        check(descendant, dice.pairs(20))


@pytest.mark.parametrize("cost", [0.1, 0.3, 0.7, 1 / 3, 1e-3])
@pytest.mark.parametrize("moves", [4, "odd-r"])
def test_a_field_of_one_cost_is_right_however_its_sums_round(core, dice, moves, cost):
    rows, goals = maps.noise(dice, 150, 150), [(dice.randrange(150), y) for y in range(0, 150, 15)]
    grids = [core.Grid(rows, {0: each, 1: WALL}, moves=moves) for each in (1, cost)]
    steps, scaled = (grid.field(goals) for grid in grids)
    for cell in itertools.product(range(150), repeat=2):
        assert scaled.cost(cell) == pytest.approx(steps.cost(cell) * cost)


@pytest.mark.parametrize("within", [2**31 - 1, 2**31, 2**32, 10**30])
@pytest.mark.parametrize("terrain", [maps.flat, maps.hills], ids=maps.label)
def test_a_range_may_be_wider_than_a_32_bit_integer(gs, dice, terrain, within):
    grid = dice.large_twin(gs, maps.boxes, terrain, (20, 20)).grid
    assert grid.path((3, 4), (2**30, -(2**30) + 9), within=within) == [(3, 4)]
