"""Images, and the ROS maps that are built on them."""

import math
import struct
import sys
import zlib

import pytest

Image = pytest.importorskip("PIL.Image")
pytest.importorskip("yaml")

W = math.inf
SETTINGS = {
    "image": "map.png",
    "resolution": "0.5",
    "origin": "[-1.0, 2.0, 0.0]",
    "negate": "0",
    "occupied_thresh": "0.8",
    "free_thresh": "0.2",
}


def picture(mode, *rows):
    image = Image.new(mode, (len(rows[0]), len(rows)))
    image.putdata([pixel for row in rows for pixel in row])
    return image


@pytest.fixture
def load(gs, tmp_path):
    def save_and_load(image, name="a.png", costs=None, **saving):
        image.save(tmp_path / name, **saving)
        return gs.load(tmp_path / name, costs)

    return save_and_load


@pytest.mark.parametrize("name", ["a.PNG", "a.bmp", "a.gif", "a.pnm", "a.tga", "a.tiff"])
@pytest.mark.parametrize("mode", ["L", "RGB"])
def test_light_is_open_and_dark_is_a_wall(load, name, mode):
    assert load(picture("L", [0, 127, 128], [255, 0, 0]).convert(mode), name).render() == "##.\n.##"


def test_lightness_is_luma(load):
    assert load(picture("RGB", [(0, 255, 0), (255, 0, 255)])).render() == ".#"


@pytest.mark.parametrize(
    ("image", "name"),
    [
        (picture("1", [0, 255]), "a.png"),
        (picture("L", [0, 255]).convert("P"), "a.png"),
        (picture("I;16", [200, 65535]), "a.png"),
        (picture("I", [200, 65535]), "a.pgm"),
    ],
)
def test_other_depths_give_what_rgb_gives(load, image, name):
    assert load(image, name).render() == "#."
    assert load(image, name, {(0, 0, 0): 2, (255, 255, 255): 3}).to_costs().tolist() == [[2, 3]]


@pytest.mark.parametrize(
    ("image", "saving"),
    [
        (picture("RGBA", [(0, 0, 0, 0), (0, 0, 0, 255)]), {}),
        (picture("LA", [(0, 127), (0, 128)]), {}),
        (picture("RGB", [(1, 2, 3), (0, 0, 0)]), {"transparency": (1, 2, 3)}),
        (picture("L", [5, 0]).convert("P"), {"transparency": 5}),
        (picture("I;16", [1000, 1001]), {"transparency": 1000}),
    ],
)
def test_transparent_is_open(load, image, saving):
    assert load(image, **saving).render() == ".#"
    by_value = load(image, costs=lambda value: 2 if value is None else 3, **saving)
    assert by_value.to_costs().tolist() == [[2, 3]]
    with pytest.raises(ValueError, match=r"pixel \(0, 0\) is transparent: .* no cost for None"):
        load(image, costs={}, **saving)


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.tiff", "a.webp"])
@pytest.mark.parametrize(("orientation", "expected"), [(3, "...\n..#"), (6, ".#\n..\n..")])
def test_an_image_is_turned_as_its_exif_data_says(load, name, orientation, expected):
    exif = Image.Exif()
    exif[0x0112] = orientation
    image = picture("L", [0, 255, 255], [255, 255, 255])
    saving = {"a.jpg": {"quality": 100}, "a.webp": {"lossless": True}}.get(name, {})
    assert load(image, name, exif=exif, **saving).render() == expected


@pytest.mark.parametrize("orientation", range(1, 9))
def test_each_exif_orientation_agrees_with_pillow(load, tmp_path, orientation):
    from PIL import ImageOps

    exif = Image.Exif()
    exif[0x0112] = orientation
    grid = load(picture("L", [1, 2, 3], [4, 5, 6]), costs=max, exif=exif)
    with Image.open(tmp_path / "a.png") as image:
        upright = ImageOps.exif_transpose(image)
    assert (
        grid.to_costs().tolist()
        == memoryview(upright.tobytes()).cast("B", upright.size[::-1]).tolist()
    )


ORIENTATION_PAST_THE_END = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0QQQQQQQQQ"


@pytest.mark.filterwarnings("ignore::UserWarning:PIL")
@pytest.mark.parametrize("data", [b"junk data", b"MM\0*", ORIENTATION_PAST_THE_END])
def test_damaged_exif_data_is_ignored_as_viewers_do(load, data):
    assert load(picture("L", [0, 255]), exif=b"Exif\0\0" + data).render() == "#."


