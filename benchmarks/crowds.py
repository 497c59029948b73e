"""How many units of a `Crowd` arrive, how soon, and at what price."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from statistics import mean
from time import perf_counter

import numpy as np
from pymapf.algorithms.pibt import PIBT
from pymapf.core.grid import GridMap
from pymapf.core.solver import Agent, MAPFProblem
from w9_pathfinding import envs, mapf

from gridstar import Crowd, Grid

from . import maps, scenes
from .scenes import Scene
from .timing import duration, each, figure, race

SEEDS, PEER_SEEDS = 20, 3
PATIENCE = 10  # A scene may take this many times the steps of its longest lone path.

SCENES_HEADER = [
    "Scene",
    "Moves",
    "Arrived",
    "Within 2",
    "Mean steps",
    "Most steps",
    "A unit's step",
]
PEERS_HEADER = [
    "Scene",
    "gridstar",
    "pymapf's PIBT",
    "w9-pathfinding's WHCA*",
    "Times PIBT's speed",
]
SPEED_HEADER = ["Work", "Measured", "Beside", "Times as long", "Limit"]

OWN_GOALS = {  # The peers take only these, in which every unit is one cell and has its own goal.
    "Two rooms trade 20 units each through a corridor": scenes.corridor,
    "200 units on 32 x 32 with 10 percent walls": scenes.rubble,
    "150 units in a dungeon": scenes.dungeon,
    "200 units in a warehouse": scenes.warehouse,
}
Outcome = tuple[float, float]  # The share that arrived, and the time of one unit's step.


def sent(grid: Grid, scene: Scene) -> Crowd:
    crowd = Crowd(grid)
    for unit, (start, goal) in enumerate(zip(scene.starts, scene.goals, strict=True)):
        crowd.add(unit, start, size=scene.sizes.get(unit, 1))
        crowd.send(unit, goal)
    return crowd


def longest_lone_path(grid: Grid, scene: Scene) -> int:
    ends = enumerate(zip(scene.starts, scene.goals, strict=True))
    return max(len(grid.path(*pair, size=scene.sizes.get(unit, 1))) - 1 for unit, pair in ends)


def play(scene: Scene, moves: int) -> tuple[float, float, float, float]:
    """Return the shares that arrive in the end and within 2 lone paths, the steps and the time."""
    grid = Grid(scene.walls, moves=moves)
    lone, steps, early = longest_lone_path(grid, scene), 0, 1.0
    began = perf_counter()
    crowd = sent(grid, scene)
    while steps < PATIENCE * lone and (crowd.step() or not all(map(crowd.arrived, crowd))):
        steps += 1
        if steps == 2 * lone:
            early = mean(map(crowd.arrived, crowd))
    seconds = (perf_counter() - began) / steps / len(crowd)
    return mean(map(crowd.arrived, crowd)), early, steps / lone, seconds


def percent(share: float) -> str:
    return f"{100 * share:.4g}%"


def scene_rows(boards: list[maps.Map], chosen: Callable[[str], object]) -> Iterator[list[str]]:
    large = next((board for board in boards if board.name in ("den520d", "rooms")), boards[0])
    everything = OWN_GOALS | {
        f"1,000 units on `{large.name}`": partial(scenes.scattered, walls=large.walls, count=1000),
        "120 units sent to one cell": scenes.rally,
        "20 vehicles and 50 soldiers pass a gap": scenes.gap,
    }
    for name, make in everything.items():
        for moves in (4, 8):
            if chosen(f"{name} {moves}"):
                games = [play(make(Random(seed)), moves) for seed in range(SEEDS)]
                arrived, early, steps, seconds = zip(*games, strict=True)
                shares = percent(mean(arrived)), percent(mean(early))
                lengths = f"{mean(steps):.1f}", f"{max(steps):.1f}"
                yield [name, str(moves), *shares, *lengths, duration(mean(seconds))]


def by_crowd(scene: Scene, _most_steps: int) -> Outcome:
    arrived, *_, seconds = play(scene, 4)
    return arrived, seconds


def by_pibt(scene: Scene, most_steps: int) -> Outcome:
    ends = enumerate(zip(scene.starts, scene.goals, strict=True))
    agents = [Agent(str(unit), start[::-1], goal[::-1]) for unit, (start, goal) in ends]
    problem, solver = MAPFProblem(GridMap(scene.walls), agents), PIBT(max_timestep=most_steps)
    began = perf_counter()
    solution = solver.solve(problem)
    seconds = perf_counter() - began
    if solution:
        return 1.0, seconds / solution.makespan / len(agents)
    # Only an observer hears how far it got. That slows it down, so this is a run of its own.
    steps = []
    solver.solve(problem, lambda event: event.kind == "expand" and steps.append(event["open"]))
    return 1 - steps[-1] / len(agents), seconds / len(steps) / len(agents)


def by_whca(scene: Scene, most_steps: int) -> Outcome:
    """It gives paths for all the units or for none."""
    board = envs.Grid(np.where(scene.walls, -1, 1).tolist(), edge_collision=True)
    began = perf_counter()
    paths = mapf.WHCAStar(board).mapf(scene.starts, scene.goals, max_length=most_steps)
    seconds = perf_counter() - began
    return float(bool(paths)), seconds / sum(map(len, paths)) if paths else float("nan")


def peer_rows(chosen: Callable[[str], object]) -> Iterator[list[str]]:
    for name, make in OWN_GOALS.items():
        if chosen(name):
            games = [make(Random(seed)) for seed in range(PEER_SEEDS)]
            limits = [PATIENCE * longest_lone_path(Grid(game.walls), game) for game in games]
            cells, times = [], []
            for solve in (by_crowd, by_pibt, by_whca):
                shares, seconds = zip(*map(solve, games, limits), strict=True)
                times.append(np.nanmean(seconds) if any(shares) else 0)
                time = f", {duration(times[-1])}" if any(shares) else ""
                cells.append(percent(mean(shares)) + time)
            yield [name, *cells, figure(times[1] / times[0])]


def speed_rows() -> Iterator[list[str]]:
    board = maps.with_queries("open", (maps.smooth_noise((512, 512), 32) > 0.72).astype(np.uint8))
    grid, dice = Grid.from_costs(board.five_costs, moves=8), Random(1)
    centre = board.pairs[0][0]
    cells = [*grid.reachable(centre, np.inf)]

    def beside(work: str, other: str, limit: str, times: list[float]) -> list[str]:
        ours, theirs = times
        return [work, duration(ours), f"{other}: {duration(theirs)}", figure(ours / theirs), limit]

    def crowd_of(starts: list, goals: list) -> Crowd:
        crowd = sent(grid, Scene([], starts, goals))
        crowd.step()
        return crowd

    field, starts = grid.field([centre]), dice.sample(cells, 10_000)
    crowd = crowd_of(starts, [field] * len(starts))
    times = race(crowd.step, lambda: [field.next(cell) for cell in starts])
    yield beside("A step of 10,000 units that share a field", "`Field.next` for each", "4", times)

    crowd, few = crowd_of(starts, [field] * len(starts)), crowd_of(starts[:10], [field] * 10)
    times = race(partial(crowd.step, range(10)), few.step)
    yield beside("A step with ten of them ready", "a crowd of ten", "", times)

    crowd, few = crowd_of(starts, starts), crowd_of(starts[:10], starts[:10])
    times = each(crowd.step, few.step, times=100)
    yield beside("A step of 10,000 units at rest", "a crowd of ten", "", times)

    starts, goals = dice.sample(cells, 1000), dice.sample(cells, 1000)
    times = race(
        partial(crowd_of, starts[:300], goals[:300]),
        lambda: [*map(grid.path, starts[:300], goals[:300])],
    )
    yield beside("Sending 300 units to goals of their own, and a step", "their paths", "3", times)

    tracemalloc.start()
    crowd = crowd_of(starts, goals)
    megabytes = tracemalloc.get_traced_memory()[0] / 1e6
    tracemalloc.stop()
    yield ["The memory of 1,000 such units", f"{figure(megabytes)} MB", "", "", "100 MB"]
