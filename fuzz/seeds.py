"""Small valid files from which the fuzzer starts, by suffix."""

import base64
import gzip
import io
import json
import struct
import zlib

from PIL import Image

TILES = struct.pack("<6I", 0, 1, 0, 0x80000002, 0, 0)
SIZE = {"width": 3, "height": 2}
TILED_MAP = {"tilewidth": 16, "tileheight": 8, **SIZE}
SHAPES = [
    {"orientation": "orthogonal"},
    {"orientation": "hexagonal", "staggeraxis": "y", "staggerindex": "odd", "hexsidelength": 4},
]
PACKINGS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress}
LAYERS = [
    ({"encoding": "csv"}, "0,1,0,2,0,0"),
    *(
        ({"encoding": "base64", "compression": name}, base64.b64encode(pack(TILES)).decode())
        for name, pack in PACKINGS.items()
    ),
]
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


def tiled_json():
    for shape in SHAPES:
        for coding, data in LAYERS:
            for tiles in {"data": data}, {"chunks": [{"x": -3, "y": 2, "data": data, **SIZE}]}:
                layer = {"type": "tilelayer", "name": "a", **SIZE, **coding, **tiles}
                group = {"type": "group", "name": "b", "layers": [layer]}
                yield json.dumps({**TILED_MAP, **shape, "layers": [group]})


def tiled_xml():
    def element(tag, attributes, content):
        pairs = "".join(f' {key}="{value}"' for key, value in attributes.items())
        return f"<{tag}{pairs}>{content}</{tag}>"

    for shape in SHAPES:
        for coding, data in [*LAYERS, ({}, '<tile gid="1"/><tile/>' * 3)]:
            for tiles in data, element("chunk", {"x": -3, "y": 2, **SIZE}, data):
                layer = element("layer", {"name": "a", **SIZE}, element("data", coding, tiles))
                root = element("map", TILED_MAP | shape, element("group", {"name": "b"}, layer))
                yield f'<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE map>\n{root}'


def images():
    gradient = Image.linear_gradient("L").resize((4, 3))
    for kind, modes in IMAGE_MODES.items():
        for mode in modes:
            stream = io.BytesIO()
            gradient.convert(mode).save(stream, kind)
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
    "txt": ["  .#.\n  ..X\n", "0 1 0\n0 0 0\n", "0,1\n1.5,0\n"],
    "csv": ["0,1,\r\n\r\n2e3,0,\r\n", '"0";1\n0;inf\n', "0\t-1\n-2147483647\t0\n", "0 1\n0 0\n"],
    "json": ["[[0, 1.5], [true, Infinity]]", '[".#", ".."]', *tiled_json()],
    "tmx": tiled_xml(),
    "yaml": ros(),
}
SEEDS = {suffix: [text.encode() for text in texts] for suffix, texts in TEXTS.items()}
SEEDS["png"] = list(images())  # The reader goes by an image's signature, not by its suffix.
