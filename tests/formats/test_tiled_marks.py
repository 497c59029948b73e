"""Which layers, objects and tiles of a Tiled map are walls."""

import json
import math
import os
import warnings
from xml.etree import ElementTree

import pytest
from tiled_files import (
    MAP,
    box,
    cell,
    group,
    objects,
    properties,
    save,
    tile,
    tiles,
    tileset,
)

W = math.inf
GROUND = tiles("Ground", [1, 1, 1, 1, 1, 1])
MIXED = tiles("World", [1, 2, 1, 1, 1, 2])
SHAPE = box(4, 4, 8, 8)
ABSENT = [{"firstgid": 1, "source": "absent.tsx"}]


@pytest.mark.parametrize(
    "name",
    [
        *["Collision", "collisions", "COLLIDES", "Collider", "obstacles", "Wall", "WALLs"],
        *["solids", "Blocked", "Collidables", "Collision Layer", "walls_2", "upperWalls"],
    ],
)
def test_a_layer_named_with_a_collision_word_is_walls(gs, write, name):
    assert gs.load(write(GROUND, tiles(name, [0, 5, 0, 0, 0, 0]))).render() == ".#.\n..."
    assert gs.load(write(GROUND, objects(name, cell(1, 0)))).render() == ".#.\n..."


@pytest.mark.parametrize("name", ["Wallpaper", "Swallow", "No collision", "non-solid", "Decor"])
def test_other_layers_are_not(gs, write, name):
    layers = tiles(name, [5] * 6), objects(name, cell(0, 0)), objects("Walls", cell(1, 0))
    assert gs.load(write(*layers)).render() == ".#.\n..."


@pytest.mark.parametrize(
    "layer",
    [
        tiles("Collision", [0, 5, 0, 0, 0, 0], visible=False),
        tiles("Trees", [0, 5, 0, 0, 0, 0], properties=properties(collidable=True)),
        objects("Trees", cell(1, 0), **{"class": "Solid"}),
        group("Obstacles", group("Inner", objects("Trees", cell(1, 0)))),
    ],
)
def test_a_layer_may_be_hidden_or_be_marked_by_property_class_or_group(gs, write, layer):
    assert gs.load(write(GROUND, layer)).render() == ".#.\n..."


def test_a_decor_layer_gives_way_to_marked_walls(gs, write):
    decor = tiles("Decor", [9, 0, 0, 0, 0, 0])
    assert gs.load(write(decor, objects("Collisions", cell(2, 1)))).render() == "...\n..#"
    assert gs.load(write(objects("Collisions", cell(2, 1)))).render() == "...\n..#"


@pytest.mark.parametrize("layer", ["Things", "Obstacles"])
@pytest.mark.parametrize(
    "mark",
    [
        {"name": "Wall"},
        {"name": "wall_01"},
        {"type": "collision-line"},
        {"class": "solid"},
        {"properties": properties(isSolid=True)},
    ],
)
def test_where_some_objects_are_marked_only_those_count(gs, write, layer, mark):
    others = [
        cell(0, 0, name="player"),
        cell(2, 0, name="wall torch", properties=properties(solid=False)),
        cell(0, 1),
    ]
    assert (
        gs.load(write(GROUND, objects(layer, cell(1, 0, **mark), *others))).render() == ".#.\n..."
    )


def test_points_and_labels_block_nothing(gs, write):
    point, blank = box(16, 16, 0, 0, point=True, name="wall"), box(80, 16, 0, 0)
    label = cell(0, 1, text={"text": "Keep out"})
    assert gs.load(write(objects("Walls", point, blank, label, cell(1, 0)))).render() == ".#.\n..."


@pytest.mark.parametrize(
    "wall",
    [
        tile(1, collides=True),
        tile(1, Blocked="true"),
        tile(1, solid=1),
        tile(1) | {"type": "wall"},
    ],
)
def test_a_tile_is_marked_by_property_or_class(gs, write, wall):
    point = box(1, 1, 0, 0, point=True)
    floor = tile(0, point, collides=False, solid="false", wall=0, wall_jump=True)
    assert gs.load(write(MIXED, tilesets=[tileset(floor, wall)])).render() == ".#.\n..#"


def test_all_marks_count_together(gs, write):
    layers = [
        tiles("Ground", [0x80000002, 1, 1, 1, 1, 1]),
        tiles("Roof", [1, 0, 0, 0, 0, 0]),
        tiles("Solid", [0, 1, 0, 0, 0, 0]),
        objects("Things", cell(2, 0, name="solid"), cell(0, 2, gid=2), cell(1, 2, gid=1)),
    ]
    assert gs.load(write(*layers, tilesets=[tileset(tile(1, solid=True))])).render() == "###\n#.."


