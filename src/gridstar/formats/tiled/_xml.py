"""Reads Tiled's XML into the shape of its JSON, so that the same code interprets both."""

from __future__ import annotations

from codecs import BOM_UTF8
from pathlib import Path
from typing import Any
from xml.parsers import expat

from .._source import MAX_DEPTH
from ._nodes import Node

_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}
_HOLDS_TILE_IDS = ("data", "chunk")
_SHAPES = {"ellipse", "capsule", "point", "text"}

# Maps (parent tag, tag) to the key of the list that holds such elements in JSON.
_LISTS = {
    **{(parent, tag): "layers" for parent in ("map", "group") for tag in _LAYER_TYPES},
    ("map", "tileset"): "tilesets",
    ("tileset", "tile"): "tiles",
    ("data", "chunk"): "chunks",
    ("objectgroup", "object"): "objects",
    ("properties", "property"): "properties",
}
# The elements that JSON keeps under their own tag.
_FIELDS = {
    ("template", "object"),
    ("template", "tileset"),
    ("tile", "objectgroup"),
    ("tileset", "grid"),
    ("tileset", "tileoffset"),
}


def read_xml(file: Path, root: str) -> Node:
    """Return a file's outermost element, whose tag must be `root`."""
    data = file.read_bytes()
    xml = data.removeprefix(BOM_UTF8).lstrip()  # XML allows nothing before its declaration.
    builder = _Builder(root)
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = _refuse_definitions
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.text.append
    try:
        parser.Parse(xml, True)
    except expat.ExpatError as error:
        line = error.lineno + data.count(b"\n", 0, len(data) - len(xml))
        cause = expat.ErrorString(error.code)
        raise ValueError(f"line {line}: the XML is damaged or cut short ({cause})") from None
    except LookupError as error:
        raise ValueError(f"the XML cannot be decoded ({error})") from None
    return builder.document


def _refuse_definitions(name: str, system: str | None, public: str | None, internal: bool) -> None:
    if internal:  # Entities and default attributes can make a small file expand without bound.
        raise ValueError("the DOCTYPE defines entities or attributes, which Tiled never does")


class _Builder:
    """Makes a dict of each element, and attaches the ones that affect walls to their parents."""

    def __init__(self, root: str) -> None:
        self.document: Node = {}
        self.text: list[str] = []
        self._root = root
        self._open: list[tuple[str, Node]] = []
        self._tile_ids: list[str] = []

    def start(self, tag: str, node: dict[str, Any]) -> None:
        if not self._open:
            if tag != self._root:
                raise ValueError(f"a Tiled {self._root} starts with <{self._root}>, not <{tag}>")
            self.document = node
        elif len(self._open) > MAX_DEPTH:
            raise ValueError("the XML is nested too deeply")
        else:
            node = self._link(*self._open[-1], tag, node)
        if tag in _HOLDS_TILE_IDS:
            self.text.clear()
            self._tile_ids.clear()
        self._open.append((tag, node))

    def end(self, tag: str) -> None:
        _, node = self._open.pop()
        if tag in _HOLDS_TILE_IDS:
            node["data"] = ",".join(self._tile_ids) or "".join(self.text)
            self.text.clear()
            self._tile_ids.clear()

    def _link(self, parent_tag: str, parent: Node, tag: str, node: Node) -> Node:
        """Store an element where JSON would have it. Return the dict to store its children in."""
        if key := _LISTS.get((parent_tag, tag)):
            if key == "layers":
                node["type"] = _LAYER_TYPES[tag]
            if not isinstance(parent.get(key), list):
                parent[key] = []
            parent[key].append(node)
        elif (parent_tag, tag) in _FIELDS:
            parent[tag] = node
        elif tag == "tile" and parent_tag in _HOLDS_TILE_IDS:
            self._tile_ids.append(node.get("gid", "0"))
        elif tag in ("polygon", "polyline"):
            parent[tag] = node.get("points", "")
        elif tag in _SHAPES:
            parent[tag] = True
        elif tag == "image":
            parent.update({f"image{key}": node[key] for key in ("width", "height") if key in node})
        elif tag in ("data", "properties"):
            parent.update(node)
            return parent
        return node
