"""The options of one query, checked and converted."""

from __future__ import annotations

from array import array
from collections.abc import Mapping
from math import inf

from gridstar._model.checks import MAX_COST, MAX_SIDE, as_amount, as_whole, short_repr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, TypedDict

    from gridstar._model.contract import Pair
    from gridstar._shared.board import Board

    class Options(TypedDict, total=False):
        """The keyword arguments of `Grid.path`."""

        size: int
        avoid: Iterable[Pair]
        extra_cost: Mapping[Any, float] | None
        within: int
        partial: bool
        max_cost: float | None
        turn_cost: float


_ZERO, _ONE, _NOTHING = 0, 1, ()


class Query:
    """What `Grid.path` documents, with cells as indices. It never changes once made."""

    __slots__ = ("avoid", "extra_cost", "limit", "partial", "size", "turn_cost", "within")

    def __init__(
        self,
        board: Board,
        *,
        size: int = 1,
        avoid: Iterable[Pair] = (),
        extra_cost: Mapping[Any, float] | None = None,
        within: int = 0,
        partial: bool = False,
        max_cost: float | None = None,
        turn_cost: float = 0,
        **unknown: object,
    ) -> None:
        if unknown:
            raise TypeError(f"there is no option {min(unknown)!r}")
        # Most options are left alone, and checking them all would take longer than a short search.
        self.size = 1 if size is _ONE else _at_most_a_map(size, "size", 1)
        self.within = 0 if within is _ZERO else _at_most_a_map(within, "within", 0)
        self.turn_cost = 0.0 if turn_cost is _ZERO else as_amount(turn_cost, "turn_cost")
        self.avoid = frozenset(() if avoid is _NOTHING else board.indices(avoid, "avoid"))
        self.partial = bool(partial)
        self.extra_cost: dict[int, float] = {}
        if extra_cost is not None:
            self.extra_cost = amounts_by_cell(board, extra_cost, "extra_cost", 0.0, walls=True)
        self.limit = inf
        if max_cost is not None:
            # The tolerance lets fifteen steps of 0.2 fit in 3.
            self.limit = as_amount(max_cost, "max_cost", most=inf) * (1 + 1e-9)

    def is_plain(self) -> bool:
        """Return whether every option has its default."""
        chosen = self.avoid or self.extra_cost or self.within or self.partial or self.turn_cost
        return not chosen and self.size == 1 and self.limit == inf

    def sparing(self, cells: Iterable[int]) -> Query:
        """Return this query with some cells, its start and goals, exempt from `avoid`."""
        spared = self.avoid.intersection(cells) if self.avoid else None
        if not spared:
            return self
        query = Query.__new__(Query)
        for name in Query.__slots__:
            setattr(query, name, getattr(self, name))
        query.avoid = self.avoid - spared
        return query

    def check(self, board: Board) -> None:
        """Refuse a big unit on a board that cannot carry one. Edits change the answer."""
        if self.size > 1 and (board.layout.is_hex or board.fences or board.portals):
            raise ValueError(
                f"size must be 1 on a grid with hexes, fences or portals, not {self.size}"
            )


def _at_most_a_map(value: int, name: str, least: int) -> int:
    """No map tells larger values apart, and these fit a C integer."""
    return min(as_whole(value, name, least), 2 * MAX_SIDE)


def amounts_by_cell(
    board: Board, amounts: Mapping[Any, float], name: str, least: float, *, walls: bool
) -> dict[int, float]:
    """Convert a mapping from cell to a number from `least` to 1e30, or `WALL` if `walls`."""
    if not isinstance(amounts, Mapping):
        raise TypeError(f"{name} must be a mapping from cell to number, not {short_repr(amounts)}")
    cells, values = list(amounts), list(amounts.values())
    indices = board.indices(cells, name)
    # Valid numbers are checked in bulk; a NaN among them makes their sum NaN.
    try:
        numbers = array("d", values)
        if least <= min(numbers) and max(numbers) <= MAX_COST and sum(numbers) < inf:
            return dict(zip(indices, numbers, strict=True))
    except (TypeError, ValueError, OverflowError):
        pass
    return {
        index: inf if walls and value == inf else as_amount(value, f"{name}[{cell}]", least)
        for index, cell, value in zip(indices, cells, values, strict=True)
    }
