"""Times loading a 1024 x 1024 map in each format, and drawing it.

Each load is compared with merely parsing the file into its values, with the standard library or
Pillow. The target is twice that, plus 20 ms; or plus 100 ms for a Tiled level, which has five
layers and 10,000 objects.
"""

import base64
import csv
import io
import json
import math
import random
import tempfile
import time
import zlib
from array import array
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import yaml
from matplotlib.figure import Figure
from PIL import Image

import gridstar
from gridstar import plot

from .timing import figure

SIDE = 1024
ROUNDS = 3
OBJECTS = 10_000
CSV, ZLIB = {"encoding": "csv"}, {"encoding": "base64", "compression": "zlib"}
TILED = {"orientation": "orthogonal", "tilewidth": 16, "tileheight": 16}
SIZE = {"width": SIDE, "height": SIDE}
ROS = {
    "image": "map.pgm",
    "resolution": 0.05,
    "origin": [0, 0, 0],
    "negate": 0,
    "occupied_thresh": 0.65,
    "free_thresh": 0.25,
}


def random_walls():
    """Return a byte a cell: 1 for a wall, which a fifth of them are, but not near two corners."""
    walls = bytearray(random.Random(1).choices([0, 1], [4, 1], k=SIDE * SIDE))
    walls[:8] = walls[-8:] = bytes(8)
    return bytes(walls)


def element(parent, tag, attributes):
    return ElementTree.SubElement(parent, tag, {key: str(item) for key, item in attributes.items()})


def tmx(*layers, **encoding):
    """Return a map with some tile layers, each a list of ids."""
    tiled_map = element(ElementTree.Element("root"), "map", TILED | SIZE)
    for ids in layers:
        data = element(element(tiled_map, "layer", SIZE), "data", encoding)
        if encoding == CSV:
            data.text = ",".join(map(str, ids))
        else:
            data.text = base64.b64encode(zlib.compress(array("I", ids), 1)).decode()
    return tiled_map


def level(walls, shapes, **encoding):
    """Return a map with marked tiles on five layers, and objects of 1 to 4 cells a side."""
    rng = random.Random(2)
    ground = rng.choices(range(1, 500), k=len(walls))
    upper = [[wall * (501 + n) * (i % 4 == n) for i, wall in enumerate(walls)] for n in range(4)]
    tiled_map = tmx(ground, *upper, **encoding)
    tileset = element(tiled_map, "tileset", {"firstgid": 1})
    for tile in range(500, 600):
        properties = element(element(tileset, "tile", {"id": tile}), "properties", {})
        element(properties, "property", {"name": "collides", "type": "bool", "value": "true"})
    layer = element(tiled_map, "objectgroup", {"name": "Collisions"})
    for _ in range(OBJECTS):
        x, y, width, height = (round(rng.uniform(16, most), 2) for most in (16000, 16000, 64, 64))
        shape = rng.choice(shapes)
        item = element(layer, "object", {"x": x, "y": y, "width": width, "height": height})
        if shape == "turned":
            item.set("rotation", "30")
        elif shape == "ellipse":
            element(item, shape, {})
        elif shape == "polygon":
            element(item, shape, {"points": f"0,0 {width},8 {width},{height} 8,{height}"})
    return tiled_map


def write_maps(folder, walls):
    rows = [list(walls[first : first + SIDE]) for first in range(0, len(walls), SIDE)]
    drawing = "\n".join("".join(".#"[wall] for wall in row) for row in rows)
    table = [",".join(map(str, row)) for row in rows]
    rng = random.Random(3)
    heights = [[rng.uniform(1, 9) for _ in row] for row in rows]
    layer = {"type": "tilelayer", "data": list(walls)} | SIZE
    texts = {
        "map.map": f"type octile\nheight {SIDE}\nwidth {SIDE}\nmap\n{drawing.replace('#', '@')}",
        "map.txt": drawing,
        "map.csv": "\n".join(table),
        "map.json": json.dumps(rows),
        "map.tmj": json.dumps(TILED | SIZE | {"layers": [layer]}),
        "map.yaml": yaml.safe_dump(ROS),
        "floats.csv": "\n".join(",".join(map(str, row)) for row in heights),
        "floats.json": json.dumps(heights),
    }
    for name, encoding in [("csv", CSV), ("zlib", ZLIB)]:
        maps = {
            "": tmx(list(walls), **encoding),
            "-boxes": level(walls, ["box"], **encoding),
            "-shapes": level(walls, ["box", "turned", "ellipse", "polygon"], **encoding),
        }
        texts |= {
            f"{name}{kind}.tmx": ElementTree.tostring(m, "unicode") for kind, m in maps.items()
        }
    for name, text in texts.items():
        (folder / name).write_text(text)
    image = Image.frombytes("L", (SIDE, SIDE), walls).point(lambda wall: 0 if wall else 255)
    image.save(folder / "map.pgm")
    image.convert("RGB").save(folder / "map.png")


