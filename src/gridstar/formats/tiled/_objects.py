"""Reads the objects of a layer, and works out which of them are marked as walls."""

from __future__ import annotations

from pathlib import Path

from ._marks import HAS_SHAPES, Mark, class_of, most_specific, read_mark
from ._nodes import SHAPE_KEYS, Node, children, has_extent, integer, properties
from ._tilesets import Files, Template, Tile, Tilesets


class Objects:
    """Reads object layers, with the templates and tiles that their objects refer to."""

    def __init__(self, tilesets: Tilesets, folder: Path, files: Files, use_shapes: bool) -> None:
        self._tilesets, self._folder, self._files = tilesets, folder, files
        self._use_shapes = use_shapes
        self._templates: dict[str, Template | None] = {}

    def read(
        self, layer: Node, layer_mark: Mark | None
    ) -> list[tuple[Node, Tile | None, Mark | None]]:
        """Return each object that has a size, its tile, and the mark that makes it a wall.

        `layer_mark` is None unless the layer is marked as walls.
        """
        found = []
        for node in children(layer, "objects"):
            try:
                complete, tile = self._resolve(node, needed=layer_mark is not None)
                if has_extent(complete):
                    found.append((complete, tile, read_mark(complete)))
            except ValueError as error:
                raise object_error(node, error) from error

        # If the author marked some objects, the others are spawn points and the like.
        default = None if any(own and own.exclusive for _, _, own in found) else layer_mark
        objects = []
        for node, tile, own in found:
            mark = most_specific(own, default, tile and self._inherited_mark(node, tile))
            objects.append((node, tile, mark if mark and mark.blocks else None))
        return objects

    def _inherited_mark(self, node: Node, tile: Tile) -> Mark | None:
        mark = tile.mark_without_class if class_of(node) else tile.mark
        return mark if self._use_shapes or mark != HAS_SHAPES else None

    def _resolve(self, node: Node, needed: bool) -> tuple[Node, Tile | None]:
        """Return an object with what it takes from its template, and its tile."""
        tilesets = self._tilesets
        if "template" in node:
            name = str(node["template"])
            if name not in self._templates:
                self._templates[name] = self._files.template(self._folder, name)
            if template := self._templates[name]:
                tilesets = tilesets if "gid" in node else template.tilesets
                node = self._instantiate(template.node, node)
            elif needed or ((mark := read_mark(node)) and mark.blocks):
                raise ValueError(f"its shape is in the template {name!r}, which is missing")
            else:
                self._files.missing[f"the template {name!r}"] = None
        gid = integer(node, "gid", 0, 2**32 - 1) if "gid" in node else 0
        return node, tilesets.tile(gid) if gid else None

    def _instantiate(self, template: Node, instance: Node) -> Node:
        inherited = properties(template)
        self._files.budget.spend(len(template) + len(inherited))
        if any(map(instance.get, SHAPE_KEYS)):
            template = template | dict.fromkeys(SHAPE_KEYS)
        name = class_of(instance) or class_of(template)
        return template | instance | {"class": name, "properties": inherited | properties(instance)}


def object_error(node: Node, error: ValueError) -> ValueError:
    """Put an object's id before a message. `prefix_errors` is too slow to use on every object."""
    return ValueError(f"object {node['id']}: {error}" if "id" in node else str(error))