@pytest.mark.parametrize("most", [200, 60_000, 2**24])
def test_each_id_is_found_in_its_own_tileset(gs, write, dice, most):
    ids = [dice.randrange(1, most) for _ in range(200)]
    ids += [gid ^ bit for gid in ids[:100] for bit in (1, 256) if gid != bit] + [0, 0]
    ids, walls, second = ids[:400], set(ids[:100]), most // 2
    first_set = [tile(gid - 1, solid=True) for gid in walls if gid < second]
    overlap = [tile(gid - 1, solid=True) for gid in set(ids) - walls if gid >= second]
    second_set = [tile(gid - second, solid=True) for gid in walls if gid >= second]
    sets = [tileset(*first_set, *overlap), tileset(*second_set, firstgid=second)]
    data = [gid | dice.randrange(16) << 28 for gid in ids]
    file = write(tiles("World", data, width=400, height=1), width=400, height=1, tilesets=sets)
    assert gs.load(file).render() == "".join(".#"[gid in walls] for gid in ids)


def test_the_topmost_cost_wins_and_a_wall_beats_any(gs, write):
    described = tile(0, cost=3), tile(1, Cost="0.5"), tile(2, cost="dear"), tile(3, solid=True)
    layers = tiles("Low", [1, 1, 1, 4, 0, 1]), tiles("High", [0, 2, 3, 2, 0, 0])
    file = write(*layers, objects("Solid", cell(2, 1)), tilesets=[tileset(*described)])
    assert gs.load(file).to_costs().tolist() == [[3, 0.5, 3], [W, 1, W]]


def test_a_wrong_cost_is_an_error_only_if_its_tile_is_used(gs, write):
    sets = [tileset(tile(0, cost=2), tile(1, cost=0))]
    assert gs.load(write(GROUND, tilesets=sets)).cost((0, 0)) == 2
    with pytest.raises(ValueError, match=r"cell \(1, 0\): the property 'cost' of tile 2 is 0"):
        gs.load(write(MIXED, tilesets=sets))


def test_json_from_before_tiled_1_2_has_its_properties_read(gs, tmp_path):
    shapes = {"2": {"objectgroup": objects("", SHAPE)}}
    old = {"firstgid": 1, "tileproperties": {"1": {"collides": True}}, "tiles": shapes}
    things = objects("Things", cell(0, 1, properties={"solid": True}))
    document = MAP | {"tilesets": [old], "layers": [tiles("World", [1, 2, 3, 1, 1, 1]), things]}
    assert gs.load(save(tmp_path / "old.json", "map", document)).render() == ".##\n#.."


@pytest.mark.parametrize(
    ("layers", "cause"),
    [
        ([MIXED], "nothing is marked as a wall, and every cell has a tile"),
        ([tiles("Trees", [0, 0, 0, 0, 0, 1]), MIXED], "there are several tile layers"),
        ([tiles("Walls", [1] * 6), MIXED], "'Walls' is marked as walls, but no cell would be open"),
    ],
)
def test_an_unclear_map_lists_what_it_has_and_what_to_pass(gs, write, layers, cause):
    file = write(*layers, objects("Spawns"), tilesets=[tileset(tile(1, slippery=True))])
    with pytest.raises(ValueError, match=cause) as caught:
        gs.load(file)
    for part in "'World'.", "layers: 'Spawns'", "'slippery'", "layer=":
        assert part in str(caught.value)


def test_chosen_layers_replace_the_marks(gs, write):
    layers = [
        tiles("Walls", [1, 0, 0, 0, 0, 0]),
        tiles("Trees", [0, 1, 0, 0, 0, 0]),
        group("Upper", tiles("Trees", [0, 0, 1, 0, 0, 0])),
        objects("Ponds", cell(0, 1)),
        objects("Things", cell(1, 1, name="player"), cell(2, 1, name="wall")),
    ]
    file = write(*layers)
    assert gs.load(file, layer="Trees").render() == ".##\n..."
    assert gs.load(file, layer=["Upper/Trees", "Ponds"]).render() == "..#\n#.."
    assert gs.load(file, layer=("Things",)).render() == "...\n..#"
    with pytest.raises(ValueError, match=r"no layer 'Roof'; the map has 'Walls', .*'Things'"):
        gs.load(file, layer=["Walls", "Roof"])
    with pytest.raises(ValueError, match="layer is empty"):
        gs.load(file, layer=[])
    with pytest.raises(TypeError, match="layer must be a name or a list of names"):
        gs.load(file, layer=0)


def test_with_costs_a_cell_is_its_topmost_tile(gs, write):
    low, high = tiles("Low", [1, 300, 300, 0, 1, 1]), tiles("High", [0, 2, 0, 0, 512, 0])
    file = write(low, high, objects("Walls", cell(2, 1)))
    costs = {0: 9, 1: 1, 2: 2, 300: 3, 512: 5}
    assert gs.load(file, costs).to_costs().tolist() == [[1, 2, 3], [9, 5, 1]]
    chosen = gs.load(file, costs, layer=["Walls", "High", "Low"])
    assert chosen.to_costs().tolist() == [[1, 2, 3], [9, 5, W]]
    with pytest.raises(ValueError, match=r"cell \(1, 0\): there is no cost for 2"):
        gs.load(file, {1: 1})


