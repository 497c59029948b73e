"""`match` places each dialect, prints lines that run, and refuses what it cannot replace."""

import copy
import itertools
import math
import pickle
import random
import sys
from collections import namedtuple
from dataclasses import dataclass
from itertools import pairwise

import dialects
import pytest
from child import isolated
from dialects import AROUND, DIALECTS, by_xy, search, tutorial
from oracle import WALL, Board, Walker

LEVEL = [[0, 0, 0, 0, 0, 0, 1], [0, 1, 1, 0, 1, 0, 0], *([0] * 7 for _ in range(4))]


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


def pasted(lines, name):
    """Run printed lines where a user would put them, and return the function that they define."""
    namespace = {"NoRouteError": dialects.NoRouteError}
    exec(str(lines), namespace)
    return namespace[name]


def outcome(function, arguments):
    """What a call gives, in a form that compares by type and value."""
    try:
        result = function(*arguments)
    except Exception as error:
        return type(error)
    return ("iterator", list(result)) if hasattr(result, "__next__") else repr(result)


def walking(test):
    """A path finder whose open tiles pass this test."""

    def find(grid, start, goal):
        return search(start, goal, by_xy(grid), lambda x, y: test(grid[y][x]))

    return find


def tiled(make, side=9):
    """A map with `make(n)` in cell number n."""
    return [[make(y * side + x) for x in range(side)] for y in range(side)]


def crosses(find, floor, tile):
    return find([[floor, tile, floor]], (0, 0), (2, 0)) is not None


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
@pytest.mark.parametrize("cost", [1.2, 1.4, math.sqrt(2)])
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
    assert "gridstar._api.match" not in sys.modules
    assert gs.match.__module__ == "gridstar._api.match"


# Tiles


class Thing:
    def __init__(self, **fields):
        vars(self).update(fields)


class Rock(Thing):
    pass


@dataclass(frozen=True, slots=True)
class Frozen:
    solid: bool


Named = namedtuple("Named", "solid")
GRASS, WATER, LAVA = (Thing(name=name) for name in ("grass", "water", "lava"))


def every(step):
    return lambda n: n % step == 0


@pytest.mark.parametrize(
    ("make", "test"),
    [
        (lambda n: n / 100, lambda tile: tile < 0.4),
        (lambda n: n, lambda tile: tile != 40),
        (lambda n: [0, math.nan, math.inf][n % 3], lambda tile: tile == 0),
        (lambda n: [None, "#"][n % 2], lambda tile: tile is None),
        (lambda n: "\"'\\"[n % 3], lambda tile: tile != "'"),
        (lambda n: (255 * (n % 2), 0, 0), lambda tile: tile[0] > 0),
        (lambda n: [None, *dialects.Terrain][n % 5], lambda tile: tile is dialects.Terrain.SAND),
        (lambda n: Frozen(n % 2 == 0), lambda tile: not tile.solid),
        (lambda n: Frozen(n % 2 == 0), lambda tile: tile != Frozen(True)),
        (lambda n: Named(n % 2 == 0), lambda tile: not tile.solid),
        (lambda n: [Thing, Rock][n % 2](), lambda tile: not isinstance(tile, Rock)),
        (lambda n: [GRASS, WATER, LAVA][n % 3], lambda tile: tile is not LAVA),
        (lambda n: WATER if n == 7 else GRASS, lambda tile: tile is not WATER),
        (lambda n: Thing(on=[GRASS, WATER][n % 2]), lambda tile: tile.on.name == "grass"),
        (lambda n: Thing(tags=["a"] * (n % 3)), lambda tile: "a" not in tile.tags),
        (lambda n: {"solid": True} if n % 2 else {}, lambda tile: not tile.get("solid")),
        (lambda n: Thing(a=n % 2, unit=GRASS if n == 9 else None), lambda t: t.a and not t.unit),
        (lambda n: Thing(door=n % 3, key=n % 4), lambda t: t.door == 0 or t.door == t.key),
        (lambda n: Thing(a=n % 2, b=n == 31), lambda tile: tile.a and not vars(tile)["b"]),
    ],
)
def test_every_tile_of_the_grid_is_judged_as_the_function_judges_it(gs, make, test):
    grid = tiled(make)
    ours = pasted(gs.match(walking(test), grid), "find")
    tiles = list(itertools.chain(*grid))
    floor = next(filter(test, tiles))
    assert [crosses(ours, floor, tile) for tile in tiles] == [bool(test(tile)) for tile in tiles]


def test_the_attribute_that_counts_is_told_from_one_that_goes_with_it(gs):
    grid = tiled(lambda n: Thing(opaque=n % 2 == 0, blocked=n % 2 == 0, dark=n % 2 == 0))
    ours = gs.match(walking(lambda tile: not tile.blocked), grid)
    window, smoke = (Thing(opaque=not b, blocked=b, dark=not b) for b in (True, False))
    assert not crosses(ours, smoke, window)
    assert crosses(ours, smoke, smoke)


