"""Times loading a 1024 x 1024 map in each format, and drawing it: `python -m benchmarks.files`.

Each load is compared with merely parsing the file into its values, with the standard library or
Pillow. The target is twice that, plus 20 ms.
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

SIDE = 1024
ROUNDS = 7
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


def tmx(data, **encoding):
    tiled_map = ElementTree.Element("map", {key: str(item) for key, item in (TILED | SIZE).items()})
    layer = ElementTree.SubElement(tiled_map, "layer", width=str(SIDE), height=str(SIDE))
    ElementTree.SubElement(layer, "data", encoding).text = data
    return ElementTree.tostring(tiled_map, "unicode")


def write_maps(folder, walls):
    rows = [list(walls[first : first + SIDE]) for first in range(0, len(walls), SIDE)]
    drawing = "\n".join("".join(".#"[wall] for wall in row) for row in rows)
    table = [",".join(map(str, row)) for row in rows]
    packed = base64.b64encode(zlib.compress(array("I", list(walls)))).decode()
    layer = {"type": "tilelayer", "data": list(walls)} | SIZE
    texts = {
        "map.map": f"type octile\nheight {SIDE}\nwidth {SIDE}\nmap\n{drawing.replace('#', '@')}",
        "map.txt": drawing,
        "map.csv": "\n".join(table),
        "map.json": json.dumps(rows),
        "map.tmj": json.dumps(TILED | SIZE | {"layers": [layer]}),
        "csv.tmx": tmx(",\n".join(table), encoding="csv"),
        "zlib.tmx": tmx(packed, encoding="base64", compression="zlib"),
        "map.yaml": yaml.safe_dump(ROS),
    }
    for name, text in texts.items():
        (folder / name).write_text(text)
    image = Image.frombytes("L", (SIDE, SIDE), walls).point(lambda wall: 0 if wall else 255)
    image.save(folder / "map.pgm")
    image.convert("RGB").save(folder / "map.png")


def parse_lines(file):
    return file.read_text().splitlines()


def parse_csv(file):
    return [list(map(int, row)) for row in csv.reader(parse_lines(file))]


def parse_json(file):
    return json.loads(file.read_text())


def parse_csv_tmx(file):
    return list(map(int, ElementTree.parse(file).findtext("layer/data").split(",")))


def parse_zlib_tmx(file):
    return zlib.decompress(base64.b64decode(ElementTree.parse(file).findtext("layer/data")))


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
    "TMX, CSV data": ("csv.tmx", parse_csv_tmx),
    "TMX, zlib data": ("zlib.tmx", parse_zlib_tmx),
    "ROS": ("map.yaml", parse_ros),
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
    figure = Figure(figsize=(8, 7), layout="compressed")
    plot.draw(grid, path, ax=figure.add_subplot())
    figure.savefig(io.BytesIO(), format="png")


def print_row(work, parsing, ours, target):
    print(
        f"| {work} | {parsing} | {ours:.1f} | {target:.1f} | {'yes' if ours <= target else 'no'} |"
    )


def main():
    walls = random_walls()
    grid = gridstar.Grid(memoryview(walls).cast("B", (SIDE, SIDE)), moves=8)
    print(f"{SIDE} x {SIDE} cells, {gridstar.BACKEND} back end, best of {ROUNDS} rounds\n")
    print("| Work | Parsing alone, ms | gridstar, ms | Target, ms | Met |")
    print("| --- | ---: | ---: | ---: | --- |")
    with tempfile.TemporaryDirectory() as folder:
        write_maps(Path(folder), walls)
        for label, (name, parse) in FORMATS.items():
            file = Path(folder, name)
            loaded = gridstar.load(file)
            rows = loaded.to_costs().tolist()
            assert (rows[::-1] if loaded.y_up else rows) == grid.to_costs().tolist(), label
            parsing, ours = best_times(partial(parse, file), partial(gridstar.load, file))
            print_row(f"Load {label}", f"{parsing:.1f}", ours, 2 * parsing + 20)
    path = grid.path((0, 0), (SIDE - 1, SIDE - 1))
    print_row("Draw it with a path, as a PNG", "", *best_times(partial(draw_png, grid, path)), 1000)


if __name__ == "__main__":
    main()
