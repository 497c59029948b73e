"""The tile data and the layout of Tiled maps. Most tests run on TMX and on JSON."""

import base64
import gzip
import math
import sys
import zlib

import pytest
import tiled_files
from tiled_files import chunk, group, pack

IDS = [0, 1, 2, 0x80000003, 0xF0000000, 0x1FFFFFFF]
UNFLIPPED = [[0, 1, 2], [3, 0, 0x0FFFFFFF]]


def tiles(name="Level", data=IDS, **more):
    return tiled_files.tiles(name, data, **more)


def packed(data, compression="zlib", **more):
    return tiles(data=data, encoding="base64", compression=compression, **more)


def ids_in(gs, file, **options):
    grid = gs.load(file, lambda tile: tile + 1, **options)
    return [[cost - 1 for cost in row] for row in grid.to_costs().tolist()]


def test_empty_cells_are_open_and_tiles_are_walls(gs, write):
    grid = gs.load(write(tiles(offsetx=5), tilewidth=16, tileheight=8))
    assert grid.render() == ".##\n#.#"
    assert grid.to_world((1, 1)) == (24, 12)


@pytest.mark.parametrize(
    "layer",
    [
        tiles(),
        packed(pack(IDS), ""),
        packed(pack(IDS, zlib.compress)),
        packed(pack(IDS, gzip.compress), "gzip"),
    ],
)
def test_each_encoding_gives_the_ids_without_their_flags(gs, write, layer):
    assert ids_in(gs, write(layer)) == UNFLIPPED


def test_zstd_is_read(gs, write):
    zstd = pytest.importorskip(
        "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
    )
    assert ids_in(gs, write(packed(pack(IDS, zstd.compress), "zstd"))) == UNFLIPPED
    with pytest.raises(ValueError, match="zstd data is damaged"):
        gs.load(write(packed("AAAAAAAA", "zstd")))


@pytest.mark.skipif(sys.version_info >= (3, 14), reason="Python has zstd")
def test_zstd_names_the_extra_where_it_is_absent(gs, write, monkeypatch):
    monkeypatch.setitem(sys.modules, "backports", None)
    with pytest.raises(ImportError, match=r"gridstar\[files\]"):
        gs.load(write(packed("AAAA", "zstd")))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_xml_is_in_the_encoding_that_it_declares(gs, tmp_path, encoding):
    text = f"""<?xml version="1.0" encoding="{encoding}"?>
        <map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
         <layer name="Décor" width="2" height="1"><data encoding="csv">0,1</data></layer>
        </map>"""
    (tmp_path / "a.tmx").write_text(text, encoding)
    assert gs.load(tmp_path / "a.tmx", layer="Décor").render() == ".#"


def test_old_tmx_with_tile_elements_and_a_doctype(gs, tmp_path):
    file = tmp_path / "OLD.TMX"
    text = """\ufeff
        <?xml version="1.0"?>
        <!DOCTYPE map SYSTEM "map.dtd">
        <map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
         <tileset firstgid="1"><tile id="0"><image><data>AAAA</data></image></tile></tileset>
         <layer width="3" height="1"><data><tile gid="4"/><tile/> <tile gid="2"/></data></layer>
        </map>"""
    file.write_text(text, "utf-8", newline="\r\n")
    assert ids_in(gs, file) == [[4, 0, 2]]


def test_a_layer_is_found_by_name_or_by_its_groups(gs, write):
    inner = group("Inner", tiles("Walls", [7] * 6), tiles("Ground", [8] * 6))
    file = write(group("Upper", inner), group("Lower", tiles("Ground")))
    assert ids_in(gs, file, layer="Walls") == [[7] * 3] * 2
    assert ids_in(gs, file, layer="Lower/Ground") == UNFLIPPED


def test_an_infinite_map_spans_the_chunks_of_all_its_layers(gs, write):
    chunks = [chunk(0, 1, [3, 4]), chunk(-2, -1, [1, 2, 5, 6], height=2)]
    others = tiles("Sky", None, chunks=[chunk(1, 0, [9, 9])]), tiles("Empty", None, chunks=[])
    file = write(tiles(data=None, chunks=chunks), *others, infinite=1)
    assert ids_in(gs, file, layer="Level") == [[1, 2, 0, 0, 0], [5, 6, 0, 0, 0], [0, 0, 3, 4, 0]]
    assert gs.load(file, layer="Empty").origin == (-64, -32)


@pytest.mark.parametrize("orientation", ["isometric", "oblique"])
def test_a_slanted_map_is_squares_measured_in_tiles(gs, write, orientation):
    grid = gs.load(write(tiles(), orientation=orientation))
    assert (grid.moves, grid.to_world((1, 1))) == (4, (1.5, 1.5))


