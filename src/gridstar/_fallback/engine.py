"""Answers each kind of query with the one plain search."""

from __future__ import annotations

import sys

from gridstar._model.query import Query
from gridstar._shared.lens import Lens

from .lock import FairLock
from .tree import Tree

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Mapping, Sequence

    from gridstar._api.path import Path
    from gridstar._model.contract import Pair
    from gridstar._shared.board import Board


class Engine:
    """Implements `_contract.Engine`. It derives nothing from the board, so edits need no work."""

    def __init__(self, board: Board, path_type: type[Path]) -> None:
        self._board, self._path_type = board, path_type
        self._plain = Query(board)
        self.reading = self.writing = FairLock()

    def cells_changed(self, x: int, y: int, width: int, height: int) -> None:
        pass

    def links_changed(self, a: int, b: int) -> None:
        pass

    def prepare(self, baseline: Board) -> None:
        pass

    def path(self, start: Pair, goal: Pair) -> Path | None:
        ends = self._board.index(start, "start"), [self._board.index(goal, "goal")]
        with self.reading:
            return self.find(*ends, self._plain)

    def paths(self, ends: array[int], found: list[Path | None], first: int, stop: int) -> int:
        with self.reading:
            found[first] = self.find(ends[2 * first], [ends[2 * first + 1]], self._plain)
        return first + 1

    def find(self, start: int, goals: Sequence[int], query: Query) -> Path | None:
        tree = Tree(self._board, query, {start: 0.0}, goals, self._path_type)
        tree.advance(sys.maxsize)
        return tree.answer()

    def connected(self, start: int, goal: int, query: Query) -> bool:
        return self.find(start, [goal], query) is not None

    def begin(self, start: int, goal: int, query: Query) -> Tree:
        return Tree(self._board, query, {start: 0.0}, [goal], self._path_type)

    def flood(self, seeds: Mapping[int, float], query: Query, backward: bool) -> Tree:
        if backward:
            is_wall = Lens(self._board, query).is_wall
            seeds = {cell: g for cell, g in seeds.items() if g <= query.limit and not is_wall(cell)}
        tree = Tree(self._board, query, seeds, (), self._path_type, backward=backward)
        tree.advance(sys.maxsize)
        return tree
