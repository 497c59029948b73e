"""Reads Tiled's XML into the shape of its JSON, so that one module interprets both."""

from __future__ import annotations

from typing import Any
from xml.parsers import expat

from . import tiled
from ._source import MAX_DEPTH, Contents, Source, read_text

_LAYER_TYPES = {"layer": "tilelayer", "group": "group"}


def read(source: Source) -> Contents:
    """Read a `.tmx` file."""
    text = read_text(source.file)
    xml = text.lstrip()  # XML allows nothing before its declaration.
    builder = _Builder()
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = _refuse_definitions
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.add_text
    try:
        parser.Parse(xml, True)
    except expat.ExpatError as error:
        line = error.lineno + text.count("\n", 0, len(text) - len(xml))
        cause = expat.ErrorString(error.code)
        raise ValueError(f"line {line}: the XML is damaged or cut short ({cause})") from None
    return tiled.interpret(builder.map, source)


def _refuse_definitions(name: str, system: str | None, public: str | None, internal: bool) -> None:
    if internal:  # Entities and default attributes can make a small file expand without bound.
        raise ValueError("the DOCTYPE defines entities or attributes, which Tiled never does")


class _Builder:
    """Makes a dict of each element, and links up those that lead to tiles."""

    def __init__(self) -> None:
        self.map: tiled.Node = {}
        self._open: list[tiled.Node] = []

    def start(self, tag: str, attributes: dict[str, Any]) -> None:
        if not self._open:
            if tag != "map":
                raise ValueError(f"a Tiled map starts with <map>, not <{tag}>")
            self.map = attributes
        elif len(self._open) > MAX_DEPTH:
            raise ValueError("the XML is nested too deeply")
        elif tag == "tile":
            self._append("<tiles>", attributes.get("gid", "0"))
        elif tag == "chunk":
            self._append("<chunks>", attributes)
        elif tag in _LAYER_TYPES:
            attributes["type"] = _LAYER_TYPES[tag]
            self._append("<layers>", attributes)
        elif tag == "data":
            self._open[-1].update(attributes)
            attributes = self._open[-1]  # JSON keeps what <data> holds in the layer itself.
        self._open.append(attributes)

    def add_text(self, text: str) -> None:
        self._append("<text>", text)

    def end(self, tag: str) -> None:
        node = self._open.pop()
        if tag in ("data", "chunk"):
            text = "".join(node.pop("<text>", ()))
            node["data"] = ",".join(node.pop("<tiles>")) if "<tiles>" in node else text
            node["chunks"] = node.pop("<chunks>", [])
        elif tag in ("map", "group"):
            node["layers"] = node.pop("<layers>", [])

    def _append(self, key: str, item: object) -> None:
        """Add to a list in the innermost element, under a key that no attribute can have."""
        self._open[-1].setdefault(key, []).append(item)