def test_what_the_grid_does_not_show_is_a_wall(gs):
    assert not crosses(gs.match(walking(lambda tile: tile not in (1, 2)), LEVEL), 0, 2)
    grid = tiled(lambda n: Thing(wall=n % 2 == 0, unit=None))
    ours = gs.match(walking(lambda tile: not tile.wall and tile.unit is None), grid)
    assert not crosses(ours, Thing(wall=False, unit=None), Thing(wall=False, unit="orc"))


def test_tiles_are_not_changed_through_their_links_or_methods(gs):
    class Linked(Thing):
        def visit(self):
            self.visits.append(1)
            for other in filter(None, self.links):
                other.visits.append(1)

    grid = tiled(lambda n: Linked(wall=n % 2 == 0, visits=[]))
    for tile in itertools.chain(*grid):
        tile.links = [grid[0][0]]
    lines = str(gs.match(walking(lambda tile: tile.visit() or not tile.wall), grid))
    assert not any(tile.visits for tile in itertools.chain(*grid))
    assert "lambda tile: not tile.wall)" in lines


def test_tiles_that_cells_share_are_not_changed(gs):
    def is_open(tile):
        tile.seen = True
        return tile.name == "grass"

    gs.match(walking(is_open), tiled(lambda n: [GRASS, WATER][n % 2]))
    assert (vars(GRASS), vars(WATER)) == ({"name": "grass"}, {"name": "water"})


