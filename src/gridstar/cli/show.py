"""`gridstar show`"""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from array import array

from gridstar import WALL, Grid

from ._drawing import add_drawing, print_if_fits, save_if_asked
from ._map import add_map, read_map
from ._terminal import pluralize, printable

SUMMARY = "Draw a map as it was read, and say what made its walls."
EXAMPLES = """\
examples:
  gridstar show town.tmx
  gridstar show town.tmx --layer Trees --layer Houses --plot town.png
"""


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    add_map(parser)
    add_drawing(parser.add_argument_group("the output"))


def run(arguments: Namespace) -> int:
    """Print the map and an account of it, and return the exit status."""
    grid, notes = read_map(arguments)
    save_if_asked(arguments, grid, None)
    print_if_fits(arguments, grid, None)
    print(_summary(grid))
    if fences := len({frozenset(step) for step in grid.fences}):
        print(f"It also has {pluralize(fences, 'fence')} between cells, which only --plot draws.")
    if notes:
        print("Read from:")
    for note in notes:
        # A name may be in a script that the terminal's encoding lacks.
        encoding = sys.stdout.encoding or "utf-8"
        print(f"  {printable(note).encode(encoding, 'backslashreplace').decode(encoding)}")
    return 0


def _summary(grid: Grid) -> str:
    costs = array("d", grid.to_costs().tobytes())
    walls, open_costs = costs.count(WALL), set(costs) - {WALL}
    summary = f"{grid.width} x {grid.height} cells: {pluralize(walls, 'wall')}"
    if not open_costs:
        return f"{summary}, and none open."
    low, high = min(open_costs), max(open_costs)
    cost = f"cost {low:g}" if low == high else f"costs from {low:g} to {high:g}"
    return f"{summary}, and {len(costs) - walls:,} open at {cost}."
