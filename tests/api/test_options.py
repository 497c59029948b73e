"""The options of a query, alone and together, and queries with many goals."""

from array import array
from itertools import combinations

import maps
import pytest
from dice import EDITS, PATH_OPTIONS
from twin import outcome

COMBINATIONS = [
    *combinations(PATH_OPTIONS, 1),
    *combinations(PATH_OPTIONS, 2),
    tuple(PATH_OPTIONS),
]


@pytest.mark.parametrize("names", COMBINATIONS, ids="+".join)
def test_options_match_the_oracle(gs, dice, names):
    for twin in dice.small_twins(gs, len(maps.RULES)):
        twin.check_path(*dice.cells(2), **{name: dice.option(name) for name in names})


def test_path_to_any_matches_the_oracle(gs, dice):
    for twin in dice.small_twins(gs, 90):
        twin.check_path_to_any(dice.cell(), dice.goals(), **dice.options())


def test_a_batch_matches_the_oracle(gs, dice):
    for twin in dice.small_twins(gs, 30, edits=EDITS):
        twin.check_paths(dice.pairs(3), **dice.options())


@pytest.mark.parametrize("rules", maps.MAIN_RULES, ids=maps.label)
@pytest.mark.parametrize("count", [8, 9, 200])
def test_the_nearest_of_many_distant_goals_is_found(gs, dice, rules, count):
    twin = dice.large_twin(gs, maps.boxes, dice.choice([maps.flat, maps.bands]), (60, 20), **rules)
    goals = dice.sample([cell for cell in twin.board.cells if cell[0] > 40], count)
    twin.check_path_to_any((0, 10), goals, **dice.options())


def test_no_goals_give_no_path_even_a_partial_one(gs):
    assert gs.Grid([[0]]).path_to_any((0, 0), [], partial=True) is None


def test_a_big_unit_needs_a_wide_gap_and_pays_for_one_cell(gs):
    grid = gs.Grid.from_text("..#..\n.....\n..#..\n.....\n.....")
    grid.set_cost((0, 4, 5, 1), 9)
    assert grid.path((0, 0), (3, 0), size=2).cost == 9
    assert grid.path((0, 0), (4, 0), size=2) is None


@pytest.mark.parametrize("size", [3, 64, 2**31, 10**30])
def test_a_unit_larger_than_the_map_goes_nowhere(gs, size):
    assert gs.Grid(maps.filled(2, 2)).path((0, 0), (1, 0), size=size) is None


def test_a_unit_passes_its_allies_but_ends_on_none(gs):
    grid, allies = gs.Grid(maps.filled(6, 1)), [(0, 0), (1, 0), (3, 0), (9, 9)]
    assert grid.path((0, 0), (2, 0), pass_only=allies).cost == 2
    assert grid.path((0, 0), (3, 0), pass_only=allies) is None
    assert grid.path((0, 0), (0, 0), pass_only=allies) == [(0, 0)]
    assert grid.path((0, 0), (4, 0), within=1, pass_only=allies)[-1] == (4, 0)
    short = grid.path((0, 0), (3, 0), partial=True, pass_only=allies)
    assert (short[-1], short.complete) == ((2, 0), False)
    reach = grid.reachable((0, 0), 3, pass_only=allies)
    assert dict(reach) == {(0, 0): 0, (2, 0): 2}
    assert ((1, 0) in reach, reach.path((1, 0)), len(reach.path((2, 0)))) == (False, None, 3)


def test_an_avoided_goal_that_is_pass_only_stays_a_wall(gs):
    grid, enemy, ally = gs.Grid(maps.filled(5, 1)), (3, 0), (2, 0)
    options = {"within": 1, "avoid": [enemy], "pass_only": [ally, enemy]}
    assert grid.path((0, 0), enemy, **options) is None
    assert grid.path_to_any((0, 0), [enemy], partial=True, **options)[-1] == (1, 0)


def test_a_big_unit_ends_with_no_part_on_an_ally(gs):
    grid = gs.Grid(maps.filled(6, 2))
    assert list(grid.reachable((0, 0), 9, size=2, pass_only=[(3, 1)])) == [(0, 0), (1, 0), (4, 0)]


