"""Line of sight, and paths smoothed by it."""

import math

import maps
import pytest
from dice import EDITS, FENCE_EDITS, PORTAL_EDITS, SIGHT_OPTIONS

each_board = pytest.mark.parametrize(
    "edits", [(), FENCE_EDITS, PORTAL_EDITS], ids=["plain", "fences", "portals"]
)
SHAPES = [*maps.RULES, *({**rules, "cell_size": (3.0, 2.0)} for rules in maps.MAIN_RULES)]


@each_board
def test_sight_matches_the_oracle_both_ways(gs, dice, edits):
    for twin in dice.small_twins(gs, len(SHAPES), SHAPES, edits):
        for pair in dice.pairs(6):
            twin.check_sight(*pair, dice.radius(), **dice.options(SIGHT_OPTIONS))


@each_board
def test_smoothed_legs_are_clear_and_no_dearer(gs, dice, edits):
    for twin in dice.small_twins(gs, 3 * len(SHAPES), SHAPES, edits):
        options = dice.options([*SIGHT_OPTIONS, "extra_cost"])
        if path := twin.grid.path(*dice.cells(2), **options):
            twin.check_smooth(path, dice.radius(), **options)


@pytest.mark.parametrize("edits", [(), EDITS], ids=["plain", "linked"])
def test_in_sight_matches_the_oracle_on_hexes(gs, dice, edits):
    for twin in dice.small_twins(gs, 12, maps.HEX_RULES, edits):
        twin.check_path(*dice.cells(2), within=3, in_sight=True)


def test_a_line_along_the_side_of_two_hexes_needs_only_one_of_them(gs):
    grid = gs.Grid(maps.filled(3, 5), moves="odd-r")
    for wall, near, far in ((0, 1), True, True), ((1, 3), True, False), ((1, 1), False, False):
        grid.block(wall)
        assert grid.line_of_sight((1, 0), (1, 2)) is near
        assert grid.line_of_sight((1, 0), (1, 4)) is far


def test_a_disc_may_touch_a_wall_but_not_overlap_it(gs):
    grid = gs.Grid.from_text(".....\n..#..", cell_size=0.3)
    assert grid.line_of_sight((0, 0), (4, 0), radius=0.15)
    assert not grid.line_of_sight((0, 0), (4, 0), radius=0.1501)
    assert grid.line_of_sight((2, 0), (4, 0), radius=math.inf)  # It only moves away.


def test_a_leg_pays_the_extra_costs(gs):
    grid, path = gs.Grid(maps.filled(3, 2)), [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]
    assert grid.smooth(path, extra_cost={(1, 0): 1, (0, 0): math.inf}) == [(0, 0), (2, 0)]
    for amount in 30, math.inf:
        assert len(grid.smooth(path, extra_cost={(1, 0): amount})) > 2


def test_touching_a_corner_blocks_sight(gs):
    grid = gs.Grid.from_text("....\n.#..")
    assert not grid.line_of_sight((0, 0), (3, 1))
    assert grid.line_of_sight((1, 0), (3, 1))


def test_a_wall_can_be_seen_but_not_seen_through(gs):
    grid = gs.Grid.from_text("#.#.")
    assert grid.line_of_sight((0, 0), (2, 0))
    assert not grid.line_of_sight((0, 0), (3, 0))


def test_even_a_one_way_fence_blocks_sight_both_ways(gs):
    grid = gs.Grid(maps.filled(2, 2))
    grid.add_fence((0, 0), (1, 0), one_way=True)
    assert not grid.line_of_sight((1, 0), (0, 0))
    assert not grid.line_of_sight((0, 1), (1, 0))
    assert grid.line_of_sight((0, 1), (1, 1))


def test_a_very_long_line_misses_a_corner_by_a_hair(gs):
    grid = gs.Grid([bytes(100_002)] * 2)
    grid.block((50_001, 0))
    assert grid.line_of_sight((0, 0), (100_000, 1))
    assert not grid.line_of_sight((0, 0), (100_001, 1))


def test_open_ground_smooths_to_one_leg(gs):
    grid = gs.Grid(maps.filled(40, 17))
    assert grid.smooth(grid.path((0, 0), (39, 16))) == [(0, 0), (39, 16)]
    assert grid.smooth([(3, 3)]) == [(3, 3)]


def test_a_leg_does_not_clip_a_corner(gs):
    grid = gs.Grid.from_text("..\n#.")
    assert grid.smooth([(0, 0), (1, 0), (1, 1)]) == [(0, 0), (1, 0), (1, 1)]


def test_a_leg_takes_no_short_cut_through_a_swamp(gs):
    grid = gs.Grid.from_costs([[1, 1, 1], [99, 99, 1], [99, 99, 1]])
    assert (2, 0) not in gs.Grid(maps.filled(3, 3)).smooth(grid.path((0, 0), (2, 2)))
    assert grid.smooth(grid.path((0, 0), (2, 2)))[1] in [(1, 0), (2, 0)]


def test_both_ends_of_a_portal_are_kept(gs):
    grid = gs.Grid([[0] * 12])
    grid.add_portal((2, 0), (9, 0))
    assert grid.smooth(grid.path((0, 0), (11, 0))) == [(0, 0), (2, 0), (9, 0), (11, 0)]


def test_a_long_maze_path_keeps_no_more_than_its_turns(gs, dice):
    twin = dice.large_twin(gs, maps.maze, shape=(41, 41))
    path = twin.grid.path((0, 0), (40, 40))
    assert twin.check_smooth(path) == path.waypoints()
