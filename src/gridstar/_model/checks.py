"""Turns arguments into plain numbers, or raises an error that names the argument and the value."""

from __future__ import annotations

import math
import operator
import reprlib
from collections.abc import Mapping, Set

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any, NoReturn, TypeVar

    Choice = TypeVar("Choice")

WALL = math.inf
"""The cost of a cell that cannot be entered."""

MAX_COST = 1e30
MAX_CELLS = 2**28
MAX_SIDE = 2**20
MAX_COORDINATE = 2**30  # Of a goal that lies off the map.
SUM_ROUNDING = 1e-12  # How much two sums of the same steps may differ, as a share of either.
TOUCHING = 1e-9  # A disc that overlaps a wall by this share of its radius only touches it.

short_repr = reprlib.repr


def is_number(value: Any) -> bool:
    """Return whether a value is one number, of any library's type."""
    return hasattr(value, "__float__") and not hasattr(value, "__len__")


def is_nan(value: Any) -> bool:
    """Return whether a value is NaN, of any library's type."""
    return is_number(value) and bool(value != value)


def as_number(value: Any, name: str) -> float:
    """Return a float that is not NaN."""
    try:
        math.isnan(value)  # Unlike float(), this refuses text.
        number = float(value)
    except TypeError:
        raise TypeError(f"{name} must be a number, not {short_repr(value)}") from None
    except OverflowError:
        raise ValueError(f"{name} is too large: {short_repr(value)}") from None
    if math.isnan(number):
        raise ValueError(f"{name} must be a number, not {value}")
    return number


def as_amount(value: Any, name: str, least: float = 0.0, most: float = MAX_COST) -> float:
    """Return a float from `least` to `most`."""
    number = as_number(value, name)
    if not least <= number <= most:
        allowed = f"{least:g} or more" if most == math.inf else f"from {least:g} to {most:g}"
        raise ValueError(f"{name} must be {allowed}, not {short_repr(value)}")
    return number


def as_cost(value: Any, describe: Callable[[], str]) -> float:
    """Return the cost of a cell. None stands for `WALL`. `describe` names it for an error."""
    if type(value) in (float, int) and 0 < value <= MAX_COST:
        return float(value)
    if value is None or (type(value) is float and value == WALL):
        return WALL
    name = describe()
    if is_nan(value):
        raise ValueError(
            f"{name} is nan; write gridstar.WALL for a wall, or a number if it is open"
        )
    cost = as_number(value, name)
    if cost == 0:
        raise ValueError(
            f"{name} is 0, but a cost must be above 0; write gridstar.WALL for a wall, "
            "or a small cost such as 0.001 for ground that is nearly free"
        )
    if not (0 < cost <= MAX_COST or cost == WALL):
        allowed = f"above 0 and at most {MAX_COST:g}, or WALL"
        raise ValueError(f"{name} must be {allowed}, not {short_repr(value)}")
    return cost


def as_whole(value: Any, name: str, least: float = -math.inf) -> int:
    """Return an int; 3.0 counts as one."""
    is_integer = hasattr(value, "__index__") and not hasattr(value, "__len__")  # Not an array.
    if not is_integer and not as_number(value, name).is_integer():
        raise ValueError(f"{name} must be a whole number, not {short_repr(value)}")
    whole = int(value)
    if whole < least:
        raise ValueError(f"{name} must be {least} or more, not {short_repr(value)}")
    return whole


def as_position(index: Any, length: int) -> int:
    """Return the place in a path that an index stands for."""
    position = operator.index(index)
    if not -length <= position < length:
        raise IndexError(f"index {position} is outside a path of {length} cells")
    return position % length


def as_choice(value: Any, name: str, choices: tuple[Choice, ...]) -> Choice:
    """Return the one of some choices that a value equals."""
    if value not in choices:
        raise ValueError(f"{name} must be one of {choices}, not {short_repr(value)}")
    return choices[choices.index(value)]


def as_items(value: Any, name: str, shape: str, *lengths: int) -> tuple[Any, ...]:
    """Return the items of a short, ordered collection; `shape` describes it for the error."""
    unordered = type(value) is not tuple and isinstance(value, str | bytes | Set | Mapping)
    try:
        length = None if unordered else len(value)
    except TypeError:
        length = None
    if length not in lengths:
        error = TypeError if length is None else ValueError
        raise error(f"{name} must be {shape}, not {short_repr(value)}")
    return tuple(value)


def as_wholes(value: Any, name: str, shape: str, *lengths: int) -> tuple[int, ...]:
    """Return the items of a short, ordered collection of whole numbers."""
    items = as_items(value, name, shape, *lengths)
    try:
        return tuple([as_whole(item, name) for item in items])
    except (TypeError, ValueError) as error:
        raise type(error)(
            f"{name} must be {shape} of whole numbers, not {short_repr(value)}"
        ) from None


def as_cell(value: Any, name: str) -> tuple[int, int]:
    """Return `(x, y)`, on the map or not."""
    if type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int:
        return value
    x, y = as_wholes(value, name, "a pair (x, y)", 2)
    return x, y


def as_point(value: Any, name: str) -> tuple[float, float]:
    """Return a finite position in the world."""
    x, y = (as_number(item, name) for item in as_items(value, name, "a pair (x, y)", 2))
    if math.isinf(x) or math.isinf(y):
        raise ValueError(f"{name} must be finite, not {short_repr(value)}")
    return x, y


def as_list(values: Iterable[Any], name: str, of: str) -> list[Any]:
    """Return a copy of a collection, which the caller's code can then no longer change."""
    try:
        items = iter(values)
    except TypeError:
        raise TypeError(f"{name} must be a collection of {of}, not {short_repr(values)}") from None
    return list(items)


def off_map(name: str, cell: tuple[int, int], width: int, height: int) -> ValueError:
    """Return the error for a cell that is off the map."""
    x, y = cell
    message = f"{name} {short_repr(cell)} is off the map, which is {width} wide and {height} high"
    if 0 <= y < width and 0 <= x < height:
        message += f"; cells are (x, y), and swapping x and y gives {(y, x)}, which is on it"
    return ValueError(message)


def check_size(width: int, height: int) -> None:
    """Refuse a map that is empty or past the limits."""
    if width < 1 or height < 1:
        raise ValueError(f"the grid is empty: it is {width} wide and {height} high")
    if width > MAX_SIDE or height > MAX_SIDE or width * height > MAX_CELLS:
        raise ValueError(
            f"a grid of {width} x {height} is too large: "
            f"the limit is 2**28 cells, and 2**20 to a side"
        )


def unknown_option(names: Iterable[str]) -> TypeError:
    """Return the error for keyword arguments that a call does not take."""
    return TypeError(f"there is no option {min(names)!r}")


def notice_signals() -> None:
    """Let Ctrl-C and other threads in.

    Python looks for both whenever it enters a Python function, and compiled code never does. So
    this function is empty, and must stay in a module that is not compiled.
    """


def reentry_error() -> RuntimeError:
    """Return the error for a call that would wait for the very call that it interrupted."""
    return RuntimeError("a grid cannot be used by a finalizer or signal handler that interrupts it")


def refuse_pickling(result: object) -> NoReturn:
    """Serve as `__reduce__` for an object that is tied to its grid."""
    name = type(result).__name__
    raise TypeError(f"a {name} cannot be pickled or copied; store the grid, and ask it again")
