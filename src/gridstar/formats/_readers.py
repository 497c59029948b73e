"""Picks the reader for a file, and builds a grid from what it reads."""

from __future__ import annotations

from importlib import import_module

from gridstar._api.grid import Grid

from ._source import Contents, Source, Step, naming

_SUFFIXES = {
    "movingai": ".map .scen",
    "text": ".txt",
    "table": ".csv .tsv",
    "json_map": ".json .tmj",
    "tiled": ".tmx",
    "ros": ".yaml .yml",
    "image": ".png .bmp .gif .pbm .pgm .ppm .pnm .jpg .jpeg .tga .tif .tiff .webp",
}
_READERS = {suffix: name for name, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}


def open_map(source: Source) -> tuple[Grid, Contents]:
    """Return a file's grid, and the contents that it was built from."""
    with naming(source.file):
        suffix = source.file.suffix.lower()
        if suffix not in _READERS:
            raise ValueError(f"the suffix must be one of {' '.join(_READERS)}")
        contents: Contents = import_module(f".{_READERS[suffix]}", __package__).read(source)
        if source.layers and not contents.has_layers:
            name = source.layers[0]
            raise ValueError(f"only a Tiled map has layers, so there is no layer {name!r}")
        grid = Grid(contents.cells, contents.costs, **{**contents.options, **source.options})
        for step in contents.fences:
            _add_fence(grid, step)
        return grid, contents


def _add_fence(grid: Grid, step: Step) -> None:
    if not all(map(grid.is_open, step)):
        return
    grid.add_fence(*step)
    if grid.moves == 8 and grid.corners != "avoid":
        # A diagonal step could slip between the end of the fence and the corner of a wall.
        (ax, ay), (bx, by) = step
        for x, y in step:
            for side in (-1, 1):
                beside = u, v = x + side * (by - ay), y + side * (bx - ax)
                if 0 <= u < grid.width and 0 <= v < grid.height and not grid.is_open(beside):
                    grid.add_fence((x, y), beside)
