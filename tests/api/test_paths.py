"""Plain queries, and the `Path` that they return."""

import math
from collections.abc import Sequence

import maps
import pytest
from twin import outcome

CELLS = [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2)]


@pytest.fixture
def path(gs):
    return gs.Grid.from_text("...\n##.\n#..").path((0, 0), (1, 2))


@pytest.mark.parametrize("rules", maps.RULES, ids=maps.label)
def test_paths_are_legal_and_cheapest_on_random_maps(gs, dice, rules):
    for twin in dice.small_twins(gs, 15, [rules]):
        twin.check_fans(dice.cells(2), dice.cells(4))


@pytest.mark.parametrize("shape", [(1, 70), (70, 1), (63, 3), (64, 3), (65, 3), (3, 64)])
def test_thin_maps_with_costs_of_every_magnitude_give_cheapest_paths(gs, dice, shape):
    for rules in maps.MAIN_RULES:
        twin = dice.large_twin(gs, maps.specks, maps.vast_range, shape, **rules)
        twin.check_fans(dice.cells(1), dice.cells(5))


@pytest.mark.parametrize(
    ("corners", "past_one_wall", "between_two"),
    [("avoid", 3, None), ("cut", 2, None), ("squeeze", 2, 2)],
)
def test_the_corner_rule_decides_which_diagonals_are_legal(gs, corners, past_one_wall, between_two):
    for text, length in (".#\n..", past_one_wall), (".#\n#.", between_two):
        path = gs.Grid.from_text(text, moves=8, corners=corners).path((0, 0), (1, 1))
        assert (path and len(path)) == length


def test_a_step_costs_the_cell_entered(gs):
    grid = gs.Grid.from_costs([[2, 50], [50, 7]], moves=8, diagonal_cost=1.5)
    assert grid.path((0, 0), (1, 1)).cost == 10.5
    assert grid.path((1, 1), (0, 0)).cost == 3


def test_a_wall_can_be_left_or_stayed_on_but_not_entered(gs):
    grid = gs.Grid([[1, 0]])
    assert outcome(grid.path((0, 0), (1, 0))) == ([(0, 0), (1, 0)], 1, True)
    assert outcome(grid.path((0, 0), (0, 0))) == ([(0, 0)], 0, True)
    assert grid.path((1, 0), (0, 0)) is None


@pytest.mark.parametrize("costs", [(5e-324, 1e-323), (1e-300, 1e30), (1e30, 1e30), (1e-9, 1)])
def test_the_extremes_of_cost_give_cheapest_paths(gs, dice, costs):
    twin = dice.large_twin(gs, maps.specks, lambda *_: dice.choice(costs), (20, 20))
    twin.check_fans(dice.cells(2), dice.cells(5))


@pytest.mark.parametrize("moves", [4, 8])
@pytest.mark.parametrize("shape", [(40_000, 2), (2, 40_000)])
def test_a_very_long_map_is_crossed(gs, shape, moves):
    grid = gs.Grid(maps.filled(*shape), moves=moves, diagonal_cost=1.5)
    assert grid.path((0, 0), (shape[0] - 1, shape[1] - 1)).cost == 40_000 - (moves == 8) / 2


def test_a_path_may_have_more_steps_than_sixteen_bits_count(gs):
    path = gs.Grid(maps.serpentine(1000, 133)).path((0, 0), (999, 132))
    assert len(path) == path.cost + 1 == 67 * 1000 + 66
    assert path[-2:] == [(998, 132), (999, 132)]


@pytest.mark.parametrize(
    ("library", "make"),
    [
        ("builtins", lambda _, cell: list(cell)),
        ("builtins", lambda _, cell: tuple(map(float, cell))),
        ("numpy", lambda np, cell: np.array(cell, np.uint8)),
        ("numpy", lambda np, cell: tuple(np.array(cell))),
        ("pygame", lambda pygame, cell: pygame.Vector2(cell)),
    ],
)
def test_any_pair_of_whole_numbers_is_a_cell(gs, library, make):
    start, goal = (make(pytest.importorskip(library), cell) for cell in [(0, 0), (1, 0)])
    grid = gs.Grid([[0, 0]])
    found = [grid.path(start, goal), grid.field([goal]).path(start), *grid.paths([(start, goal)])]
    assert {repr(list(path)) for path in found} == {"[(0, 0), (1, 0)]"}


def test_a_path_is_a_sequence_of_its_cells(gs, path):
    assert isinstance(path, gs.Path)
    assert isinstance(path, Sequence)
    assert [path[i] for i in range(-6, 6)] == CELLS * 2
    assert list(reversed(path)) == CELLS[::-1]
    assert (len(path), path.index((2, 1)), (1, 1) in path) == (6, 3, False)


def test_a_path_slices_as_a_list_does(path):
    bounds = [None, -9, -2, 0, 3, 2**70]
    for piece in (slice(a, b, c) for a in bounds for b in bounds for c in [None, 2, -1, -(2**70)]):
        assert path[piece] == CELLS[piece]


@pytest.mark.parametrize("index", [6, -7, 2**70])
def test_an_index_past_either_end_raises(path, index):
    with pytest.raises(IndexError):
        path[index]


def test_a_path_equals_the_list_or_path_of_the_same_cells(gs, path):
    same = gs.Grid.from_text("...\n##.\n#..", moves=8).path((0, 0), (1, 2))
    assert CELLS == path == same
    assert hash(path) == hash(same)
    assert path != CELLS[:-1]
    assert path != CELLS[::-1]


def test_a_path_cannot_be_changed(path):
    with pytest.raises(TypeError):
        path[0] = (1, 1)
    for name in "cost", "complete":
        with pytest.raises(AttributeError):
            setattr(path, name, 0)


def test_a_path_is_unaffected_by_later_queries_and_edits(gs):
    grid = gs.Grid(maps.filled(70, 70))
    path = grid.path((0, 0), (69, 0))
    grid.block((1, 0, 5, 5))
    grid.path((0, 0), (69, 0))
    assert path == [(x, 0) for x in range(70)]


def test_a_path_converts_to_an_integer_array_that_cannot_change_it(path):
    np = pytest.importorskip("numpy")
    cells = np.asarray(path)
    assert (cells.shape, cells.dtype.kind) == ((6, 2), "i")
    assert list(map(tuple, cells.tolist())) == CELLS
    if cells.flags.writeable:
        cells[:] = 9
    assert path == CELLS


def test_a_path_refuses_to_become_floats_without_a_copy(path):
    np = pytest.importorskip("numpy", minversion="2")
    with pytest.raises(ValueError, match="copy"):
        np.array(path, float, copy=False)
    assert np.array(path, float).tolist() == np.array(path, copy=False).tolist()


def test_every_view_of_a_long_path_shows_the_same_cells(core, dice):
    np = pytest.importorskip("numpy")
    grid = core.Grid(maps.halls(dice, 120, 120), moves=8)
    path = grid.path((0, 0), (116, 116))
    indexed = [path[i] for i in range(len(path))]
    assert indexed == list(path) == list(map(tuple, np.asarray(path).tolist()))
    assert math.isclose(path.cost, sum(map(math.dist, indexed, indexed[1:])))


def test_waypoints_are_the_ends_and_the_turns(gs, path):
    assert path.waypoints() == [(0, 0), (2, 0), (2, 2), (1, 2)]
    assert gs.Grid([[0]]).path((0, 0), (0, 0)).waypoints() == [(0, 0)]
