"""Situations that could cost a whole frame, each beside the ordinary call that it should match."""

import itertools
import random
from collections.abc import Callable, Iterator
from functools import cache, partial
from statistics import mean, median
from time import perf_counter

import numpy as np

from gridstar import WALL, Grid

from . import maps
from .timing import duration, figure, finished, one_call

SIDE = 1024
Row = list[str]
Cell = tuple[int, int]


@cache
def _terrain_costs() -> np.ndarray:
    return maps.Map("", np.zeros((SIDE, SIDE), np.uint8), []).five_costs


def terrain(side: int = SIDE) -> Grid:
    """Return five costs with no walls. Grids of any side are alike round (32, 32)."""
    return Grid.from_costs(_terrain_costs()[:side, :side], moves=8)


def plain(side: int = SIDE, moves: int = 8) -> Grid:
    return Grid(np.zeros((side, side), np.uint8), moves=moves)


def ring(centre: Cell, radius: int = 1) -> list[Cell]:
    square = itertools.product(range(-radius, radius + 1), repeat=2)
    return [(centre[0] + x, centre[1] + y) for x, y in square if max(abs(x), abs(y)) == radius]


def compared(
    name: str, call: Callable[[], object], beside: str, usual: Callable[[], object]
) -> Row:
    ours, theirs = one_call(call), one_call(usual)
    return [name, duration(ours), f"{beside}: {duration(theirs)}", figure(ours / theirs)]


def near_goals() -> Iterator[Row]:
    start, goal = (24, 32), (32, 32)

    def on_two_sizes(name: str, edit: Callable[[Grid], object], **options: object) -> Row:
        calls = []
        for grid in terrain(), terrain(64):
            edit(grid)
            calls.append(partial(grid.path, start, goal, **options))
        return compared(name, calls[0], "on 64²", calls[1])

    def wall_in(grid: Grid) -> None:
        for cell in ring(goal, 3):
            grid.block(cell)

    def wall_in_and_fence(grid: Grid) -> None:
        wall_in(grid)
        grid.add_fence((60, 60), (60, 61), one_way=True)

    yield on_two_sizes("A goal ringed by `avoid`", id, avoid=ring(goal))
    yield on_two_sizes("The same, with `partial`", id, avoid=ring(goal), partial=True)
    for option in {"avoid": [(5, 5)]}, {"size": 2}, {"extra_cost": {(5, 5): 1}}, {"within": 1}:
        yield on_two_sizes(f"A walled-in goal, with `{next(iter(option))}`", wall_in, **option)
    yield on_two_sizes("A walled-in goal, with a fence elsewhere", wall_in_and_fence)
    start = (27, 32)
    yield on_two_sizes("`extra_cost={goal: 1000}`, five steps away", id, extra_cost={goal: 1000})


def shut_doors() -> Iterator[Row]:
    grid, door, ends = terrain(), (512, 500), ((509, 500), (515, 500))
    grid.block((512, 0, 1, SIDE))
    grid.unblock(door)
    whole = partial(finished, grid.field, [door])
    for name, value in ("avoid", [door]), ("size", 2), ("stop_at", [door]):
        call = partial(grid.path, *ends, **{name: value})
        yield compared(
            f"The only door between two halves, shut by `{name}`", call, "a field", whole
        )


def local_reads() -> Iterator[Row]:
    grid, rng = terrain(), random.Random(11)
    whole = partial(finished, grid.field, [(500, 500)])

    def read_near_goal() -> object:
        return grid.field([(500, 500)]).next((540, 500))

    yield compared("A new field, read 40 cells from its goal", read_near_goal, "all of it", whole)
    goals = [(rng.randrange(SIDE), rng.randrange(SIDE)) for _ in range(3000)]
    in_range = partial(grid.path_to_any, (500, 500), goals, within=8)
    name = "3,000 goals, with `within=8` and `in_sight`"
    yield compared(name, partial(in_range, in_sight=True), "without sight", in_range)
    grid.prepare()
    far = partial(grid.path, (50, 100), (900, 800))
    yield compared("`within=1` on a prepared grid", partial(far, within=1), "without", far)