def test_costs_are_by_colour(load):
    image = picture("RGB", [(1, 2, 3), (1, 2, 3)], [(200, 0, 9), (1, 2, 3)])
    assert load(image, costs=sum).to_costs().tolist() == [[6, 6], [209, 6]]
    with pytest.raises(ValueError, match=r"pixel \(0, 1\): there is no cost for \(200, 0, 9\)"):
        load(image, costs={(1, 2, 3): 1})


def test_the_limit_is_the_grids_and_not_pillows(load, monkeypatch):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 4)
    assert load(Image.new("L", (5, 5))).width == 5


def test_a_header_past_the_limit_is_refused(gs, load, tmp_path):
    load(Image.new("L", (1, 1)))
    data = bytearray((tmp_path / "a.png").read_bytes())
    data[16:24] = struct.pack(">II", 20_000, 20_000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    (tmp_path / "a.png").write_bytes(data)
    with pytest.raises(ValueError, match=r"a\.png: a grid of 20000 x 20000 is too large"):
        gs.load(tmp_path / "a.png")


@pytest.mark.parametrize("kept", [0, 0.01, 0.5])
@pytest.mark.parametrize("name", ["a.png", "a.pgm", "a.bmp", "a.gif"])
def test_an_image_that_is_cut_short_is_refused(gs, tmp_path, name, kept):
    file = tmp_path / name
    Image.effect_noise((40, 40), 60).save(file)
    file.write_bytes(file.read_bytes()[: int(kept * file.stat().st_size)])
    with pytest.raises(ValueError, match=name):
        gs.load(file)


def test_a_tiff_whose_offset_is_a_fraction_is_refused(gs, load, tmp_path):
    load(Image.new("RGBA", (2, 2)), "a.tif")
    as_long, as_float = (struct.pack("<HHI", 273, kind, 1) for kind in (4, 11))  # StripOffsets
    file = tmp_path / "a.tif"
    file.write_bytes(file.read_bytes().replace(as_long, as_float))
    with pytest.raises(ValueError, match="cannot be decoded"):
        gs.load(file)


def test_pixels_with_no_set_range_are_refused(load):
    with pytest.raises(ValueError, match="32-bit"):
        load(picture("F", [0.0, 1.0]), "a.tif")


@pytest.mark.parametrize(("name", "library"), [("a.png", "PIL"), ("a.yaml", "yaml")])
def test_a_missing_library_names_the_extra(gs, monkeypatch, name, library):
    monkeypatch.setitem(sys.modules, library, None)
    for reader in ("image", "ros"):
        monkeypatch.delitem(sys.modules, f"gridstar.formats.{reader}", raising=False)
    with pytest.raises(ImportError, match=r"gridstar\[files\]"):
        gs.load(name)


@pytest.fixture
def load_ros(gs, tmp_path):
    def save_and_load(image, /, costs=None, tail="", **changes):
        image.save(tmp_path / "map.png")
        lines = [f"{key}: {text}\n" for key, text in (SETTINGS | changes).items() if text]
        (tmp_path / "map.yaml").write_text("".join(lines) + tail, "utf-8-sig", newline="\r\n")
        return gs.load(tmp_path / "map.yaml", costs)

    return save_and_load


def test_a_ros_map_has_its_origin_at_the_bottom_left(load_ros):
    grid = load_ros(picture("L", [0, 0], [255, 0]), resolution="5e-1")
    assert grid.to_costs().tolist() == [[1, W], [W, W]]
    assert (grid.to_world((0, 0)), grid.moves, grid.y_up) == ((-0.75, 2.25), 8, True)


GREYS = picture("L", [255, 204, 203, 102, 52, 51, 0])
SAVED = picture("L", [0, 205, 254, 255])
CLEAR = picture("LA", [(255, 255), (255, 254), (50, 0)])


@pytest.mark.parametrize(
    ("image", "changes", "values"),
    [
        (GREYS, {}, [0, 0, -1, -1, -1, 100, 100]),
        (GREYS, {"negate": "true"}, [100, 100, -1, -1, -1, 0, 0]),
        (GREYS, {"mode": "Scale"}, [0, 0, 1, 67, 99, 100, 100]),
        (GREYS, {"mode": "RAW", "negate": "1"}, [-1, -1, -1, -1, 52, 51, 0]),
        (CLEAR, {}, [0, -1, -1]),
        (CLEAR, {"mode": "scale"}, [0, -1, -1]),
        (CLEAR, {"mode": "raw"}, [-1, -1, 50]),
        # These greys are what GraphicsMagick gives.
        (picture("RGB", [(255, 0, 0), (0, 150, 0), (0, 0, 250)]), {"mode": "raw"}, [76, 88, 28]),
        (picture("RGB", [(grey,) * 3 for grey in range(101)]), {"mode": "raw"}, [*range(101)]),
        (picture("RGB", [(255, 255, 0), (0, 0, 255)]), {}, [0, 100]),
        (SAVED, {"free_thresh": "0.25"}, [100, -1, 0, 0]),
        (SAVED.convert("RGB"), {"free_thresh": "0.25"}, [100, -1, 0, 0]),
        (SAVED, {"free_thresh": "0.25", "mode": "scale"}, [100, 0, 0, 0]),
        (SAVED, {"negate": "1"}, [0, 100, 100, 100]),
        (picture("L", [0, 205, 230]), {"free_thresh": "0.25"}, [100, 0, 0]),
    ],
)
def test_shades_become_occupancies(load_ros, image, changes, values):
    (costs,) = load_ros(image, lambda value: value + 2, **changes).to_costs().tolist()
    assert [cost - 2 for cost in costs] == values


@pytest.mark.parametrize("yaw", ["-nan", ".nan", "-0.0", "6.1e-17"])
def test_a_yaw_of_nothing_may_be_written_in_many_ways(load_ros, yaw):
    assert load_ros(GREYS, origin=f"[1, 2, {yaw}]").origin == (1, 2)


def test_a_turned_map_loads_only_in_a_frame_that_the_caller_gives(gs, load_ros, tmp_path):
    with pytest.raises(ValueError, match=r"a yaw of -0\.7.*pass origin="):
        load_ros(GREYS, origin="[1, 2, -0.7]")
    assert gs.load(tmp_path / "map.yaml", origin=(0, 0)).to_world((0, 0)) == (0.25, 0.25)


def test_yaml_may_be_utf_16_but_no_legacy_encoding(gs, load_ros, tmp_path):
    expected, file = load_ros(GREYS, tail="# café").render(), tmp_path / "map.yaml"
    text = file.read_text("utf-8-sig")
    file.write_text(text, "utf-16")
    assert gs.load(file).render() == expected
    file.write_text(text, "cp1252")
    with pytest.raises(ValueError, match="not UTF-8"):
        gs.load(file)


def test_the_unknown_space_of_a_real_map_is_walls(gs, shared):
    with Image.open(shared / "samples/ros/depot.pgm") as image:
        counts = image.histogram()
    assert counts[205]
    assert gs.load(shared / "samples/ros/depot.yaml").render().count("#") == counts[0] + counts[205]


def test_likely_obstacles_cost_more_and_unknown_is_a_wall(load_ros):
    grid = load_ros(picture("L", [0, 50, 100, 101]), mode="raw")
    assert grid.to_costs().tolist() == [[1, 6, W, W]]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"resolution": None}, "missing: resolution"),
        ({"resolution": "0"}, "resolution must be above 0"),
        ({"resolution": "0,05"}, "resolution must be a number"),
        ({"origin": "[1, 2]"}, "origin must be [x, y, yaw]"),
        ({"origin": "[1, 2"}, "the YAML is damaged: line 4"),
        ({"tail": "\0"}, "unacceptable character"),
        ({"negate": "2"}, "negate must be"),
        ({"mode": "binary"}, "mode must be one of"),
        ({"occupied_thresh": "65"}, "occupied_thresh must be from 0 to 1"),
        ({"free_thresh": "0.9"}, "is above occupied_thresh"),
        ({"image": "absent.pgm"}, "its image 'absent.pgm': No such file"),
        ({"image": "map.yaml"}, "no image of a known kind"),
        ({"tail": "negate: 1"}, "line 7: negate is given twice"),
        ({"tail": "a: &a [1, 1]\nb: [*a, *a]"}, "line 8: a ROS map has no use for YAML's aliases"),
        ({"tail": "a: !!bool maybe"}, "tags"),
        ({"tail": "a: " + "[" * 5000}, "nested too deeply"),
        ({"tail": "#" * 100_000}, "at most 65536 bytes"),
    ],
)
def test_a_wrong_ros_map_is_refused_with_the_cause(load_ros, changes, cause):
    with pytest.raises(ValueError, match=r"map\.yaml: ") as caught:
        load_ros(GREYS, **changes)
    assert cause in str(caught.value)
    assert "\n" not in str(caught.value)
