"""Recognises the forms that a grid arrives in, and raises the errors for wrong ones."""

from __future__ import annotations

import struct
import sys
from array import array
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import partial
from operator import eq

from gridstar._model.checks import check_size, is_number, short_repr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection
    from typing import Any

    from gridstar._model.types import Rows

_NUMBER_CODES = frozenset("?bBhHiIlLqQnNefd")
_NO_VALUE = object()


def as_rows(grid: Any) -> tuple[Rows, int, int]:
    """Return a sequence of rows or a 2-D view of numbers, with its width and height."""
    if isinstance(grid, str | bytes):
        raise TypeError("the grid is one string; read it with Grid.from_text")
    if not isinstance(grid, list | tuple):
        grid = as_array(grid)
        view = view_of(grid)
        if view is not None and view.shape is not None:
            if view.ndim == 2 and holds_numbers(view):
                height, width = view.shape
                check_size(width, height)
                return view, width, height
            if view.ndim != 2 and (view.ndim, view.format) != (1, "O"):
                raise ValueError(f"the grid must be 2-D, but its shape is {view.shape}")
    try:
        height = len(grid)
        width = len(grid[0]) if height else 0
    except (TypeError, LookupError, NotImplementedError):
        raise TypeError(f"the grid must be a sequence of rows, not {short_repr(grid)}") from None
    check_size(width, height)
    return grid, width, height


def is_array(values: Any) -> bool:
    """Return whether something is read through NumPy. A `Path` converts too, but is a sequence."""
    return hasattr(values, "__array__") and not isinstance(values, Sequence)


def as_array(values: Any) -> Any:
    """Return a data frame, a tensor or the like as a NumPy array, and anything else as it is.

    Their own indexing is not safe to use: a frame gives columns, and a tensor gives cells that no
    set or dict can find. Every argument that may be an array goes through here first.
    """
    ndarray = getattr(sys.modules.get("numpy"), "ndarray", None)
    if type(values) is ndarray or not is_array(values) or _is_masked(values):
        return values
    import numpy as np

    try:
        converted = np.asarray(values)
        if converted.dtype != object:
            return converted
        # The nullable types of pandas arrive as objects, with `NA` for a missing value.
        missing = getattr(sys.modules.get("pandas"), "NA", None)
        cells = [None if value is missing else value for value in converted.flat]
        types = {*map(type, cells)}
        dtype = types.pop() if types in ({bool}, {int}, {float}) else object
        return np.fromiter(cells, dtype).reshape(converted.shape)
    except (TypeError, ValueError, RuntimeError, OverflowError) as error:
        raise TypeError(
            f"the {type(values).__name__} cannot be read as an array: {error}"
        ) from error


def view_of(values: Any) -> memoryview | None:
    """Return a view of a buffer or a `pygame.Mask`; None for anything else."""
    pygame = sys.modules.get("pygame")
    if pygame is not None and isinstance(values, pygame.mask.Mask):
        return _unpack_mask(values)
    try:
        return memoryview(values)
    except (TypeError, ValueError):  # NumPy raises the second for types that it cannot export.
        return None


def holds_numbers(view: memoryview) -> bool:
    """Return whether the items of a view are bools or numbers that `row_of` can read."""
    return view.format.lstrip("@=<>!") in _NUMBER_CODES


def _unpack_mask(mask: Any) -> memoryview:
    """Return a `pygame.Mask`, whose own buffer holds packed words, as a view of bools."""
    width, height = mask.get_size()
    check_size(width, height)
    surface = mask.to_surface(setcolor=(1, 1, 1, 1), unsetcolor=(0, 0, 0, 0))
    view: Any = memoryview(surface.get_buffer().raw[::4]).cast("?", (height, width))
    return view  # type: ignore[no-any-return]


def row_of(view: memoryview, y: int) -> Sequence[Any]:
    """Return one row of a view, whatever its strides and byte order."""
    data = view[y : y + 1].tobytes()
    return struct.unpack(f"{view.format[:-1]}{len(data) // view.itemsize}{view.format[-1]}", data)


def as_doubles(view: memoryview) -> Any:
    """Return a 2-D view of numbers as one of doubles."""
    if view.format == "d":
        return view
    numbers = array("d", [number for y in range(len(view)) for number in row_of(view, y)])
    return memoryview(numbers).cast("B").cast("d", view.shape or ())


def _is_masked(values: Any) -> bool:
    return isinstance(values, getattr(sys.modules.get("numpy.ma"), "MaskedArray", ()))


def mask_of(grid: Any) -> memoryview | None:
    """Return which cells of a NumPy masked array are masked, if any may be."""
    return memoryview(grid.mask) if _is_masked(grid) and grid.mask.ndim else None


def masked_value() -> object:
    """Return what a masked array gives for a masked cell, or without NumPy a unique object."""
    return getattr(sys.modules.get("numpy.ma"), "masked", _NO_VALUE)


