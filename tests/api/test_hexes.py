"""The four hexagonal layouts. The random comparisons of each query cover them too."""

import math

import maps
import pytest
from oracle import HEXES

each_layout = pytest.mark.parametrize("moves", HEXES)


@pytest.mark.parametrize(
    ("moves", "diagonals"),
    [
        ("odd-r", {(2, 0), (2, 2)}),
        ("even-r", {(0, 0), (0, 2)}),
        ("odd-q", {(0, 2), (2, 2)}),
        ("even-q", {(0, 0), (2, 0)}),
    ],
)
def test_a_hex_has_six_neighbours_on_the_side_to_which_it_is_shifted(gs, moves, diagonals):
    neighbors = gs.Grid(maps.filled(3, 3), moves=moves).neighbors((1, 1))
    assert set(neighbors) == {(0, 1), (2, 1), (1, 0), (1, 2)} | diagonals


@each_layout
def test_neighbouring_centres_are_one_cell_size_apart(gs, moves):
    grid = gs.Grid(maps.filled(4, 4), moves=moves, cell_size=7)
    for cell in (1, 1), (2, 2):
        gaps = [math.dist(grid.to_world(cell), grid.to_world(to)) for to in grid.neighbors(cell)]
        assert gaps == pytest.approx([7] * 6)


@each_layout
def test_distance_is_the_cost_of_a_path_on_an_empty_board(gs, dice, moves):
    grid = dice.twin(gs, maps.filled(11, 14, 1), moves=moves).grid
    for pair in dice.pairs(60):
        assert grid.distance(*pair) == grid.path(*pair).cost


@pytest.mark.parametrize("moves", [4, 8, *HEXES])
def test_distance_works_far_off_the_map(gs, dice, moves):
    twin = dice.twin(gs, [[1]], moves=moves)
    for span in [9, 2**70] * 30:
        a, b = ((dice.randint(-span, span), dice.randint(-span, span)) for _ in range(2))
        assert twin.grid.distance(a, b) == twin.board.distance(a, b)


@each_layout
def test_the_rules_for_diagonals_do_not_apply(gs, dice, moves):
    for twin in dice.small_twins(gs, 10, [{"moves": moves, "corners": "cut", "diagonal_cost": 2}]):
        twin.check_fans(dice.cells(1), dice.cells(4))


def test_a_straight_line_of_hexes_has_no_turns(gs):
    path = gs.Grid(maps.filled(3, 5), moves="odd-r").path((0, 0), (2, 4), turn_cost=9)
    assert (path.cost, path.waypoints()) == (4, [(0, 0), (2, 4)])


@pytest.mark.parametrize(("moves", "text"), [("odd-r", ". #\n . ."), ("even-r", " . #\n. .")])
def test_render_shifts_the_rows(gs, moves, text):
    assert gs.Grid([[0, 1], [0, 0]], moves=moves).render() == text
