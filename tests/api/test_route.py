"""Routes for round units, between positions in the world."""

import math
from itertools import pairwise

import maps
import pytest
from dice import EDITS
from oracle import HEXES, Walker

WORLDS = [{}, {"cell_size": 32, "origin": (-70.0, 9.5)}, {"cell_size": (0.3, 0.2)}]
RULES = [{**rules, **world} for rules in maps.MAIN_RULES for world in WORLDS]


@pytest.mark.parametrize("edits", [(), EDITS], ids=["plain", "linked"])
def test_the_disc_overlaps_no_wall(gs, dice, edits):
    found = 0
    for twin in dice.small_twins(gs, 3 * len(RULES), RULES, edits):
        for _ in range(4):
            ends = dice.point(), dice.point()
            found += bool(twin.check_route(*ends, dice.radius(), **dice.options()))
    assert found > 40


@pytest.mark.parametrize("moves", [4, 8])
@pytest.mark.parametrize("radius", [12, 16, 20, 32])
def test_sprites_get_through_a_level_with_few_legs(core, dice, moves, radius):
    twin = dice.large_twin(core, maps.boxes, shape=(50, 40), moves=moves, cell_size=32)
    roomy, size = Walker(twin.board, size=math.ceil(radius / 16)), math.ceil(radius / 16)
    for _ in range(15):
        ends = dice.point(), dice.point()
        cells = [twin.grid.to_cell(end, size) for end in ends]
        route = twin.check_route(*ends, radius)
        if roomy.open.keys() >= set(cells) and (path := twin.grid.path(*cells, size=size)):
            assert len(route) <= len(path.waypoints()) + 6


def test_on_open_ground_it_is_one_leg(gs):
    for moves in 4, 8, *HEXES:
        grid = gs.Grid(maps.filled(9, 7), moves=moves, cell_size=32)
        assert grid.route((41, 43.5), (203, 150), radius=12) == [(41, 43.5), (203, 150)]
        assert grid.route((41, 43.5), (42, 40), radius=12) == [(41, 43.5), (42, 40)]
        assert grid.route((41, 43.5), (41, 43.5)) == [(41, 43.5)]


def test_a_unit_plans_with_the_least_size_that_holds_it(gs):
    grid = gs.Grid.from_text("...#...\n.......\n...#...", cell_size=0.1)
    ends = (0.15, 0.15), (0.55, 0.15)
    assert grid.route(*ends, radius=0.05) == list(ends)
    assert grid.route(*ends, radius=0.051) is None
    grid.unblock((3, 0))
    assert grid.route(*ends, radius=0.1)
    assert grid.route(*ends, radius=0.101) is None
    assert grid.route(*ends, radius=math.inf) is None


def test_a_big_disc_reaches_a_spot_where_its_square_does_not_fit(gs, dice):
    twin = dice.twin(gs, maps.filled(6, 6, 1))
    twin.edit("block", (0, 0, 2, 2))
    for ends in [(2.45, 2.45), (5, 5)], [(5, 5), (2.45, 2.45)]:
        assert twin.check_route(*ends, 0.6) == ends


def test_a_unit_that_is_pressed_against_a_wall_can_leave(gs, dice):
    twin = dice.twin(gs, maps.priced(dice, [[1] * 6, [0] * 6, [0] * 6]), cell_size=32)
    assert twin.check_route((5, 33), (180, 34), 12)[1] == (16, 48)


@pytest.mark.parametrize("moves", HEXES)
def test_a_disc_goes_round_a_gap_between_hexes_that_is_too_narrow(gs, dice, moves):
    twin = dice.twin(gs, maps.filled(7, 7, 1), moves=moves)
    start, goal = (3, 3), twin.board.beside((3, 3))[0]
    for flank in set(twin.board.beside(start)) & set(twin.board.beside(goal)):
        twin.edit("block", flank)
    ends = twin.board.centre(start), twin.board.centre(goal)
    assert twin.check_route(*ends, 0.28) == list(ends)
    for radius in 0.3, 0.5:
        route = twin.grid.route(*ends, radius=radius)
        points = [complex(*point) for point in route]
        assert not any(
            Walker(twin.board).scraped(*leg, radius, points[:1]) for leg in pairwise(points)
        )
        assert route[-1] == ends[1]


def test_along_a_wall_of_hexes_a_disc_bends_at_the_far_end_of_each_side(gs, dice):
    twin = dice.twin(gs, maps.priced(dice, [[0, 1]] * 7), moves="even-q")
    route = twin.check_route(twin.board.centre((0, 6)), twin.board.centre((0, 0)), 0.37)
    assert min(x for x, _ in route) == pytest.approx(3**0.5 / 12)


@pytest.mark.parametrize("moves", [4, "odd-r"])
@pytest.mark.parametrize("option", ["stop_at", "extra_cost", "avoid"])
def test_no_leg_crosses_a_cell_that_an_option_bars(gs, moves, option):
    grid = gs.Grid(maps.filled(7, 5), moves=moves)
    route = grid.route((0.6, 2.2), (6.4, 2.2), **{option: {(3, 2): math.inf}})
    samples = [
        (ax + (bx - ax) * i / 50, ay + (by - ay) * i / 50)
        for (ax, ay), (bx, by) in pairwise(route)
        for i in range(50)
    ]
    assert (3, 2) not in grid.to_cell_many(samples)


def test_a_route_that_stops_short_ends_at_a_centre(gs):
    grid = gs.Grid.from_text("....#.", cell_size=10)
    assert grid.route((2, 3), (57, 8)) is None
    assert grid.route((2, 3), (57, 8), partial=True) == [(2, 3), (35, 5)]
    assert grid.route((2, 3), (99, 8), partial=True) == [(2, 3), (35, 5)]
    assert grid.route((2, 3), (41, 8), within=2) == [(2, 3), (25, 5)]
    assert grid.route((22, 3), (41, 8), within=2) == [(22, 3)]


def test_both_ends_of_a_portal_are_points(gs):
    grid = gs.Grid.from_text("...#...")
    grid.add_portal((2, 0), (4, 0))
    assert grid.route((0.1, 0.5), (6.9, 0.5))[1:3] == [(2.5, 0.5), (4.5, 0.5)]


@pytest.mark.parametrize("cell_size", [1, (3, 2), (2, 7)])
@pytest.mark.parametrize("size", [2, 3, 4])
def test_a_big_disc_that_is_wedged_among_walls_gets_in_and_out(gs, dice, cell_size, size):
    for _ in range(40):
        plan = [[dice.random() < 0.4 for _ in range(size + 2)] for _ in range(size + 2)]
        twin = dice.twin(gs, maps.priced(dice, plan), cell_size=cell_size)
        twin.edit("unblock", (1, 1, size, size))  # The disc just fits here.
        centre = tuple(pitch * (size / 2 + 1) for pitch in twin.board.pitch)
        wedged = tuple(centre[i] + twin.board.pitch[i] * dice.uniform(-0.5, 0.5) for i in (0, 1))
        radius = min(twin.board.pitch) * size / 2
        assert twin.check_route(wedged, centre, radius)
        assert twin.check_route(centre, wedged, radius)
