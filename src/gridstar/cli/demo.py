"""`gridstar demo`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from gridstar import BACKEND, WALL, Grid

from ._query import exit_status
from ._terminal import describe, print_map

SUMMARY = "Solve and draw a built-in map."
EXAMPLES = """\
example:
  gridstar demo
"""

START, GOAL = (2, 2), (41, 12)
_COSTS = {".": 1, "#": WALL, "~": 5}
_MAP = """
    ..........#.................................
    ..........#.................................
    ..........#........~~~~~......#########.....
    ..........#......~~~~~~~~~............#.....
    ..........#.....~~~~~~~~~~~...........#.....
    ...########.....~~~~~~~~~~~~..........#.....
    ................~~~~~~~~~~~~..........#.....
    .................~~~~~~~~~~~....#######.....
    ..................~~~~~~~~~.....#...........
    #######....#.......~~~~~~~......#...........
    ...........#.........~~~........#....#######
    ...........#....................#....#......
    ...........##########...........#...........
    ................................#....#......
    ................................#....#......
"""


def demo_grid() -> Grid:
    """Return a map with walls and a swamp."""
    return Grid.from_text(_MAP, _COSTS, moves=8)


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments, of which there are none."""


def run(arguments: Namespace) -> int:
    """Print the map with its path, and return the exit status."""
    grid = demo_grid()
    path = grid.path(START, GOAL)
    print_map(grid, path)
    print("\nS start   G goal   * path   # wall   5 swamp, at five times the cost")
    print(describe(path, START, GOAL))
    print(f"Back end: {BACKEND}. For a map of your own, see 'gridstar path --help'.")
    return exit_status(path)