def test_avoiding_all_units_can_chase_one_of_them(gs):
    units = [(0, 0), (1, 0), (2, 0)]
    path = gs.Grid(maps.filled(3, 2)).path((0, 0), (2, 0), avoid=iter(units))
    assert path == [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]


def test_each_pair_of_a_batch_exempts_only_its_own_ends(gs):
    pairs = [((0, 0), (1, 0)), ((0, 0), (2, 0))]
    assert gs.Grid([[0, 0, 0]]).paths(pairs, avoid=[(1, 0)]) == [[(0, 0), (1, 0)], None]


@pytest.mark.parametrize("name", PATH_OPTIONS)
@pytest.mark.parametrize("terrain", [maps.flat, maps.bands], ids=maps.label)
def test_an_option_does_not_leak_into_the_next_query(gs, dice, terrain, name):
    grid = dice.large_twin(gs, maps.specks, terrain, (30, 12), moves=8).grid
    version = grid.version
    for pair in dice.pairs(10):
        before = outcome(grid.path(*pair))
        grid.path(*pair, **{name: dice.option(name)})
        assert outcome(grid.path(*pair)) == before
    assert grid.version == version


def test_extra_cost_queues_behind_a_small_crowd_and_walks_round_a_large_one(gs):
    grid = gs.Grid(maps.filled(3, 2))
    assert grid.path((0, 0), (2, 0), extra_cost={(1, 0): 1.5}).cost == 3.5
    assert grid.path((0, 0), (2, 0), extra_cost={(1, 0): 2.5}).cost == 4


def test_within_reaches_across_walls_to_a_goal_that_is_one(gs):
    grid = gs.Grid.from_text("...##")
    assert outcome(grid.path((0, 0), (4, 0), within=3)) == ([(0, 0), (1, 0)], 1, True)
    assert grid.path((0, 0), (4, 0), within=1) is None
    assert grid.path((0, 0), (4, 0), within=10**30) == [(0, 0)]


@pytest.mark.parametrize(("top", "bottom", "end"), [(2, 3, (1, 0)), (3, 2, (1, 2))])
def test_a_partial_path_takes_the_cheaper_of_equally_near_cells(gs, top, bottom, end):
    grid = gs.Grid.from_costs([[1, top, None], [1, None, 1], [1, bottom, None]], moves=8)
    assert outcome(grid.path((0, 1), (2, 1), partial=True)) == (
        [(0, 1), (0, end[1]), end],
        3,
        False,
    )


def test_a_partial_path_may_be_the_start_alone(gs):
    path = gs.Grid([[0, 0, 1, 0]]).path((1, 0), (3, 0), partial=True)
    assert outcome(path) == ([(1, 0)], 0, False)


def test_max_cost_is_inclusive_despite_rounding(gs):
    grid = gs.Grid.from_costs([[0.2] * 17])
    assert len(grid.path((0, 0), (15, 0), max_cost=3)) == 16
    assert grid.path((0, 0), (15, 0), max_cost=2.999_999) is None


@pytest.mark.parametrize("terrain", [maps.flat, maps.hills, maps.nearly_flat], ids=maps.label)
def test_a_path_fits_in_a_budget_of_its_own_cost(core, dice, terrain):
    grid = dice.large_twin(core, maps.boxes, terrain, moves=8).grid
    for path in filter(None, grid.paths(dice.pairs(40))):
        assert grid.path(path[0], path[-1], max_cost=path.cost)
        assert len(path) == 1 or not grid.path(path[0], path[-1], max_cost=path.cost * (1 - 1e-8))


@pytest.mark.parametrize("within", [2**31 - 1, 2**31, 2**32, 10**30])
def test_a_range_too_large_for_32_bits_reaches_everywhere(gs, within):
    grid = gs.Grid([[0] * 5] * 4)
    assert grid.field([(4, 3)], within=within, size=2).cost((0, 0)) == 0
    assert grid.field([(2**30, 0)], within=within).cost((0, 0)) == 0
    assert grid.path((0, 0), (4, 3), within=within, size=2, in_sight=True) == [(0, 0)]


def test_a_coordinate_in_an_array_is_not_cut_to_32_bits(gs):
    cells = memoryview(array("q", [2**32, 0])).cast("B").cast("q", (1, 2))
    with pytest.raises(ValueError, match="off the map"):
        gs.Grid([[0]]).block(cells)
