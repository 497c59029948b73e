"""Which short cut serves each situation, and how much work it leaves. Other tests check the paths.

Each bound leaves some room, and is below the count without the short cut.
"""

import random
import tracemalloc

import maps
import pytest

SIDE = 200
FAR = (1, 1), (190, 160)
NEAR = (92, 100), (100, 100)


def build(core, plan=None, terrain=maps.flat, **rules):
    rng = random.Random(1)
    walls = maps.filled(SIDE, SIDE) if plan is None else plan(rng, SIDE, SIDE)
    for cell in *FAR, *NEAR:
        maps.paint(walls, (*cell, 3, 3), 0)
    return core.Grid.from_costs(maps.priced(rng, walls, terrain), **rules)


def ring(x, y, radius=1):
    span = range(-radius, radius + 1)
    return [(x + dx, y + dy) for dx in span for dy in span if radius in (abs(dx), abs(dy))]


def light_noise(rng, width, height):
    return maps.noise(rng, width, height, density=0.08)


def lone_walls(rng, width, height):
    return maps.noise(rng, width, height, density=0.004)


def report(grid, *names):
    return tuple(map(grid._engine.last_query().get, names))


def work(grid):
    """What the last query's searches did, in the planner's units of about ten nanoseconds."""
    return grid._engine.last_query()["work"]


JUMPS = "jump point", "distance", "buckets"
SWEEPS = "sweeps", "distance", "heap"
TURNS = "turn cost", "distance", "buckets"
HEAP = "general", "distance", "heap"
SITUATIONS = {
    "rooms, 4 moves": (maps.rooms, maps.flat, 4, {}, JUMPS, 2900),
    "rooms, 8 moves": (maps.rooms, maps.flat, 8, {}, JUMPS, 4000),
    "a big unit": (maps.boxes, maps.flat, 8, {"size": 2}, JUMPS, 1100),
    "an extra cost": (maps.boxes, maps.flat, 8, {"extra_cost": {(50, 50): 3}}, JUMPS, 1300),
    "a range": (maps.boxes, maps.flat, 8, {"within": 64}, JUMPS, 500),
    "noise, 4 moves": (light_noise, maps.flat, 4, {}, SWEEPS, 4000),
    "noise, 8 moves": (maps.noise, maps.flat, 8, {}, SWEEPS, 9000),
    "whole costs, 4 moves": (maps.boxes, maps.few_costs, 4, {}, SWEEPS, 16_000),
    "whole costs, 8 moves": (maps.boxes, maps.few_costs, 8, {}, SWEEPS, 16_000),
    "floats": (maps.boxes, maps.hills, 4, {}, SWEEPS, 16_000),
    "a big unit on terrain": (maps.boxes, maps.hills, 8, {"size": 2}, SWEEPS, 16_000),
    "dead ends on terrain": (maps.boxes, maps.hills, 8, {"stop_at": [(9, 9)]}, SWEEPS, 16_000),
    "hexes": (maps.boxes, maps.flat, "odd-r", {}, SWEEPS, 9000),
    "turns, 4 moves": (maps.rooms, maps.flat, 4, {"turn_cost": 2}, JUMPS, 9600),
    "turns, 8 moves": (maps.rooms, maps.flat, 8, {"turn_cost": 2}, TURNS, 200_000),
    "small turns, 4 moves": (lone_walls, maps.flat, 4, {"turn_cost": 0.001}, JUMPS, 1600),
    "small turns, hexes": (None, maps.flat, "odd-r", {"turn_cost": 0.001}, HEAP, 4000),
}


@pytest.mark.parametrize("situation", SITUATIONS)
def test_each_situation_has_its_kernel(core, situation):
    plan, terrain, moves, options, kernel, most = SITUATIONS[situation]
    grid = build(core, plan, terrain, moves=moves)
    assert grid.path(*FAR, **options)
    assert report(grid, "kernel", "heuristic", "open_list") == kernel
    assert work(grid) <= most


@pytest.mark.parametrize("situation", SITUATIONS)
def test_every_short_cut_declines_a_feature_that_it_does_not_know(core, situation):
    plan, terrain, moves, options, _, _ = SITUATIONS[situation]
    grid = build(core, plan, terrain, moves=moves)
    grid.prepare()
    queries = [
        lambda: grid.path(*FAR, **options).cost,
        lambda: grid.path((1, 1), (2, 1)).cost,  # The direct walk.
        lambda: grid.connected((1, 1), (2, 2)),  # The components.
        lambda: grid.field([(1, 1)]).path((3, 3)).cost,
        lambda: grid.reachable((1, 1), 30)[2, 2],
        lambda: grid.path((1, 1), (-5, 1), partial=True, max_cost=200).cost,
    ]
    expected = [query() for query in queries]
    grid._engine.pretend_unknown_feature()
    for query, answer in zip(queries, expected, strict=True):
        assert query() == pytest.approx(answer)
        assert report(grid, "kernel", "heuristic") in [("general", "distance"), ("general", "zero")]
        assert work(grid) > 0


