"""Fences and portals."""

import math
import pickle

import maps
import pytest
from dice import EDITS, FENCE_EDITS, FIELD_OPTIONS, PORTAL_EDITS, REACH_OPTIONS
from twin import Twin, finish, outcome

A, B = (0, 0), (1, 0)


@pytest.mark.parametrize(
    "edits", [FENCE_EDITS, PORTAL_EDITS, EDITS], ids=["fences", "portals", "both"]
)
def test_every_query_matches_the_oracle_before_and_after_pickling(gs, dice, edits):
    for twin in dice.small_twins(gs, len(maps.RULES), edits=edits):
        for _ in range(2):
            twin.check_path(*dice.cells(2), **dice.options())
            twin.check_path_to_any(dice.cell(), dice.goals(), **dice.options())
            twin.check_search(*dice.cells(2), **dice.options())
            twin.check_connected(*dice.cells(2), avoid=dice.crowd())
            twin.check_reachable(dice.cell(), 6, **dice.options(REACH_OPTIONS))
            twin.check_field(dice.valued_goals(), dice.cells(3), **dice.options(FIELD_OPTIONS))
            twin.grid = pickle.loads(pickle.dumps(twin.grid))


def test_a_one_way_fence_is_a_ledge(gs):
    grid = gs.Grid([[0, 0]])
    grid.add_fence(A, B, one_way=True)
    assert grid.fences == [(A, B)]
    assert (grid.path(A, B), grid.path(B, A)) == (None, [B, A])
    assert (grid.field([B]).next(A), grid.field([A]).next(B)) == (None, A)


def test_fences_add_up_by_direction_and_are_removed_both_ways(gs):
    grid = gs.Grid([[0, 0]])
    grid.add_fence(A, B, one_way=True)
    grid.add_fence(B, A, one_way=True)
    assert grid.fences == [(A, B), (B, A)]
    grid.remove_fence(B, A)
    assert grid.fences == []


@pytest.mark.parametrize("corners", ["avoid", "cut", "squeeze"])
def test_a_diagonal_does_not_slip_round_a_fence(gs, corners):
    grid = gs.Grid(maps.filled(2, 2), moves=8, corners=corners)
    grid.add_fence(A, B)
    assert ((1, 1) in grid.neighbors(A)) is (corners != "avoid")
    grid.add_fence((0, 1), (1, 1))
    assert grid.path(A, (1, 1)) is None


def test_a_portal_costs_its_own_price_whatever_the_far_end_costs(gs):
    grid = gs.Grid.from_costs([[1, None, 50]])
    grid.add_portal(A, (2, 0), 2.5)
    assert grid.path(A, (2, 0), extra_cost={(2, 0): 7}).cost == 2.5


def test_a_portal_needs_its_far_end_open(gs):
    grid = gs.Grid([[0, 1, 1]])
    grid.add_portal(A, (2, 0))
    assert (grid.path(A, (2, 0)), grid.path((2, 0), A)) == (None, [(2, 0), A])


def test_adding_a_portal_again_sets_its_cost_in_that_direction(gs):
    grid = gs.Grid([[0, 0]])
    grid.add_portal(A, B, 0.25)
    grid.add_portal(A, B, 7, one_way=True)
    assert grid.portals == [(A, B, 7), (B, A, 0.25)]
    assert (grid.path(A, B).cost, grid.path(B, A).cost) == (1, 0.25)


def test_portals_wrap_a_map_at_its_edges(gs):
    grid = gs.Grid(maps.filled(50, 40))
    for y in range(40):
        grid.add_portal((0, y), (49, y))
    assert grid.path((1, 20), (48, 20)) == [(1, 20), (0, 20), (49, 20), (48, 20)]


def test_a_ring_of_free_portals_makes_no_loop(gs):
    twin = Twin(gs, maps.filled(9, 1, 1))
    for ends in [((1, 0), (3, 0)), ((3, 0), (5, 0)), ((5, 0), (1, 0))]:
        twin.edit("add_portal", *ends, 0)
    assert twin.check_path(A, (8, 0)).cost == 4
    twin.check_field([(8, 0)], twin.board.cells)
    twin.check_reachable(A, 3)


@pytest.mark.parametrize("count", [1, 4, 16, 17, 33, 100])
@pytest.mark.parametrize("terrain", [maps.flat, maps.bands], ids=maps.label)
def test_estimates_allow_for_chains_of_portals(gs, dice, terrain, count):
    twin = dice.large_twin(gs, maps.boxes, terrain, (40, 20), **dice.choice(maps.RULES))
    for _ in range(count):
        edit = "add_portal", *dice.sample(twin.board.cells, 2), dice.choice([0, 3]), count % 2
        twin.edit(*edit)
    twin.check_fans(dice.cells(1), dice.cells(8))
    twin.check_path_to_any(dice.cell(), dice.cells(9), within=2)


def test_a_few_portals_do_not_make_the_search_blind(gs):
    grid = gs.Grid(maps.filled(100, 100))
    grid.add_portal((0, 0), (99, 99), 0)
    grid.add_portal((99, 0), (0, 99), 0)
    search = grid.search((35, 50), (65, 50))
    assert finish(search).cost == 30
    assert len(search.closed) < 100


@pytest.mark.parametrize("link", ["fence", "portal"])
def test_a_grid_is_as_it_was_when_its_last_link_goes(gs, dice, link):
    grid, pairs = dice.large_twin(gs, maps.boxes, shape=(64, 30)).grid, dice.pairs(8)

    def answers():
        return [outcome(grid.path(*pair, size=size)) for pair in pairs for size in (1, 2)]

    before = answers()
    getattr(grid, f"add_{link}")(A, B)
    grid.paths(pairs)
    getattr(grid, f"remove_{link}")(A, B)
    assert answers() == before


@pytest.mark.parametrize("size", [2, 3])
def test_big_units_among_fences_and_portals_match_the_oracle(gs, dice, size):
    for rules in maps.SQUARE_RULES:
        twin = dice.twin(gs, maps.filled(9, 8, 1), **rules)
        goals = dice.cells(3)
        field = twin.grid.field(goals, size=size)
        for _ in range(12):
            twin.edit(*dice.edit(["add_fence", "block", *FENCE_EDITS, *PORTAL_EDITS]))
            twin.check_fans(dice.cells(2), dice.cells(4), size)
            twin.check_search(*dice.cells(2), **dice.options() | {"size": size})
            twin.check_field(goals, dice.cells(3), field, size=size)


@pytest.mark.parametrize("one_way", [False, True])
def test_a_big_unit_neither_stands_across_a_fence_nor_steps_over_it(gs, one_way):
    grid = gs.Grid(maps.filled(4, 2))
    field = grid.field([(2, 0)], size=2)
    grid.add_fence((2, 1), (1, 1), one_way)
    assert field.cost((0, 0)) == math.inf
    assert grid.path((0, 0), (1, 0), size=2) is None
    # One that the fence was built under can leave only in a way that the fence allows.
    assert grid.path((1, 0), (0, 0), size=2) is None
    assert grid.connected((1, 0), (2, 0), size=2) is one_way


def test_a_big_unit_takes_a_portal_while_its_square_fits_at_the_far_end(gs):
    grid = gs.Grid.from_text("..#......\n..#......")
    grid.add_portal((0, 0), (6, 0), 3)
    field = grid.field([(5, 0), (6, 0)], size=2)
    assert field.cost((0, 0)) == grid.path((0, 0), (6, 0), size=2).cost == 3
    grid.block((7, 1))
    assert field.cost((0, 0)) == math.inf
    assert grid.path((0, 0), (5, 0), size=2) is None
