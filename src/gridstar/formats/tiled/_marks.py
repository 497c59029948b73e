"""Recognises the names and properties with which authors mark what is a wall, and what is not."""

from __future__ import annotations

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from gridstar._model.checks import short_repr

from ._nodes import Node, properties

_KINDS_OF_WALL = {"barrier", "blocker", "border", "boundary"}
_COLLISION_WORDS = _KINDS_OF_WALL | {
    *("collision", "collide", "collider", "collidable", "obstacle", "solid"),
    *("blocked", "blocking", "impassable", "wall"),
}
WALKABLE_WORDS = {"walkable", "passable"}
_FILLERS = {"is", "has", "area", "box", "line", "object", "rect", "shape", "tile"}
_NEGATIONS = {"no", "non", "not", "without"}
_WORD = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_TRUE, _FALSE = ("true", "1", "1.0", "yes"), ("false", "0", "0.0", "no")


class Weight(IntEnum):
    """How strong the evidence of a mark is."""

    SHAPES = 1
    """A tile has collision shapes, which may be only the hit box of a coin."""
    WALL_WORD = 2
    """The word "wall", which may name mere art."""
    CLEAR = 3


class Mark(NamedTuple):
    """A statement that a layer, an object or a tile is a wall or, unless it `blocks`, is not.

    Attributes:
        reason: Where the statement is, such as "the property 'solid'".
        exclusive: Whether it implies that the unmarked objects of its layer are not walls. The
            name "border" does not, since it only tells one kind of wall from the others.
    """

    weight: Weight
    blocks: bool
    reason: str
    exclusive: bool = False


HAS_SHAPES = Mark(Weight.SHAPES, True, "collision shapes")


def most_specific(*marks: Mark | None) -> Mark | None:
    """Return the mark that decides, given marks from the most specific to the least.

    That is the first, unless a later one is stronger evidence of a wall.
    """
    first = None
    for mark in marks:
        if mark and (first is None or (mark.blocks and mark.weight > first.weight)):
            first = mark
    return first


def read_mark(node: Node, *, is_layer: bool = False) -> Mark | None:
    """Return what the properties, the name and the class of a node say, in that order."""
    marks = []
    if values := properties(node):
        # Where properties disagree, the stronger wins. After that, a wall is the safer reading.
        marks.append(max(filter(None, map(_property_mark, values, values.values())), default=None))
    if node.get("name"):
        marks.append(_name_mark("name", str(node["name"]), is_layer))
    if name := node.get("class") if is_layer else class_of(node):
        marks.append(_name_mark("class", str(name), is_layer))
    return most_specific(*marks)


def class_of(node: Node) -> object:
    """Return the class of an object or a tile. Every Tiled but 1.9 saves it as "type"."""
    return node.get("class") or node.get("type")


@lru_cache(maxsize=256)
def words_in(name: str) -> frozenset[str]:
    """Return the words of a name, in lower case and with no plural endings."""
    # Try the whole name first, since a capital need not start a word, as in "WALLs".
    if _singular(name) in _COLLISION_WORDS:
        return frozenset([_singular(name)])
    return frozenset(map(_singular, _WORD.findall(name)))


def _singular(word: str) -> str:
    word = word.lower()
    return word if word in _FILLERS else re.sub("ies$", "y", word).removesuffix("s")


def _name_mark(field: str, name: str, allow_other_words: bool) -> Mark | None:
    """Match "wall_2", "isSolid" or "No collision", and optionally "Upper walls" or "wall torch"."""
    words = words_in(name)
    found = words & _COLLISION_WORDS
    if not found or (not allow_other_words and words - found - _FILLERS - _NEGATIONS):
        return None
    reason = f"the {field} {short_repr(name)}"
    if words & _NEGATIONS:
        return Mark(Weight.CLEAR, False, reason)
    weight = Weight.WALL_WORD if found == {"wall"} else Weight.CLEAR
    return Mark(weight, True, reason, exclusive=not found <= _KINDS_OF_WALL)


def _property_mark(name: str, value: object) -> Mark | None:
    text = str(value).lower()
    if text not in _TRUE + _FALSE:
        return None
    member, reason = name.rpartition(".")[2], f"the property {short_repr(name)}"
    if (words := words_in(member) - _FILLERS) and words <= WALKABLE_WORDS:
        return Mark(Weight.CLEAR, text in _FALSE, reason, exclusive=text in _FALSE)
    mark = _name_mark("property", member, allow_other_words=False)
    if mark and text in _TRUE:
        return mark._replace(reason=reason)
    # A false `solid` says no, but a false `noCollision` says nothing.
    return Mark(mark.weight, False, reason) if mark and mark.blocks else None
