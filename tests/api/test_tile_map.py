"""A tile map keeps the grid of each kind of unit in step with its edits."""

import copy
import gc
import pickle
import weakref
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import maps
import pytest
from dice import COSTS, FACTOR_EDITS, FENCE_EDITS, PORTAL_EDITS
from oracle import WALL, Board, cells_of
from twin import Twin, apply_edit

TILES = ".~=#"
WALKING = {".": 1, "~": WALL, "=": 2}


class Realm:
    """A tile map beside a plain model of it, and a twin for each of its grids."""

    def __init__(self, gs, dice, rules):
        width, height = dice.randint(2, 8), dice.randint(1, 8)
        rows = ["".join(dice.choices(TILES, k=width)) for _ in range(height)]
        self.gs, self.dice, self.rules = gs, dice, rules
        self.world = gs.TileMap(rows, **rules)
        self.tiles = {(x, y): tile for y, row in enumerate(rows) for x, tile in enumerate(row)}
        self.top = dice.board = Board([[1] * width] * height, **rules)  # Obstacles and links.
        self.link_edits, self.kinds = [], []

    def settle(self, cells):
        for twin, table in self.kinds:
            for cell in self.tiles.keys() & cells:
                cost = WALL if cell in self.top.walls else table[self.tiles[cell]]
                twin.board.set_cost(cell, cost)

    def do_add_kind(self):
        table = dict(zip(TILES, self.dice.choices(COSTS, k=len(TILES)), strict=True))
        twin = Twin(self.gs, self.top.rows(), **self.rules)
        for edit in self.link_edits:
            apply_edit(twin.board, *edit)
        twin.grid, others, self.kinds = self.world.grid(table), self.kinds, [(twin, table)]
        self.settle(self.tiles)
        self.kinds += others[:2]

    def do_set_tile(self):
        where, tile = self.dice.where(), self.dice.choice(TILES)
        self.world.set_tile(where, tile)
        self.tiles |= dict.fromkeys(self.tiles.keys() & cells_of(where), tile)
        self.settle(cells_of(where))

    def do_set_tiles(self):
        rows, (x, y) = [self.dice.choices(TILES, k=3) for _ in range(2)], self.dice.cell()
        self.world.set_tiles(rows, at=(x - 1, y - 1))
        cells = self.tiles.keys() & cells_of((x - 1, y - 1, 3, 2))
        self.tiles |= {(a, b): rows[b - y + 1][a - x + 1] for a, b in cells}
        self.settle(cells)

    def do_obstacle(self):
        method, where = self.dice.edit(["block", "unblock"])
        for target in (self.world, self.top):
            getattr(target, method)(where)
        self.settle(cells_of(where))

    def do_link(self):
        edit = self.dice.edit(FENCE_EDITS + PORTAL_EDITS + FACTOR_EDITS[-3:])
        self.link_edits.append(edit)
        for target in (self.world, self.top, *(twin.board for twin, _ in self.kinds)):
            apply_edit(target, *edit)

    def do_edit_one_grid(self):
        for twin, _ in self.kinds[:1]:
            twin.edit(*self.dice.edit(["block", "set_cost"]))

    def do_prepare(self):
        for twin, _ in self.kinds[-1:]:
            twin.grid.prepare()

    def do_carry_on_with_a_copy(self):
        duplicate = self.dice.choice([copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
        grids, self.world = duplicate(([twin.grid for twin, _ in self.kinds], self.world))
        for (twin, _), grid in zip(self.kinds, grids, strict=True):
            twin.grid = grid

    def check(self):
        assert {cell: self.world[cell] for cell in self.tiles} == self.tiles
        for twin, _ in self.kinds:
            assert twin.grid.to_costs().tolist() == twin.board.rows()
            twin.check_path(*self.dice.cells(2))


def test_games_on_a_tile_map_match_the_oracle(gs, dice):
    for rules in maps.RULES:
        realm = Realm(gs, dice, rules)
        for name in dice.choices([name for name in dir(realm) if name.startswith("do_")], k=60):
            getattr(realm, name)()
            realm.check()


def test_a_field_follows_and_an_edit_is_one_version(gs):
    world = gs.TileMap([".~~."])
    grid = world.grid(WALKING)
    field = grid.field([(3, 0)])
    assert (field.cost((0, 0)), grid.version) == (WALL, 0)
    for _ in range(2):
        world.set_tile(iter([(2, 0), (1, 0)]), "=")
        assert (field.cost((0, 0)), grid.version) == (5, 1)


@pytest.mark.parametrize(
    ("edit", "error", "message"),
    [
        (lambda world: world.set_tile((0, 0), "?"), ValueError, "no cost for the tile '\\?'"),
        (lambda world: world.set_tile((0, 0), []), ValueError, "no cost for the tile"),
        (lambda world: world.set_tiles(["=?"]), ValueError, "no cost for the tile '\\?'"),
        (lambda world: world.set_tiles(["==", "="]), ValueError, "ragged"),
        (lambda world: world.set_tiles(["="], at=1), TypeError, "at must be"),
        (lambda world: world.set_tile((3, 0), "="), ValueError, "off the map"),
        (lambda world: world.block([(0, 0), (3, 0)]), ValueError, "off the map"),
        (lambda world: world.add_fence((0, 0), (2, 0)), ValueError, "share a side"),
        (lambda world: world.add_portal((0, 0), (2, 0), -1), ValueError, "cost must be"),
        (lambda world: world[3, 0], ValueError, "off the map"),
        (lambda world: world.grid({".": 1}), ValueError, "no cost for the tile '~'"),
        (lambda world: world.grid({".": 0, "~": 1}), ValueError, "the tile '.' is 0"),
        (lambda world: world.grid(WALKING, passable="."), TypeError, "not both"),
        (lambda world: world.grid(), TypeError, "no cell is a number"),
        (lambda world: world.grid(3), TypeError, "a mapping or a function"),
        (lambda world: type(world)(["."], passable="."), TypeError, "its grid method"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(gs, edit, error, message):
    world = gs.TileMap([".~."])
    grids = world.grid(passable="~"), world.grid(WALKING)
    with pytest.raises(error, match=message):
        edit(world)
    assert [grid.version for grid in grids] == [0, 0]
    later = world.grid(WALKING)
    assert (later.to_costs().tolist(), later.fences, later.portals) == ([[1, WALL, 1]], [], [])


def test_a_grid_that_is_dropped_is_freed_and_refuses_no_tile(gs):
    world = gs.TileMap([".~."])
    grid = weakref.ref(world.grid(WALKING))
    gc.collect()
    assert grid() is None
    world.set_tile((0, 0, 3, 1), "?")
    assert world.grid({"?": 4}).cost((1, 0)) == 4


def test_a_field_goes_on_following_the_map_when_its_grid_is_dropped(gs):
    world = gs.TileMap(["..."])
    field = world.grid(WALKING).field([(0, 0)])
    gc.collect()
    world.block((1, 0))
    assert field.cost((2, 0)) == WALL


def test_tables_are_copied_and_keep_their_defaults(gs):
    world, table = gs.TileMap([".."]), defaultdict(lambda: 7, {".": 1})
    grid = world.grid(table)
    table["."] = 3
    world.set_tiles([".?"])
    assert (grid.to_costs().tolist(), table) == ([[1, 7]], {".": 3})


def test_a_tile_object_is_priced_again_when_it_is_set_again(gs):
    floor, door = {"cost": 1}, {"cost": WALL}
    world = gs.TileMap([[floor, door]])
    grid = world.grid(lambda tile: tile["cost"])
    door["cost"] = 2
    world.set_tile((1, 0), door)
    assert world[1, 0] is door
    assert grid.cost((1, 0)) == 2


def test_arrays_masks_and_options_are_read_as_a_grid_reads_them(gs):
    np = pytest.importorskip("numpy")
    tiles = np.ma.masked_equal([[0, 1, 9], [1, 0, 0]], 9)
    options, table = {"indexing": "ij", "moves": 8, "cell_size": 4}, {0: 2, 1: 3}
    world, plain = gs.TileMap(tiles, **options), gs.Grid(tiles, table, **options)
    grid = world.grid(table)
    world.unblock((0, 0, 9, 9))
    assert (world.width, world.height, world[0, 1], world[0, 2]) == (2, 3, 1, None)
    assert (grid.to_costs(), grid.cell_size, grid.moves) == (plain.to_costs(), (4, 4), 8)
    world.set_tiles(np.array([[0, 1]]), at=(0, 1))
    assert grid.to_costs().tolist() == [[2, 2, 3], [3, 2, 2]]


def test_copies_that_are_made_alone_are_independent(gs):
    world = gs.TileMap([".."])
    world.name, grid = "isle", world.grid(lambda tile: 1)
    other, alone = copy.copy(world), [copy.copy(grid), pickle.loads(pickle.dumps(grid))]
    other.set_tile((0, 0), "~")
    other.block((0, 0))
    world.block((1, 0))
    assert (world[0, 0], other.name, grid.render()) == (".", "isle", ".#")
    assert [each.render() for each in alone] == ["..", ".."]


def test_a_pickle_from_a_newer_release_is_refused(gs):
    world = gs.TileMap(["."])
    with pytest.raises(ValueError, match="newer gridstar"):
        world.__setstate__(world.__getstate__() | {"format": 99})


def test_threads_leave_every_grid_in_step(gs):
    world = gs.TileMap(["." * 8] * 8)

    def play(tile):
        grid = world.grid(WALKING)
        for turn in range(200):
            world.set_tile((turn % 8, 0, 3, 8), tile)
        return grid

    with ThreadPoolExecutor(3) as pool:
        grids = list(pool.map(play, WALKING))
    expected = [[WALKING[world[x, y]] for x in range(8)] for y in range(8)]
    assert [grid.to_costs().tolist() for grid in grids] == [expected] * 3
