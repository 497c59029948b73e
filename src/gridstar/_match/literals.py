"""Writes plain values as source code."""

from __future__ import annotations

import math
from enum import Enum
from typing import Any


def literal(value: Any) -> str | None:
    """Return source that gives this value without any import, or None if there is none."""
    kind = type(value)
    if kind is str and not {"'", '"'} & {*value}:
        return repr(value).replace("'", '"')
    if kind in (int, bool, str, bytes) or value is None:
        return repr(value)
    if kind is float:
        return repr(value) if math.isfinite(value) else f'float("{value}")'
    if kind in (tuple, list, set, frozenset, dict):
        parts = [literal(part) for part in (value.items() if kind is dict else value)]
        return None if None in parts else _collection(kind, [str(part) for part in parts])
    if kind.__module__ == "numpy" and value.ndim == 0 and type(value.item()) is not kind:
        return literal(value.item())
    return None


def is_plain(value: Any) -> bool:
    """Return whether a value is one that code compares whole, as opposed to looking inside it."""
    return isinstance(value, Enum) or (not isinstance(value, list | dict) and bool(literal(value)))


def _collection(kind: type, parts: list[str]) -> str:
    if kind is tuple:
        return f"({', '.join(parts)}{',' * (len(parts) == 1)})"
    if kind is list:
        return f"[{', '.join(parts)}]"
    return f"{kind.__name__}([{', '.join(sorted(parts))}])"
