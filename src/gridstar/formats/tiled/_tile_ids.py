"""Tests and stacks whole layers of tile ids, with no Python code for each cell.

A *mask* is one big integer with a byte for each cell, which is not 0 where the cell is selected.
A *plane* holds the same byte of every cell's id. So `bytes.translate` looks up a whole plane, and
`|` and `&` combine whole masks.
"""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterator, Set
from typing import TypeAlias

from gridstar._model.portable import from_bytes

from ._tile_data import ID_BYTES

Mask: TypeAlias = int

ID_BITS = 0x0FFFFFFF
"""The part of a global tile id that is not flip flags."""

NOT_A_TILE = 0xFFFFFFFF
"""The id that `Stack.block` writes, to stand for a wall."""

_WITHOUT_FLAGS = bytes(byte & 0x0F for byte in range(256))
_SATURATED = b"\x00" + b"\xff" * 255
_PAGES_PER_PASS = 8


def to_mask(cells: bytes | bytearray) -> Mask:
    """Return the mask of the bytes that are not 0."""
    return int.from_bytes(cells, "little")


def to_cells(mask: Mask, count: int) -> bytes:
    """Return a byte for each cell of a mask: 255 if it is selected, and otherwise 0."""
    return mask.to_bytes(count, "little").translate(_SATURATED)


def count_selected(mask: Mask, count: int) -> int:
    """Return how many cells a mask selects."""
    return count - mask.to_bytes(count, "little").count(0)


class TileIds:
    """The tiles of one layer."""

    def __init__(self, data: bytes) -> None:
        self._data, self._count = data, len(data) // ID_BYTES
        planes = [data[byte::ID_BYTES] for byte in range(ID_BYTES)]
        planes[-1] = planes[-1].translate(_WITHOUT_FLAGS)
        self._zeros = bytes(self._count)
        self.planes = {byte: plane for byte, plane in enumerate(planes) if plane != self._zeros}

    def filled(self) -> Mask:
        """Select the cells that have a tile."""
        mask = 0
        for plane in self.planes.values():
            mask |= to_mask(plane)
        return mask

    def select(self, wanted: Set[int]) -> Mask:
        """Select the cells whose tile is one of some ids."""
        if wanted and self.planes.keys() - {0, 1}:  # Few maps have ids from 2**16 up.
            return to_mask(bytes(gid & ID_BITS in wanted for gid in self._with_flags()))

        # `translate` looks up only one byte, so split each id into a page (high byte) and a place
        # (low byte). Give each of eight pages a bit. One table maps a page to its bit. Another maps
        # a place to the bits of the pages that want it. A cell is selected if the two share a bit.
        places, pages = (self.planes.get(byte, self._zeros) for byte in (0, 1))
        used = [page for page in {gid >> 8 for gid in wanted} if page < 256 and page in pages]
        mask = 0
        for first in range(0, len(used), _PAGES_PER_PASS):
            page_bits, place_bits = bytearray(256), bytearray(256)
            for bit, page in enumerate(used[first : first + _PAGES_PER_PASS]):
                page_bits[page] = 1 << bit
                for place in range(256):
                    place_bits[place] |= (page << 8 | place in wanted) << bit
            mask |= to_mask(pages.translate(page_bits)) & to_mask(places.translate(place_bits))
        return mask

    def each(self, mask: Mask) -> Iterator[tuple[int, int]]:
        """Yield the index of each selected cell, and its id with its flip flags."""
        ids = self._with_flags()
        for match in re.finditer(b"[^\0]", to_cells(mask, self._count)):
            yield match.start(), ids[match.start()]

    def distinct(self) -> set[int]:
        """Return the ids that occur."""
        return {gid & ID_BITS for gid in set(self._with_flags())} - {0}

    def _with_flags(self) -> array[int]:
        return from_bytes("I", self._data)


class Stack:
    """The topmost tile of each cell, as layers are added from the bottom up."""

    def __init__(self, count: int) -> None:
        self._count, self._planes = count, [0] * ID_BYTES

    def lay(self, tiles: TileIds, mask: Mask) -> None:
        """Cover the selected cells with a layer's tiles."""
        bits = to_mask(to_cells(mask, self._count))
        for byte, below in enumerate(self._planes):
            above = to_mask(tiles.planes.get(byte, b""))
            self._planes[byte] = (above & bits) | (below ^ (below & bits))

    def block(self, mask: Mask) -> None:
        """Cover the selected cells with `NOT_A_TILE`."""
        bits = to_mask(to_cells(mask, self._count))
        self._planes = [plane | bits for plane in self._planes]

    def ids(self) -> array[int]:
        """Return each cell's id, which is 0 where nothing was laid."""
        data = bytearray(self._count * ID_BYTES)
        for byte, plane in enumerate(self._planes):
            data[byte::ID_BYTES] = plane.to_bytes(self._count, "little")
        return from_bytes("I", bytes(data))
