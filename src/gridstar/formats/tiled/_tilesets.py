"""Reads tilesets and templates, whether they lie in the map or in files that it names."""

from __future__ import annotations

import os
from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from gridstar._model.checks import short_repr

from .._source import prefix_errors, read_json
from ._budget import Budget
from ._marks import HAS_SHAPES, Mark, most_specific, read_mark
from ._nodes import Node, child, children, has_extent, integer, number, properties
from ._tile_ids import ID_BITS
from ._xml import read_xml

_JSON_SUFFIXES = (".json", ".tsj", ".tj")
_Read = TypeVar("_Read")


class Tile(NamedTuple):
    """What a tileset says of a tile.

    Attributes:
        size: The size of its image, or 0 if that is unknown.
        mark_without_class: The mark that passes to an object which has a class of its own.
    """

    tileset: Node
    size: tuple[float, float]
    properties: Node
    shapes: list[Node]
    mark: Mark | None = None
    mark_without_class: Mark | None = None
    cost: float | None = None


class Tileset:
    """The tiles that a tileset has details of, by local id. `default_tile` stands for the rest."""

    def __init__(self, node: Node) -> None:
        if "source" in node:
            raise ValueError(
                f"it only names {short_repr(node['source'])}, and holds no tiles itself"
            )
        self.default_tile = Tile(
            node, (number(node, "tilewidth"), number(node, "tileheight")), {}, []
        )
        self.tiles: dict[int, Tile] = {}
        for tile in _tile_nodes(node):
            with prefix_errors(f"tile {short_repr(tile.get('id'))}"):
                self.tiles[integer(tile, "id", minimum=0)] = self._read_tile(tile)

    def _read_tile(self, node: Node) -> Tile:
        width, height = (
            number(node, "width"),
            number(node, "height"),
        )  # Set if it is part of an image.
        size = (
            width or number(node, "imagewidth") or self.default_tile.size[0],
            height or number(node, "imageheight") or self.default_tile.size[1],
        )
        shapes = list(filter(has_extent, children(child(node, "objectgroup"), "objects")))
        values = properties(node)
        by_shapes = HAS_SHAPES if shapes else None
        mark = most_specific(read_mark(node), by_shapes)
        without_class = most_specific(read_mark({"properties": values}), by_shapes)
        return Tile(
            self.default_tile.tileset, size, values, shapes, mark, without_class, _cost(values)
        )


class Template(NamedTuple):
    """An object that others copy, and the tilesets that its tile id refers to."""

    node: Node
    tilesets: Tilesets


class Files:
    """The files that a map names. Each is read once, and only if it is asked for."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.missing: dict[str, None] = {}
        """The files that were needed and are not there, in order."""
        self._known: dict[tuple[str, Path], Any] = {}

    def describe_missing(self) -> str:
        """Name the first missing file, and count the others."""
        first, *others = self.missing
        return f"{first} is missing" + (f", with {len(others)} more" if others else "")

    def tileset(self, folder: Path, name: object) -> Tileset | None:
        """Return an external tileset, or None if it is missing."""
        return self._read("tileset", folder, name, lambda node, _: Tileset(node))

    def template(self, folder: Path, name: object) -> Template | None:
        """Return a template, or None if it is missing."""

        def build(node: Node, folder: Path) -> Template:
            references = [child(node, "tileset")] if "tileset" in node else []
            return Template(child(node, "object"), Tilesets(references, folder, self))

        return self._read("template", folder, name, build)

    def _read(
        self, kind: str, folder: Path, name: object, build: Callable[[Node, Path], _Read]
    ) -> _Read | None:
        with prefix_errors(f"the {kind} {name!r}"):
            file = Path(os.path.realpath(folder / str(name).replace("\\", "/")))
            if (kind, file) not in self._known:
                try:
                    # Reading a pipe or a device could block forever, so treat it as missing.
                    found = build(_parse(file, kind), file.parent) if file.is_file() else None
                    self._known[kind, file] = found
                except (OSError, ValueError) as error:
                    self._known[kind, file] = ValueError(error)
            result: _Read | ValueError | None = self._known[kind, file]
            if isinstance(result, ValueError):
                raise result
            return result


class Tilesets:
    """Finds the tile that a global id stands for."""

    def __init__(self, references: list[Node], folder: Path, files: Files) -> None:
        self._references, self._folder, self._files = references, folder, files
        self._tilesets: dict[int, Tileset | None] = {}

    def tile(self, gid: int) -> Tile:
        """Return a tile. If its tileset is missing, note that in `Files` and return a blank one."""
        gid &= ID_BITS
        index = bisect_right(self._first_ids, gid) - 1
        if index >= 0:
            first = self._first_ids[index]
            if tileset := self._tileset(first):
                return tileset.tiles.get(gid - first, tileset.default_tile)
            self._files.missing[f"the tileset {self._by_first_id[first]['source']!r}"] = None
        return Tile({}, (0, 0), {}, [])

    @cached_property
    def by_id(self) -> dict[int, Tile]:
        """Each tile that a readable tileset gives details of, by global id."""
        tiles = {}
        for first, stop in zip(self._first_ids, [*self._first_ids[1:], ID_BITS], strict=False):
            if tileset := self._readable.get(first):
                self._files.budget.spend(len(tileset.tiles))
                tiles.update({first + n: t for n, t in tileset.tiles.items() if first + n < stop})
        return tiles

    @property
    def all_readable(self) -> bool:
        """Whether no tileset is missing or damaged."""
        return len(self._readable) == len(self._first_ids)

    @cached_property
    def _readable(self) -> dict[int, Tileset]:
        tilesets = {}
        for first in self._first_ids:
            with suppress(ValueError):  # `tile` raises it again, if the map uses this tileset.
                if tileset := self._tileset(first):
                    tilesets[first] = tileset
        return tilesets

    @cached_property
    def _by_first_id(self) -> dict[int, Node]:
        with prefix_errors("a tileset"):
            return {integer(node, "firstgid", minimum=1): node for node in self._references}

    @cached_property
    def _first_ids(self) -> list[int]:
        return sorted(self._by_first_id)

    def _tileset(self, first: int) -> Tileset | None:
        if first not in self._tilesets:
            node = self._by_first_id[first]
            if "source" in node:
                self._tilesets[first] = self._files.tileset(self._folder, node["source"])
            else:
                with prefix_errors(f"the tileset {short_repr(node.get('name', first))}"):
                    self._tilesets[first] = Tileset(node)
        return self._tilesets[first]


def _parse(file: Path, kind: str) -> Node:
    if file.suffix.lower() not in _JSON_SUFFIXES:
        return read_xml(file, kind)
    node = read_json(file)
    if not isinstance(node, dict) or node.get("type", kind) != kind or "layers" in node:
        raise ValueError(f"the JSON is not a Tiled {kind}")
    return node


def _tile_nodes(tileset: Node) -> list[Node]:
    if "tileproperties" not in tileset and not isinstance(tileset.get("tiles"), dict):
        return children(tileset, "tiles")
    # Before Tiled 1.2, JSON kept the tiles and their properties apart, each by id.
    tiles, values = child(tileset, "tiles"), child(tileset, "tileproperties")
    return [
        child(tiles, key) | {"id": key, "properties": child(values, key)} for key in tiles | values
    ]


def _cost(values: Node) -> float | None:
    for name, value in values.items():
        if name.lower() == "cost":
            with suppress(ValueError):  # Old maps store numbers as strings. True is not a cost.
                return float(str(value))
    return None
