"""Steps that cost by direction: `set_step_factor`, `set_slopes` and `step_cost`."""

import copy
import math
import pickle

import maps
import pytest
from dice import FACTOR_EDITS, FIELD_OPTIONS, REACH_OPTIONS
from twin import apply_edit, finish, outcome

EAST, WEST = (1, 0), (-1, 0)


@pytest.mark.parametrize("rules", maps.RULES, ids=maps.label)
def test_queries_with_factors_match_the_oracle(gs, dice, rules):
    for twin in dice.small_twins(gs, 5, [rules], FACTOR_EDITS):
        twin.check_cells(twin.board.cells)
        twin.check_path(*dice.cells(2), **dice.options())
        twin.check_search(*dice.cells(2), **dice.options())
        twin.check_reachable(dice.cell(), 6, **dice.options(REACH_OPTIONS))
        twin.check_field(dice.goals(), dice.cells(3), **dice.options(FIELD_OPTIONS))
        twin.grid.prepare()
        twin.check_fans(dice.cells(2), dice.cells(5))


@pytest.mark.parametrize("rules", maps.MAIN_RULES, ids=maps.label)
@pytest.mark.parametrize("kind", ["few", "few cheap", "slopes"])
def test_the_fast_kernels_match_the_oracle(core, dice, rules, kind):
    terrain = maps.hills if kind == "slopes" else dice.choice([maps.flat, maps.rare_swamps])
    twin = dice.large_twin(core, dice.choice([maps.boxes, maps.rooms]), terrain, (52, 43), **rules)
    goals = dice.cells(2)
    field = twin.check_field(goals, dice.cells(2))
    if kind == "slopes":
        twin.edit("set_slopes", dice.rows_of([0, 0.4, 1, 3]), {"downhill": -0.2, "max_rise": 2})
    for _ in range(20):
        factor = dice.choice([3, core.WALL, 0.2 if kind == "few cheap" else 1.1])
        twin.edit(
            "set_step_factor",
            (*dice.cell(), *dice.choice([(1, 4), (4, 1)])),
            dice.direction(),
            factor,
        )
    twin.check_field(goals, dice.cells(2), field)
    twin.check_fans(dice.cells(2), dice.cells(15))
    twin.check_fans(dice.cells(1), dice.cells(5), size=1 + twin.board.allows_size)
    twin.check_path(*dice.cells(2), turn_cost=0.5)
    twin.check_path_to_any(dice.cell(), dice.cells(4), within=2)
    twin.grid.prepare()
    twin.check_fans(dice.cells(1), dice.cells(15))


@pytest.mark.parametrize("rules", maps.MAIN_RULES, ids=maps.label)
@pytest.mark.parametrize("terrain", [maps.flat, maps.nearly_flat], ids=maps.label)
def test_a_path_goes_out_of_its_way_for_a_conveyor(core, dice, rules, terrain):
    """The heuristics must allow for it. A field uses none."""
    grid = dice.large_twin(core, maps.specks, terrain, (120, 100), **rules).grid
    for direction in (1, 0), (0, 1), (-1, 0), (0, -1):
        grid.set_step_factor((*dice.cell(), *(1 + 50 * abs(d) for d in direction)), direction, 0.1)
    for goal in dice.cells(4):
        field = grid.field([goal])
        for start in filter(grid.is_open, dice.cells(25)):
            path = grid.path(start, goal)
            assert (path.cost if path else core.WALL) == pytest.approx(field.cost(start))


def test_a_step_costs_the_cell_and_its_extra_cost_times_the_diagonal_and_the_factor(gs):
    grid = gs.Grid.from_costs([[1, 99], [99, 2]], moves=8, diagonal_cost=1.5)
    grid.set_step_factor((0, 0), (1, 1), 7)
    grid.set_step_factor((0, 0), (1, 1), 4)  # It replaces the first.
    assert (grid.step_cost((0, 0), (1, 1)), grid.step_cost((1, 1), (0, 0))) == (12, 1.5)
    assert grid.path((0, 0), (1, 1), extra_cost={(1, 1): 3}).cost == 30