@pytest.mark.parametrize("name", ["set.tsx", "set.tsj", "sets/set.json"])
def test_an_external_tileset_is_read_from_beside_the_map(gs, write, tmp_path, name):
    save(tmp_path / name, "tileset", tileset(tile(0, solid=True)))
    file = write(MIXED, tilesets=[tileset(), {"firstgid": 2, "source": name.replace("/", "\\")}])
    assert gs.load(file).render() == ".#.\n..#"


@pytest.mark.parametrize("name", ["kit/crate.tx", "kit/crate.tj"])
def test_an_object_takes_what_it_lacks_from_its_template(gs, write, tmp_path, name):
    save(tmp_path / "kit/set.tsx", "tileset", tileset(tile(0, solid=True)))
    crate = {"gid": 1, "width": 32, "height": 32}
    template = {"tileset": {"firstgid": 1, "source": "set.tsx"}, "object": crate}
    save(tmp_path / name, "template", template)
    copies = {"template": name, "x": 0, "y": 32}, {"template": name, "x": 32, "y": 64, "width": 64}
    file = write(GROUND, objects("Things", *copies), tilesets=[tileset()])
    assert gs.load(file).render() == "#..\n.##"


def test_a_missing_file_is_an_error_where_it_may_hold_the_walls(gs, write):
    with pytest.raises(ValueError, match=r"the tileset 'absent.tsx' is missing.*costs="):
        gs.load(write(tiles("World", [0, 1, 0, 0, 0, 0]), tilesets=ABSENT))
    sets = [tileset(tile(0, solid=True)), ABSENT[0] | {"firstgid": 2}]
    with pytest.raises(ValueError, match=r"'absent\.tsx' is missing"):
        gs.load(write(MIXED, tilesets=sets))
    with pytest.raises(ValueError, match=r"object 7: .*template 'absent.tx', which is missing"):
        gs.load(write(objects("Walls", {"id": 7, "template": "absent.tx"})))


def test_a_missing_tileset_is_a_warning_where_layers_mark_the_walls(gs, write):
    with pytest.warns(UserWarning, match=r"the tileset 'absent\.tsx' is missing") as caught:
        grid = gs.load(write(GROUND, objects("Walls", cell(1, 0)), tilesets=ABSENT))
    assert (grid.render(), caught[0].filename) == (".#.\n...", __file__)


def test_a_tileset_that_cannot_matter_may_be_missing_or_damaged(gs, write, tmp_path):
    (tmp_path / "bad.tsx").write_text("<tileset")
    unused = [ABSENT[0] | {"firstgid": 3}, {"firstgid": 9, "source": "bad.tsx"}]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        file = write(MIXED, tilesets=[tileset(tile(1, solid=True)), *unused])
        assert gs.load(file).render() == ".#.\n..#"
        file = write(tiles("Walls", [0, 1, 0, 0, 0, 0]), tilesets=ABSENT)
        assert gs.load(file).render() == ".#.\n..."
        file = write(MIXED, tilesets=ABSENT)
        assert gs.load(file, {1: 1, 2: W}).render() == ".#.\n..#"


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.tsx", '<tileset><tile id="1">', "line 1: the XML is damaged or cut short"),
        ("a.tsx", '<tileset source="a.tsx"/>', "it only names 'a.tsx'"),
        ("a.tsx", "<map/>", "starts with <tileset>, not <map>"),
        ("a.tsx", '<!DOCTYPE t [<!ENTITY a "b">]><tileset/>', "defines entities"),
        ("a.tsx", "<tileset>" + "<a>" * 100, "nested too deeply"),
        ("a.tsx", '<tileset><tile id="x"/></tileset>', "id must be a whole number"),
        ("a.tsj", '{"tiles": [', "the JSON is damaged"),
        ("a.tsj", json.dumps({"source": "a.tsj"}), "it only names 'a.tsj'"),
        ("a.tsj", json.dumps({"layers": []}), "not a Tiled tileset"),
        ("a.tsj", json.dumps({"tiles": [{"id": 0, "properties": 1}]}), "tile 0: properties must"),
    ],
)
def test_a_damaged_tileset_is_named_with_the_cause(gs, write, tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    file = write(MIXED, objects("Walls"), tilesets=[{"firstgid": 1, "source": name}])
    with pytest.raises(ValueError, match=f"the tileset '{name}': ") as caught:
        gs.load(file)
    assert cause in str(caught.value)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_waited_for(gs, write, tmp_path):
    os.mkfifo(tmp_path / "absent.tsx")
    with pytest.raises(ValueError, match="is missing"):
        gs.load(write(MIXED, tilesets=ABSENT))


def test_a_real_level_has_its_walls_and_room_for_its_characters(gs, shared):
    file = shared / "levels" / "zombies.tmx"
    grid, stands = gs.load(file), {}
    for item in ElementTree.parse(file).iter("object"):
        x, y, width, height = (float(item.get(key)) for key in ("x", "y", "width", "height"))
        centre = grid.to_cell((x + width / 2, y + height / 2))
        stands.setdefault(item.get("name"), []).append(centre)
    assert all(map(grid.is_open, stands["player"] + stands["zombie"]))
    assert not any(map(grid.is_open, stands["wall"]))
    assert all(grid.path(zombie, stands["player"][0]) for zombie in stands["zombie"])
