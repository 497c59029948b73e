"""Fields and sliced searches follow edits, and do no more work than those call for."""

import copy
import pickle

import maps
import pytest
from dice import EDITS, FIELD_OPTIONS
from twin import apply_edit, finish, outcome

each_main_rule = pytest.mark.parametrize("rules", maps.MAIN_RULES, ids=maps.label)


def answers(field, cells):
    return [
        (field.cost(cell), field.next(cell), field.next(cell, {field.next(cell)})) for cell in cells
    ]


@each_main_rule
@pytest.mark.parametrize(
    "terrain", [maps.flat_fraction, maps.bands, maps.hills, maps.flat], ids=maps.label
)
@pytest.mark.parametrize("kinds", [["block", "unblock"], EDITS], ids=["walls", "all"])
def test_a_field_does_not_depend_on_when_it_was_read(gs, dice, rules, terrain, kinds):
    shape = (60, 50) if gs.BACKEND == "cython" else (9, 8)
    grid = dice.large_twin(gs, dice.choice(maps.PLANS), terrain, shape, **rules).grid
    goals, options = dice.choice([dice.goals, dice.valued_goals])(), dice.options(FIELD_OPTIONS)
    eager, lazy = grid.field(goals, **options), grid.field(goals, **options)
    for _ in range(4):
        for _ in range(dice.randint(1, 12)):
            method, *arguments = dice.edit(kinds)
            apply_edit(grid, method, *arguments)
            eager.cost((0, 0))
        expected = answers(grid.field(goals, **options), dice.board.cells[::3])
        assert (
            answers(eager, dice.board.cells[::3])
            == answers(lazy, dice.board.cells[::3])
            == expected
        )


def test_a_field_catches_up_with_more_edits_than_the_log_holds(gs):
    grid = gs.Grid(maps.filled(40, 3))
    field = grid.field([(0, 0)])
    grid.block((20, 0, 1, 2))
    for _ in range(600):
        grid.block((39, 2))
        grid.unblock((39, 2))
    assert field.cost((39, 0)) == 43


def test_free_portals_in_a_circle_lead_a_unit_out(gs):
    grid = gs.Grid.from_text(".#.#...")
    field = grid.field([(6, 0)])
    for a, b in ((0, 0), (2, 0)), ((2, 0), (4, 0)):
        grid.add_portal(a, b, 0)
    assert field.path((0, 0)) == [(0, 0), (2, 0), (4, 0), (5, 0), (6, 0)]
    grid.block((5, 0))
    assert (field.cost((0, 0)), field.next((2, 0))) == (gs.WALL, None)


def test_tied_portals_are_chosen_alike_in_whatever_order_they_were_added(gs):
    steps = set()
    for ends in [(2, 0), (4, 0), (6, 0)], [(6, 0), (4, 0), (2, 0)]:
        grid = gs.Grid.from_text(".#.#.#.")
        for end in ends:
            grid.add_portal((0, 0), end)
        for each in grid, copy.copy(grid):
            field = each.field(sorted(ends))
            steps.add((field.next((0, 0)), field.next((0, 0), avoid={field.next((0, 0))})))
    assert len(steps) == 1


@pytest.mark.parametrize(
    "far_edit", [("block",), ("set_cost", 7), ("set_cost", 0.5), ("set_cost", 1e20)], ids=str
)
def test_a_sliced_search_finishes_although_a_distant_cell_is_edited_every_frame(gs, far_edit):
    grid = gs.Grid(maps.filled(40, 90))
    search = grid.search((0, 0), (39, 0))
    for frame in range(300):
        method, *cost = far_edit if frame % 2 else ("set_cost", 1)
        getattr(grid, method)((20, 89), *cost)
        if search.step(5):
            break
    assert search.path.cost == 39


@each_main_rule
def test_a_sliced_search_ends_cheapest_on_the_grid_as_it_then_is(gs, dice, rules):
    for _ in range(12):
        twin = dice.large_twin(
            gs, maps.boxes, dice.choice([maps.flat, maps.bands]), (22, 18), **rules
        )
        ends, options = dice.cells(2), dice.options()
        search = twin.grid.search(*ends, **options)
        for _ in range(6):
            search.step(dice.choice([3, 30, 1000]))
            twin.edit(*dice.edit(EDITS))
        twin.check_answer(finish(search), ends[0], ends[1:], **options)


def test_a_finished_search_notices_that_the_far_end_of_a_portal_opened(gs):
    grid = gs.Grid.from_text("...#.#..")
    grid.add_portal((0, 0), (5, 0))
    search = grid.search((1, 0), (7, 0))
    assert finish(search) is None
    grid.unblock((5, 0))
    assert finish(search).cost == 4


def test_a_copy_stays_in_lockstep_through_costs_that_are_set_and_undone(gs, dice):
    grid = dice.large_twin(gs, maps.boxes, shape=(40, 30), moves=8).grid
    cells, pairs = [cell for cell in dice.board.cells if grid.is_open(cell)][:40], dice.pairs(25)
    untouched = copy.copy(grid)
    grid.block(cells[0])
    other = pickle.loads(pickle.dumps(grid))
    for each in grid, other:
        for cost, cell in enumerate(cells):
            each.set_cost(cell, 0.1 + cost)
        each.set_cost(cells, 1)
    found = [list(map(outcome, each.paths(pairs))) for each in (grid, other, untouched)]
    assert found[0] == found[1] == found[2]
