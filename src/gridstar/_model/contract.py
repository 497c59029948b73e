"""What the API asks of a back end. Only type checkers import this module.

Below this line a cell is an `int`, its index in the `Board`, and arguments are already checked.
The caller holds `reading` round a query and `writing` round an edit, unless a method takes it.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, Protocol, TypeAlias

from gridstar._api.path import Path
from gridstar._model.query import Query
from gridstar._shared.board import Board

Cell: TypeAlias = tuple[int, int]
Pair: TypeAlias = Iterable[Any]
"""Two numbers: a tuple, a list, a NumPy array, a `pygame.Vector2`."""
Rows: TypeAlias = "Sequence[Sequence[Any]] | memoryview"
Price: TypeAlias = Callable[[Any, int, int], float]
"""Gives the cost of a value that was found at x, y, or raises."""


class Tree(Protocol):
    """The cells that one search has reached, each with its cost and the cell it came from."""

    def advance(self, expansions: int) -> bool:
        """Expand at most so many cells. Return whether the search is over."""

    def answer(self) -> Path | None:
        """Return the path that a finished search found."""

    def latest(self) -> int:
        """Return the cell expanded last, or 0."""

    def cost(self, cell: int) -> float:
        """Return the least cost known for a cell, or infinity."""

    def estimate(self, cell: int) -> float:
        """Return the lower bound on the cost from a cell to the goal."""

    def parent(self, cell: int) -> int:
        """Return the cell that this one was reached from: itself for a seed, 0 if unreached."""

    def cells(self, closed: bool) -> list[Cell]:
        """Return the cells that were expanded, or those that wait to be."""

    def lineage(self, cell: int) -> array[int]:
        """Return a reached cell, its parent and so on, up to a seed."""

    def costs(self) -> array[float]:
        """Return `cost` for the whole map, row after row."""


class Engine(Protocol):
    """Searches one board."""

    @property
    def reading(self) -> AbstractContextManager[Any]:
        """Keeps edits out. Not re-entrant, so no caller's code may run inside."""

    @property
    def writing(self) -> AbstractContextManager[Any]:
        """Keeps searches and other edits out."""

    def cells_changed(self, x: int, y: int, width: int, height: int) -> None:
        """Take note of an edit to a rectangle of cells."""

    def links_changed(self, a: int, b: int) -> None:
        """Take note of an edit to the fence or portal between two cells."""

    def prepare(self, baseline: Board) -> None:
        """Speed up queries for as long as `board.baseline` stays. Takes its own locks."""

    def path(self, start: Pair, goal: Pair) -> Path | None:
        """Answer a query without options, from the user's cells. Takes its own lock."""

    def paths(self, ends: array[int], found: list[Path | None], first: int, stop: int) -> int:
        """Answer at least one query from `first`, and return the number of the next.

        Query `i` has no options and runs from `ends[2 * i]` to `ends[2 * i + 1]`. A call ends
        early after a moment, or for a waiting edit. Takes its own lock.
        """

    def find(self, start: int, goals: Sequence[int], query: Query) -> Path | None:
        """Return the cheapest path to any goal."""

    def connected(self, start: int, goal: int, query: Query) -> bool:
        """Return whether `find` would give a path."""

    def begin(self, start: int, goal: int, query: Query) -> Tree:
        """Return a plain A* search that has expanded nothing yet."""

    def flood(self, seeds: Mapping[int, float], query: Query, backward: bool) -> Tree:
        """Return the cheapest walks from the seeds, or to those that are open if `backward`."""


class Backend(Protocol):
    """The names that `_core` and `_fallback` both export, beside `Trail`, the base of `Path`."""

    @property
    def Engine(self) -> Callable[[Board, type[Path]], Engine]:
        """Makes an engine whose results are of the given class."""

    def astar(self, grid: Any, start: Pair, goal: Pair) -> list[Cell] | None:
        """Search the caller's own rows, as the tutorials do."""

    def read_walls(self, rows: Rows, board: Board) -> int:
        """Open the cells of a new board whose value is 0, and return their number."""

    def read_costs(self, rows: Rows, board: Board, price: Price, literal: bool) -> None:
        """Fill `board.costs`. With `literal`, a number that is a valid cost needs no `price`."""


def _check_both_back_ends() -> Collection[Backend]:
    """Make the type checker hold each back end to the contract."""
    from gridstar import _core, _fallback

    return _core, _fallback
