"""Comparisons with the peers, map by map."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from statistics import geometric_mean
from typing import Any

import numpy as np

import gridstar
from gridstar import Grid

from . import peers
from .maps import Map
from .timing import figure, race

Timing = Callable[[Map], tuple[float, float]]  # Our time and the fastest peer's.


@dataclass
class Contest:
    name: str
    against: str
    target: str
    time: Timing

    def row(self, boards: list[Map]) -> list[str]:
        ratios = [theirs / ours for ours, theirs in map(self.time, boards)]
        mean = f"**{figure(geometric_mean(filter(math.isfinite, ratios)))}**"
        return [self.name, self.against, self.target, mean, *map(figure, ratios)]


@dataclass
class Paths:
    """Times `numpy.asarray(grid.path(a, b))`, since the peers return every cell."""

    rivals: list[Callable[[np.ndarray, Any], peers.Peer]]
    terrain: str = "one_cost"
    moves: int | str = 4
    rules: dict[str, Any] = field(default_factory=dict)
    edit: Callable[[Grid, Map], object] | None = None
    options: Callable[[Map], dict[str, Any]] | None = None
    prepare: bool = False

    def __call__(self, map_: Map) -> tuple[float, float]:
        costs = getattr(map_, self.terrain)
        grid = Grid.from_costs(costs, moves=self.moves, **self.rules)
        if self.edit:
            self.edit(grid, map_)
        if self.prepare:
            grid.prepare()
        options = self.options(map_) if self.options else {}
        rivals = [make(costs, self.moves) for make in self.rivals]
        pairs = [pair for pair in map_.pairs if grid.path(*pair, **options) is not None]
        if len(pairs) < len(map_.pairs) / 4:  # A big unit fits through few of some maps' gaps.
            return math.nan, math.nan
        self._check(grid, pairs, options, costs, rivals)

        def ours() -> None:
            for start, goal in pairs:
                np.asarray(grid.path(start, goal))

        def ours_with_options() -> None:
            for start, goal in pairs:
                np.asarray(grid.path(start, goal, **options))

        runners = [rival.runner(pairs) for rival in rivals]
        mine, *theirs = race(ours_with_options if options else ours, *runners)
        return mine, min(theirs)

    def _check(self, grid: Grid, pairs: list, options: dict, costs: Any, rivals: list) -> None:
        found = [grid.path(*pair, **options).cost for pair in pairs]
        if self.rules or self.edit or options:
            # No peer plays by these rules, so plain heap-driven A* is the judge.
            searches = [grid.search(*pair, **options) for pair in pairs]
            answers = [[search.step(10**9) and search.path.cost for search in searches]]
        else:
            diagonal = grid.diagonal_cost if self.moves == 8 else 1
            answers = [rival.path_costs(pairs, costs, diagonal) for rival in rivals]
        for expected in answers:
            np.testing.assert_allclose(found, expected, rtol=1e-5)  # One peer sums in float32.


def drop_in(map_: Map, *, arrays: bool) -> tuple[float, float]:
    rows = map_.walls.astype(int) if arrays else map_.walls.tolist()
    textbook = peers.textbook(map_.one_cost, 4, arrays=arrays)
    ours = peers.Peer("gridstar", partial(gridstar.astar, rows))
    assert all(ours.find(*pair) == textbook.find(*pair) for pair in map_.pairs)
    mine, theirs = race(ours.runner(map_.pairs), textbook.runner(map_.pairs))
    return mine, theirs


def whole_field(map_: Map, *, terrain: str) -> tuple[float, float]:
    costs = getattr(map_, terrain)
    grid, tcod_field = Grid.from_costs(costs), peers.tcod_field(costs)
    goals = [goal for _, goal in map_.pairs[::10]]
    for x, y in goals:
        ours = np.asarray(grid.field([(x, y)]))
        reached = np.isfinite(ours)
        # The walk back pays for the other end.
        assert np.array_equal((ours + costs - costs[y, x])[reached], tcod_field((x, y))[reached])

    def our_fields() -> None:
        for goal in goals:
            np.asarray(grid.field([goal]))

    def their_fields() -> None:
        for goal in goals:
            tcod_field(goal)

    mine, theirs = race(our_fields, their_fields)
    return mine, theirs


def block_and_path(map_: Map) -> tuple[float, float]:
    grid = Grid(map_.walls)
    paths = [path for pair in map_.pairs if len(path := grid.path(*pair)) > 2]
    jobs = [(path[0], path[-1], path[len(path) // 2]) for path in paths]

    def ours() -> None:
        for start, goal, door in jobs:
            grid.block(door)
            np.asarray(grid.path(start, goal))
            grid.unblock(door)

    pairs = [job[:2] for job in jobs]
    mine, *theirs = race(ours, *(make(map_.one_cost, 4).runner(pairs) for make in FOUR))
    return mine, min(theirs)


def on_fewer_queries(timing: Timing) -> Timing:
    """Against code in plain Python, every fifth query takes long enough."""
    return lambda map_: timing(replace(map_, pairs=map_.pairs[2::5]))


def some_cells(map_: Map, count: int) -> list[tuple[int, int]]:
    cells = np.argwhere(map_.walls == 0)[:, ::-1].tolist()
    return [(x, y) for x, y in random.Random(6).sample(cells, count)]


def add_fences(grid: Grid, map_: Map) -> None:
    for cell in some_cells(map_, 100):
        for other in grid.neighbors(cell)[:1]:
            grid.add_fence(cell, other)


def add_portals(grid: Grid, map_: Map) -> None:
    cells = some_cells(map_, 8)
    for a, b in zip(cells[:4], cells[4:], strict=True):
        grid.add_portal(a, b)


FOUR, BEST = [peers.nano, peers.pyastar], "the fastest peer"
NANO, PYASTAR, W9, TEXTBOOK = "nano-astar", "pyastar2d", "w9-pathfinding", "the textbook code"
eight = partial(Paths, [peers.nano], moves=8)
terrain_4, terrain_8 = partial(Paths, [peers.pyastar]), partial(Paths, [peers.w9], moves=8)

COMPILED = [
    Contest("`astar` on lists", TEXTBOOK, "100", on_fewer_queries(partial(drop_in, arrays=False))),
    Contest("`astar` on arrays", TEXTBOOK, "100", on_fewer_queries(partial(drop_in, arrays=True))),
    Contest("One cost, 4 moves", BEST, "30", Paths(FOUR)),
    Contest("One cost, 8 moves", NANO, "40", eight()),
    Contest('8 moves, `corners="cut"`', NANO, "4", eight(rules={"corners": "cut"})),
    Contest('8 moves, `corners="squeeze"`', NANO, "4", eight(rules={"corners": "squeeze"})),
    Contest("8 moves, `diagonal_cost=1`", NANO, "4", eight(rules={"diagonal_cost": 1})),
    Contest("Five costs, 4 moves", PYASTAR, "4", terrain_4("five_costs")),
    Contest("Five costs, 8 moves", W9, "6", terrain_8("five_costs")),
    Contest("A few swamps, 4 moves", PYASTAR, "", terrain_4("swamps")),
    Contest("A few swamps, 8 moves", W9, "", terrain_8("swamps")),
    Contest("Float costs, 4 moves", PYASTAR, "3", terrain_4("floats")),
    Contest("Float costs, 8 moves", W9, "4", terrain_8("floats")),
    Contest("Prepared: one cost, 4 moves", BEST, "", Paths(FOUR, prepare=True)),
    Contest("Prepared: one cost, 8 moves", NANO, "70", eight(prepare=True)),
    Contest("Prepared: five costs, 4 moves", PYASTAR, "15", terrain_4("five_costs", prepare=True)),
    Contest("Prepared: five costs, 8 moves", W9, "20", terrain_8("five_costs", prepare=True)),
    Contest("Prepared: float costs, 4 moves", PYASTAR, "15", terrain_4("floats", prepare=True)),
    Contest("Prepared: float costs, 8 moves", W9, "20", terrain_8("floats", prepare=True)),
    Contest("Field, one cost", "tcod", "10", partial(whole_field, terrain="one_cost")),
    Contest("Field, five costs", "tcod", "3", partial(whole_field, terrain="five_costs")),
    Contest("Block, path, unblock", BEST, "15", block_and_path),
    Contest(
        "50 avoided cells", BEST, "4", Paths(FOUR, options=lambda m: {"avoid": some_cells(m, 50)})
    ),
    Contest("`size=2`", BEST, "4", Paths(FOUR, options=lambda _: {"size": 2})),
    Contest("Hexes", W9, "6", Paths([peers.w9], moves="odd-r")),
    Contest("100 fences", BEST, "2", Paths(FOUR, edit=add_fences)),
    Contest("4 portals", BEST, "2", Paths(FOUR, edit=add_portals)),
    Contest("`turn_cost=0.001`", BEST, "0.5", Paths(FOUR, options=lambda _: {"turn_cost": 0.001})),
]
FALLBACK = [
    Contest("Fallback `astar`", TEXTBOOK, "1.5", on_fewer_queries(partial(drop_in, arrays=False))),
    Contest("Fallback `Grid.path`", TEXTBOOK, "2", on_fewer_queries(Paths([peers.textbook]))),
    Contest(
        "Fallback `Grid.path`",
        "pathfinding",
        "",
        on_fewer_queries(Paths([peers.python_pathfinding])),
    ),
]
