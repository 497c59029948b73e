"""Opens map files. Each format has a module with a `read` function, imported on first use."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from os import PathLike

    from typing_extensions import Unpack

    from gridstar._api.grid import Grid
    from gridstar._model.types import Costs, GridOptions


def load(
    file: str | PathLike[str],
    costs: Costs | None = None,
    *,
    layer: str | Iterable[str] | None = None,
    shapes: bool | None = None,
    **options: Unpack[GridOptions],
) -> Grid:
    """Read a Moving AI, text, CSV, JSON, image, Tiled or ROS map, as its suffix says.

    Args:
        file: The path of the map.
        costs: A mapping or a function from cell value to cost, in place of the format's default.
        layer: The name of a Tiled layer, or several, in place of what the map marks as walls.
        shapes: Whether a Tiled tile is a wall for having collision shapes. By default it is, but a
            map with no other sign of walls is refused.
        options: These go to `Grid`, and override what the file implies.

    Returns:
        A new `Grid`.

    Raises:
        ValueError: The file is damaged, ambiguous or too large.
        OSError: It cannot be opened.
        ImportError: Its format needs the extra `files`.

    Example:
        >>> with open("tiny_level.txt", "w") as file:
        ...     print(".#.", file=file)
        ...     print("...", file=file)
        >>> load("tiny_level.txt").path((0, 0), (2, 0)).cost
        4.0
    """
    # Importing these at the top would make `import gridstar` take twice as long.
    from warnings import warn

    from ._readers import open_map
    from ._source import Source

    grid, contents = open_map(Source(file, costs, layer, shapes, options))
    if contents.warning:
        warn(f"{file}: {contents.warning}", stacklevel=2)
    return grid