def parse_lines(file):
    return file.read_text().splitlines()


def parse_csv(file, number=int):
    return [list(map(number, row)) for row in csv.reader(parse_lines(file))]


def parse_json(file):
    return json.loads(file.read_text())


def parse_tmx(file):
    return [
        list(map(int, data.text.split(",")))
        if data.attrib == CSV
        else zlib.decompress(base64.b64decode(data.text))
        for data in ElementTree.parse(file).iter("data")
    ]


def parse_image(file):
    with Image.open(file) as image:
        image.load()


def parse_ros(file):
    parse_image(file.with_name(yaml.safe_load(file.read_text())["image"]))


FORMATS = {
    "Moving AI": ("map.map", parse_lines),
    "Text": ("map.txt", parse_lines),
    "CSV": ("map.csv", parse_csv),
    "JSON rows": ("map.json", parse_json),
    "PNG, RGB": ("map.png", parse_image),
    "PGM": ("map.pgm", parse_image),
    "Tiled JSON": ("map.tmj", parse_json),
    "TMX, CSV data": ("csv.tmx", parse_tmx),
    "TMX, zlib data": ("zlib.tmx", parse_tmx),
    "ROS": ("map.yaml", parse_ros),
}
LEVELS = {
    "CSV data, rectangles": "csv-boxes.tmx",
    "CSV data, mixed shapes": "csv-shapes.tmx",
    "zlib data, rectangles": "zlib-boxes.tmx",
    "zlib data, mixed shapes": "zlib-shapes.tmx",
}
FLOATS = {
    "CSV": ("floats.csv", partial(parse_csv, number=float)),
    "JSON": ("floats.json", parse_json),
}


def best_times(*tasks, rounds=ROUNDS):
    """Return each task's least time in milliseconds. They take turns, to share any noise."""
    best = [math.inf] * len(tasks)
    for _ in range(rounds):
        for index, task in enumerate(tasks):
            began = time.perf_counter()
            task()
            best[index] = min(best[index], 1000 * (time.perf_counter() - began))
    return best


def draw_png(grid, path):
    picture = Figure(figsize=(8, 7), layout="compressed")
    plot.draw(grid, path, ax=picture.add_subplot())
    picture.savefig(io.BytesIO(), format="png")


def time_load(label, file, parse, costs=None, allowance=20):
    parsing, ours = best_times(partial(parse, file), partial(gridstar.load, file, costs))
    return [label, figure(parsing), figure(ours), figure(2 * parsing + allowance)]


def rows():
    walls = random_walls()
    grid = gridstar.Grid(memoryview(walls).cast("B", (SIDE, SIDE)), moves=8)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_maps(folder, walls)
        for label, (name, parse) in FORMATS.items():
            loaded = gridstar.load(folder / name)
            costs = loaded.to_costs().tolist()
            assert (costs[::-1] if loaded.y_up else costs) == grid.to_costs().tolist(), label
            yield time_load(label, folder / name, parse)
        for label, (name, parse) in FLOATS.items():
            yield time_load(f"Distinct floats as costs, {label}", folder / name, parse, lambda x: x)
        for label, name in LEVELS.items():
            yield time_load(f"Tiled level, {label}", folder / name, parse_tmx, allowance=100)
    path = grid.path((0, 0), (SIDE - 1, SIDE - 1))
    (drawing,) = best_times(partial(draw_png, grid, path))
    yield ["Draw it with a path, as a PNG", "", figure(drawing), "1000"]