def open_test(passable: Any) -> Callable[[Any], Any]:
    """Return the predicate that `passable` stands for."""
    if callable(passable):
        return passable  # type: ignore[no-any-return]
    if isinstance(passable, Set | list | range):
        return partial(_is_among, passable)
    if isinstance(passable, tuple):  # It may be one value, such as a colour, or several.
        return partial(_is_among, (passable, *passable))
    if isinstance(passable, Mapping | Iterator) or getattr(passable, "shape", ()) != ():
        raise TypeError(
            f"passable must be a value, a set of values or a function, not {short_repr(passable)}"
        )
    return partial(eq, passable)


def _is_among(values: Collection[Any], value: Any) -> bool:
    try:
        return value in values
    except TypeError:  # A set refuses to look for what cannot be hashed.
        return value in list(values)


def cell_reader(grid: Any, rows: Rows, passable: Any) -> Callable[[int, int], bool]:
    """Return a function that tells whether the cell in a column and a row of the map is open."""
    is_passable, masked = open_test(passable), masked_value()
    if isinstance(rows, memoryview):
        value_at, mask = _view_reader(rows), mask_of(grid)
        return lambda x, y: not (mask and mask[y, x]) and bool(is_passable(value_at(x, y)))

    def is_open(x: int, y: int) -> bool:
        try:
            value = rows[y][x]
        except (IndexError, TypeError) as error:
            raise row_error(error, x, y) from None
        return value is not masked and bool(is_passable(value))

    return is_open


def _view_reader(view: memoryview) -> Callable[[int, int], Any]:
    if len(view.format) == 1 and view.format != "e":
        return lambda x, y: view[y, x]
    # A view cannot index these formats, but the array behind it can.
    source: Any = view.obj
    if hasattr(source, "item") and (source.shape, source.strides) == (view.shape, view.strides):
        return lambda x, y: source.item(y, x)
    return lambda x, y: row_of(view, y)[x]


def check_passable(rows: Rows, passable: Any, sample: Any = None) -> None:
    """Refuse a map that is all wall because its cells are another type of thing than `passable`.

    An example is `passable="."` for cells such as `b"."`. If `sample`, which is any one cell, is
    of the right type, the rest are not read.
    """
    is_view = isinstance(rows, memoryview)
    sample_kind, kinds = _kind(0 if is_view else sample), set()
    for value in passable if isinstance(passable, Set | list | range) else [passable]:
        if (kind := _kind(value)) in (None, sample_kind):
            return
        kinds.add(kind)
    if not kinds:
        return
    if isinstance(rows, memoryview):
        first = row_of(rows, 0)[0]
    else:
        first, is_passable, masked = rows[0][0], open_test(passable), masked_value()
        if _kind(first) is None and not is_number(passable):
            return  # Walls may be None or objects, and a map may start as all wall.
        cells = (value for row in rows for value in row)
        if any(_kind(value) in kinds or value is masked or is_passable(value) for value in cells):
            return
    if isinstance(first, list | tuple) and all(map(is_number, first)):
        raise ValueError(
            f"the grid must be 2-D, but cell (0, 0) is {short_repr(first)}; "
            f"if that is a tile, say which are open with passable, or give a Grid costs"
        )
    raise TypeError(
        f"no cell is {' or '.join(sorted(map(str, kinds)))}, so none equals "
        f"{short_repr(passable)}; cell (0, 0) is {short_repr(first)}. "
        f"Say which cells are open with passable, or give a Grid costs"
        + (", or read the text with Grid.from_text" if isinstance(first, str) else "")
    )


def _kind(value: Any) -> str | None:
    """Name the types of value that a set never takes for each other."""
    if isinstance(value, str | bytes):
        return "a string" if isinstance(value, str) else "a byte string"
    if is_number(value):
        return "a number"
    return "an array" if is_array(value) else None


def check_row_lengths(rows: Sequence[Sequence[Any]], width: int) -> None:
    """Refuse rows that are not all sequences of one length."""
    for y, row in enumerate(rows):
        try:
            length = len(row)
        except TypeError:
            message = f"row {y} of the grid must be a sequence, not {short_repr(row)}"
            raise TypeError(message) from None
        if length != width:
            raise ValueError(f"the grid is ragged: row {y} has {length} cells, row 0 has {width}")


def short_row_error(x: int, y: int) -> ValueError:
    """Return the error for a cell that its row does not reach."""
    return ValueError(f"the grid is ragged: row {y} is too short to hold cell {(x, y)}")


def row_error(cause: Exception, x: int, y: int) -> Exception:
    """Return the error for a cell that could not be read."""
    if isinstance(cause, IndexError):
        return short_row_error(x, y)
    return TypeError(f"row {y} of the grid must be a sequence, but {cause}")