def test_step_cost_takes_the_cheaper_of_a_step_and_a_portal(gs):
    grid = gs.Grid.from_costs([[1, 4, 1, None]])
    grid.add_portal((0, 0), (1, 0), 3)
    grid.add_portal((0, 0), (2, 0), 9)
    assert [grid.step_cost((0, 0), (x, 0)) for x in range(4)] == [gs.WALL, 3, 9, gs.WALL]
    grid.set_step_factor((0, 0), EAST, 0.5)
    assert grid.step_cost((0, 0), (1, 0)) == 2


def test_a_barred_step_blocks_no_sight_and_no_other_step(gs):
    grid = gs.Grid(maps.filled(3, 2), moves=8)
    grid.set_step_factor((0, 0), EAST, gs.WALL)
    assert set(grid.neighbors((0, 0))) == {(0, 1), (1, 1)}
    assert grid.is_walkable([(1, 0), (0, 0)])
    assert not grid.is_walkable([(0, 0), (1, 0)])
    assert grid.line_of_sight((0, 0), (2, 0), radius=0.4)
    assert len(grid.visible((0, 0), 5)) == 6


def test_a_big_unit_pays_the_factor_of_its_own_cell(gs):
    grid = gs.Grid(maps.filled(3, 2))
    grid.set_step_factor([(1, 0), (0, 1), (1, 1)], EAST, gs.WALL)
    grid.set_step_factor((0, 0), EAST, 3)
    assert grid.path((0, 0), (1, 0), size=2).cost == 3


def test_on_hexes_a_factor_is_for_the_cells_that_have_that_step(gs):
    grid = gs.Grid(maps.filled(3, 3), moves="odd-r")
    grid.set_step_factor((0, 0), (1, 1), 2)
    assert grid.version == 0
    grid.set_step_factor(None, (1, 1), 2)
    assert (grid.step_cost((0, 0), (1, 1)), grid.step_cost((0, 1), (1, 2))) == (gs.WALL, 2)


def test_slopes_follow_the_formula_and_replace_earlier_factors(gs):
    grid = gs.Grid(maps.filled(3, 2), moves=8, diagonal_cost=1)
    grid.set_step_factor((0, 0), (0, 1), 9)
    grid.set_slopes([[0, 2, 5], [0, 2, -2]], uphill=3, downhill=0.5, max_rise=2, max_drop=3)
    steps = {
        ((0, 0), (0, 1)): 1,
        ((0, 0), (1, 0)): 7,
        ((1, 0), (0, 0)): 2,
        ((0, 0), (1, 1)): pytest.approx(1 + 6 / math.sqrt(2)),
        ((1, 0), (2, 0)): gs.WALL,
        ((2, 0), (1, 0)): 2.5,
        ((1, 1), (2, 1)): gs.WALL,
    }
    assert {step: grid.step_cost(*step) for step in steps} == steps


@pytest.mark.parametrize("dtype", ["u1", "i8", "f4", ">f8"])
@pytest.mark.parametrize("indexing", ["xy", "ij"])
def test_arrays_are_laid_out_like_the_map(gs, dtype, indexing):
    np = pytest.importorskip("numpy")
    values = np.array([[1, 2, 4], [7, 3, 1]], dtype)
    values = values.T if indexing == "ij" else values
    grid = gs.Grid(np.zeros(values.shape), indexing=indexing)
    grid.set_slopes(values, downhill=1)
    assert [grid.step_cost((x, 0), (x, 1)) for x in range(3)] == [7, 2, 4]
    grid.set_step_factor(values > 1, (0, 1), values)
    assert [grid.step_cost((x, 0), (x, 1)) for x in range(3)] == [7, 2, 4]
    grid.set_step_factor(values > 1, (0, -1), values)
    assert [grid.step_cost((x, 1), (x, 0)) for x in range(3)] == [7, 3, 4]


