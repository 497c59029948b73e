"""The optimal lengths published with the Moving AI benchmark maps."""

import pytest
import textbook

NAMES = "16room_000 AR0011SR Aftershock Berlin_0_512 arena brc202d den520d maze512-8-0"
NAMES += " random512-20-0"


def read_plan(shared, name):
    lines = (shared / "maps" / f"{name}.map").read_text().splitlines()
    return [[int(letter not in ".GS") for letter in line] for line in lines[4:] if line]


def read_scenarios(shared, name):
    """Each start and goal, with its length."""
    lines = (shared / "maps" / f"{name}.map.scen").read_text().splitlines()
    rows = [line.split()[4:] for line in lines[1:] if line]
    return [(((int(a), int(b)), (int(c), int(d))), float(length)) for a, b, c, d, length in rows]


def check_lengths(grid, scenarios):
    paths = grid.paths(pair for pair, _ in scenarios)
    for path, (pair, length) in zip(paths, scenarios, strict=True):
        assert abs(path.cost - length) <= max(0.00501, 1e-5 * length), pair
    assert all(map(grid.is_walkable, paths[::20]))


@pytest.mark.parametrize("name", NAMES.split())
def test_the_core_finds_every_length_before_and_after_preparing(core, shared, name):
    grid, scenarios = core.Grid(read_plan(shared, name), moves=8), read_scenarios(shared, name)
    check_lengths(grid, scenarios)
    grid.prepare()
    check_lengths(grid, scenarios)


def test_both_back_ends_find_the_lengths_of_the_smallest_map(gs, shared):
    check_lengths(gs.Grid(read_plan(shared, "arena"), moves=8), read_scenarios(shared, "arena"))


@pytest.mark.parametrize("name", ["arena", "den520d", "brc202d"])
def test_four_moves_on_real_maps_agree_with_the_textbook(gs, shared, name):
    plan, scenarios = read_plan(shared, name), read_scenarios(shared, name)
    grid = gs.Grid(plan)
    for pair, _ in scenarios[:: len(scenarios) // 3]:
        expected = textbook.astar(plan, *pair)
        assert gs.astar(plan, *pair) == expected
        assert len(grid.path(*pair)) == len(expected)
