"""The flags that draw a map, in the terminal or as a picture."""

from __future__ import annotations

import pathlib
from argparse import Namespace, _ArgumentGroup

from gridstar import Grid, Path

from ._terminal import fits, print_map, printable


def add_drawing(group: _ArgumentGroup) -> None:
    """Declare the flags."""
    add = group.add_argument
    add("--plot", metavar="FILE", help="save a picture, such as a .png, .svg or .pdf")
    add("--full", action="store_true", help="print the map even if it is too big for the terminal")


def print_if_fits(arguments: Namespace, grid: Grid, path: Path | None) -> None:
    """Print the map, or say how else to see it."""
    if arguments.full or fits(grid):
        print_map(grid, path)
    else:
        size = f"{grid.width} x {grid.height}"
        print(f"The map is {size}, too big to print: use --plot FILE or --full.")


def save_if_asked(arguments: Namespace, grid: Grid, path: Path | None) -> None:
    """Save the picture that `--plot` names."""
    if arguments.plot is None:
        return
    from gridstar import plot  # Imported here, since Matplotlib is optional and slow to import.

    file, map_file = pathlib.Path(arguments.plot), pathlib.Path(arguments.map)
    if not file.suffix:  # Matplotlib would add one, and so write to a different file.
        raise ValueError(f"{file}: a picture's name needs a suffix, such as .png")
    if file.exists() and file.samefile(map_file):
        raise ValueError(f"{file}: the picture would overwrite the map")
    plot.save(file, grid, path, title=printable(map_file.name))
