"""`match` refuses what `astar` cannot replace, and shows why."""

import copy
import math
import sys

import dialects
import pytest
from dialects import AROUND, by_xy, search, tutorial
from matching import LEVEL, every, pasted, tiled
from oracle import WALL, Board, Walker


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
        (
            with_swamps,
            "(?s)^with_swamps gives some tiles a higher cost.*Grid with costs.*[ab] is 2",
        ),
        (may_end_on_a_wall, r"(?s)no options.* \. #\nFrom \(0, 0\) to \(1, 0\), it returns \[\(0"),
        (jumps_when_stuck, "(?s)no options.*The nearest fit returns None"),
        (goes_as_near_as_it_can, "no options"),
        (assumes_a_square, "no options.*border"),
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


@pytest.mark.parametrize("skips", ["x == 0", "y == 0", "x == 6", "y == 5", "x % 6 * (y % 5) == 0"])
def test_a_function_that_skips_the_border_is_told_so_and_the_advice_works(gs, skips):
    is_skipped = eval(f"lambda x, y: {skips}")

    def find(grid, start, goal):
        return search(start, goal, by_xy(grid), lambda x, y: not (grid[y][x] or is_skipped(x, y)))

    with pytest.raises(ValueError, match=r"does not walk on the border.*walls all round"):
        gs.match(find, LEVEL)
    walled = [[int(x in (0, 6) or y in (0, 5)) for x in range(7)] for y in range(6)]
    assert gs.match(find, walled)(walled, (1, 1), (3, 1)) == [(1, 1), (2, 1), (3, 1)]


def test_terrain_is_named_for_a_function_that_returns_its_cost_too(gs):
    def find(grid, start, goal):
        path = with_swamps(grid, start, goal)
        return path and (path, sum(max(grid[y][x], 1) for x, y in path[1:]))

    with pytest.raises(ValueError, match=r"higher cost.*Grid with costs"):
        gs.match(find, [*LEVEL, [2] * 7])


def test_two_kinds_of_floor_are_not_blamed_for_a_greedy_search(gs):
    def find(grid, start, goal):
        return greedy([[tile == 1 for tile in row] for row in grid], start, goal)

    with pytest.raises(ValueError, match="not the shortest"):
        gs.match(find, [*LEVEL, [2] * 7])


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
