"""Calls that read or write many cells at once."""

import math

import maps
import pytest
from dice import EDITS, FIELD_OPTIONS
from forms import numpy
from oracle import HEXES, WALL
from twin import apply_edit

each_layout = pytest.mark.parametrize("moves", [4, *HEXES])


# set_costs


def test_pasted_blocks_match_the_oracle(gs, dice):
    for twin in dice.small_twins(gs, 20):
        goals = dice.cells(1)
        field = twin.grid.field(goals)
        for _ in range(3):
            twin.edit(*dice.edit(["set_costs"]))
            twin.check_cells(twin.board.cells)
            twin.check_field(goals, [], field)
            twin.edit(*dice.edit(["unblock"]))


def test_a_paste_is_one_edit_and_a_repeat_is_none(gs):
    grid = gs.Grid(maps.filled(3, 2))
    for at in (1, 0), (1, 0), (3, 0), (-(2**70), 2**70):
        grid.set_costs([[2, None], [WALL, 3]], at)
    assert (grid.to_costs().tolist(), grid.version) == ([[1, 2, WALL], [1, WALL, 3]], 1)


def test_a_block_is_laid_out_like_the_map(gs):
    np = numpy()
    grid = gs.Grid(np.zeros((2, 4)), indexing="ij")
    grid.set_costs(np.ma.masked_equal([[2, 0, 4]], 0), at=(1, 1))
    assert grid.to_costs().tolist() == [[1, 1, 1, 1], [1, 2, WALL, 4]]


def test_only_a_cheaper_block_ends_preparation(gs):
    grid = gs.Grid.from_costs([[2, 2, 2]])
    grid.prepare()
    for costs, prepared in ([3, None], True), ([2, 2], True), ([2, 1.5], False):
        grid.set_costs([costs])
        assert grid.prepared is prepared


# clearance


@each_layout
@pytest.mark.parametrize("cell_size", [1.0, (0.5, 3.0), (7.0, 2.0)])
def test_clearance_matches_the_oracle(gs, dice, moves, cell_size):
    for twin in dice.small_twins(gs, 6, [{"moves": moves, "cell_size": cell_size}]):
        twin.check_clearance()


def test_clearance_is_laid_out_like_the_map_and_ignores_its_edge(gs):
    assert gs.Grid([[1, 0, 0]], indexing="ij", cell_size=(5, 2)).clearance().tolist() == [[0, 2, 4]]
    assert gs.Grid([[0, 0]]).clearance().tolist() == [[math.inf] * 2]


# to_cell_many and to_world_many


@pytest.mark.parametrize(("moves", "size"), [(4, 1), (8, 2), *((moves, 1) for moves in HEXES)])
def test_many_conversions_give_what_a_loop_gives(gs, dice, moves, size):
    np, grid = numpy(), gs.Grid([[0]], moves=moves, cell_size=(0.1, 3), origin=(-4, 0.5))
    cells = [(dice.randint(-9, 9), dice.randint(-9, 9)) for _ in range(30)]
    points = [(dice.randint(-60, 60) / 10, dice.uniform(-9, 9)) for _ in range(30)]
    for many, one, items, kind in [
        (grid.to_world_many, grid.to_world, cells, "f"),
        (grid.to_cell_many, grid.to_cell, points, "i"),
        (grid.to_cell_many, grid.to_cell, cells, "i"),
    ]:
        expected = [one(item, size) for item in items]
        assert many(items, size) == many(iter(items), size) == expected
        found = many(np.asfortranarray(items), size)
        assert (found.dtype.kind, list(map(tuple, found.tolist()))) == (kind, expected)
        assert (many([]), many(np.zeros((0, 2), int)).shape) == ([], (0, 2))


def test_a_path_counts_as_a_sequence(gs):
    grid = gs.Grid([[0, 0]])
    path = grid.path((0, 0), (1, 0))
    assert grid.to_world_many(path) == [(0.5, 0.5), (1.5, 0.5)]
    assert grid.field([(1, 0)]).next_many(path) == [(1, 0), (1, 0)]


# Fields. `Twin.check_field` checks `next_many` and `moves` on every kind of board.


def test_next_many_moves_an_array_and_leaves_it_alone(gs):
    np, grid = numpy(), gs.Grid.from_text("..#.#.\n..#.##")
    grid.add_portal((3, 1), (0, 1))
    field, units = grid.field([(0, 0)]), np.array([(0, 0), (1, 0), (2, 0), (3, 1), (5, 0)], "i4")
    before = units.copy()
    assert field.next_many(units).tolist() == [[0, 0], [0, 0], [1, 0], [0, 1], [5, 0]]
    grid.block((0, 0))
    assert field.next_many(units).tolist() == units.tolist() == before.tolist()


