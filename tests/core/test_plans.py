"""Which short cut serves each situation, and how much work it leaves. Other tests check the paths.

Each bound leaves some room, and is below the count without the short cut.
"""

import math
import random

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


def expansions(grid):
    return grid._engine.last_query()["expansions"]


JUMPS = "jump point", "grid distance", "buckets"
INTEGERS = "integer cost", "grid distance", "dial"
TERRAIN = "terrain", "grid distance", "buckets"
TURNS = "turn cost", "grid distance", "buckets"
JUMPS_TO_MANY = "jump point", "multi-goal", "buckets"
HEAP = "general", "grid distance", "heap"
SITUATIONS = {
    "rooms, 4 moves": (maps.rooms, maps.flat, 4, {}, JUMPS, 360),
    "rooms, 8 moves": (maps.rooms, maps.flat, 8, {}, JUMPS, 500),
    "a big unit": (maps.boxes, maps.flat, 8, {"size": 2}, JUMPS, 130),
    "an extra cost": (maps.boxes, maps.flat, 8, {"extra_cost": {(50, 50): 3}}, JUMPS, 160),
    "a range": (maps.boxes, maps.flat, 8, {"within": 64}, JUMPS_TO_MANY, 60),
    "noise, 4 moves": (light_noise, maps.flat, 4, {}, INTEGERS, 700),
    "noise, 8 moves": (maps.noise, maps.flat, 8, {}, TERRAIN, 15_000),
    "whole costs, 4 moves": (maps.boxes, maps.few_costs, 4, {}, INTEGERS, 33_000),
    "whole costs, 8 moves": (maps.boxes, maps.few_costs, 8, {}, TERRAIN, 24_000),
    "costs past a byte": (maps.boxes, maps.many_costs, 4, {}, TERRAIN, 40_000),
    "floats": (maps.boxes, maps.hills, 4, {}, TERRAIN, 40_000),
    "hexes": (maps.boxes, maps.flat, "odd-r", {}, INTEGERS, 18_000),
    "turns, 4 moves": (maps.rooms, maps.flat, 4, {"turn_cost": 2}, JUMPS, 1200),
    "turns, 8 moves": (maps.rooms, maps.flat, 8, {"turn_cost": 2}, TURNS, 50_000),
    "small turns, 4 moves": (lone_walls, maps.flat, 4, {"turn_cost": 0.001}, JUMPS, 200),
    "small turns, hexes": (None, maps.flat, "odd-r", {"turn_cost": 0.001}, HEAP, 1000),
}


@pytest.mark.parametrize("situation", SITUATIONS)
def test_each_situation_has_its_kernel(core, situation):
    plan, terrain, moves, options, kernel, most = SITUATIONS[situation]
    grid = build(core, plan, terrain, moves=moves)
    assert grid.path(*FAR, **options)
    assert report(grid, "expander", "heuristic", "open_list") == kernel
    assert expansions(grid) <= most


@pytest.mark.parametrize("moves", [4, 8])
def test_a_clear_walk_to_a_near_goal_needs_no_search(core, moves):
    grid = build(core, moves=moves)
    assert grid.path((5, 5), (9, 12)).cost == pytest.approx(11 if moves == 4 else 3 + 4 * 2**0.5)
    assert expansions(grid) == 0


@pytest.mark.parametrize("moves", [4, 8])
def test_a_dive_through_scattered_walls_keeps_its_options_open(core, moves):
    rng = random.Random(2)
    grid, counts = core.Grid(maps.noise(rng, SIDE, SIDE, density=0.03), moves=moves), []
    for y in range(60, 120):
        grid.path((0, y - 60), (199, y + 40))
        counts.append(expansions(grid))
    assert sorted(counts)[30] <= 400


@pytest.mark.parametrize("cost", [2, 0.5, 1e10])
def test_a_few_odd_cells_do_not_cost_a_map_its_jumps(core, cost):
    grid, rng = build(core, moves=8), random.Random(3)
    grid.set_cost([(rng.randrange(SIDE), rng.randrange(SIDE)) for _ in range(16)], cost)
    grid.path(*FAR)
    assert report(grid, "expander", "precise") == ("jump point", False)
    assert expansions(grid) <= 20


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
    assert report(grid, "heuristic") == ("multi-goal",)
    assert expansions(grid) <= 280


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
def test_a_goal_that_is_shut_in_or_dear_is_settled_from_its_own_side(core, options):
    grid = build(core, terrain=maps.few_costs, moves=8)
    grid.path(*NEAR, **options)
    assert expansions(grid) <= 700