@pytest.mark.parametrize("corner", [(0, 0), (-3, -2), (2, -1)])
@pytest.mark.parametrize("index", ["odd", "even"])
@pytest.mark.parametrize("axis", ["x", "y"])
def test_hexes_lie_where_tiled_draws_them(gs, write, axis, index, corner):
    def centre(x, y):  # Of a tile of 14 x 12 pixels whose straight sides are 6 long.
        shifted = (x if axis == "x" else y) % 2 == (index == "odd")
        if axis == "x":
            return x * 10 + 7, y * 12 + 6 * shifted + 6
        return x * 14 + 7 * shifted + 7, y * 9 + 6

    layer = tiles(data=None, chunks=[chunk(*corner, [0] * 16, 4, 4)])
    shape = {"tilewidth": 14, "tileheight": 12, "hexsidelength": 6}
    stagger = {"orientation": "hexagonal", "staggeraxis": axis, "staggerindex": index}
    grid = gs.load(write(layer, infinite=1, **shape, **stagger))
    centres = {(x, y): centre(x + corner[0], y + corner[1]) for x in range(4) for y in range(4)}
    assert {cell: grid.to_world(cell) for cell in centres} == centres
    touching = {cell for cell in centres if 0 < math.dist(centres[cell], centres[1, 2]) < 15}
    assert set(grid.neighbors((1, 2))) == touching


@pytest.mark.parametrize(
    ("layers", "attributes", "cause"),
    [
        ([], {}, "no tile layer"),
        ([tiles()], {"orientation": "staggered"}, "not 'staggered'"),
        ([tiles()], {"orientation": "hexagonal"}, "staggeraxis is missing"),
        ([tiles()], {"orientation": "oblique", "skewx": 32, "skewy": 32}, "flatten the map"),
        ([tiles()], {"tilewidth": "wide"}, "tilewidth must be a whole number"),
        ([tiles()], {"width": 2**21}, "too large"),
        ([tiles(data=IDS[:5])], {}, "layer 'Level': its size calls for 6 tiles, but its data"),
        ([tiles(data=[*IDS, 0])], {}, "holds more"),
        ([tiles(data=[-1] * 6)], {}, "must be tile ids"),
        ([tiles(data=[0.5] * 6)], {}, "must be tile ids"),
        ([group("g" * 999, tiles())], {}, "over 1000 characters"),
        ([tiles(encoding="hex")], {}, "encoding must be"),
        ([packed("!!!!")], {}, "base64 data is damaged"),
        ([packed("AAAA")], {}, "zlib data is damaged"),
        ([packed("AAAA", "lzma")], {}, "compression must be"),
        ([packed(pack(IDS, lambda data: zlib.compress(data)[:-2]))], {}, "cut short"),
        ([packed("AAAA", width=2**15, height=2**15)], {}, "too large"),
        ([tiles(data=None)], {"infinite": 1}, "no chunks"),
        ([tiles(chunks=[chunk(0, 0, [1, 1]), chunk(10**5, 10**5, [1, 1])])], {}, "too large"),
        ([tiles(chunks=[chunk(0, 0, [1, 1])] * 2)], {}, "chunks overlap"),
        ([tiles(chunks=[chunk(4, 2, [1])])], {}, "the chunk at (4, 2)"),
    ],
)
def test_a_wrong_map_is_refused_with_the_cause(gs, write, layers, attributes, cause):
    with pytest.raises(ValueError, match=r"map\.tm.: ") as caught:
        gs.load(write(*layers, **attributes))
    assert cause in str(caught.value)


def test_a_file_that_is_cut_short_is_refused(gs, write):
    file = write(tiles())
    file.write_bytes(file.read_bytes()[:-20])
    with pytest.raises(ValueError, match=r"line \d"):
        gs.load(file)


def test_a_compressed_layer_is_unpacked_no_further_than_its_size(gs, write):
    tracemalloc = pytest.importorskip("tracemalloc")  # PyPy has none.
    file = write(packed(base64.b64encode(zlib.compress(bytes(30_000_000), 1)).decode()))
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="holds more"):
            gs.load(file)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


def test_many_layers_that_each_span_a_large_map_are_refused(gs, write, monkeypatch):
    monkeypatch.setattr("gridstar.formats.tiled._budget._STEPS", 0)
    layer = tiles("Walls", None, chunks=[chunk(0, 0, [1, 1]), chunk(254, 255, [1, 1])])
    assert gs.load(write(*[layer] * 32, infinite=1)).width == 256
    with pytest.raises(ValueError, match="too intricate"):
        gs.load(write(*[layer] * 33, infinite=1))


def test_absurd_nesting_is_refused(gs, write):
    layer = tiles()
    for _ in range(100):
        layer = group("g", layer)
    with pytest.raises(ValueError, match="nested too deeply"):
        gs.load(write(layer))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<!DOCTYPE map [<!ENTITY a "0,0">]><map>&a;</map>', "defines entities"),
        ("<tileset/>", "starts with <map>, not <tileset>"),
        ('<?xml version="1.0" encoding="x"?><map/>', "cannot be decoded"),
        ("\n\n<map>\n</layer>", "line 4"),
    ],
)
def test_other_xml_is_refused(gs, tmp_path, text, cause):
    (tmp_path / "a.tmx").write_text(text)
    with pytest.raises(ValueError, match=cause):
        gs.load(tmp_path / "a.tmx")


def test_each_real_map_is_the_same_as_tmx_and_as_json(gs, shared):
    files = sorted(shared.glob("samples/tiled/*/map.tmx"))
    assert files
    for tmx in files:
        twins = [tmx, tmx.with_suffix(".json")]
        grids = [gs.load(file, lambda tile: tile + 1) for file in twins]
        a, b = [(g.to_costs().tolist(), g.moves, g.cell_size, g.origin) for g in grids]
        assert a == b
