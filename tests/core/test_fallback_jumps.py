"""The fallback's jump point search: when it runs, and that it agrees with the plain A*."""

import copy
import sys

import maps
import pytest
from conftest import use_backend
from oracle import WALL, Board, Walker


@pytest.fixture
def fallback():
    return use_backend("python")


@pytest.fixture
def jumps(fallback, monkeypatch):
    """A list that gains an item for each jump point search."""
    engine, searches = sys.modules["gridstar._fallback.engine"], []
    search = engine.JumpPointSearch
    monkeypatch.setattr(engine, "JumpPointSearch", lambda *a: searches.append(a) or search(*a))
    return searches


def plain_astar(grid, start, goal):
    """A sliced search never jumps."""
    search = grid.search(start, goal)
    search.step(10**9)
    return search.path


RULES = [{"moves": 4}, *({"moves": 8, "diagonal_cost": cost} for cost in (1, 1.4, 2**0.5, 2))]


@pytest.mark.parametrize("rules", RULES, ids=maps.label)
@pytest.mark.parametrize("plan", maps.PLANS, ids=maps.label)
def test_jumps_find_a_cheapest_path_as_the_map_is_edited(fallback, jumps, dice, plan, rules):
    width, height = dice.randint(30, 70), dice.randint(30, 70)
    rows = [[WALL if wall else 2.5 for wall in row] for row in plan(dice, width, height)]
    grid = fallback.Grid.from_costs(rows, **rules)
    for _ in range(25):
        corner, start, goal = ((dice.randrange(width), dice.randrange(height)) for _ in range(3))
        area = (*corner, dice.randint(1, 4), dice.randint(1, 4))
        grid.set_cost(area, dice.choice([WALL, 2.5]))
        path, expected = grid.path(start, goal), plain_astar(grid, start, goal)
        assert (path is None) == (expected is None)
        assert path == copy.copy(grid).path(start, goal)  # Which has no lines from earlier queries.
        if path:
            walker = Walker(Board(grid.to_costs().tolist(), **rules))
            assert (path[0], path[-1]) == (start, goal)
            assert walker.price(path) == pytest.approx(expected.cost, rel=1e-9)
            assert path.cost == pytest.approx(expected.cost, rel=1e-9)
    assert len(jumps) == 50


@pytest.mark.parametrize(
    "call",
    [
        "grid.path(A, B, size=2)",
        "grid.path(A, B, avoid=[(1, 1)])",
        "grid.path(A, B, stop_at=[(1, 1)])",
        "grid.path(A, B, extra_cost={(1, 1): 1})",
        "grid.path(A, B, within=1)",
        "grid.path(A, B, partial=True)",
        "grid.path(A, B, max_cost=9)",
        "grid.path(A, B, turn_cost=1)",
        "grid.path_to_any(A, [B, (2, 2)])",
        "grid.set_cost((1, 1), 2) or grid.path(A, B)",
        "grid.add_fence(A, (0, 1)) or grid.path(A, B)",
        "grid.add_portal(A, B) or grid.path(A, B)",
        "Grid(rows, moves='odd-r').path(A, B)",
        "Grid(rows, moves=8, corners='cut').path(A, B)",
    ],
)
def test_each_other_feature_takes_the_plain_search(fallback, jumps, call):
    rows = maps.filled(5, 5)
    names = {"Grid": fallback.Grid, "rows": rows, "grid": fallback.Grid(rows)}
    assert eval(call, {**names, "A": (0, 0), "B": (3, 3)})
    assert not jumps


def test_a_feature_that_is_added_later_turns_jumps_off(fallback, jumps, monkeypatch):
    grid, query = fallback.Grid(maps.filled(5, 5)), sys.modules["gridstar._model.input.query"].Query
    monkeypatch.setattr(query, "_set", lambda *given: setattr(*given))  # Takes any option.
    assert grid.path((0, 0), (3, 3), new_option=[(1, 1)])
    grid._map.new_part = {"a factor": 2}
    assert grid.path((0, 0), (3, 3))
    assert not jumps
    grid._map.new_part = {}
    assert grid.path((0, 0), (3, 3))
    assert jumps


def test_jumps_come_back_when_edits_are_undone(fallback, jumps):
    grid = fallback.Grid(maps.filled(5, 5))
    grid.set_cost((1, 1), 2)
    grid.add_fence((0, 0), (0, 1))
    grid.add_portal((0, 0), (4, 4))
    grid.set_cost((1, 1), 1)
    grid.remove_fence((0, 0), (0, 1))
    grid.remove_portal((0, 0), (4, 4))
    grid.prepare()
    assert grid.path((0, 0), (3, 3), straight=True).cost == 6
    assert jumps


@pytest.mark.parametrize("moves", [4, 8])
def test_a_short_query_reads_few_lines_of_a_large_map(fallback, moves):
    grid = fallback.Grid.from_walls(300, 300, moves=moves)
    assert grid.path((150, 150), (153, 152))
    lines = grid._engine._scan_lines
    assert 0 < len(lines.rows) + len(lines.columns) < 16
