"""Picks the reader for a file, and builds a grid from what it reads."""

from __future__ import annotations

from gridstar._api.grid import Grid

from ._source import Contents, Source, Step, prefix_errors

_IMAGES = ".png .bmp .gif .pbm .pgm .ppm .pnm .jpg .jpeg .tga .tif .tiff .webp"
_SUFFIXES = f".map .scen .txt .csv .tsv .json .tmj .tmx .yaml .yml {_IMAGES}"


def open_map(source: Source) -> tuple[Grid, Contents]:
    """Return a file's grid, and the contents that it was built from."""
    with prefix_errors(source.file):
        contents = _read(source)
        if source.layers and not contents.is_tiled:
            name = source.layers[0]
            raise ValueError(f"only a Tiled map has layers, so there is no layer {name!r}")
        if source.shapes is not None and not contents.is_tiled:
            raise ValueError("only a Tiled map has collision shapes")
        grid = Grid(contents.cells, contents.costs, **{**contents.options, **source.options})
        for step in contents.fences:
            _add_fence(grid, step)
        return grid, contents


def _read(source: Source) -> Contents:
    # Import only the reader that is needed, since some need optional libraries. These have to be
    # import statements, or tools that freeze a game into an executable would leave them out.
    match source.file.suffix.lower():
        case ".map" | ".scen":
            from .movingai import read
        case ".txt":
            from .text import read
        case ".csv" | ".tsv":
            from .table import read
        case ".json" | ".tmj":
            from .json_map import read
        case ".tmx":
            from .tiled import read
        case ".yaml" | ".yml":
            from .ros import read
        case suffix if suffix in _IMAGES.split():
            from .image import read
        case _:
            raise ValueError(f"the suffix must be one of {_SUFFIXES}")
    return read(source)


def _add_fence(grid: Grid, step: Step) -> None:
    if not all(map(grid.is_open, step)):  # Its tile's cost may have made a cell a wall.
        return
    grid.add_fence(*step)
    if grid.moves == 8 and grid.corners != "avoid":
        # A diagonal step could slip between the end of the fence and the corner of a wall, so
        # fence off any wall that is beside either cell too.
        (ax, ay), (bx, by) = step
        for x, y in step:
            for side in (-1, 1):
                beside = u, v = x + side * (by - ay), y + side * (bx - ax)
                if 0 <= u < grid.width and 0 <= v < grid.height and not grid.is_open(beside):
                    grid.add_fence((x, y), beside)