@pytest.mark.parametrize("moves", [4, 8])
def test_a_clear_walk_to_a_near_goal_needs_no_search(core, moves):
    grid = build(core, moves=moves)
    assert grid.path((5, 5), (9, 12)).cost == pytest.approx(11 if moves == 4 else 3 + 4 * 2**0.5)
    assert work(grid) == 0


@pytest.mark.parametrize("cost", [1, 0.1])
def test_sweeps_cross_open_hexes_without_trying_every_tie(core, cost):
    grid = core.Grid.from_costs(maps.filled(SIDE, SIDE, cost), moves="odd-r")
    grid.path(*FAR)
    assert work(grid) <= 3000


@pytest.mark.parametrize("cost", [2, 0.5, 1e10])
def test_a_few_odd_cells_do_not_cost_a_map_its_jumps(core, cost):
    grid, rng = build(core, moves=8), random.Random(3)
    grid.set_cost([(rng.randrange(SIDE), rng.randrange(SIDE)) for _ in range(16)], cost)
    grid.path(*FAR)
    assert report(grid, "kernel", "precise") == ("jump point", False)
    assert work(grid) <= 160


@pytest.mark.parametrize(("factor", "heuristic"), [(3, "distance"), (0.5, "cheap steps")])
def test_a_few_step_factors_do_not_cost_a_map_its_jumps(core, factor, heuristic):
    grid, rng = build(core, moves=8), random.Random(3)
    for direction in (1, 0), (0, 1), (-1, 0), (0, -1):
        cells = [(rng.randrange(SIDE), rng.randrange(SIDE)) for _ in range(9)]
        grid.set_step_factor(cells, direction, factor)
    grid.path(*FAR)
    assert report(grid, "kernel", "heuristic") == ("jump point", heuristic)
    assert work(grid) <= 1000


def test_slopes_everywhere_are_swept(core):
    grid, rng = build(core, moves=8), random.Random(3)
    grid.set_slopes([[rng.random() for _ in range(SIDE)] for _ in range(SIDE)])
    grid.path(*FAR)
    assert report(grid, "kernel", "heuristic", "open_list") == SWEEPS


