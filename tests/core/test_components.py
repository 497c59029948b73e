"""Answers of "no path", which the core may give without a search, stay right through edits."""

import maps
import pytest
from dice import EDITS, SIGHT_OPTIONS
from twin import Twin

WEST, EAST = (3, 3), (66, 8)


@pytest.fixture(params=maps.MAIN_RULES, ids=maps.label)
def halves(gs, request):
    """A map split by a wall at x = 35, on which a query has already failed."""
    twin = Twin(gs, maps.filled(70, 12, 1), **request.param)
    twin.edit("block", (35, 0, 1, 12))
    assert twin.grid.path(WEST, EAST) is None
    return twin


def crossings(twin):
    """Whether there is a way east and a way west, by `path` and `connected` alike."""
    ways = [(WEST, EAST), (EAST, WEST)]
    found = [twin.grid.path(*way) is not None for way in ways]
    assert [twin.grid.connected(*way) for way in ways] == found
    return found


def test_connected_matches_the_oracle(gs, dice):
    for twin in dice.small_twins(gs, 100):
        twin.check_connected(*dice.cells(2), **dice.options(SIGHT_OPTIONS))


@pytest.mark.parametrize("door", [(35, 0), (35, 11), (34, 4, 3, 2)])
def test_a_door_joins_and_parts_two_regions(halves, door):
    for _ in range(3):
        halves.grid.unblock(door)
        assert crossings(halves) == [True, True]
        halves.grid.block(door)
        assert crossings(halves) == [False, False]
    halves.grid.set_cost(door, 4)
    assert crossings(halves) == [True, True]


def test_a_one_way_portal_joins_regions_one_way(halves):
    halves.grid.add_portal((0, 0), (69, 0), one_way=True)
    assert crossings(halves) == [True, False]
    halves.grid.remove_portal((0, 0), (69, 0))
    assert crossings(halves) == [False, False]


def test_opening_the_far_end_of_a_portal_joins_regions(halves):
    halves.grid.block((69, 0))
    halves.grid.add_portal((0, 0), (69, 0))
    assert crossings(halves) == [False, False]
    halves.grid.unblock((69, 0))
    assert crossings(halves) == [True, True]


def test_a_start_on_a_wall_reaches_both_sides_without_joining_them(halves):
    halves.check_fans([(35, 5), WEST], [WEST, EAST, (35, 5), (35, 6)])


def test_a_start_walled_in_may_leave_by_portal(halves):
    halves.edit("block", (0, 0, 2, 2))
    halves.edit("add_portal", (0, 0), EAST)
    halves.check_fans([(0, 0)], [WEST, (69, 0)])


def test_a_pocket_dug_in_rock_is_apart_until_a_tunnel_reaches_it(halves):
    halves.edit("block", (0, 0, 6, 12))
    for x in 1, 4, 2, 3, 5:
        halves.edit("unblock", (x, 3))
        halves.check_fans([(1, 3)], [(4, 3), (20, 3), EAST])


def test_would_this_tower_seal_the_maze(halves):
    grid = halves.grid
    grid.unblock((35, 5))
    assert not grid.connected(WEST, EAST, avoid=[(35, 5)])
    assert grid.connected(WEST, EAST, avoid=[(20, 5)])
    assert not grid.connected(WEST, EAST, avoid=[WEST])
    assert not grid.connected(WEST, EAST, avoid=[EAST])


def test_options_still_find_something_when_the_goal_is_cut_off(halves):
    assert halves.check_path(WEST, (36, 3), within=2).complete
    assert not halves.check_path(WEST, EAST, partial=True).complete
    assert halves.check_path_to_any(WEST, [EAST, (0, 0)]).complete


@pytest.mark.parametrize("edits", [["block", "unblock"], EDITS], ids=["walls", "links"])
@pytest.mark.parametrize("rules", maps.MAIN_RULES, ids=maps.label)
def test_a_fragmented_map_is_answered_rightly_after_each_edit(core, dice, rules, edits):
    twin = dice.twin(core, maps.priced(dice, maps.noise(dice, 66, 8, density=0.5)), **rules)
    for _ in range(40):
        twin.edit(*dice.edit(edits))
        twin.check_fans(dice.cells(1), dice.cells(12))


def test_more_pockets_than_sixteen_bits_count_are_told_apart(core):
    grid = core.Grid([[x % 2 | y % 2 for x in range(600)] for y in range(600)])
    assert grid.path((0, 0), (598, 598)) is None
    for _ in range(35_000):
        grid.block((0, 0))
        grid.unblock((0, 0))
    grid.unblock((0, 0, 600, 1))
    grid.unblock((598, 0, 1, 600))
    assert grid.path((0, 0), (598, 598)).cost == 2 * 598
    assert grid.path((0, 0), (596, 598)) is None