def partial_paths() -> Iterator[Row]:
    grid = terrain()
    grid.block((300, 300, 400, 400))
    deep, shallow = (partial(grid.path, (290, 500), (x, 500), partial=True) for x in (370, 360))
    yield compared("`partial`, 70 cells into a lake", deep, "60 cells", shallow)

    def into_pens() -> float:
        grid = terrain()
        grid.prepare()
        for line in range(400, 621, 11):
            grid.block((line, 400, 1, 221))
            grid.block((400, line, 221, 1))
        began = perf_counter()
        grid.path((5, 5), (515, 515), partial=True)
        return perf_counter() - began

    pens, field = (
        min(into_pens() for _ in range(2)),
        one_call(partial(finished, grid.field, [(5, 5)])),
    )
    name = "`partial` into pens built after `prepare`, the first time"
    yield [name, duration(pens), f"a field: {duration(field)}", figure(pens / field)]


def odd_cells() -> Iterator[Row]:
    rng = random.Random(8)
    cells = [(rng.randrange(SIDE), rng.randrange(SIDE)) for _ in range(56)]
    pairs = list(zip(cells[16:36], cells[36:], strict=True))

    def journeys(grid: Grid, **options: object) -> Callable[[], object]:
        return lambda: [grid.path(*pair, **options) for pair in pairs]

    usual = journeys(plain())
    for cost, count in itertools.product((2, 0.5, 1e10), (1, 16)):
        grid = plain()
        for cell in cells[:count]:
            grid.set_cost(cell, cost)
        yield compared(f"20 paths, with {count} of cost {cost:g}", journeys(grid), "none", usual)

    grid = plain()
    for cost, cell in zip([0.1, *range(2, 34)], cells, strict=False):
        grid.set_cost(cell, cost)
    for cell in cells:
        grid.set_cost(cell, 1)
    yield compared("20 paths, after 33 costs were undone", journeys(grid), "before", usual)
    yield compared(
        "20 paths, `within=64`", journeys(grid, within=64), "63", journeys(grid, within=63)
    )
    grid.add_fence((5, 5), (5, 6))
    yield compared(
        "20 paths, with a fence and `within=2`", journeys(grid, within=2), "neither", usual
    )


def far_away_things() -> Iterator[Row]:
    rng, grid, other = random.Random(9), terrain(), terrain()
    for _ in range(1000):
        other.add_portal(*((rng.randrange(100, SIDE), rng.randrange(SIDE)) for _ in range(2)))
    linked, usual = (partial(each.path, (30, 30), (34, 32)) for each in (other, grid))
    yield compared("Four steps, with 1,000 portals elsewhere", linked, "none", usual)

    def edit_and_query(each: Grid) -> None:
        for edit in each.add_portal, each.remove_portal:
            edit((500, 500), (700, 300))
            each.path((30, 30), (34, 32))

    for _ in range(59_000):
        other.add_portal(*((rng.randrange(100, SIDE), y) for y in rng.sample(range(SIDE), 2)))
    linked, usual = (partial(edit_and_query, each) for each in (other, grid))
    yield compared("Two portal edits and short paths, among 60,000 portals", linked, "none", usual)

    other = terrain()
    other.set_cost((900, 900), 0.04)
    cheap, usual = (lambda each=each: list(each.reachable((30, 30), 6)) for each in (other, grid))
    yield compared("`reachable(cell, 6)`, with a cost of 0.04 elsewhere", cheap, "none", usual)

    # With eight moves the time depends much on the goal, so there are several.
    pairs = [((0, 0), (SIDE - 1, y)) for y in range(100, SIDE, 100)]
    for moves in 4, 8:
        grid = plain(moves=moves)
        yield compared(
            f"10 paths across an empty map, {moves} moves, `turn_cost=0.001`",
            lambda grid=grid: [grid.path(*ends, turn_cost=0.001) for ends in pairs],
            "as `Search`es",
            lambda grid=grid: [grid.search(*ends, turn_cost=0.001).step(10**9) for ends in pairs],
        )


