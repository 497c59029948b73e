"""Which cells and steps the objects of a Tiled map block."""

import math
from itertools import pairwise, product

import pytest
from tiled_files import box, cell, chunk, group, line, objects, tile, tiles, tileset

FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
BOARDS = [
    {"orientation": "orthogonal", "tileheight": 20},
    *(
        {"orientation": "hexagonal", "hexsidelength": 16, "staggeraxis": a, "staggerindex": i}
        for a, i in product("xy", ["odd", "even"])
    ),
]


@pytest.fixture
def load(gs, write):
    def load_objects(*items, size=(4, 4), layer=(), options=(), **attributes):
        walls = objects("Walls", *items, **dict(layer))
        return gs.load(write(walls, width=size[0], height=size[1], **attributes), **dict(options))

    return load_objects


def rows(grid):
    return grid.render().replace("\n", " ")


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        (box(32, 32, 64, 32), ".... .##. .... ...."),
        (box(30, 30, 36, 36), ".... .#.. .... ...."),
        (box(44, 44, 8, 8), ".... .#.. .... ...."),
        (box(96, 64, -64, -32), ".... .##. .... ...."),
        (box(64, 32, 64, 32, rotation=90), ".... .#.. .#.. ...."),
        (box(0, 16, 128, 0), "#### .... .... ...."),
        (box(6, 6, 116, 116, ellipse=True), "#### #### #### ####"),
        (box(12, 12, 104, 104, ellipse=True), ".##. #### #### .##."),
        (box(0, 14, 512, 100, ellipse=True), "...# #### #### ...#"),
        (box(0, 14, 512, 100, capsule=True), "#### #### #### ####"),
        (line("polygon", (0, 0), (100, 0), (0, 100)), "###. ##.. #... ...."),
        (line("polygon", (16, 16), (112, 16), (112, 112), (16, 112)), "#### #### #### ####"),
        (line("polyline", (16, 16), (112, 16), (112, 112), (16, 112)), "#### ...# ...# ####"),
        (line("polyline", (0, 0), (64, 0), x=48, y=16, rotation=90), ".#.. .#.. .#.. ...."),
        (box(-1e11, -1e11, 2e11, 1e11 + 32), "#### .... .... ...."),
        (box(-1e9, -1e9, 3e9, 3e9, ellipse=True, rotation=3), "#### #### #### ####"),
        (box(500, -500, 64, 64), ".... .... .... ...."),
    ],
)
def test_a_shape_blocks_the_cells_that_it_covers(load, shape, expected):
    grid = load(shape)
    assert (rows(grid), grid.fences) == (expected, [])


def test_the_offsets_of_a_layer_and_its_groups_add_up(gs, write):
    layer = group("Outer", objects("Walls", cell(0, 0), offsetx=20, offsety=32), offsetx=44)
    assert rows(gs.load(write(layer))) == "... ..#"


def test_objects_keep_their_place_on_an_infinite_map(gs, write):
    ground = tiles("Ground", None, chunks=[chunk(-2, -1, [1] * 4, height=2)])
    assert rows(gs.load(write(ground, objects("Walls", cell(-1, -1)), infinite=1))) == ".# .."


@pytest.mark.parametrize("corners", ["avoid", "cut", "squeeze"])
@pytest.mark.parametrize(
    "wall",
    [
        [box(62, 0, 4, 128)],
        [line("polyline", (64, 0), (64, 128))],
        [box(32, 0, 32, 64), box(63, 64, 2, 64)],
        [box(64, 0, 32, 64), box(63, 64, 2, 64)],
    ],
)
def test_a_thin_wall_between_cells_leaves_them_open_and_cannot_be_crossed(load, wall, corners):
    grid = load(*wall, options={"moves": 8, "corners": corners})
    assert grid.path((1, 3), (2, 3)) is None
    assert grid.path((0, 0), (1, 3))
    assert grid.path((3, 0), (2, 3))


def crosses(a, b, c, d):
    def side(p, q, r):
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0]) > 0

    return side(a, b, c) != side(a, b, d) and side(c, d, a) != side(c, d, b)


@pytest.mark.parametrize("board", BOARDS, ids=lambda board: "-".join(map(str, board.values())))
def test_random_shapes_agree_with_brute_force(load, dice, board):
    fences = 0
    for _ in range(25):
        kind, reach = dice.choice(["polygon", "polyline"]), dice.choice([20, 150])
        x, y, degrees = dice.uniform(0, 200), dice.uniform(0, 150), dice.uniform(0, 360)
        points = [(dice.uniform(-reach, reach), dice.uniform(-reach, reach)) for _ in range(4)]
        grid = load(line(kind, *points, x=x, y=y, rotation=degrees), size=(7, 6), **board)

        turned = [complex(*p) * 1j ** (degrees / 90) + complex(x, y) for p in points]
        corners = [(point.real, point.imag) for point in turned]
        edges = list(pairwise(corners + corners[:1] * (kind == "polygon")))
        dx, dy = (pitch / 4 for pitch in grid.cell_size)
        cells = list(product(range(7), range(6)))
        for here in cells:
            u, v = centre = grid.to_world(here)
            core = [(u - dx, v - dy), (u + dx, v - dy), (u + dx, v + dy), (u - dx, v + dy)]
            meets = any(crosses(*e, *side) for e in edges for side in pairwise(core + core[:1]))
            holds = any(abs(p - u) < dx and abs(q - v) < dy for p, q in corners)
            inside = kind == "polygon" and sum(crosses(*e, centre, (1e4, 1e3)) for e in edges) % 2
            assert grid.is_open(here) != bool(meets or holds or inside), here
        barred = [
            (a, b)
            for a, b in product(filter(grid.is_open, cells), repeat=2)
            if grid.distance(a, b) == 1
            and any(crosses(*edge, grid.to_world(a), grid.to_world(b)) for edge in edges)
        ]
        assert sorted(grid.fences) == barred
        fences += len(barred)
    assert fences


