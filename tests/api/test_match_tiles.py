"""`match` finds which tiles are open, whatever they are, and leaves them unchanged."""

import itertools
import math
from collections import namedtuple
from dataclasses import dataclass

import dialects
import pytest
from dialects import search
from matching import LEVEL, crosses, pasted, tiled, walking


class Thing:
    def __init__(self, **fields):
        vars(self).update(fields)


class Rock(Thing):
    pass


@dataclass(frozen=True, slots=True)
class Frozen:
    solid: bool


Named = namedtuple("Named", "solid")
GRASS, WATER, LAVA = (Thing(name=name) for name in ("grass", "water", "lava"))


@pytest.mark.parametrize(
    ("make", "test"),
    [
        (lambda n: n / 100, lambda tile: tile < 0.4),
        (lambda n: n, lambda tile: tile != 40),
        (lambda n: [0, math.nan, math.inf][n % 3], lambda tile: tile == 0),
        (lambda n: [None, "#"][n % 2], lambda tile: tile is None),
        (lambda n: "\"'\\"[n % 3], lambda tile: tile != "'"),
        (lambda n: (255 * (n % 2), 0, 0), lambda tile: tile[0] > 0),
        (lambda n: [None, *dialects.Terrain][n % 5], lambda tile: tile is dialects.Terrain.SAND),
        (lambda n: Frozen(n % 2 == 0), lambda tile: not tile.solid),
        (lambda n: Frozen(n % 2 == 0), lambda tile: tile != Frozen(True)),
        (lambda n: Named(n % 2 == 0), lambda tile: not tile.solid),
        (lambda n: [Thing, Rock][n % 2](), lambda tile: not isinstance(tile, Rock)),
        (lambda n: [GRASS, WATER, LAVA][n % 3], lambda tile: tile is not LAVA),
        (lambda n: WATER if n == 7 else GRASS, lambda tile: tile is not WATER),
        (lambda n: Thing(on=[GRASS, WATER][n % 2]), lambda tile: tile.on.name == "grass"),
        (lambda n: Thing(tags=["a"] * (n % 3)), lambda tile: "a" not in tile.tags),
        (lambda n: {"solid": True} if n % 2 else {}, lambda tile: not tile.get("solid")),
        (lambda n: Thing(a=n % 2, unit=GRASS if n == 9 else None), lambda t: t.a and not t.unit),
        (lambda n: Thing(door=n % 3, key=n % 4), lambda t: t.door == 0 or t.door == t.key),
        (lambda n: Thing(a=n % 2, b=n == 31), lambda tile: tile.a and not vars(tile)["b"]),
    ],
)
def test_every_tile_of_the_grid_is_judged_as_the_function_judges_it(gs, make, test):
    grid = tiled(make)
    ours = pasted(gs.match(walking(test), grid), "find")
    tiles = list(itertools.chain(*grid))
    floor = next(filter(test, tiles))
    assert [crosses(ours, floor, tile) for tile in tiles] == [bool(test(tile)) for tile in tiles]


def test_the_attribute_that_counts_is_told_from_one_that_goes_with_it(gs):
    grid = tiled(lambda n: Thing(opaque=n % 2 == 0, blocked=n % 2 == 0, dark=n % 2 == 0))
    ours = gs.match(walking(lambda tile: not tile.blocked), grid)
    window, smoke = (Thing(opaque=not b, blocked=b, dark=not b) for b in (True, False))
    assert not crosses(ours, smoke, window)
    assert crosses(ours, smoke, smoke)


def test_what_the_grid_does_not_show_is_a_wall(gs):
    assert not crosses(gs.match(walking(lambda tile: tile not in (1, 2)), LEVEL), 0, 2)
    grid = tiled(lambda n: Thing(wall=n % 2 == 0, unit=None))
    ours = gs.match(walking(lambda tile: not tile.wall and tile.unit is None), grid)
    assert not crosses(ours, Thing(wall=False, unit=None), Thing(wall=False, unit="orc"))


def test_tiles_are_not_changed_through_their_links_or_methods(gs):
    class Linked(Thing):
        def visit(self):
            self.visits.append(1)
            for other in filter(None, self.links):
                other.visits.append(1)

    grid = tiled(lambda n: Linked(wall=n % 2 == 0, visits=[]))
    for tile in itertools.chain(*grid):
        tile.links = [grid[0][0]]
    lines = str(gs.match(walking(lambda tile: tile.visit() or not tile.wall), grid))
    assert not any(tile.visits for tile in itertools.chain(*grid))
    assert "lambda tile: not tile.wall)" in lines


def test_tiles_that_cells_share_are_not_changed(gs):
    def is_open(tile):
        tile.seen = True
        return tile.name == "grass"

    gs.match(walking(is_open), tiled(lambda n: [GRASS, WATER][n % 2]))
    assert (vars(GRASS), vars(WATER)) == ({"name": "grass"}, {"name": "water"})


def test_nodes_may_lie_among_walls_that_are_one_object(gs):
    rock = dialects.Tile("rock", 0, 0)
    grid = tiled(lambda n: dialects.Tile("grass", n % 9, n // 9) if n % 4 else rock)
    assert "not tile.blocked" in str(gs.match(dialects.tiles_as_nodes, grid))


def test_a_wall_that_only_a_rare_attribute_shows_is_not_missed(gs):
    grid = tiled(lambda n: Thing(wall=n % 2 == 0))
    grid[3][4].locked = True
    with pytest.raises(ValueError, match="no options"):
        gs.match(walking(lambda tile: not (tile.wall or hasattr(tile, "locked"))), grid)


@pytest.mark.parametrize("dtype", ["bool", "uint8", "float32", "U1", "object"])
def test_arrays_keep_their_type(gs, dtype):
    np = pytest.importorskip("numpy")
    grid = np.array(LEVEL).astype(dtype)
    floor = grid[0, 0]

    def find(grid, start, goal):
        assert (grid.dtype, grid.shape) == (dtype, (6, 7))
        return search(start, goal, grid.shape, lambda r, c: grid[r, c] == floor)

    assert gs.match(find, grid)(grid, (0, 1), (2, 1)) == [(0, 1), (0, 0), (1, 0), (2, 0), (2, 1)]


def test_walls_that_no_attribute_shows_are_refused(gs):
    grid = tiled(lambda n: Thing(on=[GRASS, WATER][n % 2]))
    with pytest.raises(ValueError, match="no attribute of the tiles shows"):
        gs.match(walking(lambda tile: vars(tile)["on"] is GRASS), grid)
