"""Stores arrays as little-endian bytes, so that a pickle opens on any machine."""

from __future__ import annotations

import sys
from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def to_bytes(items: array[Any]) -> bytes:
    """Return the bytes to store for an array."""
    return _little_endian(items).tobytes()


def from_bytes(typecode: str, data: bytes) -> array[Any]:
    """Return the array that some stored bytes hold."""
    items = array(typecode)
    items.frombytes(data)
    return _little_endian(items)


def _little_endian(items: array[Any]) -> array[Any]:
    if sys.byteorder == "big":
        items = items[:]
        items.byteswap()
    return items
