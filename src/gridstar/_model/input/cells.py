"""Reads "these cells", and "an amount for each cell", in every form that users give them."""

from __future__ import annotations

from array import array
from collections.abc import Mapping
from math import inf

from gridstar._model import pacing
from gridstar._model.checks import (
    MAX_COORDINATE,
    MAX_COST,
    as_amount,
    as_list,
    notice_signals,
    off_map,
    short_repr,
)
from gridstar._model.input.padded_copy import padded_copy
from gridstar._model.input.rows import as_array, as_doubles, holds_numbers, row_of, view_of

from ..map.geometry import unpack_cell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from gridstar._model.types import Area, Cell

    from ..map.geometry import Geometry

# What becomes of a cell that is off the map.
REFUSE, IGNORE, KEEP = 0, 1, 2

_ZERO = array("i", [0])  # Repeating it is the quickest way to a new array.
# About what a Python set takes. `has` builds a set, or a byte for each index if that is smaller.
BYTES_PER_MEMBER = 64
CELLS_PER_ALLOCATION = 1 << 18  # Filling much more fresh memory at once would hold up Ctrl-C.


class CellSet:
    """Some cells, which never change: either listed in order, or marked in a map-shaped mask.

    `xy` holds the x and the y of each listed cell in turn. A mask keeps the layout that it came
    in, since a short query looks at little of it.
    """

    def __init__(self, geometry: Geometry, xy: array[int], count: int) -> None:
        self.geometry, self.xy, self.count = geometry, xy, count
        self.mask: bytearray | None = None
        self.x_step = self.y_step = 0
        self.members: set[int] | None = None
        self.marks: bytearray | None = None

    def has(self, index: int) -> bool:
        """Return whether a cell of the map or its border is in the set."""
        if self.mask is not None:
            x, y = self.geometry.x_of(index), self.geometry.y_of(index)
            return self.geometry.contains(x, y) and self.mask[self.offset(x, y)] != 0
        if self.count * BYTES_PER_MEMBER > self.geometry.size:
            if self.marks is None:
                self.marks = self._marks()
            return self.marks[index] != 0
        if self.members is None:
            self.members = set(self.indices())
        return index in self.members

    def _marks(self) -> bytearray:
        marks, work = bytearray(self.geometry.size), 0
        for i in range(self.count):
            marks[self.index_at(i)] = 1
            work = pacing.pace(work, 1)
        return marks

    def offset(self, x: int, y: int) -> int:
        """Return where a cell is in the mask."""
        return x * self.x_step + y * self.y_step

    def listed(self) -> CellSet:
        """Return the same cells as a list."""
        if self.mask is None:
            return self
        count = len(self.mask) - self.mask.count(0)
        cells = CellSet(self.geometry, _ZERO * (2 * count), 0)
        for y in range(self.geometry.height):
            notice_signals()
            for x in range(self.geometry.width):
                if self.mask[self.offset(x, y)]:
                    cells.add(x, y)
        return cells

    def add(self, x: int, y: int) -> None:
        """Append a cell to a list that is being built, and has room for it."""
        self.xy[2 * self.count], self.xy[2 * self.count + 1] = x, y
        self.count += 1

    def index_at(self, position: int) -> int:
        """Return the index of a listed cell, or 0 if it is off the map."""
        x, y = self.xy[2 * position], self.xy[2 * position + 1]
        return self.geometry.index_of(x, y) if self.geometry.contains(x, y) else 0

    def indices(self) -> array[int]:
        """Return `index_at` for each cell."""
        cells = self.listed()
        return self.geometry.indices(cells.xy, cells.count)

    def points(self) -> list[Cell]:
        """Return the `(x, y)` of each cell."""
        cells = self.listed()
        return [(cells.xy[2 * i], cells.xy[2 * i + 1]) for i in range(cells.count)]

    def single(self, position: int) -> CellSet:
        """Return one of the listed cells."""
        xy = array("i", [self.xy[2 * position], self.xy[2 * position + 1]])
        return CellSet(self.geometry, xy, 1)

    def areas(self) -> list[Area]:
        """Return the cells as rectangles, one for each run along a row."""
        cells, areas, first, work = self.listed(), [], 0, 0
        for i in range(1, cells.count + 1):
            work = pacing.pace(work, 1)
            if i == cells.count or cells.index_at(i) != cells.index_at(i - 1) + 1:
                areas.append((cells.xy[2 * first], cells.xy[2 * first + 1], i - first, 1))
                first = i
        return areas

    def covered_from(self, size: int) -> CellSet:
        """Return the cells on which a unit of some size covers one of a list of cells."""
        if size == 1:
            return self
        found: set[int] = set()
        for x, y in self.points():
            for row in range(max(y - size + 1, 0), y + 1):
                last = self.geometry.index_of(x, row)
                found.update(range(last - min(size - 1, x), last + 1))
                notice_signals()
        xy = self.geometry.coordinates(array("i", sorted(found)))
        return CellSet(self.geometry, xy, len(found))

    def without(self, first: int, second: int, others: CellSet | None) -> CellSet:
        """Return the set less two indices, of which either may be 0, and perhaps other cells."""
        if self.mask is not None:
            return self._unmarked(first, second, others)
        kept, work = CellSet(self.geometry, _ZERO * (2 * self.count), 0), 0
        for i in range(self.count):
            index, work = self.index_at(i), pacing.pace(work, 1)
            if index != first and index != second and (others is None or not others.has(index)):
                kept.add(self.xy[2 * i], self.xy[2 * i + 1])
        return kept

    def _unmarked(self, first: int, second: int, others: CellSet | None) -> CellSet:
        """Do as `without` does for a mask, which is copied only if it changes."""
        kept, work = self._unmark(self._unmark(self, first), second), 0
        if others is not None:
            others = others.listed()
            for i in range(others.count):
                kept, work = self._unmark(kept, others.index_at(i)), pacing.pace(work, 1)
        return kept

    def _unmark(self, kept: CellSet, index: int) -> CellSet:
        if kept.mask is None or not kept.has(index):
            return kept
        mask = kept.mask
        if kept is self:
            kept = CellSet(self.geometry, self.xy, 0)
            kept.mask = mask = bytearray(mask)
            kept.x_step, kept.y_step = self.x_step, self.y_step
        mask[self.offset(self.geometry.x_of(index), self.geometry.y_of(index))] = 0
        return kept


