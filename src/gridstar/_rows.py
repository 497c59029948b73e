"""Recognises the forms that a grid arrives in, and words the errors for those that are wrong."""

from __future__ import annotations

import struct
import sys

from ._checks import brief, check_size

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any

    from ._contract import Rows

_NUMBER_CODES = frozenset("?bBhHiIlLqQnNefd")


def as_rows(grid: Any) -> tuple[Rows, int, int]:
    """Return a sequence of rows or a 2-D view of numbers, with its width and height."""
    if isinstance(grid, str | bytes):
        raise text_error()
    if not isinstance(grid, list | tuple):
        view = _view_of(grid)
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
        raise TypeError(f"the grid must be a sequence of rows, not {brief(grid)}") from None
    check_size(width, height)
    return grid, width, height


def _view_of(grid: Any) -> memoryview | None:
    pygame = sys.modules.get("pygame")
    if pygame is not None and isinstance(grid, pygame.mask.Mask):
        return _unpack_mask(grid)
    try:
        return memoryview(grid)
    except TypeError:
        # A table such as a DataFrame is indexed by column, and would be read transposed.
        return _view_of(grid.to_numpy()) if hasattr(grid, "to_numpy") else None
    except ValueError:  # NumPy exports only some of its types.
        return None


def _unpack_mask(mask: Any) -> memoryview:
    """Return a `pygame.Mask`, whose own buffer holds packed words, as a view of 0 and 1."""
    width, height = mask.get_size()
    check_size(width, height)
    surface = mask.to_surface(setcolor=(1, 1, 1, 1), unsetcolor=(0, 0, 0, 0))
    return memoryview(surface.get_buffer().raw[::4]).cast("B", (height, width))


def row_of(view: memoryview, y: int) -> Sequence[Any]:
    """Return one row of a view, whatever its strides and byte order."""
    data = view[y : y + 1].tobytes()
    return struct.unpack(f"{view.format[:-1]}{len(data) // view.itemsize}{view.format[-1]}", data)


def cell_reader(rows: Rows) -> Callable[[int, int], bool]:
    """Return a function that tells whether the cell at x, y on the map equals 0."""
    if isinstance(rows, memoryview):
        if len(rows.format) == 1 and rows.format != "e":
            return lambda x, y: rows[y, x] == 0
        # A view cannot index these formats, but the array behind it can.
        source: Any = rows.obj
        if hasattr(source, "item") and (source.shape, source.strides) == (rows.shape, rows.strides):
            return lambda x, y: bool(source.item(y, x) == 0)
        return lambda x, y: bool(row_of(rows, y)[x] == 0)

    def is_open(x: int, y: int) -> bool:
        try:
            value = rows[y][x]
        except (IndexError, TypeError) as error:
            raise row_error(error, x, y) from None
        return bool(value == 0)

    return is_open


def goal_is_wall(rows: Rows, x: int, y: int) -> bool:
    """Return whether `astar` can give up at once on a goal that is on the map."""
    if isinstance(rows, memoryview):
        return not cell_reader(rows)(x, y)
    try:
        value = rows[y][x]
    except (IndexError, TypeError):
        return False  # An error only if the search gets there.
    if isinstance(value, str | bytes):
        refuse_text(rows)
    return not value == 0  # noqa: SIM201 (a cell may define only `__eq__`)


def refuse_text(rows: Iterable[Iterable[Any]]) -> None:
    """Raise if every cell is text, which is input that was never parsed."""
    if all(isinstance(value, str | bytes) for row in rows for value in row):
        raise text_error()


def text_error() -> TypeError:
    """Return the error for a grid of text."""
    return TypeError("the grid is text, so no cell equals 0; read it with Grid.from_text")


def short_row_error(x: int, y: int) -> ValueError:
    """Return the error for a cell that its row does not reach."""
    return ValueError(f"the grid is ragged: row {y} is too short to hold cell {(x, y)}")


def row_error(cause: Exception, x: int, y: int) -> Exception:
    """Return the error for a cell that could not be read."""
    if isinstance(cause, IndexError):
        return short_row_error(x, y)
    return TypeError(f"row {y} of the grid must be a sequence, but {cause}")