@pytest.mark.parametrize(
    ("item", "settings", "expected"),
    [
        (box(32, 96, 64, 32), {}, ".... .... .##. ...."),
        ({"x": 32, "y": 96}, {"tileheight": 64}, ".... .#.. .#.. ...."),
        (box(32, 32, 64, 32, rotation=90), {}, ".... .#.. .#.. ...."),
        (box(32, 96, 64, 32), {"objectalignment": "topleft"}, ".... .... .... .##."),
        (box(64, 64, 64, 64), {"objectalignment": "center"}, ".... .##. .##. ...."),
        (box(0, 64, 64, 64), {"tileoffset": {"x": 16, "y": 32}}, ".... .... .##. .##."),
    ],
)
def test_a_tile_object_blocks_its_image(load, item, settings, expected):
    assert rows(load(item | {"gid": 1}, tilesets=[tileset(**settings)])) == expected


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (0, ".... ..#. .... ...."),
        (FLIP_X, ".... .#.. .... ...."),
        (FLIP_Y, ".... .... ..#. ...."),
        (FLIP_DIAGONAL, ".... .... .#.. ...."),
        (FLIP_DIAGONAL | FLIP_X, ".... .... ..#. ...."),
    ],
)
def test_the_shapes_of_a_large_tile_say_which_cells_it_blocks(gs, write, load, flags, expected):
    sets = [tileset(tile(0, box(32, 0, 32, 32)) | {"imagewidth": 64, "imageheight": 64})]
    assert rows(load(box(32, 96, 64, 64, gid=1 | flags), tilesets=sets)) == expected
    trees = tiles("Trees", [(1 | flags) * (n == 9) for n in range(16)], width=4, height=4)
    assert rows(gs.load(write(trees, width=4, height=4, tilesets=sets), shapes=True)) == expected


@pytest.mark.parametrize(
    ("item", "layer", "expected"),
    [
        (box(32, 64, 64, 32), {}, ".... .... .##. ...."),
        (cell(0, 0), {"offsetx": 32, "offsety": 48}, ".... ..#. .... ...."),
        (box(64, 64, 64, 32, rotation=180), {}, ".... ##.. .... ...."),
        (box(96, 64, 64, 128, gid=1), {}, ".... ..#. .... ...."),
    ],
)
def test_an_isometric_map_has_its_objects_on_the_ground(load, item, layer, expected):
    grid = load(item, layer=layer, orientation="isometric", tilewidth=64, tilesets=[tileset()])
    assert rows(grid) == expected


def test_an_oblique_map_skews_its_objects_but_not_their_offset(load):
    grid = load(cell(1, 0), layer={"offsety": 64}, orientation="oblique", skewx=16)
    assert (rows(grid), grid.to_world((1, 1))) == (".... .... #... ....", (1.5, 1.5))


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        (box(0, 0, "wide", 1), "width must be a number"),
        (box(1e300, 0, 1, 1), "x must be a number from"),
        (box(0, 0, 1, 1, rotation="nan"), "rotation must be a number"),
        (box(0, 0, 1, 1, gid=-1), "gid must be a whole number"),
        (line("polygon", (0, 0), (1, "inf")), "a point must be an x and a y"),
        (line("polygon", *[(0, 0)] * 70_000), "70,000 points, but the limit is 65,536"),
    ],
)
def test_a_wrong_object_is_named_with_the_cause(load, item, cause):
    with pytest.raises(ValueError, match="layer 'Walls': object 12: ") as caught:
        load(item | {"id": 12})
    assert cause in str(caught.value)


def test_shapes_that_would_take_minutes_to_draw_are_refused(load):
    zigzag = line("polyline", *[(n, 32 * 2**20 * (n % 2)) for n in range(1000)])
    with pytest.raises(ValueError, match="too intricate"):
        load(zigzag, size=(1, 2**20))


def test_a_curve_is_followed_closely_however_large(load):
    radius = 3000
    grid = load(box(-radius, -radius, 2 * radius, 2 * radius, ellipse=True), size=(100, 100))
    for x, y in product(range(100), repeat=2):
        gap = math.hypot(32 * x + 8, 32 * y + 8) - radius  # From the nearest corner of its middle.
        assert abs(gap) <= 1 or grid.is_open((x, y)) == (gap > 0)
