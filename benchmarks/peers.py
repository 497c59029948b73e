"""Each library, built beforehand and then called as its own documentation shows."""

import math
import runpy
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nano_astar
import numpy as np
import pyastar2d
import tcod.path
from pathfinding.core.grid import Grid as PathfindingGrid
from pathfinding.finder.a_star import AStarFinder
from w9_pathfinding import envs, pf

# By path, since one of the peers installs a package named `tests`.
SUPPORT = Path(__file__).parents[1] / "tests/support"
textbook_astar = runpy.run_path(str(SUPPORT / "textbook.py"))["astar"]


@dataclass
class Peer:
    name: str
    find: Callable[[Any, Any], Any]
    flipped: bool = False  # Whether it takes and gives (row, column).
    cells: Callable[[Any], Any] = lambda result: result

    def runner(self, pairs: list) -> Callable[[], None]:
        find, pairs = self.find, self._native(pairs)

        def run() -> None:
            for start, goal in pairs:
                find(start, goal)

        return run

    def path_costs(self, pairs: list, costs: np.ndarray, diagonal: float) -> list[float]:
        """Price the paths that it finds, by gridstar's rule."""
        totals = []
        for start, goal in self._native(pairs):
            cells = np.asarray(self.cells(self.find(start, goal)))
            x, y = cells.T[::-1] if self.flipped else cells.T
            factors = np.where(np.diff(x) * np.diff(y), diagonal, 1)
            totals.append(float(costs[y[1:], x[1:]] @ factors))
        return totals

    def _native(self, pairs: list) -> list:
        return [(a[::-1], b[::-1]) for a, b in pairs] if self.flipped else pairs


def nano(costs: np.ndarray, moves: int) -> Peer:
    walls, astar = np.isinf(costs).astype(np.uint8), nano_astar.astar

    def four(a: Any, b: Any) -> Any:
        return astar(walls, a, b, heuristic="manhattan", diagonal=False)

    find = four if moves == 4 else lambda a, b: astar(walls, a, b)
    return Peer("nano-astar", find, flipped=True, cells=lambda result: result[0])


def pyastar(costs: np.ndarray, _moves: int) -> Peer:
    weights, astar = costs.astype(np.float32), pyastar2d.astar_path
    return Peer("pyastar2d", lambda a, b: astar(weights, a, b), flipped=True)


def w9(costs: np.ndarray, moves: int | str) -> Peer:
    rows = np.where(np.isinf(costs), -1, costs).tolist()
    if moves == "odd-r":
        board = envs.HexGrid(rows)
    elif moves == 4:
        board = envs.Grid(rows)
    else:
        rule = envs.DiagonalMovement.only_when_no_obstacle
        board = envs.Grid(
            rows, diagonal_movement=rule, diagonal_movement_cost_multiplier=math.sqrt(2)
        )
    return Peer("w9-pathfinding", pf.AStar(board).find_path)


def textbook(costs: np.ndarray, _moves: int, *, arrays: bool = False) -> Peer:
    walls = np.isinf(costs).astype(int)
    rows = walls if arrays else walls.tolist()
    return Peer("the textbook code", lambda a, b: textbook_astar(rows, a, b))


def python_pathfinding(costs: np.ndarray, _moves: int) -> Peer:
    board, finder = PathfindingGrid(matrix=np.isfinite(costs).astype(int).tolist()), AStarFinder()

    def find(a: Any, b: Any) -> Any:
        return finder.find_path(board.node(*a), board.node(*b), board)[0]

    return Peer("pathfinding", find, cells=lambda nodes: [(node.x, node.y) for node in nodes])


def tcod_field(costs: np.ndarray) -> Callable[[tuple[int, int]], np.ndarray]:
    """Return a function that gives the costs of walks *from* a cell, for whole-number costs."""
    whole = np.where(np.isinf(costs), 0, costs).astype(np.int32)

    def field(goal: tuple[int, int]) -> np.ndarray:
        distances = tcod.path.maxarray(whole.shape, np.int32)
        distances[goal[::-1]] = 0
        return tcod.path.dijkstra2d(distances, whole, 1, out=distances)

    return field