def test_nodes_may_lie_among_walls_that_are_one_object(gs):
    rock = dialects.Tile("rock", 0, 0)
    grid = tiled(lambda n: dialects.Tile("grass", n % 9, n // 9) if n % 4 else rock)
    assert "not tile.blocked" in str(gs.match(dialects.tiles_as_nodes, grid))


def test_a_wall_that_only_a_rare_attribute_shows_is_not_missed(gs):
    grid = tiled(lambda n: Thing(wall=n % 2 == 0))
    grid[3][4].locked = True
    with pytest.raises(ValueError, match="no options"):
        gs.match(walking(lambda tile: not (tile.wall or hasattr(tile, "locked"))), grid)


@pytest.mark.parametrize("dtype", ["bool", "uint8", "float32", "U1", "object"])
def test_arrays_keep_their_type(gs, dtype):
    np = pytest.importorskip("numpy")
    grid = np.array(LEVEL).astype(dtype)
    floor = grid[0, 0]

    def find(grid, start, goal):
        assert (grid.dtype, grid.shape) == (dtype, (6, 7))
        return search(start, goal, grid.shape, lambda r, c: grid[r, c] == floor)

    assert gs.match(find, grid)(grid, (0, 1), (2, 1)) == [(0, 1), (0, 0), (1, 0), (2, 0), (2, 1)]


# Refusals


def greedy(grid, start, goal):
    squared = lambda a, b: math.dist(a, b) ** 2  # noqa: E731
    return search(start, goal, by_xy(grid), lambda x, y: not grid[y][x], AROUND, estimate=squared)


def test_paths_that_are_not_shortest_are_shown_with_lines_that_do_better(gs):
    with pytest.raises(ValueError, match="paths of greedy are not the shortest") as caught:
        gs.match(greedy, tiled(every(4)))
    case, lines = str(caught.value).split("find shortest paths:\n")
    _, where, *picture, theirs, _, _ = case.splitlines()

    # The case can be rebuilt from the message alone.
    top, left = (int(part.split("]")[0]) for part in where.split("[")[1:])
    grid = tiled(lambda n: 1)
    for y, row in enumerate(picture, top):
        grid[y][left : left + len(row.split())] = [mark == "#" for mark in row.split()]
    path = eval(theirs.split("returns")[1].rstrip("."))
    assert greedy(grid, path[0], path[-1]) == path

    def length(path):
        return sum(map(math.dist, path, path[1:]))

    assert length(pasted(lines, "greedy")(grid, path[0], path[-1])) < length(path)


@pytest.mark.parametrize("max_walls", [0, 1, 2])
def test_the_manhattan_distance_is_too_high_for_eight_moves(gs, max_walls):
    def find(grid, start, goal):
        rules = AROUND, max_walls, (1, math.sqrt(2))
        return search(start, goal, by_xy(grid), lambda x, y: not grid[y][x], *rules)

    with pytest.raises(ValueError, match="not the shortest"):
        gs.match(find, tiled(every(4), side=10))


def test_a_greedy_function_with_no_closed_set_is_caught_on_a_small_map(gs):
    def find(grid, start, goal):
        routes = [[start]]
        while routes:
            route = min(routes, key=lambda r: len(r) + math.dist(r[-1], goal) ** 2)
            if route[-1] == goal:
                return route
            routes.remove(route)
            steps = dialects.steps(route[-1], by_xy(grid), lambda x, y: not grid[y][x], AROUND)
            routes += [[*route, cell] for cell, _ in steps]
        return None

    with pytest.raises(ValueError, match="not the shortest"):
        gs.match(find, tiled(every(5), side=4))


def with_swamps(grid, start, goal):
    rows = [[[1, WALL, 2][tile] for tile in row] for row in grid]
    walker = Walker(Board(rows))
    costs, path = walker.costs_to({goal: 0}), [start]
    while start in costs and path[-1] != goal:
        path.append(min(walker.moves(path[-1]), key=lambda move: move[1] + costs[move[0]])[0])
    return path if start in costs else None


def may_end_on_a_wall(grid, start, goal):
    return search(start, goal, by_xy(grid), lambda x, y: grid[y][x] != 1 or (x, y) == goal)


def jumps_when_stuck(grid, start, goal):
    return tutorial(grid, start, goal) or [start, goal]


def goes_as_near_as_it_can(grid, start, goal):
    parents, costs = dialects.explore(start, goal, by_xy(grid), lambda x, y: grid[y][x] != 1)
    return dialects.trace(parents, min(costs, key=lambda cell: math.dist(cell, goal)))


def assumes_a_square(grid, start, goal):
    return search(start, goal, (len(grid), len(grid)), lambda x, y: grid[y][x] != 1)


def slants_one_way(grid, start, goal):
    moves = [*dialects.SIDES, (1, 1), (-1, -1)]
    is_open = lambda x, y: grid[y][x] != 1  # noqa: E731
    return search(start, goal, by_xy(grid), is_open, moves, estimate=lambda a, b: 0)


def answers_in_the_other_order(grid, start, goal):
    return [cell[::-1] for cell in tutorial(grid, start, goal) or []]


def endless(grid, start, goal):
    while True:
        pass


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (with_swamps, "(?s)not the shortest.*[ab] is 2.*use a Grid with costs"),
        (may_end_on_a_wall, r"(?s)no options.* \. #\nFrom \(0, 0\) to \(1, 0\), it returns \[\(0"),
        (jumps_when_stuck, "(?s)no options.*The nearest fit returns None"),
        (goes_as_near_as_it_can, "no options"),
        (assumes_a_square, "no options"),
        (slants_one_way, "not the shortest|no options"),
        (answers_in_the_other_order, "does not follow a corridor"),
        (lambda grid, start, goal: tutorial(grid[::-1], start, goal), "does not follow a corridor"),
        (lambda grid, start, goal: tutorial([[0] * 7] * 6, start, goal), "walks over every tile"),
        (lambda grid, start, goal: print(tutorial(grid, start, goal)), "it returns None"),
        (lambda grid, start, goal: (tutorial(grid, start, goal) or [0, 0])[1], "wrap it"),
        (lambda grid, start, goal: start.x, "it raises AttributeError"),
        (lambda grid, start, goal: sys.exit(), "it raises SystemExit"),
        (lambda start, goal: None, "takes 2 positional arguments"),
        (endless, "it does not end"),
    ],
)
def test_a_function_that_astar_cannot_replace_is_refused(gs, function, message):
    grid = copy.deepcopy(LEVEL)
    grid[3][3] = 2
    with pytest.raises(ValueError, match=message):
        gs.match(function, grid)


def test_walls_that_no_attribute_shows_are_refused(gs):
    grid = tiled(lambda n: Thing(on=[GRASS, WATER][n % 2]))
    with pytest.raises(ValueError, match="no attribute of the tiles shows"):
        gs.match(walking(lambda tile: vars(tile)["on"] is GRASS), grid)


def test_ctrl_c_is_not_taken_for_an_answer(gs):
    def find(grid, start, goal):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        gs.match(find, LEVEL)


@pytest.mark.parametrize(
    ("function", "grid", "error", "message"),
    [
        (LEVEL, tutorial, TypeError, "function must be callable"),
        (tutorial, {(0, 0): 1}, TypeError, "sequence of rows"),
        (tutorial, [[0, 1], [0, 0]], ValueError, "at least 3 x 3"),
        (tutorial, [[0, 0, 0], [0, 1], [0, 0, 0]], ValueError, "row 1 has 2 cells"),
        (tutorial, [[0] * 3] * 3, ValueError, "pass a grid that has walls too"),
        (tutorial, [[1] * 3] * 3, ValueError, "no path over any tile"),
        (tutorial, tiled(float, side=50), ValueError, "2500 kinds of tile"),
    ],
)
def test_bad_input_is_named(gs, function, grid, error, message):
    with pytest.raises(error, match=message):
        gs.match(function, grid)
