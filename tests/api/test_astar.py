"""`astar` is the tutorials' function, cell for cell."""

import copy

import maps
import pytest
import textbook
from forms import each_form


def anywhere(dice, plan, margin=0):
    return tuple(dice.randrange(-margin, side + margin) for side in (len(plan[0]), len(plan)))


def test_ties_break_as_in_the_tutorials(gs):
    plan = [[0, 0, 0, 0, 0], [1, 1, 0, 1, 0], [0, 0, 0, 1, 0], [0, 1, 0, 0, 0]]
    expected = [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (2, 3), (3, 3), (4, 3)]
    assert gs.astar(plan, (0, 0), (4, 3)) == textbook.astar(plan, (0, 0), (4, 3)) == expected


@each_form
def test_every_form_of_grid_gives_the_textbook_path(gs, dice, form):
    for _ in range(8):
        plan = maps.noise(dice, dice.randint(1, 12), dice.randint(1, 12))
        grid = form(plan)
        for _ in range(5):
            ends = anywhere(dice, plan), anywhere(dice, plan)
            assert gs.astar(grid, *ends) == textbook.astar(plan, *ends)


def test_ends_on_walls_and_off_the_map_behave_as_in_the_textbook(gs, dice):
    for _ in range(1500):
        plan = maps.noise(dice, dice.randint(1, 6), dice.randint(1, 6))
        ends = anywhere(dice, plan, margin=2), anywhere(dice, plan, margin=1)
        assert gs.astar(plan, *ends) == textbook.astar(plan, *ends)


@pytest.mark.parametrize("plan", maps.PLANS, ids=maps.label)
def test_large_maps_of_changing_shape_give_the_textbook_path(gs, dice, plan):
    for shape in (63, 65), (200, 20), (64, 64), (3, 300), (129, 62):
        rows = plan(dice, *shape)
        for _ in range(3):
            ends = anywhere(dice, rows), anywhere(dice, rows)
            assert gs.astar(rows, *ends) == textbook.astar(rows, *ends)


@pytest.mark.parametrize("shape", [(40_000, 2), (2, 40_000)])
def test_a_very_long_map_is_crossed(gs, shape):
    plan, goal = maps.filled(*shape), (shape[0] - 1, shape[1] - 1)
    assert gs.astar(plan, (0, 0), goal) == textbook.astar(plan, (0, 0), goal)


def test_a_path_may_have_more_steps_than_sixteen_bits_count(gs):
    assert len(gs.astar(maps.serpentine(1000, 133), (0, 0), (999, 132))) == 67 * 1000 + 66


def test_the_result_is_a_list_of_tuples_of_int_whatever_the_ends_were(gs):
    np = pytest.importorskip("numpy")
    path = gs.astar([[0, 0, 0]], np.array([0, 0], np.uint8), [2.0, False])
    assert repr(path) == "[(0, 0), (1, 0), (2, 0)]"


def test_arguments_may_be_named(gs):
    assert gs.astar(goal=(1, 0), start=(0, 0), grid=[[0, 0]]) == [(0, 0), (1, 0)]


@pytest.mark.parametrize("cell", [(0, 0), (1, 0), (-7, 3), (2**70, 0)])
def test_start_equal_to_goal_gives_one_cell_wherever_it_is(gs, cell):
    assert gs.astar([[0, 1]], cell, cell) == [cell]


@pytest.mark.parametrize("far", [2**31, 2**32, -(2**32), 2**63, 2**64, -(2**70)])
def test_huge_coordinates_do_not_wrap_onto_the_map(gs, far):
    assert gs.astar([[0, 0]], (far, 0), (1, 0)) is None
    assert gs.astar([[0, 0]], (0, 0), (1, far)) is None


def test_the_grid_is_read_afresh_and_never_written(gs):
    plan = maps.filled(3, 2)
    assert len(gs.astar(plan, (0, 0), (2, 0))) == 3
    plan[0][1] = "#"
    before = copy.deepcopy(plan)
    assert len(gs.astar(plan, (0, 0), (2, 0))) == 5
    assert plan == before


def test_only_cells_near_the_search_are_read(gs):
    read = []

    class Row:
        def __len__(self):
            return 2000

        def __getitem__(self, x):
            read.append(x)
            return 0

    assert len(gs.astar([Row()] * 2000, (900, 900), (905, 900))) == 6
    assert len(read) < 50


def test_the_first_row_sets_the_width(gs):
    assert gs.astar([[0], [0, 0]], (0, 0), (1, 1)) is None


def test_a_short_row_is_harmless_where_the_search_does_not_go(gs):
    assert gs.astar([[0, 0], [0, 0], [0, 0], []], (0, 0), (1, 0)) == [(0, 0), (1, 0)]


def test_a_goal_of_text_among_numbers_is_only_a_wall(gs):
    assert gs.astar([[0, "#"]], (0, 0), (1, 0)) is None


def test_an_array_can_be_resized_after_a_search(gs):
    row = bytearray(3)
    gs.astar([row], (0, 0), (2, 0))
    row.append(0)
    assert len(gs.astar([row], (0, 0), (3, 0))) == 4
