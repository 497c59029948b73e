"""How the marks in a Tiled map are weighed, and the advice for a map that is unclear."""

import re

import pytest
from tiled_files import box, cell, group, line, objects, properties, save, tile, tiles, tileset

SHAPE = box(4, 4, 8, 8)


def row(name, *ids, **values):
    return tiles(name, ids, height=1, properties=properties(**values))


def tile_object(x, **more):
    return cell(x, 1, gid=1, **more)


FLOOR = row("Floor", 9, 9, 9)
COLLISIONS = row("Collisions", 1, 0, 0)
PLATFORMS, COINS = row("Platforms", 1, 1, 0), row("Coins", 0, 0, 2)


@pytest.fixture
def load(gs, write):
    """Load a map of three cells in a row, and draw it."""

    def draw(layers, described=(), **arguments):
        file = write(*layers, height=1, tilesets=[tileset(*described)])
        return gs.load(file, **arguments).render()

    return draw


@pytest.mark.parametrize(
    "name", ["blocking", "Blockers", "barrier", "Borders", "boundary", "Boundaries", "IMPASSABLE"]
)
def test_a_collision_word_marks_a_layer_an_object_or_a_tile(load, name):
    assert load([FLOOR, row(f"furniture_{name}", 0, 1, 0)]) == ".#."
    assert load([FLOOR, objects("Things", cell(1, 0, name=name))]) == ".#."
    assert load([FLOOR, row("Things", 1, 2, 0)], [tile(1, **{name: True})]) == ".#."


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({"walkable": False}, "##."),
        ({"isPassable": "false"}, "##."),
        ({"physics": {"collides": True, "mass": 2}}, "##."),
        ({"body": {"rules": {"walkable": False}}}, "##."),
        ({"solid": False, "collides": True}, "##."),
        ({"walkable": True}, "#.."),
        ({"physics": {"collides": False}}, "#.."),
        ({"noCollision": True}, "#.."),
        ({"noCollision": False}, "#.."),
    ],
)
def test_a_property_means_the_same_on_a_layer_an_object_or_a_tile(load, values, expected):
    assert load([COLLISIONS, row("Things", 0, 2, 0, **values)]) == expected
    marked = cell(1, 0, properties=properties(**values))
    assert load([COLLISIONS, objects("Things", marked)]) == expected
    assert load([COLLISIONS, row("Things", 0, 2, 0)], [tile(1, **values)]) == expected


def test_absurdly_nested_properties_are_refused(load):
    values = {"solid": True}
    for _ in range(20):
        values = {"a long name for a member": values}
    with pytest.raises(ValueError, match="nested too deeply"):
        load([row("Things", 0, 2, 0, **values)])


@pytest.mark.parametrize(
    ("layers", "described", "expected"),
    [
        ([row("walls_blocking", 1, 0, 0), row("furniture_blocking", 0, 0, 1)], [], "#.#"),
        ([row("Floor", 0, 1, 0), objects("Things", cell(0, 0, name="blocker"))], [], "#.."),
        ([row("Collisions", 1, 1, 0), row("Wall", 0, 1, 0)], [], "##."),
        ([FLOOR, row("Wall", 0, 0, 1)], [], "..#"),
        ([COLLISIONS, row("Wall", 0, 0, 2)], [tile(1, solid=True)], "#.#"),
        ([COLLISIONS, COINS], [tile(1, SHAPE)], "#.#"),
        ([row("Wall", 1, 0, 0), COINS], [tile(1, SHAPE)], "#.#"),
        (
            [row("Wall", 0, 0, 1), objects("Obstacles", cell(0, 0, name="wall"), cell(1, 0))],
            [],
            "#.#",
        ),
        ([objects("Collisions", cell(0, 0, name="border"), cell(2, 0))], [], "#.#"),
        (
            [row("Wall", 1, 0, 0)],
            [tile(0, box(0, 0, 64, 32)) | {"imagewidth": 64, "imageheight": 32}],
            "#..",
        ),
        ([row("Level", 0, 1, 0), objects("Spawns", cell(0, 0))], [], ".#."),
        ([row("Underground", 0, 1, 0)], [], ".#."),
        ([row("Collisions", 0, 0, 0)], [], "..."),
        ([row("No collision", 0, 1, 0)], [], "..."),
        ([FLOOR, COINS], [tile(1, cost=3)], "..3"),
    ],
)
def test_a_clear_map_loads(load, layers, described, expected):
    assert load(layers, described) == expected


