"""The other names that tutorial code uses, so that it runs after one changed import."""

from __future__ import annotations

from ._backend import backend
from ._model.checks import as_cell
from ._model.input.rows import as_rows, cell_reader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any, NoReturn, TypeVar

    from ._model.types import Cell, Pair

    Node = TypeVar("Node")

__all__ = ["AStar", "astar", "get_neighbors", "heuristic", "reconstruct_path"]

astar = backend.astar

_USE_GRID = "would have no effect on the search; for other moves or costs, use gridstar.Grid"


def heuristic(a: Sequence[float], b: Sequence[float]) -> float:
    """Return the Manhattan distance."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def get_neighbors(node: Pair, grid: Any) -> list[Cell]:
    """Return the open `(x, y)` neighbours, in the order right, left, down, up."""
    x, y = as_cell(node, "node")
    around = ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))
    return [cell for cell in around if _is_open(grid, *cell)]


def reconstruct_path(came_from: Mapping[Node, Node | None], current: Node) -> list[Node]:
    """Follow a dict of parents back, and return the list from the start to `current`."""
    path = [current]
    while (parent := came_from.get(path[-1])) is not None:
        if len(path) > len(came_from):
            raise ValueError(f"came_from has a loop through {parent!r}")
        path.append(parent)
    return path[::-1]


def _is_open(grid: Any, x: int, y: int) -> bool:
    rows, width, height = as_rows(grid)
    return 0 <= x < width and 0 <= y < height and cell_reader(grid, rows, 0)(x, y)


class _Directions(list["Cell"]):
    """A list that refuses every change, since the search would silently ignore it."""

    def _refuse(self, *_args: object, **_kwargs: object) -> NoReturn:
        raise TypeError(f"changing directions {_USE_GRID}")

    append = clear = extend = insert = pop = remove = reverse = sort = _refuse
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse


class AStar:
    """The tutorials' class. Its points are `(row, column)`, and later edits to `grid` count.

    >>> AStar([[0, 0], [1, 0]]).find_path((0, 0), (1, 1))
    [(0, 0), (0, 1), (1, 1)]
    """

    _FIXED = ("directions", "get_neighbors", "heuristic", "is_valid")

    def __init__(self, grid: Any) -> None:
        as_rows(grid)
        self.grid = grid

    def __init_subclass__(cls) -> None:
        for name in AStar._FIXED:
            if getattr(cls, name, None) is not getattr(AStar, name, None):
                raise TypeError(f"overriding {name} {_USE_GRID}")

    def __setattr__(self, name: str, value: object) -> None:
        if name in AStar._FIXED:
            raise TypeError(f"changing {name} {_USE_GRID}")
        super().__setattr__(name, value)

    @property
    def rows(self) -> int:
        """The grid's height."""
        return as_rows(self.grid)[2]

    @property
    def cols(self) -> int:
        """The grid's width."""
        return as_rows(self.grid)[1]

    @property
    def directions(self) -> list[Cell]:
        """The four moves."""
        return _Directions([(0, 1), (1, 0), (0, -1), (-1, 0)])

    def heuristic(self, a: Sequence[float], b: Sequence[float]) -> float:
        """Return the Manhattan distance."""
        return heuristic(a, b)

    def is_valid(self, row: int, col: int) -> bool:
        """Return whether a point is on the map and open."""
        return _is_open(self.grid, *as_cell((col, row), "(col, row)"))

    def find_path(self, start: Pair, end: Pair) -> list[Cell] | None:
        """Return a shortest path of `(row, column)` points, or None."""
        return astar(self.grid, start, as_cell(end, "end"), indexing="ij")
