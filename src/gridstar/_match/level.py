"""The user's grid, and maps of the same shape, type and tiles to try their function on."""

from __future__ import annotations

import copy
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import chain
from typing import Any

from gridstar._model.input.rows import as_array, as_rows, check_row_lengths

from .literals import is_plain

Place = tuple[int, int]  # (row, column), whatever the function's own points are.

MIN_SIDE = 3
MAX_CONSTANTS = 32  # Up to this many values may be constants such as `WATER` and `ROCK`.

# The ways in which a tile may record where it lies.
_POSITIONS: tuple[Callable[[int, int], object], ...] = (
    lambda row, column: row,
    lambda row, column: column,
    lambda row, column: (row, column),
    lambda row, column: (column, row),
)


def attributes(tile: Any) -> dict[str, Any]:
    """Return what an object stores, in its `__dict__`, its slots or its named fields."""
    slots = (getattr(kind, "__slots__", ()) for kind in type(tile).__mro__)
    names = chain(getattr(tile, "__dict__", ()), getattr(tile, "_fields", ()), *slots)
    return {name: getattr(tile, name) for name in names if name[:2] != "__" and hasattr(tile, name)}


def state(tile: Any) -> dict[Any, Any] | None:
    """Return the dict in which a tile keeps its state, if it has one."""
    return tile if isinstance(tile, dict) else getattr(tile, "__dict__", None)


class Level:
    """Reads the user's grid, and draws others like it. Nothing here writes to the original."""

    def __init__(self, grid: Any) -> None:
        _, self.width, self.height = as_rows(grid)
        if not hasattr(grid, "__getitem__") or as_array(grid) is not grid:
            raise TypeError(f"grid must be a sequence of rows or a NumPy array, not {type(grid)}")
        if min(self.width, self.height) < MIN_SIDE:
            raise ValueError(
                f"grid must be at least {MIN_SIDE} x {MIN_SIDE} to show how the function moves, "
                f"but it is {self.width} x {self.height}"
            )
        self._grid = grid
        self.rows: list[list[Any]] = [
            list(row.__array__().tolist() if hasattr(row, "dtype") else row) for row in grid
        ]
        check_row_lengths(self.rows, self.width)
        self.tiles = list({id(tile): tile for row in self.rows for tile in row}.values())
        self.has_objects = not all(map(is_plain, self.tiles))
        self._unshared = self._find_unshared() if self.has_objects else set()
        self.positions = self._find_positions()

    def edge(self) -> Iterator[Any]:
        """Yield the tiles round the outside."""
        yield from self.rows[0] + self.rows[-1]
        for row in self.rows:
            yield from (row[0], row[-1])

    def draw(self, tiles: Mapping[Place, Any], background: Any) -> Any:
        """Return a new map that has these tiles, and the background everywhere else."""
        if hasattr(self._grid, "dtype"):
            array = sys.modules["numpy"].empty((self.height, self.width), self._grid.dtype)
            array.fill(background)
            for place, tile in tiles.items():
                array[place] = tile
            return array
        drawn = {row: [background] * self.width for row in {row for row, _ in tiles}}
        for (row, column), tile in tiles.items():
            drawn[row][column] = tile
        # The rows of background are all one object, so a large map is as quick as a small one.
        rows = [self._as_row([background] * self.width)] * self.height
        for row, values in drawn.items():
            rows[row] = self._as_row(values)
        return tuple(rows) if isinstance(self._grid, tuple) else rows

    def copy(self, tile: Any, place: Place = (0, 0)) -> Any:
        """Return a tile like this one, for that place, which the function is free to change."""
        if id(tile) not in self._unshared:
            return tile
        if type(tile) in (list, dict):
            return self._detached(tile, keep=tile)
        twin = copy.copy(tile)
        for name, value in attributes(tile).items():
            value = self.positions[name](*place) if name in self.positions else value
            with suppress(AttributeError):  # A named tuple cannot change in any case.
                object.__setattr__(twin, name, self._detached(value))
        return twin

    @contextmanager
    def restoring(self, tiles: Iterable[Any]) -> Iterator[None]:
        """Undo what a call writes to shared tiles, which it gets as they are and not as copies."""
        lent = {id(tile): state(tile) for tile in tiles if id(tile) not in self._unshared}
        saved = [(now, now.copy()) for now in lent.values() if isinstance(now, dict)]
        try:
            yield
        finally:
            for now, before in saved:
                for name in now.keys() - before.keys():
                    del now[name]
                now.update(before)

    def _detached(self, value: Any, keep: object = None) -> Any:
        """Copy containers and cut links to other tiles, which would lead back to the original."""
        if id(value) in self._unshared and value is not keep:
            return None
        if type(value) is dict:
            return {key: self._detached(part) for key, part in value.items()}
        if type(value) in (list, set, tuple):
            return type(value)(map(self._detached, value))
        return value

    def _as_row(self, values: list[Any]) -> Any:
        model = self._grid[0]
        if isinstance(model, str):
            return "".join(values)
        if hasattr(model, "dtype"):
            return sys.modules["numpy"].array(values, model.dtype)
        return type(model)(values) if type(model) in (tuple, bytes, bytearray) else values

    def _find_unshared(self) -> set[int]:
        """Return the ids of the objects that belong to one cell, and so may be copied.

        A constant such as `WATER` may be compared by identity, so it must not be copied. It is
        an object that fills several cells, or one of a few of the same type as such an object.
        """
        uses = Counter(map(id, chain.from_iterable(self.rows)))
        objects = [tile for tile in self.tiles if not is_plain(tile)]
        counts = Counter(map(type, objects))
        constants = {
            type(t) for t in objects if uses[id(t)] > 1 and counts[type(t)] <= MAX_CONSTANTS
        }
        return {id(t) for t in objects if uses[id(t)] == 1 and type(t) not in constants}

    def _find_positions(self) -> dict[str, Callable[[int, int], object]]:
        """Return the attributes, such as `x` and `y`, in which tiles keep their own position."""

        def holds(name: str, position: Callable[[int, int], object]) -> bool:
            return all(
                is_plain(value := getattr(tile, name, None)) and value == position(row, column)
                for row, tiles in enumerate(self.rows)
                for column, tile in enumerate(tiles)
                if id(tile) in self._unshared
            )

        first = next((tile for tile in self.tiles if id(tile) in self._unshared), None)
        return {name: way for name in attributes(first) for way in _POSITIONS if holds(name, way)}
