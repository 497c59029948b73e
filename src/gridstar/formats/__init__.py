"""Opens map files. Each format has a module with a `read`, which is imported on first use."""

from __future__ import annotations

from gridstar._api.grid import Grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from os import PathLike
    from typing import Any

    from gridstar._api.reading import Costs

    from ._source import Contents

_SUFFIXES = {
    "movingai": ".map .scen",
    "text": ".txt",
    "table": ".csv .tsv",
    "json_map": ".json .tmj",
    "tmx": ".tmx",
    "ros": ".yaml .yml",
    "image": ".png .bmp .gif .pbm .pgm .ppm .pnm .jpg .jpeg .tga .tif .tiff .webp",
}
_READERS = {suffix: name for name, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}


def load(
    file: str | PathLike[str],
    costs: Costs | None = None,
    *,
    layer: str | None = None,
    **options: Any,
) -> Grid:
    """Read a Moving AI, text, CSV, JSON, image, Tiled or ROS map, as its suffix says.

    Args:
        file: The path of the map.
        costs: A mapping or a function from cell value to cost, in place of the format's default.
        layer: The name of the tile layer to read from a Tiled map.
        options: These go to `Grid`, and override what the file implies.

    Raises:
        ValueError: The file is damaged, ambiguous or too large.
        OSError: It cannot be opened.
        ImportError: Its format needs the extra `files`.
    """
    # Imported here, since `import gridstar` would take twice as long with them.
    from importlib import import_module

    from ._source import Source, naming

    source = Source(file, costs, layer)
    with naming(source.file):
        suffix = source.file.suffix.lower()
        if suffix not in _READERS:
            raise ValueError(f"the suffix must be one of {' '.join(_READERS)}")
        contents: Contents = import_module(f".{_READERS[suffix]}", __name__).read(source)
        if layer is not None and not contents.has_layers:
            raise ValueError(f"only a Tiled map has layers, so there is no layer {layer!r}")
        return Grid(contents.cells, contents.costs, **{**contents.options, **options})
