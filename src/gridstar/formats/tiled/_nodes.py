"""Reads the fields of a Tiled document, with errors that name the field."""

from __future__ import annotations

from typing import Any, TypeAlias

from gridstar._model.checks import short_repr

Node: TypeAlias = dict[str, Any]
"""A dict in the layout of Tiled's JSON. If it came from XML, its numbers are still strings."""

MAX_NUMBER = 1e12
"""Up to here, a float holds a position to well under a pixel."""

SHAPE_KEYS = ("ellipse", "capsule", "point", "text", "polygon", "polyline")
"""An object that has none of these fields is a rectangle or a tile."""

_MAX_PROPERTY_PATH = 256


def integer(node: Node, key: str, minimum: int = -(2**31), maximum: int = 2**31 - 1) -> int:
    """Return a field that must be there, and be a whole number."""
    value = node.get(key)
    if isinstance(value, str) and value.strip().removeprefix("-").isdecimal():
        value = int(value)
    if type(value) is not int or not minimum <= value <= maximum:
        raise field_error(node, key, f"a whole number from {minimum} to {maximum}")
    return value


def number(node: Node, key: str) -> float:
    """Return a position, a length or an angle, which is 0 if it is left out."""
    try:
        value = float(node.get(key, 0))
        if -MAX_NUMBER <= value <= MAX_NUMBER:
            return value
    except (ValueError, TypeError, OverflowError):
        pass
    raise field_error(node, key, f"a number from {-MAX_NUMBER:g} to {MAX_NUMBER:g}")


def choice(node: Node, key: str, *choices: str) -> str:
    """Return a field that must be one of some words."""
    if node.get(key) not in choices:
        raise field_error(node, key, " or ".join(map(repr, choices)))
    return str(node[key])


def child(node: Node, key: str) -> Node:
    """Return the object in a field, which is empty if it is left out."""
    value = node.get(key, {})
    if not isinstance(value, dict):
        raise field_error(node, key, "an object")
    return value


def children(node: Node, key: str) -> list[Node]:
    """Return the objects in a field, of which there are none if it is left out."""
    value = node.get(key, [])
    if not (isinstance(value, list) and all(isinstance(item, dict) for item in value)):
        raise field_error(node, key, "a list of objects")
    return value


def properties(node: Node, prefix: str = "") -> Node:
    """Return the custom properties by name. A member of a class is named as "physics.collides"."""
    if len(prefix) > _MAX_PROPERTY_PATH:
        raise ValueError(f"the property {short_repr(prefix)} is nested too deeply")
    if "properties" not in node:
        return {}
    # JSON uses an object for the members of a class and, before Tiled 1.2, for all properties.
    if isinstance(node["properties"], dict):
        items = [{"name": name, "value": value} for name, value in node["properties"].items()]
    else:
        items = children(node, "properties")
    values = {}
    for item in items:
        name, value = f"{prefix}{item.get('name')}", item.get("value")
        if isinstance(value, dict):
            values.update(properties({"properties": value}, f"{name}."))
        elif "properties" in item:  # A class in XML.
            values.update(properties(item, f"{name}."))
        else:
            values[name] = value
    return values


def field_error(node: Node, key: str, expected: str) -> ValueError:
    """Return the error for a field that is missing or is not what it should be."""
    if key not in node:
        return ValueError(f"{key} is missing")
    return ValueError(f"{key} must be {expected}, not {short_repr(node[key])}")


def has_extent(shape: Node) -> bool:
    """Return whether an object could block anything, which a point or a label cannot."""
    if shape.get("point") or shape.get("text"):
        return False
    if shape.get("gid") or shape.get("polygon") or shape.get("polyline"):
        return True
    return bool(number(shape, "width") or number(shape, "height"))