@pytest.mark.parametrize(
    ("edit", "is_kept"),
    [
        (("set_step_factor", (0, 0), EAST, 2), True),
        (("set_step_factor", (0, 0), EAST, 1.5), False),
        (("set_step_factor", (1, 0), WEST, 0.5), False),
        (("set_slopes", [[0, 1]]), True),
        (("set_slopes", [[0, 0]]), False),
    ],
)
def test_only_a_factor_below_the_prepared_one_ends_prepare(gs, edit, is_kept):
    grid = gs.Grid([[0, 0]])
    grid.set_step_factor((0, 0), EAST, 2)
    grid.prepare()
    grid.set_step_factor((0, 0), EAST, 5)
    apply_edit(grid, *edit)
    assert grid.prepared is is_kept


def test_a_search_finds_a_conveyor_that_is_built_where_it_has_not_looked(gs):
    grid = gs.Grid(maps.filled(30, 5))
    search = grid.search((0, 0), (29, 0))
    search.step(3)
    grid.set_step_factor((0, 4, 30, 1), EAST, 0.125)
    assert finish(search).cost == 8 + 29 / 8


def test_smooth_route_and_straight_keep_to_a_conveyor(gs):
    grid = gs.Grid(maps.filled(9, 3), moves=8)
    grid.set_step_factor((2, 2, 4, 1), EAST, 0.125)
    path, belt = grid.path((0, 0), (8, 0), straight=True), [(x, 2) for x in range(2, 7)]
    assert set(belt) <= set(grid.smooth(path)) < set(path)
    assert set(grid.to_world_many(belt)) <= set(grid.route((0.5, 0.5), (8.5, 0.5), radius=0.3))


@pytest.mark.parametrize("radius", [0, 0.3, 0.9])
def test_no_straight_leg_goes_over_a_cliff(gs, radius):
    grid = gs.Grid(maps.filled(9, 6))
    grid.set_step_factor((4, 0, 1, 4), EAST, gs.WALL)
    assert max(y for _, y in grid.smooth(grid.path((0, 0), (8, 0)))) == 4
    assert max(y for _, y in grid.route((1, 1), (8, 1), radius=radius)) > 4


@pytest.mark.parametrize(("marked", "least"), [((2, 0), 3), ((2, 2), 5)])
def test_a_leg_neither_crosses_a_cell_with_a_factor_nor_replaces_one(gs, marked, least):
    grid = gs.Grid(maps.filled(5, 3), moves=8)
    path = [(0, 0), (1, 1), (2, 2), (3, 1), (4, 0)]
    assert grid.smooth(path) == [(0, 0), (4, 0)]
    grid.set_step_factor(marked, EAST, 2)
    assert len(grid.smooth(path)) >= least


def test_inflated_and_copies_have_factors_of_their_own(gs):
    grid = gs.Grid([[0, 0]])
    grid.set_step_factor((0, 0), EAST, 3)
    others = [grid.inflated(1), copy.copy(grid), pickle.loads(pickle.dumps(grid))]
    grid.set_step_factor((0, 0), EAST, 5)
    assert [other.step_cost((0, 0), (1, 0)) for other in others] == [3, 3, 3]


def test_factors_that_were_undone_leave_no_trace(gs, dice):
    twin = dice.large_twin(gs, maps.boxes, shape=(40, 30), moves=8)
    grid, fresh = twin.grid, copy.copy(twin.grid)
    grid.set_slopes(dice.rows_of([0, 1]), downhill=-0.5, max_rise=0.5)
    grid.set_slopes(dice.rows_of([4]))
    grid.set_step_factor(None, EAST, 0.01)
    grid.set_step_factor(None, EAST, 1)
    assert len(pickle.dumps(grid)) == len(pickle.dumps(fresh))
    for pair in dice.pairs(20):
        assert outcome(grid.path(*pair)) == outcome(fresh.path(*pair))


def test_a_tile_map_gives_each_grid_the_factors_of_cells_that_come_from_an_iterator(gs):
    world = gs.TileMap(["..."])
    early = world.grid(passable=".")
    world.set_step_factor(((x, 0) for x in range(2)), EAST, 3)
    assert [grid.path((0, 0), (2, 0)).cost for grid in (early, world.grid({".": 2}))] == [6, 12]