def test_costs_that_are_undone_leave_the_plan_as_it_was(core):
    grid = build(core, maps.rooms, moves=8)
    grid.path(*FAR)
    before = grid._engine.last_query()
    for x, cost in enumerate([0.1, *range(2, 40)]):
        grid.set_cost((1 + x % 12, 1 + x // 12), cost)
    grid.set_cost((1, 1, 12, 4), 1)
    grid.path(*FAR)
    assert grid._engine.last_query() == before


def test_a_few_portals_are_chained_into_the_heuristic(core):
    grid = build(core, terrain=maps.flat, moves="odd-r")
    grid.add_portal((20, 3), (3, 190))
    grid.add_portal((100, 150), (189, 161))
    grid.path(*FAR)
    assert report(grid, "heuristic") == ("chained portals",)
    assert work(grid) <= 2000


@pytest.mark.parametrize(
    "options",
    [
        {"avoid": ring(*NEAR[1])},
        {"avoid": ring(*NEAR[1]), "partial": True},
        {"avoid": ring(*NEAR[1], 3), "size": 2},
        {"avoid": ring(*NEAR[1], 3), "within": 1},
        {"extra_cost": {NEAR[1]: 1000}},
    ],
    ids=lambda options: "-".join(options),
)
def test_a_goal_that_is_shut_in_or_expensive_is_settled_from_its_own_side(core, options):
    grid = build(core, terrain=maps.few_costs, moves=8)
    grid.path(*NEAR, **options)
    assert work(grid) <= 1500


@pytest.mark.parametrize("moves", [4, 8, "odd-r"])
@pytest.mark.parametrize("shut_by", ["avoid", "stop_at", "size", "fence"])
def test_a_flood_shows_that_the_only_door_is_shut(core, moves, shut_by):
    if moves == "odd-r" and shut_by == "size":
        pytest.skip("hexes have no big units")
    rng, door = random.Random(5), (256, 300)
    grid = core.Grid.from_costs(maps.priced(rng, maps.filled(512, 512), maps.hills), moves=moves)
    grid.block([(x, y) for x in (255, 256, 257) for y in range(512) if y != door[1]])
    if shut_by == "fence":
        grid.add_fence(door, (257, 300), one_way=True)
    options = {"fence": {}, "size": {"size": 2}}.get(shut_by, {shut_by: [door]})
    assert grid.path((253, 300), (259, 300), **options) is None
    assert work(grid) < 20_000  # To sweep that half would take over 32,000.


def test_a_partial_path_into_a_lake_stays_on_its_shore(core):
    grid = build(core, terrain=maps.few_costs, moves=8)
    grid.block((40, 20, 159, 160))
    assert grid.path((35, 100), (115, 100), partial=True)[-1] == (39, 100)
    assert work(grid) <= 12_000


def test_failed_searches_label_the_map_and_then_cost_nothing(core):
    grid = build(core, terrain=maps.few_costs)
    grid.block((100, 0, 1, SIDE))
    for _ in range(3):
        assert grid.path(*FAR) is None
    assert report(grid, "has_components") == (True,)
    assert grid.path(*FAR, avoid=[(5, 5)]) is None
    assert work(grid) == 0


def test_connected_jumps_over_terrain(core):
    grid = build(core, terrain=maps.hills)
    assert grid.connected(*FAR)
    assert report(grid, "kernel") == ("jump point",)


def test_a_batch_without_options_is_answered_in_runs(core):
    grid = build(core, terrain=maps.hills)
    grid.path(*NEAR)
    one = work(grid)
    grid.paths([NEAR] * 7, workers=1)
    assert work(grid) > 2 * one > 0  # The last call into the engine answered several.


def test_of_many_goals_only_the_near_ones_guide_the_search(core):
    grid, rng = build(core, terrain=maps.few_costs), random.Random(4)
    grid.path((20, 20), (25, 24))
    alone = work(grid)
    goals = [(rng.randrange(120, SIDE), rng.randrange(SIDE)) for _ in range(500)]
    goals += [(0, 190), (0, 120), (100, 0)] + [(x, y) for x in (0, 60, 90) for y in (70, 199)]
    assert grid.path_to_any((20, 20), [*goals, (25, 24)])[-1] == (25, 24)
    assert work(grid) <= alone


def test_of_many_goals_sight_is_worked_out_only_for_the_near_ones(core):
    grid = core.Grid([bytes(1000)] * 1000)
    goals = [(x, y) for x in range(100, 1000, 30) for y in range(100, 1000, 30)]
    tracemalloc.start()
    path = grid.path_to_any((60, 100), goals, within=8, in_sight=True)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert path.cost == 32
    assert peak < 500_000  # To list the 130,000 cells in range of them all would take megabytes.


def test_of_many_avoided_cells_only_the_near_ones_become_walls(core):
    grid = build(core, terrain=maps.few_costs)
    grid.block((101, 0, 1, SIDE - 1))
    # The way round the wall leaves the window, so a second search follows, with all of them.
    crowd = [(x, 0) for x in range(80)]
    grid.path((99, 5), (103, 5), avoid=crowd[:3])
    once = work(grid)
    grid.path((99, 5), (103, 5), avoid=crowd)
    assert work(grid) > 1.5 * once


@pytest.mark.parametrize("within", [0, 1])
@pytest.mark.parametrize(("terrain", "moves"), [(maps.few_costs, 4), (maps.hills, 8)])
def test_landmarks_are_kept_where_they_help(core, terrain, moves, within):
    grid = build(core, maps.rooms, terrain, moves=moves)
    grid.path(*FAR, within=within)
    unprepared = work(grid)
    grid.prepare()
    grid.block((150, 3))
    grid.path(*FAR, within=within)
    assert report(grid, "has_landmarks", "heuristic") == (True, "landmarks")
    assert work(grid) < unprepared / 3
    grid.unblock((0, 0))
    assert report(grid, "has_landmarks") == (False,)


def test_landmarks_are_dropped_where_they_do_not(core):
    grid = build(core, moves=8)
    grid.prepare()
    assert grid.prepared
    assert report(grid, "has_landmarks") == (False,)


TILES = (SIDE // 8 + 1) ** 2
each_field = pytest.mark.parametrize(
    ("terrain", "moves"), [(maps.few_costs, 4), (maps.flat, 8), (maps.hills, "odd-r")]
)


@each_field
def test_a_field_sweeps_each_tile_about_once_and_a_repair_few(core, terrain, moves):
    grid = build(core, terrain=terrain, moves=moves)
    field = grid.field([FAR[0]])
    field.cost((199, 199))
    assert report(grid, "kernel") == ("sweeps",)
    assert work(grid) < 16 * 2.5 * TILES
    for edit in grid.block, grid.unblock:
        edit((190, 170))
        field.cost((199, 199))
        assert work(grid) < 16 * TILES / 10


@each_field
def test_a_field_searches_and_repairs_only_as_far_as_it_is_read(core, terrain, moves):
    grid = build(core, terrain=terrain, moves=moves)
    grid.set_cost((150, 150, 9, 9), 1e12)
    field = grid.field([(20, 20)])
    assert field.next((30, 25))
    assert 0 < work(grid) < 16 * TILES / 8
    field.cost((199, 199))
    for wall in (60, 0, 1, 150), (22, 10, 1, 20):
        grid.block(wall)
        assert field.next((30, 25))
        assert work(grid) < 16 * TILES / 8
        assert report(grid, "precise") == (False,)


def test_a_small_field_is_fled_without_reading_the_whole_map(core):
    grid = build(core, terrain=maps.few_costs)
    flight = grid.field([(100, 100)], max_cost=6).flee()
    assert flight._goals.cells.count < 100


def test_sums_turn_precise_only_if_a_path_is_that_expensive(core):
    grid = build(core, terrain=maps.few_costs)
    grid.set_cost((100, 0, 1, SIDE), 1e18)
    grid.path((1, 1), (90, 90))
    assert report(grid, "precise") == (False,)
    grid.path(*FAR)
    assert report(grid, "precise", "open_list") == (True, "heap")
