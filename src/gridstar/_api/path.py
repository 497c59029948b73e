"""The result of a search."""

from __future__ import annotations

from collections.abc import Sequence

from gridstar._backend import backend, model
from gridstar._model.checks import as_amount, short_repr
from gridstar._model.map.move_rules import MOVES, MoveRules
from gridstar._model.portable import from_bytes, to_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, overload

    from gridstar._model.types import Cell

_FORMAT = 1


class Path(backend.PathBuffer, Sequence["Cell"]):
    """The cells from a start to an end, both included. `Grid.path` makes one.

    It reads like a list that cannot be changed, and equals the list of the same cells. Use
    `list(path)` for one that you can pop from. Tuples are made only on demand;
    `numpy.asarray(path)`, of shape `(n, 2)`, needs none.

    Attributes:
        cost: The cost of walking it, with any `extra_cost` and `turn_cost`.
        complete: False if `partial` ended it short of the goal.

    Example:
        >>> from gridstar import Grid
        >>> path = Grid([[0, 0, 0], [1, 1, 0]]).path((0, 0), (2, 1))
        >>> path[1], len(path), path.cost, path.complete
        ((1, 0), 4, 3.0, True)
    """

    __slots__ = ()
    __module__ = "gridstar"

    if TYPE_CHECKING:

        @overload
        def __getitem__(self, index: int) -> Cell: ...
        @overload
        def __getitem__(self, index: slice) -> list[Cell]: ...

        def __getitem__(self, index: Any) -> Any: ...

    def __iter__(self) -> Iterator[Cell]:
        return iter(self[:])

    def __reversed__(self) -> Iterator[Cell]:
        return iter(self[::-1])

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Path):
            return self._xy() == other._xy()
        return self[:] == other if isinstance(other, list) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._xy().tobytes())

    def __repr__(self) -> str:
        if len(self) > 8:
            cells = f"[{self[0]}, {self[1]}, ... {len(self) - 3} more ..., {self[-1]}]"
        else:
            cells = str(self[:])
        return f"Path({cells}, cost={self.cost:g}{'' if self.complete else ', complete=False'})"

    def waypoints(self) -> list[Cell]:
        """Leave out the cells in the middle of each straight run.

        Returns:
            A list of both ends, each cell where the path turns, and both ends of each leap by
            portal.

        Example:
            >>> from gridstar import Grid
            >>> Grid([[0, 0, 0], [1, 1, 0]]).path((0, 0), (2, 1)).waypoints()
            [(0, 0), (2, 0), (2, 1)]
        """
        return model.turning_points(self._xy(), MoveRules(self._moves, "avoid", 1))

    def __reduce__(self) -> tuple[Any, ...]:
        state = (_FORMAT, to_bytes(self._xy()), self.cost, self.complete, self._moves)
        return restore_path, state


def restore_path(version: int, *state: Any) -> Path:
    """Unpickle a path. Stored pickles name this function, so it keeps its name and module."""
    if version != _FORMAT:
        raise ValueError(f"this path has format {short_repr(version)}; it needs a newer gridstar")
    data, cost, complete, moves = state
    xy = from_bytes("i", data)
    if not xy or len(xy) % 2 or moves not in MOVES:
        raise ValueError("the stored path is damaged")
    return Path(xy, as_amount(cost, "cost", most=float("inf")), bool(complete), moves)


restore_path.__module__ = "gridstar._path"
