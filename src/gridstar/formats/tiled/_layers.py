"""Lists a map's layers, finds the cells that they span and reads their tiles."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gridstar._model.checks import check_size, short_repr

from .._source import MAX_DEPTH, prefix_errors
from ._marks import Mark, Weight, most_specific, read_mark
from ._nodes import Node, children, integer, number
from ._tile_data import ID_BYTES, decode_tiles

_MAX_LISTED = 20
_MAX_NAME = 1000


class Box(NamedTuple):
    """A rectangle of tiles."""

    left: int
    top: int
    width: int
    height: int


class Layer(NamedTuple):
    """A layer, with what it inherits from its groups."""

    node: Node
    path: tuple[str, ...] = ()
    offset: tuple[float, float] = (0.0, 0.0)
    mark: Mark | None = None

    @property
    def name(self) -> str:
        """The names of its groups and of itself, as "Group/Name"."""
        return "/".join(self.path)

    @property
    def has_tiles(self) -> bool:
        """Whether it is a tile layer, and not an object layer."""
        return self.node.get("type") == "tilelayer"

    @property
    def is_clearly_walls(self) -> bool:
        """Whether it is marked as walls by more than the word "wall"."""
        return bool(self.mark and self.mark.blocks and self.mark.weight is Weight.CLEAR)

    @property
    def has_no_walls(self) -> bool:
        """Whether it is clearly marked as not being walls, which overrules its contents."""
        return bool(self.mark and not self.mark.blocks and self.mark.weight is Weight.CLEAR)

    def __str__(self) -> str:
        return f"layer {self.name!r}"


def list_layers(group: Layer) -> Iterator[Layer]:
    """Yield the tile layers and object layers within a map or a group, from the bottom up."""
    if len(group.path) > MAX_DEPTH:
        raise ValueError("the groups are nested too deeply")
    for node in children(group.node, "layers"):
        layer = Layer(node, (*group.path, str(node.get("name", ""))))
        # A group's name is copied into each of its layers, so a long one could exhaust memory.
        if len(layer.name) > _MAX_NAME:
            raise ValueError(
                f"the name {short_repr(layer.name)} is over {_MAX_NAME} characters long"
            )
        with prefix_errors(layer):
            x, y = number(node, "offsetx"), number(node, "offsety")
            offset = (group.offset[0] + x, group.offset[1] + y)
            mark = most_specific(read_mark(node, is_layer=True), group.mark)
            layer = layer._replace(offset=offset, mark=mark)
        if node.get("type") == "group":
            yield from list_layers(layer)
        elif node.get("type") in ("tilelayer", "objectgroup"):
            yield layer


def pick_layers(layers: list[Layer], names: Sequence[str]) -> list[Layer]:
    """Return every layer that has one of some names, in the map's order."""
    for name in names:
        if not any(name in (layer.name, layer.path[-1]) for layer in layers):
            found = quote_names(layer.name for layer in layers)
            raise ValueError(f"there is no layer {name!r}; the map has {found}")
    return [layer for layer in layers if layer.name in names or layer.path[-1] in names]


def quote_names(names: Iterable[str]) -> str:
    """Quote some names for a message."""
    distinct = list(dict.fromkeys(names))
    more = f" and {len(distinct) - _MAX_LISTED} more" if len(distinct) > _MAX_LISTED else ""
    return (", ".join(map(repr, distinct[:_MAX_LISTED])) or "none") + more


def find_span(tiled_map: Node, tile_layers: list[Layer]) -> Box:
    """Return the rectangle that holds the tiles of all the layers."""
    boxes = []
    for layer in tile_layers:
        with prefix_errors(layer):
            boxes += [box for box, _ in _chunks(layer, tiled_map)]
    if _is_infinite(tiled_map):
        if not boxes:
            raise ValueError("the map is infinite and has no chunks, so it spans no cells")
    else:
        check_size(*_size(tiled_map))
        boxes = boxes or [Box(0, 0, *_size(tiled_map))]
    left, top = min(box.left for box in boxes), min(box.top for box in boxes)
    width = max(box.left + box.width for box in boxes) - left
    height = max(box.top + box.height for box in boxes) - top
    check_size(width, height)
    return Box(left, top, width, height)


def read_tiles(layer: Layer, tiled_map: Node, span: Box) -> bytes:
    """Return a tile layer's id for each cell of the span, as `decode_tiles` does."""
    chunks = _chunks(layer, tiled_map)
    if sum(box.width * box.height for box, _ in chunks) > span.width * span.height:
        # Check this before decoding, since each chunk could unpack to the size of the whole map.
        raise ValueError("its chunks overlap")
    if [box for box, _ in chunks] == [span]:
        return _decode(*chunks[0], layer)

    stride = span.width * ID_BYTES
    joined = bytearray(span.height * stride)
    for box, chunk in chunks:
        data, length = _decode(box, chunk, layer), box.width * ID_BYTES
        target = (box.top - span.top) * stride + (box.left - span.left) * ID_BYTES
        for first in range(0, len(data), length):
            joined[target : target + length] = data[first : first + length]
            target += stride
    return bytes(joined)


def _chunks(layer: Layer, tiled_map: Node) -> list[tuple[Box, Node]]:
    """Return the chunks of a tile layer. In a finite map, the layer itself is the one chunk."""
    chunks = children(layer.node, "chunks")
    if chunks or _is_infinite(tiled_map):
        return [
            (Box(integer(part, "x"), integer(part, "y"), *_size(part)), part) for part in chunks
        ]
    return [(Box(0, 0, *_size(layer.node)), layer.node)]


def _decode(box: Box, chunk: Node, layer: Layer) -> bytes:
    if chunk is layer.node:
        return decode_tiles(chunk.get("data"), box.width * box.height, layer.node)
    with prefix_errors(f"the chunk at {box.left, box.top}"):
        return decode_tiles(chunk.get("data"), box.width * box.height, layer.node)


def _is_infinite(tiled_map: Node) -> bool:
    return tiled_map.get("infinite") in (True, "1")


def _size(node: Node) -> tuple[int, int]:
    return integer(node, "width", minimum=1), integer(node, "height", minimum=1)
