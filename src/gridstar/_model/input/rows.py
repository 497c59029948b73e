"""Recognises the forms that a grid arrives in, and words the errors for those that are wrong."""

from __future__ import annotations

import struct
import sys
from collections.abc import Iterator, Mapping, Set
from functools import partial
from operator import eq

from gridstar._model.checks import check_size, is_number, short_repr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Sequence
    from typing import Any

    from gridstar._model.types import Rows

_NUMBER_CODES = frozenset("?bBhHiIlLqQnNefd")
_NO_VALUE = object()


def as_rows(grid: Any) -> tuple[Rows, int, int]:
    """Return a sequence of rows or a 2-D view of numbers, with its width and height."""
    if isinstance(grid, str | bytes):
        raise TypeError("the grid is one string; read it with Grid.from_text")
    if not isinstance(grid, list | tuple):
        view = view_of(grid)
        if view is not None and view.shape is not None:
            if view.ndim == 2 and view.format.lstrip("@=<>!") in _NUMBER_CODES:
                height, width = view.shape
                check_size(width, height)
                return view, width, height
            if view.ndim != 2 and (view.ndim, view.format) != (1, "O"):
                raise ValueError(f"the grid must be 2-D, but its shape is {view.shape}")
    try:
        height = len(grid)
        width = len(grid[0]) if height else 0
    except (TypeError, LookupError):
        raise TypeError(f"the grid must be a sequence of rows, not {short_repr(grid)}") from None
    check_size(width, height)
    return grid, width, height


def view_of(grid: Any) -> memoryview | None:
    """Return a view of an array, a table or a `pygame.Mask`; None for anything else."""
    pygame = sys.modules.get("pygame")
    if pygame is not None and isinstance(grid, pygame.mask.Mask):
        return _unpack_mask(grid)
    try:
        return memoryview(grid)
    except TypeError:
        # A table such as a DataFrame is indexed by column, and would be read transposed.
        return view_of(grid.to_numpy()) if hasattr(grid, "to_numpy") else None
    except ValueError:  # NumPy exports only some of its types.
        return None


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


def mask_of(grid: Any) -> memoryview | None:
    """Return which cells of a NumPy masked array are masked, if any may be."""
    ma = sys.modules.get("numpy.ma")
    if ma is None or not isinstance(grid, ma.MaskedArray) or grid.mask is ma.nomask:
        return None
    return memoryview(grid.mask)


def masked_value() -> object:
    """Return what a masked array gives for a masked cell; without NumPy, what no cell is."""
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


def require_numbers(rows: Rows, passable: Any, sample: Any = None) -> None:
    """Refuse a map that would be all wall because `passable` is a number and no cell is one.

    A `sample` of the cells that is a number saves looking at the rest.
    """
    if isinstance(rows, memoryview) or is_number(sample) or not is_number(passable):
        return
    masked = masked_value()
    cells = (value for row in rows for value in row)
    if any(is_number(value) or value is masked or value == passable for value in cells):
        return
    first = rows[0][0]
    if isinstance(first, list | tuple) and all(map(is_number, first)):
        raise ValueError(
            f"the grid must be 2-D, but cell (0, 0) is {short_repr(first)}; "
            f"if that is a tile, say which are open with passable, or give a Grid costs"
        )
    raise TypeError(
        f"no cell is a number, so none equals {passable!r}; cell (0, 0) is {short_repr(first)}. "
        f"Say which cells are open with passable, or give a Grid costs"
        + (", or read the text with Grid.from_text" if isinstance(first, str | bytes) else "")
    )


def short_row_error(x: int, y: int) -> ValueError:
    """Return the error for a cell that its row does not reach."""
    return ValueError(f"the grid is ragged: row {y} is too short to hold cell {(x, y)}")


def row_error(cause: Exception, x: int, y: int) -> Exception:
    """Return the error for a cell that could not be read."""
    if isinstance(cause, IndexError):
        return short_row_error(x, y)
    return TypeError(f"row {y} of the grid must be a sequence, but {cause}")
