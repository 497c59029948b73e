"""`match` places each dialect, and prints lines that run."""

import itertools
import math
import pickle
import random
import sys
from itertools import pairwise

import dialects
import pytest
from child import isolated
from dialects import AROUND, DIALECTS, by_xy, search, tutorial
from matching import LEVEL, pasted, tiled, walking
from oracle import WALL, Board, Walker


def random_walls(rng, width, height, framed=False):
    def is_wall(x, y):
        on_edge = x in (0, width - 1) or y in (0, height - 1)
        return rng.random() < 0.3 or (framed and on_edge)

    return [[is_wall(x, y) for x in range(width)] for y in range(height)]


def build(dialect, walls):
    try:
        return dialect.build(walls)
    except ModuleNotFoundError:
        pytest.skip("needs NumPy")


def outcome(function, arguments):
    """What a call gives, in a form that compares by type and value."""
    try:
        result = function(*arguments)
    except Exception as error:
        return type(error)
    return ("iterator", list(result)) if hasattr(result, "__next__") else repr(result)


@pytest.mark.parametrize("name", DIALECTS)
def test_the_printed_lines_replace_each_dialect(gs, name):
    dialect, rng = DIALECTS[name], random.Random(name)
    shape = rng.choice([(11, 7), (7, 11)])
    grid = build(dialect, random_walls(rng, *shape, dialect.needs_border))
    before = pickle.dumps(grid)
    replacement = gs.match(dialect.function, grid)
    assert pickle.dumps(grid) == before
    ours = pasted(replacement, name)

    walls = random_walls(rng, *shape, dialect.needs_border)
    board = Board(
        [[WALL if wall else 1 for wall in row] for row in walls],
        moves=8 if dialect.corners else 4,
        corners=dialect.corners,
        diagonal_cost=dialect.diagonal_cost,
    )
    walker, grid = Walker(board), dialect.build(walls)
    inner = [(x, y) for x, y in board.cells if 0 < x < shape[0] - 1 and 0 < y < shape[1] - 1]
    for start in rng.sample(sorted(walker.open), 4):
        costs = walker.costs_from(start)
        for goal in [start, *rng.sample(inner, 10)]:
            arguments = dialect.arguments(grid, start, goal)
            assert outcome(replacement, arguments) == outcome(ours, arguments)
            if goal in costs and goal != start:
                path = dialect.cells(ours(*arguments), start, goal)
                prices = [{to: c for to, c, _ in walker.moves(a)}[b] for a, b in pairwise(path)]
                assert (path[0], path[-1]) == (start, goal)
                assert sum(prices) == pytest.approx(costs[goal])
            elif dialect.always_ends:
                fresh = dialect.arguments(dialect.build(walls), start, goal)
                assert outcome(ours, arguments) == outcome(dialect.function, fresh)

    # With one route there is one answer, so its types must be the function's too.
    corridor = [[not (y == 1 and 0 < x < 6) for x in range(shape[0])] for y in range(shape[1])]
    for start in (1, 1), (1, 2):  # The second is a wall.
        answers = (
            outcome(find, dialect.arguments(dialect.build(corridor), start, (5, 1)))
            for find in (ours, dialect.function)
        )
        assert (dialect.corners and start == (1, 2)) or next(answers) == next(answers)


@pytest.mark.parametrize("corners", ["avoid", "cut", "squeeze"])
@pytest.mark.parametrize("cost", [1.4, math.sqrt(2)])
def test_a_large_map_shows_the_diagonal_cost(gs, corners, cost):
    def find(grid, start, goal):
        rules = AROUND, ["avoid", "cut", "squeeze"].index(corners), (1, cost)
        estimate = dialects.octile(1, cost)
        return search(
            start, goal, by_xy(grid), lambda x, y: not grid[y][x], *rules, estimate=estimate
        )

    lines = str(gs.match(find, tiled(lambda n: n == 5, side=40)))
    options = ["moves=8", f'corners="{corners}"', f"diagonal_cost={cost}"]
    needed = itertools.compress(options, [True, corners != "avoid", cost != math.sqrt(2)])
    assert f"(grid,start,goal,{','.join(needed)})" in "".join(lines.split())


