"""Preparing changes no cost, whatever is edited afterwards."""

import copy
import pickle
from unittest import mock

import maps
import pytest
from dice import EDITS
from oracle import WALL
from twin import apply_edit, outcome

each_main_rule = pytest.mark.parametrize("rules", maps.MAIN_RULES, ids=maps.label)


def costs(grid, pairs, **options):
    return [path.cost if path else WALL for path in grid.paths(pairs, **options)]


def check_same_costs(prepared, plain, pairs, **options):
    assert not plain.prepared
    expected = pytest.approx(costs(plain, pairs, **options), rel=2e-9, abs=0)
    assert costs(prepared, pairs, **options) == expected


def test_small_prepared_boards_match_the_oracle(gs, dice):
    for twin in dice.small_twins(gs, 45, edits=EDITS):
        twin.grid.prepare()
        twin.check_path(*dice.cells(2), **dice.options())


@each_main_rule
@pytest.mark.parametrize("terrain", maps.TERRAINS, ids=maps.label)
def test_prepared_costs_equal_unprepared_ones(core, dice, terrain, rules):
    plan = dice.choice([maps.rooms, maps.halls, maps.maze, maps.noise])
    grid = dice.large_twin(core, plan, terrain, (90, 70), **rules).grid
    plain, walls = copy.copy(grid), sorted(dice.board.walls)
    grid.prepare()
    check_same_costs(grid, plain, dice.pairs(60) + [(w, dice.cell()) for w in walls[::150]])
    for _ in range(6):
        check_same_costs(grid, plain, dice.pairs(3), **dice.options())


@each_main_rule
@pytest.mark.parametrize("terrain", [maps.flat, maps.hills], ids=maps.label)
def test_a_prepared_maze_with_one_way_links_matches_the_oracle(core, dice, terrain, rules):
    twin = dice.large_twin(core, maps.halls, terrain, (62, 34), **rules)
    for kind in ["add_fence"] * 12 + ["add_portal"] * 3:
        twin.edit(*dice.edit([kind]))
    twin.grid.prepare()
    twin.check_fans([dice.cell(), min(twin.board.walls)], dice.cells(20))
    twin.check_path_to_any(dice.cell(), dice.goals(), within=dice.choice([0, 2]))


@each_main_rule
@pytest.mark.parametrize("terrain", [maps.flat, maps.bands], ids=maps.label)
def test_costs_stay_right_through_edits(core, dice, terrain, rules):
    twin = dice.large_twin(core, maps.halls, terrain, **rules)
    plain = copy.copy(twin.grid)
    for _ in range(15):
        if not twin.grid.prepared:
            twin.grid.prepare()
        method, *arguments = dice.edit()
        twin.edit(method, *arguments)
        apply_edit(plain, method, *arguments)
        check_same_costs(twin.grid, plain, dice.pairs(12))


@each_main_rule
def test_a_goal_within_range_may_lie_behind_a_wall(core, dice, rules):
    grid = dice.large_twin(core, maps.maze, maps.bands, **rules).grid
    plain = copy.copy(grid)
    grid.prepare()
    check_same_costs(grid, plain, dice.pairs(40), within=3)


@pytest.mark.parametrize(
    ("edits", "still_prepared"),
    [
        ([("block", (0, 0))], True),
        ([("set_cost", (0, 0), 9)], True),
        ([("set_cost", (0, 0), 9), ("set_cost", (0, 0), 2)], True),
        ([("block", (0, 0)), ("unblock", (0, 0))], True),
        ([("add_fence", (0, 0), (1, 0)), ("remove_fence", (0, 0), (1, 0))], True),
        ([("remove_portal", (0, 0), (4, 0)), ("add_portal", (0, 0), (4, 0), 5)], True),
        ([("unblock", (3, 0))], False),
        ([("set_cost", (0, 0), 1.5)], False),
        ([("remove_fence", (1, 0), (2, 0))], False),
        ([("add_portal", (0, 0), (2, 0), 99)], False),
        ([("add_portal", (0, 0), (4, 0), 4)], False),
    ],
    ids=str,
)
def test_only_an_edit_that_cheapens_a_move_ends_the_preparation(gs, edits, still_prepared):
    grid = gs.Grid.from_costs([[2, 2, 2, None, 2]])
    grid.add_fence((1, 0), (2, 0))
    grid.add_portal((0, 0), (4, 0), 5)
    grid.prepare()
    for method, *arguments in edits:
        getattr(grid, method)(*arguments)
    assert grid.prepared is still_prepared


@pytest.mark.parametrize("was_prepared", [False, True])
def test_a_preparation_that_fails_leaves_the_grid_as_it_was(gs, was_prepared):
    grid = gs.Grid([[0] * 4])
    if was_prepared:
        grid.prepare()
    grid.block((1, 0))
    failing = mock.Mock(wraps=grid._engine, **{"prepare.side_effect": MemoryError})
    with mock.patch.object(grid, "_engine", failing), pytest.raises(MemoryError):
        grid.prepare()
    assert grid.prepared is was_prepared
    grid.unblock((1, 0))  # This would end a preparation that was made with the wall there.
    assert grid.prepared is was_prepared


def test_preparing_is_no_edit(gs):
    grid = gs.Grid([[1]])
    version = grid.version
    assert not grid.prepared
    grid.prepare()
    assert (grid.prepared, grid.version) == (True, version)


@each_main_rule
@pytest.mark.parametrize("terrain", [maps.flat, maps.bands], ids=maps.label)
def test_a_pickled_copy_returns_the_same_paths_even_after_edits(core, dice, terrain, rules):
    grid, pairs = dice.large_twin(core, maps.halls, terrain, **rules).grid, dice.pairs(40)
    grid.prepare()
    for cell in dice.cells(30):
        grid.block(cell)
    restored = pickle.loads(pickle.dumps(grid))
    assert restored.prepared
    assert list(map(outcome, restored.paths(pairs))) == list(map(outcome, grid.paths(pairs)))
