"""The questions that a game asks of its map."""

from __future__ import annotations

from array import array
from collections.abc import Mapping
from itertools import chain
from math import inf

from gridstar._api.batch import Batch
from gridstar._api.field import Field
from gridstar._api.map import Map
from gridstar._api.reach import Reach
from gridstar._api.search import Search
from gridstar._backend import Lens
from gridstar._model.checks import MAX_COST, as_items, as_list, as_number, as_whole
from gridstar._model.query import Query, amounts_by_cell
from gridstar._model.render import render

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from typing_extensions import Unpack

    from gridstar._api.path import Path
    from gridstar._model.contract import Cell, Pair
    from gridstar._model.query import Options


class Grid(Map):
    """A map that is converted once, edited in place and searched many times.

    A cell is `(x, y)` and rows are indexed `[y][x]`. A step costs the cost of the cell entered,
    times `diagonal_cost` if it is diagonal. Any number of threads may search and edit one grid.

    >>> grid = Grid([[0, 2, 0], [0, 0, 0]], {0: 1, 2: 5})
    >>> grid.path((0, 0), (2, 0)).cost
    4.0
    >>> grid.block((1, 1))
    >>> grid.path((0, 0), (2, 0))
    Path([(0, 0), (1, 0), (2, 0)], cost=6)
    """

    __module__ = "gridstar"

    def path(self, start: Pair, goal: Pair, **options: Unpack[Options]) -> Path | None:
        """Return a cheapest path with both ends, or None. A start on a wall may step off it.

        Keyword Args:
            size: The unit is a square of this side, whose cell is the one with the lowest x and y.
            avoid: Cells that are walls for this query. The start and the goal are exempt.
            extra_cost: A mapping from cell to an amount that is added to its cost for this query.
            within: End at the cheapest cell whose `distance` from the goal is at most this.
            partial: Without a path, go to the reachable cell that is nearest the goal.
            max_cost: Cells that are dearer to reach than this are out of reach.
            turn_cost: Added for each change of direction.
        """
        if not options:
            return self._engine.path(start, goal)
        board = self._board
        ends = board.index(start, "start"), [board.index(goal, "goal")]
        return self._find(*ends, Query(board, **options))

    def path_to_any(
        self, start: Pair, goals: Iterable[Pair], **options: Unpack[Options]
    ) -> Path | None:
        """Return the cheapest path to any goal, in one search. Options are as for `path`."""
        board = self._board
        ends = board.index(start, "start"), board.indices(goals, "goals")
        return self._find(*ends, Query(board, **options))

    def _find(self, start: int, goals: list[int], query: Query) -> Path | None:
        query = query.sparing((start, *goals))
        with self._engine.reading:
            query.check(self._board)
            return self._engine.find(start, goals, query) if goals else None

    def paths(
        self,
        pairs: Iterable[Iterable[Pair]],
        *,
        workers: int | None = None,
        **options: Unpack[Options],
    ) -> list[Path | None]:
        """Return `path(start, goal)` for each pair, in order, using all cores by default."""
        query = Query(self._board, **options)
        workers = None if workers is None else as_whole(workers, "workers", 1)
        pairs = as_list(pairs, "pairs", "(start, goal) pairs")
        if not ({*map(type, pairs)} <= {tuple, list} and {*map(len, pairs)} <= {2}):
            pairs = [as_items(pair, "each of pairs", "(start, goal)", 2) for pair in pairs]
        ends = array("i", self._board.indices(chain.from_iterable(pairs), "pairs"))
        found: list[Path | None] = [None] * len(pairs)

        def answer_many(first: int, stop: int) -> int:
            return self._engine.paths(ends, found, first, stop)

        def answer_one(first: int, _stop: int) -> int:
            found[first] = self._find(ends[2 * first], [ends[2 * first + 1]], query)
            return first + 1

        Batch(answer_many if query.is_plain() else answer_one, len(found), workers).run()
        return found

    def connected(
        self, start: Pair, goal: Pair, *, size: int = 1, avoid: Iterable[Pair] = ()
    ) -> bool:
        """Return whether a path exists. Here an avoided start or goal gives False."""
        board = self._board
        ends = board.index(start, "start"), board.index(goal, "goal")
        query = Query(board, size=size, avoid=avoid)
        with self._engine.reading:
            query.check(board)
            return query.avoid.isdisjoint(ends) and self._engine.connected(*ends, query)

    def reachable(
        self,
        start: Pair,
        max_cost: float,
        *,
        size: int = 1,
        avoid: Iterable[Pair] = (),
        extra_cost: Mapping[Any, float] | None = None,
    ) -> Reach:
        """Return a unit's movement range: the cost of each cell within `max_cost` of the start."""
        board = self._board
        seeds = {board.index(start, "start"): 0.0}
        max_cost = as_number(max_cost, "max_cost")
        query = Query(board, size=size, avoid=avoid, extra_cost=extra_cost, max_cost=max_cost)
        with self._engine.reading:
            query.check(board)
            return Reach(board, self._engine.flood(seeds, query.sparing(seeds), False))

    def field(
        self,
        goals: Iterable[Pair] | Mapping[Any, float],
        *,
        size: int = 1,
        avoid: Iterable[Pair] = (),
        extra_cost: Mapping[Any, float] | None = None,
        max_cost: float | None = None,
    ) -> Field:
        """Return the way from every cell to the nearest goal.

        A mapping gives each goal a starting value, which may be negative. `max_cost` bounds the
        field's `cost`, starting value included.
        """
        board = self._board
        if isinstance(goals, Mapping):
            seeds = amounts_by_cell(board, goals, "goals", -MAX_COST, walls=False)
        else:
            seeds = dict.fromkeys(board.indices(goals, "goals"), 0.0)
        query = Query(board, size=size, avoid=avoid, extra_cost=extra_cost, max_cost=max_cost)
        return Field(board, self._engine, seeds, query.sparing(seeds))

    def search(self, start: Pair, goal: Pair, **options: Unpack[Options]) -> Search:
        """Return a search to run a slice at a time. Options are as for `path`."""
        ends = self._board.index(start, "start"), self._board.index(goal, "goal")
        return Search(self, *ends, Query(self._board, **options).sparing(ends))

    def neighbors(self, cell: Pair) -> list[Cell]:
        """Return the cells that are one legal move away."""
        board = self._board
        index = board.index(cell, "cell")
        with self._engine.reading:
            return list(map(board.cell, Lens(board, Query(board)).moves(index)))

    def is_walkable(
        self, path: Iterable[Pair], *, size: int = 1, avoid: Iterable[Pair] = ()
    ) -> bool:
        """Return whether each move of a path is legal now."""
        cells, query = self._walk(path, size, avoid)
        with self._engine.reading:
            query.check(self._board)
            return Lens(self._board, query).walk_cost(cells) < inf

    def line_of_sight(self, a: Pair, b: Pair, *, size: int = 1, avoid: Iterable[Pair] = ()) -> bool:
        """Return whether the segment between two centres meets no wall or fence, even at a corner.

        The two end cells do not block it, so a wall can be seen.
        """
        self._refuse_hexes("line_of_sight")
        board = self._board
        ends = board.index(a, "a"), board.index(b, "b")
        query = Query(board, size=size, avoid=avoid).sparing(ends)
        with self._engine.reading:
            query.check(board)
            return Lens(board, query).sight(*ends) < inf

    def smooth(
        self, path: Iterable[Pair], *, size: int = 1, avoid: Iterable[Pair] = ()
    ) -> list[Cell]:
        """Return some of a path's cells, with both ends, to walk between in straight lines.

        Each leg is a move of the path, or has line of sight and is no dearer than what it replaces.
        """
        self._refuse_hexes("smooth")
        cells, query = self._walk(path, size, avoid)
        with self._engine.reading:
            query.check(self._board)
            return Lens(self._board, query).smooth(cells)

    def render(self, path: Iterable[Pair] | None = None) -> str:
        """Draw the map: `.` open, `#` wall, digits dearer cells, `*` path, `S` and `G` its ends."""
        cells = [] if path is None else self._board.indices(path, "path")
        with self._engine.reading:
            return render(self._board, cells)

    def _walk(
        self, path: Iterable[Pair], size: int, avoid: Iterable[Pair]
    ) -> tuple[array[int], Query]:
        cells = array("i", self._board.indices(path, "path"))
        return cells, Query(self._board, size=size, avoid=avoid).sparing(cells[:1] + cells[-1:])

    def _refuse_hexes(self, method: str) -> None:
        if self._board.layout.is_hex:
            raise ValueError(f"{method} needs square cells, but this grid has moves={self.moves!r}")
