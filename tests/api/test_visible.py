"""The field of view."""

import math

import maps
import pytest
from dice import FENCE_EDITS
from forms import numpy

SQUEEZE = {"moves": 8, "corners": "squeeze"}
SEALED = [{"moves": 4, "corners": "squeeze"}, {"moves": 8}, {"moves": 8, "corners": "cut"}]
SQUARES = [*SEALED, SQUEEZE]


@pytest.mark.parametrize("edits", [(), FENCE_EDITS], ids=["plain", "fences"])
def test_the_view_matches_the_oracle(gs, dice, edits):
    for twin in dice.small_twins(gs, 18, SQUARES + maps.HEX_RULES, edits):
        radii = [0, 1, 3.5] if twin.board.is_hex else [0, 1, 5, math.sqrt(13), math.inf]
        for _ in range(3):
            twin.check_visible(dice.choice(twin.board.cells), dice.choice(radii))


@pytest.mark.parametrize("density", [0.03, 0.15, 0.35])
def test_where_units_squeeze_the_view_is_that_of_tcod(gs, dice, density):
    np, tcod = numpy(), pytest.importorskip("tcod")
    walls = np.array(maps.noise(dice, 27, 21, density))
    grid = gs.Grid(walls, indexing="ij", **SQUEEZE)
    for eye in dice.sample(np.argwhere(walls == 0).tolist(), 25):
        lit = tcod.map.compute_fov(
            walls == 0, eye, 0, True, tcod.constants.FOV_SYMMETRIC_SHADOWCAST
        )
        seen = set(map(tuple, np.argwhere(lit).tolist()))
        for radius in 7, 21:  # Farther out, tcod's floats round some ties the wrong way.
            assert grid.visible(eye, radius) == {c for c in seen if math.dist(c, eye) <= radius}


@pytest.mark.parametrize("moves", [8, "odd-r", "even-q"])
def test_floors_see_each_other_or_neither_does(gs, dice, moves):
    twin = dice.twin(gs, maps.priced(dice, maps.noise(dice, 13, 11, 0.15)), moves=moves)
    for _ in range(6):
        twin.edit(*dice.edit(["add_fence"]))
    views = {cell: twin.grid.visible(cell, 8) for cell in twin.board.cells}
    pairs = {(a, b) for a in views for b in views[a] if not {a, b} & twin.board.walls}
    assert len(pairs) > 1000
    assert pairs == {(b, a) for a, b in pairs}


def test_the_walls_of_a_room_are_in_view_but_nothing_behind_them(gs):
    grid = gs.Grid.from_text("#####.\n#...#.\n#####.")
    assert grid.visible((1, 1), 9) == {(x, y) for x in range(5) for y in range(3)}


@pytest.mark.parametrize("density", [0.1, 0.25, 0.4])
def test_far_views_through_scattered_walls_match_the_oracle_and_are_mutual(gs, dice, density):
    twin = dice.twin(gs, maps.priced(dice, maps.noise(dice, 19, 17, density)), moves=8)
    floors = {*twin.board.cells} - twin.board.walls
    views = {cell: twin.grid.visible(cell, math.inf) & floors for cell in floors}
    assert all(a in views[b] for a in views for b in views[a])
    for cell in dice.cells(10):
        twin.check_visible(cell, math.inf)


@pytest.mark.parametrize("rules", SEALED, ids=maps.label)
def test_sight_does_not_pass_between_walls_that_meet_at_a_corner(gs, rules):
    sealed = gs.Grid.from_text(".#.\n#..\n...", **rules)
    assert sealed.visible((0, 0), 5) == {(0, 0), (1, 0), (0, 1)}
    diagonal = {(x, 11 - x) for x in range(12)}
    grid = gs.Grid.from_walls(12, 12, diagonal, **rules)
    for eye in (0, 0), (1, 7), (9, 0), (5, 5):
        assert max(x + y for x, y in grid.visible(eye, math.inf)) == 11
    assert diagonal < grid.visible((0, 0), math.inf)


def test_sight_passes_where_a_unit_can_squeeze(gs):
    assert (2, 2) in gs.Grid.from_text(".#.\n#..\n...", **SQUEEZE).visible((0, 0), 5)


@pytest.mark.parametrize("moves", ["odd-r", "even-r"])
def test_a_corridor_of_hexes_shows_its_walls_all_along(gs, moves):
    grid = gs.Grid.from_text("########\n........\n########\n........", moves=moves)
    assert grid.visible((0, 1), 10) == {(x, y) for x in range(8) for y in range(3)}


def test_a_beam_that_walls_split_on_every_row_needs_no_deep_stack(gs):
    length = 1200
    grid = gs.Grid.from_walls(length, 3, [(x, 2) for x in range(length)])
    assert len(grid.visible((0, 1), math.inf)) == 3 * length
