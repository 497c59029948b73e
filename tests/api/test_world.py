"""Positions in the game's world, and walls grown by a radius in it."""

import math

import maps
import pytest
from oracle import HEXES, WALL, cells_of

each_layout = pytest.mark.parametrize("moves", [4, *HEXES])
each_cell_size = pytest.mark.parametrize("cell_size", [1, 0.05, (32, 12)], ids=str)


@each_layout
@each_cell_size
def test_centres_convert_both_ways_on_and_off_the_map(gs, dice, moves, cell_size):
    twin = dice.twin(gs, [[1]], moves=moves, cell_size=cell_size, origin=(-7.5, 3))
    for cell in cells_of((-3, -3, 7, 7)):
        assert twin.grid.to_world(cell) == pytest.approx(twin.board.centre(cell))
        assert twin.grid.to_cell(twin.board.centre(cell)) == cell


@each_layout
def test_a_point_belongs_to_the_cell_with_the_nearest_centre(gs, dice, moves):
    twin = dice.twin(gs, [[1]], moves=moves, cell_size=10, origin=(2, -1))
    centres = {cell: twin.board.centre(cell) for cell in cells_of((-5, -5, 11, 11))}
    for _ in range(200):
        point = dice.uniform(-30, 30), dice.uniform(-30, 30)
        assert twin.grid.to_cell(point) == min(centres, key=lambda c: math.dist(centres[c], point))


def test_a_cell_includes_its_low_edges(gs):
    grid = gs.Grid([[0]], cell_size=16)
    assert repr(grid.to_cell((16.0, -0.001))) == "(1, -1)"


@pytest.mark.parametrize(("size", "centre"), [(1, (15, 25)), (2, (20, 30)), (3, (25, 35))])
def test_a_big_unit_is_placed_by_its_centre(gs, size, centre):
    grid = gs.Grid([[0]], cell_size=10)
    assert grid.to_world((1, 2), size) == centre
    for nudge in -4.9, 0, 4.9:
        assert grid.to_cell((centre[0] + nudge, centre[1] - nudge), size) == (1, 2)


@each_layout
@each_cell_size
def test_inflated_matches_the_oracle(gs, dice, moves, cell_size):
    plan = maps.noise(dice, 17, 13, density=0.03)
    twin = dice.twin(gs, maps.priced(dice, plan, maps.bands), moves=moves, cell_size=cell_size)
    for cells in 0, 1, 2**0.5, 3, dice.uniform(0, 8), 1e9:
        twin.check_inflated(cells * max(twin.board.pitch))


def test_the_edge_of_the_map_is_no_wall_to_grow(gs):
    assert gs.Grid([[0, 0]]).inflated(WALL).to_costs().tolist() == [[1, 1]]


def test_an_inflated_grid_is_a_separate_one_with_the_same_rules_and_links(gs):
    grid = gs.Grid([[1, 0, 0, 0, 0]], moves=8, corners="cut", cell_size=2, origin=(1, 1))
    grid.add_fence((2, 0), (3, 0))
    grid.add_portal((2, 0), (4, 0), 5)
    inflated = grid.inflated(2)
    for name in "moves", "corners", "cell_size", "origin", "fences", "portals":
        assert getattr(inflated, name) == getattr(grid, name)
    assert inflated.path((2, 0), (3, 0)).cost == 6
    inflated.block((4, 0))
    assert grid.to_costs().tolist() == [[WALL, 1, 1, 1, 1]]


def test_searches_on_an_inflated_grid_see_the_new_walls(gs):
    grid = gs.Grid.from_text("..#..\n.....\n..#..")
    assert grid.path((0, 1), (4, 1))
    assert grid.inflated(1).path((0, 1), (4, 1)) is None