def step_factors() -> Iterator[Row]:
    rng, heights = random.Random(11), 20 * maps.smooth_noise((SIDE, SIDE))
    cells = [(rng.randrange(SIDE), rng.randrange(SIDE)) for _ in range(76)]
    pairs = list(zip(cells[:20], cells[20:40], strict=True))

    def journeys(grid: Grid, count: int) -> Callable[[], object]:
        return lambda: [grid.path(*pair) for pair in pairs[:count]]

    def whole_field(grid: Grid) -> Callable[[], object]:
        return partial(finished, grid.field, [cells[0]])

    level, hilly = terrain(), terrain()
    hilly.set_slopes(heights)
    yield compared(
        "5 paths, with slopes everywhere", journeys(hilly, 5), "none", journeys(level, 5)
    )
    yield compared(
        "A field, with slopes everywhere", whole_field(hilly), "none", whole_field(level)
    )
    scales = itertools.cycle([2, 3])  # Setting the same slopes again would change nothing.
    yield compared(
        "`set_slopes`",
        lambda: hilly.set_slopes(heights, uphill=next(scales)),
        "`from_costs`",
        terrain,
    )
    for name, factors in ("2 and `WALL`", [2, WALL]), ("0.5, 2 and `WALL`", [0.5, 2, WALL]):
        grid = plain()
        for cell, factor in zip(cells[40:], itertools.cycle(factors)):
            grid.set_step_factor(cell, rng.choice([(1, 0), (0, 1), (-1, 0), (0, -1)]), factor)
        situation = f"20 paths, with 36 step factors of {name}"
        yield compared(situation, journeys(grid, 20), "none", journeys(plain(), 20))


def slices() -> Iterator[Row]:
    """Each step keeps its best of three searches, which leaves out the machine's own pauses."""
    grid, runs = terrain(), []
    for _ in range(3):
        search, times = grid.search((0, 0), (SIDE - 1, SIDE - 1)), []
        while not search.finished:
            began = perf_counter()
            search.step(1000)
            times.append(perf_counter() - began)
        runs.append((search, times))  # Kept, so that no search inherits another's memory.
    steps = list(map(min, *(times for _, times in runs)))
    worst, usual = max(steps), median(steps)
    yield [
        "The worst `Search.step(1000)`",
        duration(worst),
        f"the median: {duration(usual)}",
        figure(worst / usual),
    ]


def repairs(edits: int = 200) -> Iterator[Row]:
    for name, make in ("terrain", terrain), ("plain ground", plain):
        rng, grid, times = random.Random(10), make(), []
        field, whole = (
            grid.field([(300, 400)]),
            one_call(partial(finished, grid.field, [(300, 400)])),
        )
        np.asarray(field)
        cells = [(rng.randrange(SIDE), rng.randrange(SIDE)) for _ in range(edits // 2)]
        for edit, cell in itertools.product((grid.block, grid.unblock), cells):
            edit(cell)
            began = perf_counter()
            field.next((0, 0))
            times.append(perf_counter() - began)
        for which, time in ("mean", mean(times)), ("worst", max(times)):
            beside = f"a new field: {duration(whole)}"
            yield [
                f"A field's {which} read after an edit, on {name}",
                duration(time),
                beside,
                f"{time / whole:.2g}",
            ]


def rows() -> Iterator[Row]:
    """Yield each situation, its time, the ordinary call and the ratio of the two."""
    groups = (
        near_goals,
        shut_doors,
        local_reads,
        partial_paths,
        odd_cells,
        far_away_things,
        step_factors,
        slices,
        repairs,
    )
    for group in groups:
        yield from group()