def read_cells(geometry: Geometry, cells: Any, name: str, outside: int) -> CellSet:
    """Read a collection of cells, an `(n, 2)` array, a map-shaped array of bools or a Mask."""
    if type(cells) is not list and type(cells) is not set and type(cells) is not tuple:
        cells = as_array(cells)
        view = view_of(cells)
        if view is not None and view.ndim == 2:
            return _read_array(geometry, cells, view, name, outside)
    items = list(cells) if type(cells) is list else as_list(cells, name, "cells")
    if len(items) == 2 and type(items[0]) is int and type(items[1]) is int:
        raise TypeError(f"{name} must be a collection of cells, such as [{(*items,)}]")
    found, each = CellSet(geometry, _ZERO * (2 * len(items)), 0), "a cell in " + name
    work = 0
    for item in items:
        cell, work = unpack_cell(item, each), pacing.pace(work, 1)
        try:
            x, y = cell[0], cell[1]
        except OverflowError:  # Compiled, these are C integers.
            x = y = -1
        is_inside = 0 <= x < geometry.width and 0 <= y < geometry.height
        if is_inside or keeps_outside(geometry, cell, each, outside):
            found.add(x, y)
    return found


def keeps_outside(geometry: Geometry, cell: Cell, name: str, outside: int) -> bool:
    """Return whether to keep a cell that is off the map, or raise if it is refused."""
    if outside == REFUSE or (outside == KEEP and max(abs(cell[0]), abs(cell[1])) > MAX_COORDINATE):
        raise off_map(name, cell, geometry.width, geometry.height)
    return outside == KEEP


def _read_array(
    geometry: Geometry, cells: Any, view: memoryview, name: str, outside: int
) -> CellSet:
    if view.format == "?":
        return _read_mask(
            geometry, memoryview(cells.filled(True)) if _is_masked(cells) else view, name
        )
    count, columns = view.shape or ()
    if columns != 2:
        raise ValueError(
            f"{name} must be an array of shape (n, 2), or one of bools that is shaped like the "
            f"map, but its shape is {view.shape} and it does not hold bools"
        )
    if view.format not in ("i", "l", "q"):
        rows = [row_of(view, i) for i in range(count)] if holds_numbers(view) else list(cells)
        return read_cells(geometry, rows, name, outside)
    is_wide, data = view.itemsize == 8, view.tobytes()
    notice_signals()
    if is_wide:
        wide = array("q", data)
    found = CellSet(geometry, _ZERO * (2 * count) if is_wide else array("i", data), 0)
    work = 0
    for i in range(0, 2 * count, 2):
        work = pacing.pace(work, 1)
        x, y = wide[i] if is_wide else found.xy[i], wide[i + 1] if is_wide else found.xy[i + 1]
        is_inside = 0 <= x < geometry.width and 0 <= y < geometry.height
        if is_inside or keeps_outside(geometry, (x, y), "a cell in " + name, outside):
            found.add(x, y)
    return found


