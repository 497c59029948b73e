"""Picks out the objects of a layer that are walls, and draws them."""

from __future__ import annotations

from collections import Counter
from pathlib import Path

from ._nodes import Node, children, has_extent, properties, whole
from ._shapes import Pen
from ._tilesets import Files, Template, Tile, Tilesets
from ._words import mark


class Objects:
    """Reads object layers, with the templates and tiles that their objects refer to."""

    def __init__(self, tilesets: Tilesets, folder: Path, files: Files) -> None:
        self._tilesets, self._folder, self._files = tilesets, folder, files
        self._templates: dict[str, Template | None] = {}

    def draw(self, layer: Node, pen: Pen, layer_mark: str | None) -> list[str]:
        """Draw the marked objects or, if only the layer is marked, all. Say which they were."""
        # Each object's node, its tile if it has one, and its mark if it has one.
        found: list[tuple[Node, Tile | None, str | None]] = []
        node: Node = {}
        try:
            for node in children(layer, "objects"):
                complete, tile = self._resolve(node, needed=layer_mark is not None)
                if has_extent(complete):
                    found.append((complete, tile, mark(complete)))
            # Marks that come from a tileset single out nothing in a layer, so they do not count.
            takes_all = layer_mark is not None and not any(own for _, _, own in found)
            reasons: Counter[str] = Counter()
            for node, tile, own in found:
                if reason := layer_mark if takes_all else own or (tile and tile.mark):
                    pen.draw(node, tile)
                    reasons[reason] += 1
        except ValueError as error:  # Cheaper than `naming` each of many thousands.
            raise ValueError(f"{_name(node)}{error}") from error

        if takes_all:
            return [f"every object, by {layer_mark}"]
        return [f"{n:,} of {len(found):,} objects, by {reason}" for reason, n in reasons.items()]

    def _resolve(self, node: Node, needed: bool) -> tuple[Node, Tile | None]:
        """Return an object with what it takes from its template, and its tile."""
        tilesets = self._tilesets
        if "template" in node:
            name = str(node["template"])
            if name not in self._templates:
                self._templates[name] = self._files.template(self._folder, name)
            if template := self._templates[name]:
                tilesets = tilesets if "gid" in node else template.tilesets
                inherited = properties(template.node)
                self._files.budget.spend(len(template.node) + len(inherited))
                node = template.node | node | {"properties": inherited | properties(node)}
            elif needed or mark(node):
                raise ValueError(f"its shape is in the template {name!r}, which is missing")
            else:
                self._files.missing[f"the template {name!r}"] = None
        gid = whole(node, "gid", 0, 2**32 - 1) if "gid" in node else 0
        return node, tilesets.tile(gid) if gid else None


def _name(node: Node) -> str:
    return f"object {node['id']}: " if "id" in node else ""
