"""`gridstar path`"""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace

from ._drawing import add_drawing, print_if_fits, save_if_asked
from ._query import add_query, exit_status, read_query
from ._terminal import describe

SUMMARY = "Find a path on a map, and draw it."
EXAMPLES = """\
examples:
  gridstar path level.txt 0,0 12,7 --moves 8
  gridstar path level.csv 0,0 12,7 --cost 0=1 --cost 2=5 --other-cost wall
  gridstar path town.tmx 3,4 60,41 --layer Walls --layer Trees --plot path.png
  gridstar path depot.yaml 2,2 28,13 --world --inflate 0.3 --json
"""


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    add_query(parser)
    output = parser.add_argument_group("the output")
    output.add_argument(
        "--json", action="store_true", help='print {"cost": ..., "path": [[x, y], ...]}'
    )
    add_drawing(output)


def run(arguments: Namespace) -> int:
    """Print the path, and return the exit status."""
    grid, start, goal, options = read_query(arguments)
    path = grid.path(start, goal, **options)
    save_if_asked(arguments, grid, path)

    if arguments.json:
        cost, cells = (None, None) if path is None else (path.cost, list(path))
        print(json.dumps({"cost": cost, "path": cells}))
        return exit_status(path)
    print_if_fits(arguments, grid, path)
    print(describe(path, start, goal))
    return exit_status(path)