def _read_mask(geometry: Geometry, view: memoryview, name: str) -> CellSet:
    _check_shape(geometry, view, name)
    rows, columns = geometry.shape
    cells = CellSet(geometry, array("i"), 0)
    by_column = _lies_by_column(view)
    cells.mask = bytearray(view.tobytes("F") if by_column else view)
    along, down = (rows, 1) if by_column else (1, columns)
    cells.x_step, cells.y_step = (down, along) if geometry.transposed else (along, down)
    return cells


def _lies_by_column(view: memoryview) -> bool:
    return view.f_contiguous and not view.c_contiguous


def _is_masked(values: Any) -> bool:
    return hasattr(values, "filled") and hasattr(values, "mask")


def _check_shape(geometry: Geometry, view: memoryview, name: str) -> None:
    if view.shape != geometry.shape:
        raise ValueError(f"{name} must have the map's shape {geometry.shape}, not {view.shape}")


class CellAmounts:
    """A number for some cells. The other cells have the amount `absent`.

    `amounts` has an item for each of `cells` or, if that is None, for each index of the map.
    """

    def __init__(self, cells: CellSet | None, amounts: array[float], absent: float) -> None:
        self.cells, self.amounts, self.absent = cells, amounts, absent
        self.largest = 0.0  # The greatest size of a finite amount.
        self.table: dict[int, float] | None = None
        self.stride = self.lines = 0  # The geometry's, if the amounts lie column by column.

    def get(self, index: int) -> float:
        """Return the amount of a cell, or `absent`."""
        if self.cells is not None:
            return self.as_dict().get(index, self.absent)
        if self.lines:
            index = index % self.stride * self.lines + index // self.stride
        return self.amounts[index]

    def as_dict(self) -> dict[int, float]:
        """Return the amounts by index. Of those for one cell, the least counts."""
        if self.table is None:
            table: dict[int, float] = {}
            work = 0
            for i in range(len(self.amounts) if self.cells is None else self.cells.count):
                index = i if self.cells is None else self.cells.index_at(i)
                amount = self.get(i) if self.cells is None else self.amounts[i]
                work = pacing.pace(work, 1)
                if index and amount != self.absent:
                    table[index] = min(amount, table.get(index, inf))
            self.table = table
        return self.table

    def listed(self, geometry: Geometry) -> CellAmounts:
        """Return the same amounts with a list of their cells."""
        if self.cells is not None:
            return self
        count = work = 0
        for index in range(geometry.size):
            count += self.get(index) != self.absent
        result = room_for_amounts(geometry, count, self.absent)
        result.largest = self.largest
        for index in range(geometry.size):
            work = pacing.pace(work, 1)
            if self.get(index) != self.absent:
                result.add(index, self.get(index))
        return result

    def add(self, index: int, amount: float) -> None:
        """Append a cell to a list that is being built, and has room for it."""
        if self.cells is not None:
            self.amounts[self.cells.count] = amount
            self.cells.add(self.cells.geometry.x_of(index), self.cells.geometry.y_of(index))

    def holders(self, geometry: Geometry) -> CellSet:
        """Return the cells that have an amount."""
        return self.cells if self.cells is not None else self.listed(geometry).holders(geometry)

    def fit(self, least: float, walls: bool) -> bool:
        """Set `largest`, and return whether all amounts are in range. `walls` allows infinity."""
        amounts, most, largest, valid = self.amounts, MAX_COST, 0.0, True
        for i in range(len(amounts)):
            amount = amounts[i]
            if least <= amount <= most:
                largest = max(largest, abs(amount))
            elif not (walls and amount == inf):
                valid = False
        self.largest = largest
        return valid