def test_diagonal_steps_are_kept_where_they_only_tie(gs):
    assert gs.match(dialects.dear_diagonals, LEVEL)(LEVEL, (2, 2), (5, 5)) == [
        (n, n) for n in range(2, 6)
    ]


def test_the_tutorial_needs_one_import(gs):
    lines = str(gs.match(lambda *query: tutorial(*query), LEVEL)).splitlines()
    assert lines[1:] == ["from gridstar import astar"]


def test_the_counts_tell_the_same_cells_from_the_same_cost(gs):
    def counts(function):
        comment = str(gs.match(function, LEVEL)).splitlines()[0]
        return [int(word) for word in comment.split() if word.isdigit()]

    trials, cells, cost = counts(tutorial)
    assert (cells, cost) == (trials, 0)
    trials, cells, cost = counts(dialects.points_are_lists)  # Breadth first, so ties differ.
    assert cells + cost == trials
    assert min(cells, cost) > 0


@pytest.mark.parametrize("point_type", ["floats", "Vector2"])
def test_points_may_be_whole_floats_or_vectors(gs, point_type):
    def floats(point):
        return float(point[0]), float(point[1])

    convert = floats if point_type == "floats" else pytest.importorskip("pygame").Vector2

    def find(grid, start, goal):
        return [convert(point) for point in tutorial(grid, start, goal) or [start]]

    ours = pasted(gs.match(find, LEVEL), "find")
    for goal in (6, 5), (1, 1), (0, 0):
        path, expected = ours(LEVEL, (0, 0), goal), find(LEVEL, (0, 0), goal)
        assert path == expected
        assert list(map(type, path)) == list(map(type, expected))


def test_keyword_calls_still_work(gs):
    replacement = gs.match(dialects.row_column, LEVEL)
    assert replacement(end=(0, 1), start=(0, 0), maze=LEVEL) == [(0, 0), (0, 1)]
    assert replacement.__name__ == "row_column"


def test_the_smallest_map_is_enough(gs):
    assert 'indexing="ij"' in str(gs.match(dialects.row_column, [[0, 0, 0], [1, 1, 0], [0, 0, 0]]))


def test_the_function_sees_only_the_shape_and_values_of_the_grid(gs):
    def find(grid, start, goal):
        seen.add((type(grid), type(grid[0]), len(grid), *{*map(len, grid)}))
        values.update(*grid)
        return walking(lambda tile: tile == 7)(grid, start, goal)

    seen, values = set(), set()
    gs.match(find, tuple(bytes(7 + tile for tile in row) for row in LEVEL))
    assert (seen, values) == ({(tuple, bytes, 6, 7)}, {7, 8})


def test_the_verdict_is_repeatable_and_leaves_no_trace(gs, capsys):
    grid = DIALECTS["checks_and_prints"].build(LEVEL)
    state, tracer = random.getstate(), sys.gettrace()
    assert len({str(gs.match(dialects.checks_and_prints, grid)) for _ in range(2)}) == 1
    assert (random.getstate(), sys.gettrace()) == (state, tracer)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("name", "note"), [("marks_its_map", "writes to its grid"), ("no_closed_set", "did not end")]
)
def test_a_habit_that_is_not_copied_is_noted(gs, name, note):
    assert note in str(gs.match(DIALECTS[name].function, LEVEL))
    assert note not in str(gs.match(tutorial, LEVEL))


def test_an_error_from_another_module_is_imported(gs):
    def find(grid, start, goal):
        return tutorial(grid, start, goal) or pickle.loads(b"no")

    with pytest.raises(pickle.UnpicklingError):
        pasted(gs.match(find, LEVEL), "find")(LEVEL, (0, 0), (1, 1))


@isolated
def test_importing_the_package_does_not_load_match(gs):
    assert "match" in dir(gs)
    assert "gridstar._match" not in sys.modules
    assert gs.match.__module__ == "gridstar._match"
