"""Maps and path finders for the tests of `match`."""

import dialects
from dialects import by_xy, search

LEVEL = [[0, 0, 0, 0, 0, 0, 1], [0, 1, 1, 0, 1, 0, 0], *([0] * 7 for _ in range(4))]


def pasted(lines, name):
    """Run printed lines where a user would put them, and return the function that they define."""
    namespace = {"NoRouteError": dialects.NoRouteError}
    exec(str(lines), namespace)
    return namespace[name]


def walking(test):
    """A path finder whose open tiles pass this test."""

    def find(grid, start, goal):
        return search(start, goal, by_xy(grid), lambda x, y: test(grid[y][x]))

    return find


def tiled(make, side=9):
    """A map with `make(n)` in cell number n."""
    return [[make(y * side + x) for x in range(side)] for y in range(side)]


def every(step):
    return lambda n: n % step == 0


def crosses(find, floor, tile):
    return find([[floor, tile, floor]], (0, 0), (2, 0)) is not None