def test_a_partial_path_into_a_lake_stays_on_its_shore(core):
    grid = build(core, terrain=maps.few_costs, moves=8)
    grid.block((40, 20, 159, 160))
    assert grid.path((35, 100), (115, 100), partial=True)[-1] == (39, 100)
    assert expansions(grid) <= 1500


def test_failed_searches_label_the_map_and_then_cost_nothing(core):
    grid = build(core, terrain=maps.few_costs)
    grid.block((100, 0, 1, SIDE))
    assert grid.path(*FAR) is None
    assert report(grid, "has_components") == (True,)
    assert grid.path(*FAR, avoid=[(5, 5)]) is None
    assert expansions(grid) == 0


def test_of_many_goals_only_the_near_ones_guide_the_search(core):
    grid, rng = build(core, terrain=maps.few_costs), random.Random(4)
    goals = [(rng.randrange(120, SIDE), rng.randrange(SIDE)) for _ in range(500)]
    assert grid.path_to_any((20, 20), [*goals, (25, 24)])[-1] == (25, 24)
    assert report(grid, "heuristic") == ("grid distance",)


def test_of_many_avoided_cells_only_the_near_ones_become_walls(core):
    grid = build(core, terrain=maps.few_costs)
    grid.block((101, 0, 1, SIDE - 1))
    # The way round the wall leaves the window, so a second search follows, with all of them.
    crowd = [(x, 0) for x in range(80)]
    grid.path((99, 5), (103, 5), avoid=crowd[:3])
    once = expansions(grid)
    grid.path((99, 5), (103, 5), avoid=crowd)
    assert expansions(grid) > 1.5 * once


@pytest.mark.parametrize(("terrain", "moves"), [(maps.few_costs, 4), (maps.hills, 8)])
def test_landmarks_are_kept_where_they_help(core, terrain, moves):
    grid = build(core, maps.rooms, terrain, moves=moves)
    grid.path(*FAR)
    unprepared = expansions(grid)
    grid.prepare()
    grid.block((150, 3))
    grid.path(*FAR)
    assert report(grid, "has_landmarks", "heuristic") == (True, "landmark")
    assert expansions(grid) < unprepared / 5
    grid.unblock((0, 0))
    assert report(grid, "has_landmarks") == (False,)


def test_a_search_that_gives_up_its_landmarks_is_as_quick_as_with_none(core):
    def height(x, y):
        return round(5 + 2 * math.sin(x / 11) + 2 * math.sin((x + 2 * y) / 13), 9)

    grid = core.Grid.from_costs([[height(x, y) for x in range(300)] for y in range(300)])
    grid.prepare()
    grid.path((34, 31), (176, 216))
    assert report(grid, "has_landmarks", "expander", "heuristic") == (True, *TERRAIN[:2])


def test_landmarks_are_dropped_where_they_do_not(core):
    grid = build(core, moves=8)
    grid.prepare()
    assert grid.prepared
    assert report(grid, "has_landmarks") == (False,)


@pytest.mark.parametrize(
    ("terrain", "moves", "expander"),
    [(maps.few_costs, 4, "integer cost"), (maps.flat, 8, "terrain"), (maps.hills, 4, "terrain")],
)
def test_a_field_expands_each_cell_about_once_and_a_repair_few(core, terrain, moves, expander):
    grid = build(core, terrain=terrain, moves=moves)
    field = grid.field([FAR[0]])
    assert report(grid, "expander") == (expander,)
    assert expansions(grid) < 1.2 * SIDE**2
    for edit in grid.block, grid.unblock:
        edit((190, 170))
        field.cost((0, 0))
        assert expansions(grid) < SIDE**2 / 100


def test_a_small_range_takes_no_memory_for_the_rest_of_the_map(core):
    grid = build(core, terrain=maps.few_costs)
    grid.set_cost((190, 190), 0.04)
    grid.reachable((30, 30), 6)
    assert report(grid, "nodes") == ("paged",)


def test_sums_turn_precise_only_if_a_path_is_that_dear(core):
    grid = build(core, terrain=maps.few_costs)
    grid.set_cost((100, 0, 1, SIDE), 1e18)
    grid.path((1, 1), (90, 90))
    assert report(grid, "precise") == (False,)
    grid.path(*FAR)
    assert report(grid, "precise", "open_list") == (True, "heap")
