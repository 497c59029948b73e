"""What the API asks of a back end. Only type checkers and tests import this module.

Here a cell is an `int`, its index in the `Geometry`, and arguments are already checked. An engine
takes its own locks. Those of a tree's methods that read the map run inside `Engine.read`.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from .input.cells import CellAmounts, CellSet
from .input.query import Query
from .map.grid_map import GridMap
from .types import Area, Cell, Pair, Price, Rows

Result = TypeVar("Result")


class SearchTree(Protocol):
    """Plain A* that runs a slice at a time."""

    def advance(self, expansions: int) -> bool:
        """Expand at most so many cells. Return whether the search is over."""

    def survives(self, areas: list[Area]) -> bool:
        """Return whether its heuristic still holds, and it expanded no cell in these areas."""

    def path(self) -> Any:
        """Return the path that a finished search found, or None."""

    def latest(self) -> int:
        """Return the cell expanded last, or 0."""

    def cost(self, cell: int) -> float:
        """Return the least cost known for a cell, or infinity."""

    def estimate(self, cell: int) -> float:
        """Return the heuristic's lower bound on the cost from a cell to the goal."""

    def cells(self, closed: bool) -> list[Cell]:
        """Return the cells that were expanded, or those that wait to be."""


class ReachTree(Protocol):
    """The cheapest walks from one start, on the map as it was."""

    def cost(self, cell: int) -> float:
        """Return the cost of reaching a cell, or infinity."""

    def cells(self) -> list[Cell]:
        """Return the cells in reach, row by row."""

    def path(self, cell: int) -> Any:
        """Return the path to a cell that is in reach."""


class FieldTree(Protocol):
    """The cheapest walks to some goals. Each method searches only as far as it needs to."""

    def cost(self, cell: int, limit: float) -> float:
        """Return the cost of a cell's best walk plus its goal's starting value.

        It is infinite if there is no walk, or if it would be above the limit.
        """

    def next(self, cell: int) -> int:
        """Return the next cell of that walk: itself at its end, and 0 where `cost` is infinite."""

    def next_many(self, cells: array[int]) -> None:
        """Replace each cell with its `next`."""

    def walk(self, cell: int) -> array[int]:
        """Return a cell of finite cost, its `next` and so on to the end."""

    def costs(self) -> memoryview[float]:
        """Return every `cost`, laid out like the user's map."""


class Engine(Protocol):
    """Searches one map. Its paths are of the class that it was made with."""

    def read(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """Call a function while no edit can happen. No user's code may run inside."""

    def edit(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """Call a function that may edit the map, while nothing else uses it."""

    def prepare(self, baseline: GridMap) -> None:
        """Speed up queries for as long as this stays the map's baseline."""

    def path(self, start: Pair, goal: Pair, options: Any) -> Any:
        """Return a cheapest path or None, given the user's own cells and dict of options."""

    def find_path(self, start: int, goals: CellSet, query: Query) -> Any:
        """Return the cheapest path to any goal, or None."""

    def paths(self, ends: array[int], found: list[Any], first: int, stop: int) -> int:
        """Answer at least one query from `first`, and return the number of the next.

        Query `i` has no options and runs from `ends[2 * i]` to `ends[2 * i + 1]`. A call ends
        early after a moment, or for a waiting edit.
        """

    def connected(self, start: int, goal: int, query: Query) -> bool:
        """Return whether there is a path."""

    def search(self, start: int, goals: CellSet, query: Query) -> SearchTree:
        """Return a search that has expanded nothing yet. The caller is inside `read`."""

    def reach(self, start: int, query: Query) -> ReachTree:
        """Run Dijkstra's algorithm from a cell."""

    def field(self, goals: CellAmounts, query: Query) -> FieldTree:
        """Return Dijkstra's algorithm backward from the goals that are open, not yet begun."""

    def steer(self, tree: FieldTree, cell: Pair) -> Cell | None:
        """Return `tree.next` in the user's own cells, or None if that is no move."""


class Backend(Protocol):
    """The names that `_core` and `_fallback` both export, beside `astar` and `PathBuffer`."""

    @property
    def Engine(self) -> Callable[[GridMap, Any], Engine]:
        """Makes an engine from a map and a subclass of `PathBuffer`."""

    def read_walls(self, rows: Rows, passable: Any, grid_map: GridMap) -> None:
        """Fill in the walls of a new map."""

    def read_costs(self, rows: Rows, price: Price, literal: bool, grid_map: GridMap) -> None:
        """Fill in a new map's costs. With `literal`, a valid cost needs no `price`."""
