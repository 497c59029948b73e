"""Interprets a Tiled map: picks a tile layer, joins its chunks and places it in the world."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

from gridstar._model.checks import check_size, short_repr
from gridstar._model.portable import from_bytes

from ._source import MAX_DEPTH, Contents, Source, naming
from ._tile_data import ID_BYTES, decode_tiles

Node: TypeAlias = dict[str, Any]
"""An object of Tiled's JSON. In one that came from XML, the numbers are still text."""


class _Box(NamedTuple):
    """A rectangle of tiles."""

    left: int
    top: int
    width: int
    height: int


def interpret(tiled_map: Node, source: Source) -> Contents:
    """Return the global tile ids of one layer."""
    orientation = _choice(tiled_map, "orientation", "orthogonal", "isometric", "hexagonal")
    name, layer = _pick_layer(tiled_map, source.layer)
    with naming(f"layer {name!r}"):
        box, data = _join_chunks(layer) if layer.get("chunks") else _whole_layer(layer, tiled_map)
    cells = memoryview(from_bytes("I", data)).cast("B").cast("I", (box.height, box.width))

    if orientation == "hexagonal":
        options = _place_hexes(tiled_map, box)
    else:
        across, down = _tile_size(tiled_map) if orientation == "orthogonal" else (1, 1)
        options = {"cell_size": (across, down), "origin": (box.left * across, box.top * down)}
    return Contents(cells, source.costs, options, has_layers=True)


def _pick_layer(tiled_map: Node, wanted: str | None) -> tuple[str, Node]:
    layers = list(_tile_layers(tiled_map, ()))
    if not layers:
        raise ValueError("the map has no tile layer")
    # A layer answers to its own name, and to "group/name" where that is not enough.
    found = [(path, layer) for path, layer in layers if wanted in (None, "/".join(path))]
    found = found or [(path, layer) for path, layer in layers if wanted == path[-1]]
    if len(found) == 1:
        path, layer = found[0]
        return "/".join(path), layer
    names = ", ".join(repr("/".join(path)) for path, _ in found or layers)
    if not found:
        raise ValueError(f"there is no tile layer {wanted!r}; the map has {names}")
    raise ValueError(f"there are several tile layers, so give one of these as the layer: {names}")


def _tile_layers(group: Node, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Node]]:
    if len(path) > MAX_DEPTH:
        raise ValueError("the groups are nested too deeply")
    for layer in _nodes(group, "layers"):
        layer_path = (*path, str(layer.get("name", "")))
        if layer.get("type") == "group":
            yield from _tile_layers(layer, layer_path)
        elif layer.get("type") == "tilelayer":
            yield layer_path, layer


def _whole_layer(layer: Node, tiled_map: Node) -> tuple[_Box, bytes]:
    if tiled_map.get("infinite") in (True, "1"):
        raise ValueError("it has no chunks, so it spans no cells")
    check_size(*_size(tiled_map))
    box = _Box(0, 0, *_size(layer))
    check_size(box.width, box.height)
    return box, decode_tiles(layer.get("data"), box.width * box.height, layer)


def _join_chunks(layer: Node) -> tuple[_Box, bytes]:
    chunks = _nodes(layer, "chunks")
    boxes = [_Box(_whole(chunk, "x"), _whole(chunk, "y"), *_size(chunk)) for chunk in chunks]
    left, top = min(box.left for box in boxes), min(box.top for box in boxes)
    width = max(box.left + box.width for box in boxes) - left
    height = max(box.top + box.height for box in boxes) - top
    check_size(width, height)
    if sum(box.width * box.height for box in boxes) > width * height:
        raise ValueError("its chunks overlap")  # Each could unpack to the size of the whole map.

    joined, stride = bytearray(width * height * ID_BYTES), width * ID_BYTES
    for chunk, box in zip(chunks, boxes, strict=True):
        with naming(f"the chunk at {box.left, box.top}"):
            data = decode_tiles(chunk.get("data"), box.width * box.height, layer)
        target, length = (
            (box.top - top) * stride + (box.left - left) * ID_BYTES,
            box.width * ID_BYTES,
        )
        for first in range(0, len(data), length):
            joined[target : target + length] = data[first : first + length]
            target += stride
    return _Box(left, top, width, height), bytes(joined)


def _place_hexes(tiled_map: Node, box: _Box) -> dict[str, Any]:
    """Return the options that put each hex's centre where Tiled draws it, in whole pixels."""
    shifts_rows = _choice(tiled_map, "staggeraxis", "x", "y") == "y"
    shifts_odd = _choice(tiled_map, "staggerindex", "odd", "even") == "odd"
    side = _whole(tiled_map, "hexsidelength", least=0)

    # A line is a row or a column, whichever is shifted. Pairs here are (along, across) the lines.
    def order(a: float, b: float) -> tuple[float, float]:
        return (a, b) if shifts_rows else (b, a)

    length, breadth = order(*_tile_size(tiled_map))
    first_hex, first_line = order(box.left, box.top)
    tip = (breadth - side) // 2
    pitch = (length // 2 * 2, side + tip)
    first_is_shifted = shifts_odd == bool(first_line % 2)
    origin = ((first_hex + first_is_shifted / 2) * pitch[0], first_line * pitch[1] + tip / 2)
    moves = f"{'even' if first_is_shifted else 'odd'}-{'r' if shifts_rows else 'q'}"
    return {"moves": moves, "cell_size": order(*pitch), "origin": order(*origin)}


def _size(node: Node) -> tuple[int, int]:
    return _whole(node, "width", least=1), _whole(node, "height", least=1)


def _tile_size(tiled_map: Node) -> tuple[int, int]:
    return _whole(tiled_map, "tilewidth", least=1), _whole(tiled_map, "tileheight", least=1)


def _whole(node: Node, key: str, least: int = -(2**31)) -> int:
    value = node.get(key)
    if isinstance(value, str) and value.strip().removeprefix("-").isdecimal():
        value = int(value)
    if type(value) is not int or not least <= value < 2**31:
        raise _wrong(node, key, f"a whole number from {least} to {2**31 - 1}")
    return value


def _choice(node: Node, key: str, *choices: str) -> str:
    if node.get(key) not in choices:
        raise _wrong(node, key, " or ".join(map(repr, choices)))
    return str(node[key])


def _nodes(node: Node, key: str) -> list[Node]:
    children = node.get(key, [])
    if not (isinstance(children, list) and all(isinstance(child, dict) for child in children)):
        raise _wrong(node, key, "a list of objects")
    return children


def _wrong(node: Node, key: str, expected: str) -> ValueError:
    if key not in node:
        return ValueError(f"{key} is missing")
    return ValueError(f"{key} must be {expected}, not {short_repr(node[key])}")