NOT_SOLID = {"properties": properties(solid=False)}
SOLID_CLASS = tile(0) | {"type": "solid"}


@pytest.mark.parametrize(
    ("layer", "first_tile", "expected"),
    [
        (row("Walls", 0, 0, 1, collides=False), tile(0), "#.."),
        (row("No collision", 0, 0, 1), tile(0, solid=True), "#.."),
        (row("Bridge", 0, 0, 1, collides=False), tile(0, SHAPE), "#.."),
        (row("Bridge", 0, 0, 1), tile(0, SHAPE, collides=False), "#.."),
        (row("Solid", 0, 0, 1), tile(0, collides=False), "#.#"),
        (objects("Non-solid", cell(2, 0, name="solid")), tile(0), "#.."),
        (group("Solid", row("Trees", 0, 1, 0), row("Moss", 0, 0, 1, solid=False)), tile(0), "##."),
        (group("No collision", row("Moss", 0, 1, 0), row("Solid", 0, 0, 1)), tile(0), "#.#"),
        (group("Solid", row("Walls", 0, 0, 1)), tile(0), "#.#"),
        (
            objects("Things", tile_object(1), tile_object(2, **NOT_SOLID)),
            tile(0, solid=True),
            "##.",
        ),
        (objects("Things", tile_object(1, type="solid")), tile(0, solid=False), "##."),
        (objects("Things", tile_object(1), tile_object(2, type="coin")), SOLID_CLASS, "##."),
        (objects("Things", tile_object(2, type="crate")), tile(0, solid=True), "#.#"),
        (objects("Solid", cell(1, 0), cell(2, 0, **NOT_SOLID)), tile(0), "##."),
        (objects("Solid", cell(2, 0, properties=properties(wall=False))), tile(0), "#.#"),
    ],
)
def test_the_most_specific_statement_wins(load, layer, first_tile, expected):
    assert load([COLLISIONS, layer], [first_tile]) == expected


def test_the_call_can_say_whether_shapes_make_walls(load):
    coin = [tile(1, box(0, 0, 32, 32))]
    for coins in COINS, objects("Coins", cell(2, 1, gid=2)):
        assert load([PLATFORMS, coins], coin, shapes=True) == "..#"
        assert load([COLLISIONS, coins], coin, shapes=False) == "#.."
    assert load([row("Level", 1, 0, 2)], coin, shapes=False) == "#.#"
    with pytest.raises(ValueError, match="shapes cannot be used with a choice of layers"):
        load([PLATFORMS, COINS], coin, shapes=True, layer="Platforms")
    with pytest.raises(TypeError, match="shapes must be True, False or None"):
        load([COLLISIONS], shapes="no")


WALL_ART = row("Wall", 0, 0, 3)
THIN_WALL = objects("Wall", line("polyline", (64, 0), (64, 32)))
CONFLICT, UNMARKED = "the word 'wall'", "nothing is marked as a wall"


