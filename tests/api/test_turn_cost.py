"""Paths that pay for each change of direction."""

import maps
import pytest
from dice import EDITS


@pytest.mark.parametrize("edits", [(), EDITS], ids=["plain", "linked"])
def test_turning_paths_match_the_oracle(gs, dice, edits):
    for twin in dice.small_twins(gs, 45, edits=edits):
        twin.check_path(*dice.cells(2), turn_cost=dice.option("turn_cost"))


@pytest.mark.parametrize("turn_cost", [1e-6, 0.001, 7, 1e9])
@pytest.mark.parametrize("moves", [4, 8, "odd-q"])
def test_turning_paths_on_larger_maps_match_the_oracle(core, dice, moves, turn_cost):
    terrain = dice.choice([maps.flat, maps.bands])
    twin = dice.large_twin(core, maps.boxes, terrain, (60, 16), moves=moves)
    twin.check_path(*dice.cells(2), turn_cost=turn_cost)


def test_a_small_turn_cost_gives_the_shortest_path_with_the_fewest_turns(gs):
    path = gs.Grid(maps.filled(9, 7)).path((0, 0), (8, 6), turn_cost=0.001)
    assert (len(path), len(path.waypoints())) == (15, 3)
    assert path.cost == pytest.approx(14.001)


def test_a_large_turn_cost_buys_a_longer_and_straighter_path(gs):
    grid = gs.Grid.from_text(
        """
        ......
        ..###.
        #..##.
        ##....
        """
    )
    assert len(grid.path((0, 0), (3, 3), turn_cost=0.001)) == 7
    assert grid.path((0, 0), (3, 3), turn_cost=10).waypoints() == [(0, 0), (5, 0), (5, 3), (3, 3)]


def test_a_portal_is_no_turn_and_clears_the_direction(gs):
    grid = gs.Grid.from_text("..#.\n###.")
    grid.add_portal((1, 0), (3, 0))
    assert grid.path((0, 0), (3, 1), turn_cost=100).cost == 3


def test_turns_count_towards_max_cost(gs):
    grid = gs.Grid(maps.filled(2, 2))
    assert grid.path((0, 0), (1, 1), turn_cost=1, max_cost=3).cost == 3
    assert grid.path((0, 0), (1, 1), turn_cost=1, max_cost=2.5) is None


def test_a_path_may_stray_through_a_portal_to_save_a_turn(gs):
    grid = gs.Grid(maps.filled(4, 4), moves=8, diagonal_cost=1)
    grid.add_portal((0, 2), (1, 3))
    assert grid.path((0, 2), (3, 1), turn_cost=0.5) == [(0, 2), (1, 3), (2, 2), (3, 1)]
