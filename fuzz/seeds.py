"""Small valid files from which the fuzzer starts, by suffix."""

import gzip
import io
import json
import sys
import zlib
from pathlib import Path

from PIL import ExifTags, Image

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
from tiled_files import MAP, box, chunk, group, line, objects, pack, tile, tiles, tileset, to_xml

LINKED = ("tsx", "tsj", "tx")
IDS = [0, 1, 0, 0x80000002, 3, 0]
ORIENTATIONS = [
    {"orientation": "orthogonal"},
    {"orientation": "isometric"},
    {"orientation": "oblique", "skewx": 8, "skewy": 0},
    {"orientation": "hexagonal", "staggeraxis": "y", "staggerindex": "odd", "hexsidelength": 4},
    {"orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "even", "hexsidelength": 4},
]
PACKINGS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress}
CODINGS = [
    ({}, IDS),
    *(({"encoding": "base64", "compression": k}, pack(IDS, f)) for k, f in PACKINGS.items()),
]
SHAPES = [
    box(31, 0, 2, 64),
    box(4, 4, 40, 20, ellipse=True, rotation=30),
    box(4, 4, 40, 20, capsule=True),
    line("polygon", (0, 0), (40, 8), (8, 30)),
    line("polyline", (64, 0), (64, 40)),
]
TILE_OBJECT = box(32, 64, 32, 32, gid=0x40000002)
TILESET = tileset(
    tile(0, cost=2.5),
    tile(1, *SHAPES[:2]) | {"imagewidth": 64, "imageheight": 48},
    tile(2, solid=True),
    objectalignment="top",
    tileoffset={"x": 1, "y": 2},
)
IMAGE_MODES = {
    "PNG": ["1", "L", "LA", "P", "RGB", "RGBA", "I;16"],
    "PPM": ["1", "L", "RGB"],
    "BMP": ["P", "RGB"],
    "GIF": ["P"],
    "JPEG": ["L", "CMYK"],
    "TIFF": ["L", "RGBA", "F"],
    "WEBP": ["RGBA"],
    "TGA": ["P", "RGB"],
}


def tiled_maps():
    for coding, data in CODINGS:
        chunks = [chunk(-3, 2, data, 3, 2)]
        for layer in tiles("a", data, **coding), tiles("a", None, chunks=chunks, **coding):
            yield MAP | {"layers": [group("b", layer)]}
    for orientation, shape in zip(ORIENTATIONS, SHAPES, strict=True):
        walls = objects("Walls", shape, TILE_OBJECT, offsetx=3)
        yield MAP | orientation | {"tilesets": [TILESET], "layers": [tiles("a", IDS), walls]}
    for name in LINKED:
        yield json.loads(linking_map(f"seed.{name}"))


def linking_map(name):
    """Return a map that names a tileset or a template."""
    is_template = name.endswith(".tx")
    sets = [TILESET if is_template else {"firstgid": 1, "source": name}]
    item = {"template": name, "x": 8, "y": 40} if is_template else TILE_OBJECT
    return json.dumps(MAP | {"tilesets": sets, "layers": [tiles("a", IDS), objects("b", item)]})


def tmx():
    for document in tiled_maps():
        yield f'<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE map>\n{to_xml("map", document)}'
    old_data = "<data>" + '<tile gid="1"/><tile/>' * 3 + "</data>"
    yield to_xml("map", MAP).replace("/>", f'><layer width="3" height="2">{old_data}</layer></map>')


def templates():
    for item in TILE_OBJECT, SHAPES[3] | {"name": "wall"}:
        yield to_xml("template", {"tileset": {"firstgid": 1, "source": "seed.tsx"}, "object": item})


def images():
    gradient = Image.linear_gradient("L").resize((4, 3))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    for kind, modes in IMAGE_MODES.items():
        for mode in modes:
            stream = io.BytesIO()
            gradient.convert(mode).save(stream, kind, exif=exif)
            yield stream.getvalue()


def ros():
    for mode in "trinary", "scale", "raw":
        yield (
            f"image: seed.png\nmode: {mode}\nresolution: 5e-2\norigin: [-1.5, 2, 0]\nnegate: 0\n"
            "occupied_thresh: 0.65\nfree_thresh: 0.2\nsaved: 2020-01-31 # A comment.\n"
        )


TEXTS = {
    "map": ["type octile\nheight 2\nwidth 3\nmap\n.@.\nGST\n"],
    "scen": ["version 1\n0\tmaps/seed.map\t3\t2\t0\t0\t1\t1\t2.00\n"],
    "txt": ["  .#.\n  ..X\n", "0 1 0\n0 0 0\n", "0,1\n1.5,0\n", "####\n#  #\n## #\n"],
    "csv": [
        "0,1,\r\n\r\n2e3,0,\r\n",
        '"0";1\n0;inf\n',
        "0\t-1\n-2147483647\t0\n",
        "0 1\n0 0\n",
        "0;1;2\n2;1,5;0\n",
        "wall,-1\n-1,wall\n",
    ],
    "json": ["[[0, 1.5], [true, Infinity]]", '[".#", ".."]', *map(json.dumps, tiled_maps())],
    "tmx": tmx(),
    "tsx": [to_xml("tileset", TILESET)],
    "tsj": [json.dumps(TILESET), '{"tileproperties": {"1": {"solid": true}}, "tiles": {"2": {}}}'],
    "tx": templates(),
    "yaml": ros(),
}
SEEDS = {suffix: [text.encode() for text in texts] for suffix, texts in TEXTS.items()}
SEEDS["png"] = list(images())  # The reader goes by an image's signature, not by its suffix.