@pytest.mark.parametrize("rules", maps.MAIN_RULES, ids=maps.label)
@pytest.mark.parametrize("terrain", maps.TERRAINS, ids=maps.label)
def test_next_many_gives_what_a_loop_gives_on_a_large_map(core, dice, rules, terrain):
    twin = dice.large_twin(core, maps.noise, terrain, **rules)
    cells, goals = twin.board.cells, dice.choice([dice.cells(3), dice.valued_goals()])
    field = twin.grid.field(goals, max_cost=dice.choice([None, None, 90]))
    for _ in range(2):
        assert field.next_many(cells) == [field.next(cell) or cell for cell in cells]
        for _ in range(9):
            method, *arguments = dice.edit()
            apply_edit(twin.grid, method, *arguments)


def test_moves_has_every_equal_way_though_the_sums_round_differently(gs):
    field = gs.Grid.from_costs(maps.filled(40, 40, 0.1), moves=8).field([(0, 0)])
    for x in range(2, 40):
        for y in range(1, x):
            assert sorted(field.moves((x, y))) == [(x - 1, y - 1), (x - 1, y)]
    assert (field.moves((5, 5)), field.moves((0, 0))) == ([(4, 4)], [])


def test_moves_has_no_worse_way_behind_a_huge_cost(gs):
    grid = gs.Grid.from_costs([[1e13, 1, 2], [WALL, 1, 1]])
    assert grid.field([(0, 0)]).moves((2, 1)) == [(1, 1)]


@pytest.mark.parametrize("edits", [(), EDITS], ids=["plain", "linked"])
def test_flight_matches_the_oracle(gs, dice, edits):
    for twin in dice.small_twins(gs, 30, edits=edits):
        goals, factor = dice.choice([dice.goals, dice.valued_goals])(), dice.choice([0, 1.2, 3])
        twin.check_flight(goals, dice.cells(2), factor, **dice.options(FIELD_OPTIONS))


@pytest.mark.parametrize("moves", [4, 8, "odd-q"])
def test_flight_from_a_small_field_on_a_large_map_matches_the_oracle(gs, dice, moves):
    twin = dice.large_twin(gs, maps.noise, shape=(60, 50), moves=moves)
    twin.edit("unblock", (0, 0, 3, 3))
    for goals in [(1, 1)], [(30, 20), (33, 21)]:
        twin.check_flight(goals, goals, 1.2, max_cost=5)


def test_flight_on_a_transposed_map_slips_past_the_hunter(gs):
    grid = gs.Grid.from_text("...######\n#.#######\n#........" + "\n" + "#" * 9, indexing="ij")
    assert grid.field([(0, 0)]).flee(2).path((0, 2))[-1] == (2, 8)


def test_a_fleeing_unit_does_not_run_through_the_threat(gs):
    assert gs.Grid([[0] * 60]).field([(5, 0)]).flee().next((4, 0)) == (3, 0)


def test_a_fleeing_unit_takes_no_portal_onto_the_threat(gs):
    grid = gs.Grid([[0] * 60])
    grid.add_portal((0, 0), (5, 0))
    assert grid.field([(5, 0)]).flee().path((1, 0))[-1][0] < 5


def test_a_unit_inside_a_wide_threat_walks_out_of_it(gs):
    flight = gs.Grid([[0] * 20]).field([(0, 0), (1, 0), (2, 0)]).flee()
    assert flight.path((0, 0))[-1] == (19, 0)


def test_a_unit_beyond_the_range_of_the_threat_is_safe(gs):
    flight = gs.Grid([[0] * 40]).field([(0, 0)], max_cost=5).flee()
    assert [flight.next((x, 0)) for x in (4, 5, 6, 10, 39)] == [(5, 0), None, None, None, None]
    assert flight.next_many([(10, 0)]) == [(10, 0)]


@pytest.mark.parametrize(
    ("corners", "avoid", "expected"),
    [
        ("avoid", {(1, 0), (0, 1)}, None),
        ("avoid", {(1, 0)}, (0, 1)),
        ("cut", {(1, 0)}, (1, 1)),
        ("cut", {(1, 0), (0, 1)}, None),
        ("squeeze", {(1, 0), (0, 1)}, (1, 1)),
    ],
)
def test_avoided_cells_count_for_the_corner_rule(gs, corners, avoid, expected):
    field = gs.Grid([[0] * 3] * 3, moves=8, corners=corners).field([(2, 2)])
    assert field.next((0, 0), avoid=avoid) == expected
