"""Reads Tiled maps, from XML or from JSON."""

from __future__ import annotations

from .._source import Contents, Source
from ._advice import explain
from ._nodes import Node
from ._rules import UnclearError, find_walls
from ._xml import read_xml


def read(source: Source) -> Contents:
    """Read a `.tmx` file."""
    return interpret(read_xml(source.file, "map"), source)


def interpret(tiled_map: Node, source: Source) -> Contents:
    """Read a parsed map. If its walls are unclear, the error says what to pass."""
    folder, has_costs = source.file.parent, source.costs is not None
    try:
        finder = find_walls(tiled_map, folder, source.layers, has_costs, source.shapes)
    except UnclearError as error:
        raise ValueError(explain(error, tiled_map, source)) from None
    return finder.contents(source.costs)