def room_for_amounts(geometry: Geometry, count: int, absent: float) -> CellAmounts:
    """Return an empty list of amounts, to which so many are to be added."""
    xy, amounts = array("i"), array("d")
    for first in range(0, count, CELLS_PER_ALLOCATION):
        more = min(count - first, CELLS_PER_ALLOCATION)
        xy += _ZERO * (2 * more)
        amounts += array("d", [0.0]) * more
        notice_signals()
    return CellAmounts(CellSet(geometry, xy, 0), amounts, absent)


def read_amounts(
    geometry: Geometry, amounts: Any, name: str, least: float, absent: float, outside: int
) -> CellAmounts:
    """Read a mapping or a map-shaped array of numbers from `least` up. `absent` is for the rest.

    Infinity is allowed in an array, and in a mapping unless it stands for what is absent.
    """
    if not isinstance(amounts, Mapping):
        return _read_amount_array(geometry, as_array(amounts), name, least, absent)
    keys, values = list(amounts), list(amounts.values())
    cells, walls = read_cells(geometry, keys, name, outside), absent != inf
    if cells.count == len(keys):
        try:
            result = CellAmounts(cells, array("d", values), absent)
            if result.fit(least, walls):
                return result
        except (TypeError, ValueError, OverflowError):
            pass
    # One by one, to name the amount that is wrong and to drop those of ignored cells.
    numbers = array("d")
    for key, value in zip(keys, values, strict=True):
        number = inf if walls and value == inf else as_amount(value, f"{name}[{key}]", least)
        if outside != IGNORE or geometry.find(key, name):
            numbers.append(number)
    result = CellAmounts(cells, numbers, absent)
    result.fit(least, walls)
    return result


def _read_amount_array(
    geometry: Geometry, amounts: Any, name: str, least: float, absent: float
) -> CellAmounts:
    is_numpy = hasattr(amounts, "astype") and getattr(amounts, "ndim", 0) == 2
    if is_numpy and (_is_masked(amounts) or getattr(amounts, "dtype", "d") != "f4"):
        amounts = amounts.astype("d", copy=False)
    view = view_of(amounts.filled(inf) if _is_masked(amounts) else amounts)
    if view is None or not holds_numbers(view):
        raise TypeError(
            f"{name} must be a mapping from cell to number, or an array of numbers that is shaped "
            f"like the map, not {short_repr(amounts)}"
        )
    _check_shape(geometry, view, name)
    if is_numpy:
        # A short query reads few extra costs, so those are not worth transposing.
        by_column = not absent and _lies_by_column(view) != geometry.transposed
        items, largest = padded_copy(geometry, view, absent, by_column)
        result = CellAmounts(None, items, absent)
        result.largest = largest
        if by_column:
            result.stride, result.lines = geometry.stride, geometry.size // geometry.stride
        if result.largest <= MAX_COST:
            return result
    else:
        result = scaled_amounts(geometry, as_doubles(view), 1.0, absent)
    if not result.fit(least, True):
        work = 0
        for index in range(geometry.size):  # Name the amount that is wrong.
            amount, work = result.get(index), pacing.pace(work, 1)
            if amount != inf and not least <= amount <= MAX_COST:
                as_amount(amount, f"{name} at {geometry.cell(index)}", least)
    return result


def scaled_amounts(geometry: Geometry, source: Any, factor: float, absent: float) -> CellAmounts:
    """Return a map-shaped view's numbers by index, with the finite ones times a factor."""
    result = CellAmounts(None, array("d", [absent]) * geometry.size, absent)
    target, transposed = result.amounts, geometry.transposed
    work = 0
    for y in range(geometry.height):
        first, work = geometry.index_of(0, y), pacing.pace(work, geometry.width)
        for x in range(geometry.width):
            amount = source[x, y] if transposed else source[y, x]
            target[first + x] = amount if amount == inf else amount * factor
    return result


def by_rows(geometry: Geometry, values: array[float]) -> memoryview[float]:
    """Return a value for every index as a 2-D view that is laid out like the user's map."""
    width, height, transposed = geometry.width, geometry.height, geometry.transposed
    result = array("d", [0.0]) * (width * height)
    items, work = result, 0
    for y in range(height):
        first, work = geometry.index_of(0, y), pacing.pace(work, width)
        for x in range(width):
            items[x * height + y if transposed else y * width + x] = values[first + x]
    return memoryview(result).cast("B").cast("d", geometry.shape)
