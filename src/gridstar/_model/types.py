"""Names for the kinds of argument. Only type checkers import this module."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict

Cell: TypeAlias = tuple[int, int]
Point: TypeAlias = tuple[float, float]
Pair: TypeAlias = Iterable[Any]
"""Two numbers: a tuple, a list, a NumPy array, a `pygame.Vector2`."""
Cells: TypeAlias = Iterable[Pair] | Any
"""A collection of cells, an `(n, 2)` array, a map-shaped array of bools or a `pygame.Mask`."""
Amounts: TypeAlias = Mapping[Any, float] | Any
"""A mapping from cell to number, or a map-shaped array of numbers."""
Area: TypeAlias = tuple[int, int, int, int]
"""A rectangle of cells: x, y, width and height."""
Links: TypeAlias = dict[int, list[int]]
"""The cells at the other ends of each cell's moves."""
Rows: TypeAlias = Sequence[Sequence[Any]] | memoryview
Costs: TypeAlias = Mapping[Any, float | None] | Callable[[Any], float | None]
Price: TypeAlias = Callable[[Any, int, int], float]
"""Gives the cost of a value that was found in a column and a row, or raises."""

Moves: TypeAlias = Literal[4, 8, "odd-r", "even-r", "odd-q", "even-q"]
Corners: TypeAlias = Literal["avoid", "cut", "squeeze"]
Indexing: TypeAlias = Literal["xy", "ij"]


class GridOptions(TypedDict, total=False):
    """The keyword arguments that every way of building a `Grid` takes."""

    indexing: Indexing
    moves: Moves
    corners: Corners
    diagonal_cost: float
    cell_size: float | Pair
    origin: Pair
    y_up: bool


class PathOptions(TypedDict, total=False):
    """The keyword arguments of `Grid.path`."""

    size: int
    avoid: Cells
    stop_at: Cells
    pass_only: Cells
    extra_cost: Amounts | None
    within: int
    in_sight: bool
    partial: bool
    max_cost: float | None
    turn_cost: float
    straight: bool
