"""Editing cells, and what the next read sees."""

import maps
import pytest
from dice import CELL_EDITS, EDITS
from oracle import WALL


def test_cells_neighbours_and_version_follow_random_edits(gs, dice):
    for twin in dice.small_twins(gs, 45, edits=EDITS):
        twin.check_cells(twin.board.cells)


def test_paths_stay_cheapest_between_random_edits(gs, dice):
    for twin in dice.small_twins(gs, 30):
        for _ in range(10):
            twin.edit(*dice.edit(CELL_EDITS))
            twin.check_path(*dice.cells(2))


def test_unblock_restores_the_last_finite_cost(gs):
    grid = gs.Grid.from_costs([[3, 3, None]])
    grid.set_cost((1, 0), 7)
    grid.set_cost((1, 0), gs.WALL)
    grid.block((0, 0, 3, 1))
    grid.unblock((0, 0, 3, 1))
    assert grid.to_costs().tolist() == [[3, 7, 3]]


@pytest.mark.parametrize(
    ("floor", "opened"), [((10, 10), 10), ((3, 8), 3), ((0.2, 0.5), 0.5), ((0.5, 4), 1), ((), 1)]
)
def test_a_wall_that_never_had_a_cost_opens_at_the_maps_nearest_to_one(gs, floor, opened):
    grid = gs.Grid.from_costs([[None, *floor, None]])
    grid.set_cost((grid.width - 1, 0), 0.001)  # Edits do not move the range.
    grid.unblock((0, 0))
    assert grid.cost((0, 0)) == opened


@pytest.mark.parametrize(
    ("blast", "walls"),
    [((-2, -2, 3, 3), [(0, 0)]), ((2, 1, 2**70, 9), [(2, 1), (3, 1)]), ((4, 0, 5, 5), [])],
)
def test_a_rectangle_over_the_edge_is_clipped(gs, blast, walls):
    grid = gs.Grid(maps.filled(4, 2))
    grid.block(blast)
    assert [(x, y) for y in range(2) for x in range(4) if not grid.is_open((x, y))] == walls


def test_a_finite_cost_opens_a_wall(gs):
    grid = gs.Grid([[0, 1]])
    grid.set_cost((1, 0), 2.5)
    assert grid.path((0, 0), (1, 0)).cost == 2.5


def test_a_cheaper_cell_draws_the_path_away_from_the_straight_line(gs):
    grid = gs.Grid(maps.filled(30, 5))
    assert grid.path((0, 0), (29, 0)).cost == 29
    grid.set_cost((0, 4, 30, 1), 0.125)
    assert grid.path((0, 0), (29, 0)).cost == 7 + 30 * 0.125


def test_edits_that_change_nothing_leave_the_version(gs):
    grid = gs.Grid([[0, 1]])
    version = grid.version
    grid.block((1, 0))
    grid.unblock((0, 0))
    grid.set_cost((0, 0), 1)
    grid.block((0, 0, 0, 1))
    grid.remove_fence((0, 0), (1, 0))
    grid.remove_portal((0, 0), (1, 0))
    assert grid.version == version


def test_a_pygame_rect_is_a_rectangle(gs):
    grid = gs.Grid(maps.filled(4, 2))
    grid.block(pytest.importorskip("pygame").Rect(1, 1, 2, 1))
    assert grid.to_costs().tolist() == [[1, 1, 1, 1], [1, WALL, WALL, 1]]


def test_is_walkable_tells_which_paths_an_edit_cut(gs):
    grid = gs.Grid(maps.filled(3, 3), moves=8)
    straight, diagonal = grid.path((0, 2), (2, 2)), grid.path((0, 0), (2, 2))
    grid.block((1, 0))
    assert grid.is_walkable(straight)
    assert not grid.is_walkable(diagonal)


def test_is_walkable_lets_a_unit_step_off_a_wall_but_not_jump(gs):
    grid = gs.Grid([[1, 0, 0], [0, 0, 0]])
    assert grid.is_walkable([(0, 0), (1, 0)])
    assert not grid.is_walkable([(1, 0), (0, 0)])
    assert not grid.is_walkable([(0, 1), (2, 1)])
    assert not grid.is_walkable([(2, 0), (0, 1)])


def test_is_walkable_takes_the_size_of_the_unit_and_cells_to_avoid(gs):
    grid, walk = gs.Grid([[0, 0, 0], [0, 0, 1]]), [(0, 0), (1, 0), (2, 0)]
    assert grid.is_walkable(walk, avoid=[(0, 0), (2, 0)])
    assert not grid.is_walkable(walk, avoid=[(1, 0)])
    assert not grid.is_walkable(walk[:2], size=2)
