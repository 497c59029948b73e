"""A unit's movement range."""

from collections.abc import Mapping

import maps
import pytest
from dice import REACH_OPTIONS


@pytest.mark.parametrize("rules", maps.RULES, ids=maps.label)
def test_ranges_match_the_oracle(gs, dice, rules):
    for twin in dice.small_twins(gs, 10, [rules]):
        twin.check_reachable(dice.cell(), dice.option("max_cost"), **dice.options(REACH_OPTIONS))


@pytest.mark.parametrize("terrain", maps.TERRAINS, ids=maps.label)
def test_small_and_unlimited_ranges_on_a_large_map_match_the_oracle(core, dice, terrain):
    twin = dice.large_twin(core, maps.boxes, terrain, (70, 40), **dice.choice(maps.RULES))
    for budget in 6, core.WALL, 0, 30:
        twin.check_reachable(dice.cell(), budget)


def test_a_range_is_a_read_only_mapping_that_includes_the_start(gs):
    reach = gs.Grid([[1, 0, 0, 0]]).reachable((0, 0), 2)
    assert isinstance(reach, Mapping)
    assert reach == {(0, 0): 0, (1, 0): 1, (2, 0): 2}
    with pytest.raises(TypeError):
        reach[3, 0] = 3


@pytest.mark.parametrize("key", [(3, 0), (-1, 0), (9, 9), "cell"])
def test_what_is_out_of_range_is_missing(gs, key):
    reach = gs.Grid([[0] * 4]).reachable((0, 0), 2)
    assert key not in reach
    with pytest.raises(KeyError):
        reach[key]


def test_there_is_no_path_to_a_cell_out_of_range(gs):
    assert gs.Grid([[0] * 4]).reachable((0, 0), 2).path((3, 0)) is None


def test_the_budget_is_inclusive_despite_rounding(gs):
    assert len(gs.Grid.from_costs([[0.2] * 20]).reachable((0, 0), 3)) == 16


def test_a_range_is_unaffected_by_later_queries_and_edits(gs):
    grid = gs.Grid([[0] * 4])
    reach = grid.reachable((0, 0), 2)
    grid.reachable((3, 0), 9)
    grid.block((1, 0))
    assert reach == {(0, 0): 0, (1, 0): 1, (2, 0): 2}
    assert reach.path((2, 0)) == [(0, 0), (1, 0), (2, 0)]
