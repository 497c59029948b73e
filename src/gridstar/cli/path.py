"""`gridstar path`"""

from __future__ import annotations

import json
import pathlib
from argparse import ArgumentParser, Namespace

from gridstar import Grid, Path

from ._question import add_question, exit_status, read_question
from ._terminal import describe, fits, print_map, printable

SUMMARY = "Find a path on a map, and draw it."
EXAMPLES = """\
examples:
  gridstar path level.txt 0,0 12,7 --moves 8
  gridstar path level.csv 0,0 12,7 --cost 0=1 --cost 2=5 --other-cost wall
  gridstar path town.tmx 3,4 60,41 --layer Walls --plot path.png
  gridstar path depot.yaml 2,2 28,13 --world --inflate 0.3 --json
"""


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    add_question(parser)
    add = parser.add_argument_group("the output").add_argument
    add("--json", action="store_true", help='print {"cost": ..., "path": [[x, y], ...]}')
    add("--plot", metavar="FILE", help="save a picture, such as a .png, .svg or .pdf")
    add("--full", action="store_true", help="print the map even if it is too big for the terminal")


def run(arguments: Namespace) -> int:
    """Print the path, and return the exit status."""
    grid, start, goal, options = read_question(arguments)
    path = grid.path(start, goal, **options)
    if arguments.plot is not None:
        _save_picture(grid, path, pathlib.Path(arguments.map), pathlib.Path(arguments.plot))

    if arguments.json:
        cost, cells = (None, None) if path is None else (path.cost, list(path))
        print(json.dumps({"cost": cost, "path": cells}))
        return exit_status(path)
    if arguments.full or fits(grid):
        print_map(grid, path)
    else:
        size = f"{grid.width} x {grid.height}"
        print(f"The map is {size}, too big to print: use --plot FILE, --json or --full.")
    print(describe(path, start, goal))
    return exit_status(path)


def _save_picture(
    grid: Grid, path: Path | None, map_file: pathlib.Path, file: pathlib.Path
) -> None:
    from gridstar import plot  # Late, since Matplotlib is optional and slow to import.

    if not file.suffix:  # Matplotlib would write to another name.
        raise ValueError(f"{file}: a picture's name needs a suffix, such as .png")
    if file.exists() and file.samefile(map_file):
        raise ValueError(f"{file}: the picture would overwrite the map")
    plot.save(file, grid, path, title=printable(map_file.name))
