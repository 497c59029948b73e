"""Routes for round units, between positions in the world."""

import copy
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


def bent_hall(gs, dice, width, **rules):
    """A hall that runs down to the right and up again. Returns its twin and two ends inside it."""
    plan = [[not 2 <= y - min(x, 25 - x) < 2 + width for x in range(26)] for y in range(24)]
    twin = dice.twin(gs, maps.priced(dice, plan), **rules)
    twin.edit("unblock", (9, 12, 8, 12))
    return twin, [(x, 5.5 + width / 2) for x in (4, 22)]


@pytest.mark.parametrize("moves", [4, 8])
@pytest.mark.parametrize("width", [3, 4, 5, 6, 7])
def test_a_diagonal_hall_takes_nearly_all_of_the_radius_that_fits(gs, dice, moves, width):
    twin, ends = bent_hall(gs, dice, width, moves=moves)
    fits = (width - 1) / 2 / math.sqrt(2)
    route = twin.check_route(*ends, 0.93 * fits)
    assert 3 <= len(route) <= (6 if width > 4 else 24)  # A tight fit may follow the walls' steps.
    assert twin.check_route(*ends, 1.01 * fits) is None


def test_a_wide_disc_takes_a_diagonal_short_cut(gs, dice):
    twin, ends = bent_hall(gs, dice, 5, moves=8)
    twin.edit("unblock", (0, 0, 4, 24))
    twin.edit("unblock", (22, 0, 4, 24))
    twin.edit("unblock", (0, 21, 26, 3))
    assert sum(math.dist(*leg) for leg in pairwise(twin.check_route(*ends, 1.3))) < 28


def test_a_wide_disc_follows_edits_and_options(gs, dice):
    twin, (start, goal) = bent_hall(gs, dice, 5, moves=8)
    grid, middle = twin.grid, (6, 10)
    route = twin.check_route(start, goal, 1.3)
    hall = [(x, 9) for x in range(12)]
    for options in {"avoid": [middle]}, {"stop_at": hall}, {"max_cost": 15}:
        assert grid.route(start, goal, radius=1.3, **options) is None
    assert grid.route(start, goal, radius=1.3, extra_cost=dict.fromkeys(hall, math.inf)) is None
    assert grid.route(start, goal, radius=1.3, pass_only=[grid.to_cell(goal)]) is None
    assert 2 < math.dist(twin.check_route(start, goal, 1.3, within=2)[-1], goal) < 6
    assert twin.check_route(start, goal, 1.3, avoid=[(19, 10)], partial=True)[-1][0] > 13
    for edit, undo, *where in (
        ("block", "unblock", middle),
        ("add_fence", "remove_fence", middle, (7, 10)),
    ):
        twin.edit(edit, *where)
        assert grid.route(start, goal, radius=1.3) is None
        twin.edit(undo, *where)
        assert grid.route(start, goal, radius=1.3) == route


@pytest.mark.parametrize("cell_size", [1, (1, 1.5)])
def test_a_wide_route_is_safe_and_does_not_depend_on_earlier_ones(gs, dice, cell_size):
    found = 0
    for rules in maps.SQUARE_RULES[::2]:
        plan = [[dice.random() < 0.05 for _ in range(14)] for _ in range(12)]
        twin = dice.twin(gs, maps.priced(dice, plan), cell_size=cell_size, **rules)
        radius = dice.choice([0.6, 0.7, 1.1, 1.3])
        for _ in range(12):
            twin.edit(*dice.edit(["add_fence", "remove_fence", "add_portal", "unblock"]))
            twin.edit("block", dice.cell())
            ends, options = (dice.point(), dice.point()), dice.options()
            route = twin.check_route(*ends, radius, **options)
            assert route == copy.copy(twin.grid).route(*ends, radius=radius, **options)
            found += bool(route)
    assert found > 10


def test_a_clear_straight_leg_is_the_route_unless_it_costs_more(gs):
    hall = gs.Grid([[int(abs(x - y) >= 3) for x in range(9)] for y in range(9)], moves=8)
    assert hall.route((2.5, 2.5), (6.5, 6.5), radius=1.1) == [(2.5, 2.5), (6.5, 6.5)]
    grid, ends = gs.Grid(maps.filled(12, 9), moves=8), [(1, 2), (11, 2)]
    assert grid.route(*ends, radius=0.9) == ends
    grid.set_cost((4, 0, 3, 4), 50)
    assert max(y for _, y in grid.route(*ends, radius=0.9)) > 4
    grid.set_cost((4, 0, 3, 4), 1)
    grid.add_portal((1, 1), (9, 1), 0)
    assert grid.route(*ends, radius=0.9) == [(1, 2), (2, 2), (10, 2), (11, 2)]


def test_a_wide_disc_passes_between_the_ends_of_fences_only_if_it_fits(gs, dice):
    twin = dice.twin(gs, maps.filled(10, 10, 1), moves=8)
    for y in range(4):
        twin.edit("add_fence", (3, y), (4, y))
    for y in range(6, 10):
        twin.edit("add_fence", (5, y), (6, y))
    assert twin.check_route((2, 2), (8, 8), 1.35)
    assert twin.check_route((2, 2), (8, 8), 1.45) is None
