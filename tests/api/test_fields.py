"""One search that steers any number of units."""

import maps
import pytest
from dice import CELL_EDITS, FIELD_OPTIONS
from oracle import WALL


@pytest.mark.parametrize("rules", maps.RULES, ids=maps.label)
def test_fields_match_the_oracle(gs, dice, rules):
    for twin in dice.small_twins(gs, 10, [rules]):
        goals = dice.choice([dice.goals, dice.valued_goals])()
        twin.check_field(goals, dice.cells(5), **dice.options(FIELD_OPTIONS))


@pytest.mark.parametrize("terrain", maps.TERRAINS, ids=maps.label)
@pytest.mark.parametrize("moves", [4, 8, "even-r"])
def test_large_fields_match_the_oracle(core, dice, moves, terrain):
    twin = dice.large_twin(core, dice.choice(maps.PLANS), terrain, (66, 25), moves=moves)
    twin.check_field(dice.cells(2), dice.cells(3))
    twin.check_field(dice.valued_goals(), dice.cells(3), **dice.options(FIELD_OPTIONS))


def test_a_field_charges_the_cell_entered(gs):
    field = gs.Grid.from_costs([[100, 10, 1]]).field([(2, 0)])
    assert [field.cost((x, 0)) for x in range(3)] == [11, 1, 0]


def test_a_field_follows_random_edits(gs, dice):
    for twin in dice.small_twins(gs, 15):
        goals = dice.cells(2)
        field = twin.grid.field(goals)
        for _ in range(4):
            twin.edit(*dice.edit(CELL_EDITS))
            twin.check_field(goals, dice.cells(2), field)


@pytest.mark.parametrize(("read", "no_route"), [("cost", WALL), ("next", None), ("path", None)])
def test_whichever_read_comes_first_after_an_edit_sees_it(gs, read, no_route):
    grid = gs.Grid([[0, 0, 0, 0]])
    field = grid.field([(3, 0)])
    assert field.next((0, 0)) == (1, 0)
    grid.block((2, 0))
    assert getattr(field, read)((0, 0)) == no_route


def test_the_array_holds_the_current_costs_by_row(gs):
    np = pytest.importorskip("numpy")
    grid = gs.Grid(maps.filled(3, 2))
    field = grid.field([(2, 0)])
    before = np.asarray(field)
    grid.block((1, 0))
    assert np.asarray(field).tolist() == [[4, WALL, 0], [3, 2, 1]]
    assert before.tolist() == [[2, 1, 0], [3, 2, 1]]


def test_a_field_keeps_its_own_copy_of_its_arguments(gs):
    grid, goals, avoid, extra = gs.Grid([[0, 0, 0]]), [(2, 0)], [], {}
    field = grid.field(goals, avoid=avoid, extra_cost=extra)
    goals[0], extra[1, 0] = (0, 0), 5
    avoid.append((1, 0))
    grid.set_cost((2, 0), 3)
    assert field.cost((0, 0)) == 4


def test_following_a_field_arrives_across_a_plateau_of_rounding(gs):
    grid = gs.Grid(maps.filled(6, 6), moves=8)
    grid.set_cost((5, 5), 1e30)
    field, cell = grid.field([(5, 5)]), (0, 0)
    assert field.cost((0, 0)) == field.cost((1, 0))
    for _ in range(36):
        cell = field.next(cell) or cell
    assert cell == (5, 5)


def test_starting_values_weigh_one_goal_against_another(gs):
    field = gs.Grid([[0] * 6]).field({(0, 0): 0, (5, 0): -9})
    assert field.cost((0, 0)) == -4
    assert field.next((0, 0)) == (1, 0)
    assert field.path((0, 0)).cost == 5


def test_max_cost_includes_the_starting_value(gs):
    field = gs.Grid([[0] * 4]).field({(0, 0): 3}, max_cost=5)
    assert [field.cost((x, 0)) for x in range(4)] == [3, 4, 5, WALL]


def test_a_unit_on_a_wall_steps_off_it(gs):
    field = gs.Grid([[1, 0, 0]]).field([(2, 0)])
    assert field.cost((0, 0)) == WALL
    assert field.next((0, 0)) == (1, 0)
    assert field.path((0, 0)) == [(0, 0), (1, 0), (2, 0)]


def test_a_blocked_unit_sidesteps_or_waits_but_never_retreats(gs):
    field = gs.Grid(maps.filled(3, 3)).field([(2, 2)])
    assert field.next((1, 1), avoid={(2, 1)}) == (1, 2)
    assert field.next((1, 1), avoid=[[1, 2]]) == (2, 1)
    assert field.next((1, 1), avoid={(2, 1), (1, 2)}) is None
    assert field.next((2, 1), avoid={(2, 2)}) is None