@pytest.mark.parametrize(
    ("layers", "described", "cause", "readings"),
    [
        ([PLATFORMS, COINS], [tile(1, SHAPE)], "only the collision shapes", ["##.", "..#"]),
        ([row("Level", 1, 0, 2)], [tile(1, SHAPE)], "only the collision shapes", ["..#", "#.#"]),
        ([COLLISIONS, WALL_ART], [], CONFLICT, ["#..", "#.#"]),
        (
            [COLLISIONS, WALL_ART, row("Props", 0, 2, 4)],
            [tile(1, SHAPE)],
            CONFLICT,
            ["##.", "#..", "#.#"],
        ),
        ([COLLISIONS, THIN_WALL], [], CONFLICT, ["#..", "#.."]),
        ([COLLISIONS, row("Wall", 1, 1, 1)], [], CONFLICT, ["#.."]),
        ([row("Level", 2, 1, 1), WALL_ART], [tile(1, solid=True)], CONFLICT, ["#..", "#.#"]),
        ([FLOOR, row("Trees", 0, 1, 0), objects("Collisions")], [], "no wall", [".#.", "..."]),
        ([FLOOR, row("Collisions", 0, 0, 0)], [], "no wall", ["..."]),
        ([row("Floor", 0, 1, 0)], [], "seems to hold the floor", ["#.#"]),
        ([row("ground_1", 0, 1, 0)], [], "seems to hold the floor", ["#.#"]),
        ([row("Background", 0, 1, 0)], [], "seems to hold the floor", ["#.#"]),
        ([row("Level", 1, 2, 1)], [tile(0, walkable=True)], "seems to hold the floor", [".#."]),
        ([FLOOR, row("Rocks", 1, 0, 0), row("Decoration", 0, 1, 0)], [], UNMARKED, ["#.."]),
        ([FLOOR, row("Decoration", 0, 1, 0)], [], UNMARKED, []),
        ([row("Water", 1, 1, 1), row("Decoration", 0, 1, 0)], [], UNMARKED, []),
    ],
)
def test_an_unclear_map_is_refused_with_calls_that_work(
    gs, load, layers, described, cause, readings
):
    with pytest.raises(ValueError, match=cause) as caught:
        load(layers, described)
    calls = re.findall(r", pass (.*?)(?:\. |$)", str(caught.value))
    arguments = [eval(f"dict({call})", {"WALL": gs.WALL}) for call in calls]
    assert [load(layers, described, **each) for each in arguments] == readings


@pytest.mark.parametrize("names", ["Floor", "Room", ["Platforms", "Coins"]])
def test_a_choice_of_layers_that_leaves_no_cell_open_is_refused(load, names):
    with pytest.raises(ValueError, match="no cell would be open"):
        load([FLOOR, PLATFORMS, COINS, objects("Room", box(0, 0, 96, 32))], layer=names)


@pytest.mark.parametrize(("fill", "expected"), [("stretch", "###"), ("preserve-aspect-fit", ".#.")])
def test_a_tile_object_may_keep_the_proportions_of_its_image(gs, write, fill, expected):
    sets = [tileset(fillmode=fill)]
    wide = write(objects("Solid", box(0, 32, 96, 32, gid=1)), height=1, tilesets=sets)
    assert gs.load(wide).render() == expected
    tall = write(objects("Solid", box(0, 96, 32, 96, gid=1)), width=1, height=3, tilesets=sets)
    assert gs.load(tall).render() == "\n".join(expected)


@pytest.mark.parametrize("name", ["thing.tx", "thing.tj"])
def test_an_instance_overrides_its_template(load, tmp_path, name):
    shape = line("polygon", (0, 0), (96, 0), (96, 32), (0, 32))
    values = properties(physics={"collides": True})
    save(tmp_path / name, "template", {"object": shape | {"properties": values}})

    def load_instance(**changes):
        return load([COLLISIONS, objects("Things", {"template": name} | changes)])

    assert load_instance(properties=properties(physics={"mass": 2})) == "###"
    assert load_instance(properties=properties(physics={"collides": False})) == "#.."
    assert load_instance(**line("polyline", (80, 0), (80, 32))) == "#.#"
    assert load_instance(**box(32, 0, 32, 32, ellipse=True)) == "##."
