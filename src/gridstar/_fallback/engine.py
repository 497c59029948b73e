"""Answers each kind of query with the plain A*, or where it can with jump point search."""

from __future__ import annotations

import sys
from array import array
from itertools import compress, pairwise
from math import inf
from operator import not_

from gridstar._model.input.cells import CellSet
from gridstar._model.input.query import Query
from gridstar._model.shaping.straighten import tidied

from .features import features
from .jump_point import SUPPORTED_FEATURES, JumpPointSearch
from .lock import FairLock
from .scan_lines import ScanLines
from .trees import FieldTree, ReachTree, SearchTree

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from gridstar._model import contract
    from gridstar._model.contract import Result
    from gridstar._model.input.cells import CellAmounts
    from gridstar._model.map.grid_map import GridMap
    from gridstar._model.types import Cell, Pair


class Engine:
    """Implements `contract.Engine`."""

    def __init__(self, grid_map: GridMap, path_type: Any) -> None:
        self._map, self._geometry, self._path_type = grid_map, grid_map.geometry, path_type
        self._lock = FairLock()
        self._scan_lines = ScanLines(grid_map)
        # The least and the greatest cost of an open cell, by row and in all, as of `_version`.
        self._row_least: dict[int, float] = {}
        self._row_most: dict[int, float] = {}
        self._version, self._range = -1, (1.0, 1.0)

    def read(self, function: Callable[..., Result], *arguments: Any) -> Result:
        with self._lock:
            return function(*arguments)

    edit = read

    def prepare(self, baseline: GridMap) -> None:
        pass

    def path(self, start: Pair, goal: Pair, options: Any) -> Any:
        index, query = self._geometry.index(start, "start"), Query(self._geometry, options)
        goals = CellSet(self._geometry, array("i", query.goal(goal)), 1)
        return self.find_path(index, goals, query.exempting(index, goals.index_at(0), None))

    def find_path(self, start: int, goals: CellSet, query: Query) -> Any:
        with self._lock:
            if not goals.count:
                return None
            least, most = self._cost_range()
            if features(self._map, query, goals.count, least < most) <= SUPPORTED_FEATURES:
                return self._jump(start, goals.index_at(0), query, least)
            tree = self.search(start, goals, query)
            tree.advance(sys.maxsize)
            return tree.path()

    def _jump(self, start: int, goal: int, query: Query, cost: float) -> Any:
        geometry, rules = self._geometry, self._geometry.rules
        self._scan_lines.forget_edited()
        cells = JumpPointSearch(self._map, self._scan_lines, start, goal).find()
        if cells is None:
            return None
        straight = sum(abs(b - a) in (1, geometry.stride) for a, b in pairwise(cells))
        length = straight + (len(cells) - 1 - straight) * rules.diagonal
        xy = geometry.coordinates(array("i", cells))
        return self._path_type(tidied(self._map, query, xy) or xy, length * cost, True, rules.moves)

    def paths(self, ends: array[int], found: list[Any], first: int, stop: int) -> int:
        start, goal = map(self._geometry.cell, ends[2 * first : 2 * first + 2])
        found[first] = self.path(start, goal, None)
        return first + 1

    def connected(self, start: int, goal: int, query: Query) -> bool:
        goals = CellSet(self._geometry, array("i", self._geometry.cell(goal)), 1)
        return self.find_path(start, goals, query) is not None

    def search(self, start: int, goals: CellSet, query: Query) -> SearchTree:
        return SearchTree(self._map, self._min_cost, self._path_type, start, goals, query)

    def reach(self, start: int, query: Query) -> ReachTree:
        return self.read(ReachTree, self._map, self._min_cost, self._path_type, start, query)

    def field(self, goals: CellAmounts, query: Query) -> FieldTree:
        return self.read(FieldTree, self._map, self._min_cost, goals, query)

    def steer(self, tree: contract.FieldTree, cell: Pair) -> Cell | None:
        here = self._geometry.index(cell, "cell")
        target = self.read(tree.next, here)
        return None if target in (0, here) else self._geometry.cell(target)

    def _min_cost(self) -> float:
        """Return the least that a straight step can cost."""
        return self._cost_range()[0] * self._map.factors.least

    def _cost_range(self) -> tuple[float, float]:
        """Return the least and the greatest cost of an open cell. Only edited rows are reread."""
        grid_map, geometry = self._map, self._geometry
        if not grid_map.cost_mask:
            return grid_map.costs[0], grid_map.costs[0]
        if self._version != grid_map.log.version:
            whole = [(0, 0, geometry.width, geometry.height)]
            areas = whole if self._version < 0 else grid_map.log.since(self._version)
            for y in {y for _, top, _, height in areas for y in range(top, top + height)}:
                row = slice(geometry.index_of(0, y), geometry.index_of(geometry.width, y))
                costs = list(compress(grid_map.costs[row], map(not_, grid_map.walls[row])))
                self._row_least[y] = min(costs, default=inf)
                self._row_most[y] = max(costs, default=0.0)
            least, most = min(self._row_least.values()), max(self._row_most.values())
            self._range = (least, most) if most else (1.0, 1.0)
            self._version = grid_map.log.version
        return self._range
