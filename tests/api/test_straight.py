"""Paths that keep to straight lines."""

import math
from importlib import import_module
from itertools import pairwise
from unittest import mock

import maps
import pytest
from conftest import use_backend
from dice import EDITS, REACH_OPTIONS
from oracle import Walker
from shapes import gap_to_segment
from twin import finish


def gap(board, cell, *corners):
    """How far a cell is from the line through some others."""
    point, *points = (complex(*board.centre(each)) for each in (cell, *corners))
    return min(gap_to_segment(point, a, b) for a, b in pairwise(points))


@pytest.mark.parametrize("edits", [(), EDITS], ids=["plain", "linked"])
def test_a_straight_path_is_still_a_cheapest_one(gs, dice, edits):
    for twin in dice.small_twins(gs, 90, edits=edits):
        twin.check_path(*dice.cells(2), straight=True, **dice.options(REACH_OPTIONS))


@pytest.mark.parametrize("rules", maps.RULES, ids=maps.label)
def test_a_long_straight_path_is_legal_and_costs_the_same(core, dice, rules):
    for plan, terrain in (maps.boxes, maps.flat), (maps.noise, maps.flat), (maps.rooms, maps.bands):
        twin = dice.large_twin(core, plan, terrain, (50, 40), **rules)
        walker = Walker(twin.board)
        for start, goal in dice.pairs(5):
            if plain := twin.grid.path(start, goal):
                path = twin.grid.path(start, goal, straight=True)
                assert (path[0], path[-1], path.cost) == (start, goal, plain.cost)
                assert walker.price(list(path)) == pytest.approx(plain.cost, rel=1e-9)


@pytest.mark.parametrize("rules", maps.RULES, ids=maps.label)
def test_on_open_ground_it_keeps_to_the_segment_and_the_rectangle(gs, dice, rules):
    twin = dice.twin(gs, maps.filled(19, 14, 0.3), **rules)
    edges = [((0, 0), (0, 12)), ((18, 1), (18, 13)), ((0, 0), (18, 0)), ((1, 13), (17, 13))]
    for start, goal in [*edges, ((0, 1), (0, 13)), *dice.pairs(12)]:
        path = twin.grid.path(start, goal, straight=True)
        assert max(gap(twin.board, cell, start, goal) for cell in path) <= 1
        for axis in 0, 1:
            low, high = sorted((start[axis], goal[axis]))
            assert all(low <= cell[axis] <= high for cell in path)


@pytest.mark.parametrize("moves", [4, 8, "odd-r", "even-q"])
@pytest.mark.parametrize("way", [1, -1])
def test_it_bends_only_at_the_corners_that_it_must_round(gs, dice, moves, way):
    twin = dice.twin(gs, maps.filled(60, 40, 1), moves=moves)
    twin.edit("block", (20, 0, 1, 14))
    twin.edit("block", (40, 18, 1, 22))
    corners = [(0, 0), (20, 14), (40, 17), (59, 39)][::way]
    path = twin.grid.path(corners[0], corners[-1], straight=True)
    assert max(gap(twin.board, cell, *corners) for cell in path) < 2


def test_every_call_that_takes_turn_cost_takes_it(gs):
    grid, ends = gs.Grid(maps.filled(7, 4)), ((0, 0), (6, 3))
    line = grid.path(*ends, straight=True)
    assert len(line.waypoints()) == 8
    assert grid.path_to_any(ends[0], ends[1:], straight=True) == line
    assert grid.paths([ends] * 3, straight=True) == [line] * 3
    assert finish(grid.search(*ends, straight=True)) == line


@pytest.mark.parametrize("flipped", [False, True])
def test_a_clear_line_is_taken_even_if_the_search_went_round_the_far_side_of_a_wall(gs, flipped):
    walls = [(x, y) for x in range(4, 11) for y in range(1, x - 2)]
    grid = gs.Grid.from_walls(12, 12, [wall[::-1] if flipped else wall for wall in walls])
    path = grid.path((0, 0), (11, 11), straight=True)
    assert max(abs(x - y) for x, y in path) == 1


@pytest.mark.parametrize("moves", [4, 8])
def test_a_line_over_open_ground_does_not_check_the_rules_step_by_step(moves):
    """The core compiles the same source, but only the fallback's calls can be counted."""
    grid = use_backend("python").Grid(maps.filled(60, 40), moves=moves)
    view = import_module("gridstar._model.units.unit_view").UnitView
    with mock.patch.object(view, "allows", autospec=True, side_effect=view.allows) as rule:
        grid.path((0, 0), (59, 39), straight=True)
        assert rule.call_count == 0
        grid.path((0, 0), (59, 39), straight=True, avoid=[(59, 0)])
        assert rule.call_count >= 59


def test_turn_cost_comes_first(gs):
    path = gs.Grid(maps.filled(7, 4)).path((0, 0), (6, 3), straight=True, turn_cost=0.001)
    assert len(path.waypoints()) == 3


def test_a_huge_cost_hides_no_more_expensive_line(gs):
    grid = gs.Grid.from_costs([[1, 1e30, 1, 1, 1, 1], [math.inf, math.inf, 9, 9, 9, 1]])
    assert grid.path((0, 0), (5, 1), straight=True)[-2] == (5, 0)
