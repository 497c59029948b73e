"""Recognises the names and properties with which authors mark walls."""

from __future__ import annotations

import re
from functools import lru_cache

from gridstar._model.checks import short_repr

from ._nodes import Node, properties

_COLLISION_WORDS = {
    word + ending
    for word in ["collision", "collide", "collider", "collidable", "obstacle", "wall", "solid"]
    for ending in ("", "s")
} | {"blocked"}
_FILLERS = {"is", "has", "area", "box", "line", "object", "rect", "shape", "tile"}
_NEGATIONS = {"no", "non", "not", "without"}
_WORD = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_TRUE = ("true", "1", "1.0", "yes")


def layer_mark(layer: Node) -> str | None:
    """Say what marks a layer or a group as walls, if anything does."""
    for key in ("name", "class"):
        if _has_collision_word(str(layer.get(key, ""))):
            return f"the {key} {short_repr(layer[key])}"
    return _property_mark(layer)


def mark(node: Node) -> str | None:
    """Say what marks an object or a tile as a wall, if anything does."""
    for key in ("name", "class", "type"):  # Only Tiled 1.9 calls the class "class".
        if key in node and _is_collision_word(str(node[key])):
            return f"the {'name' if key == 'name' else 'class'} {short_repr(node[key])}"
    return _property_mark(node)


def _property_mark(node: Node) -> str | None:
    if "properties" in node:
        for name, value in properties(node).items():
            if _is_collision_word(name) and str(value).lower() in _TRUE:
                return f"the property {short_repr(name)}"
    return None


def _has_collision_word(name: str) -> bool:
    """Accept "Upper walls", but not "Wallpaper" or "No collision"."""
    words = _words(name)
    return not words.isdisjoint(_COLLISION_WORDS) and words.isdisjoint(_NEGATIONS)


@lru_cache(maxsize=256)
def _is_collision_word(name: str) -> bool:
    """Accept "wall_2" and "isSolid", but not "wall torch"."""
    words = _words(name) - _FILLERS
    return bool(words) and words <= _COLLISION_WORDS


def _words(name: str) -> set[str]:
    # The whole name counts first, since capitals need not start words: "WALLs".
    if name.lower() in _COLLISION_WORDS:
        return {name.lower()}
    return {word.lower() for word in _WORD.findall(name)}
