"""Chooses the colour of each cell.

Fills differ in lightness as well as in hue, and hues run from blue to yellow, so that no meaning
rests on telling red from green.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from matplotlib.colors import LinearSegmentedColormap, LogNorm, Normalize, to_rgb
from matplotlib.patches import Patch

from gridstar._api.field import Field
from gridstar._api.search import Search

from ._canvas import Canvas, Floats

if TYPE_CHECKING:
    from matplotlib.typing import ColorType
    from numpy.typing import NDArray

_GROUND, _WALL, _CLOSED, _OPEN = "#ffffff", "#33333d", "#b5dcf5", "#2f86c4"
_TERRAIN = LinearSegmentedColormap.from_list("terrain", [_GROUND, "#f5e3a3", "#d1ac4d"])
_FIELD = LinearSegmentedColormap.from_list("field", ["#fff3a6", "#8fd0c5", "#4a78c2"])
_MAX_SWATCHES = 5
_IN_CLOSED, _IN_OPEN = 1, 2


def ground_colours(canvas: Canvas, field: Field | None) -> Floats:
    """Return the RGB of each cell, with walls and with either the terrain or a field."""
    costs = _by_row(canvas, canvas.grid.to_costs())
    walls = np.isinf(costs)
    colours = np.full((*costs.shape, 3), to_rgb(_GROUND), np.float32)
    if walls.any():
        _add_swatch(canvas, _WALL, "wall")
    if field is None:
        _shade(canvas, colours, costs, _TERRAIN, LogNorm(), "cost", min_levels=2)
    else:
        values = _by_row(canvas, field)
        if values.shape != costs.shape:
            raise ValueError("field belongs to a grid of another size")
        _shade(canvas, colours, values, _FIELD, Normalize(), "field", min_levels=1)
    colours[walls] = to_rgb(_WALL)
    return colours


def _by_row(canvas: Canvas, values: object) -> Floats:
    """Return a map-shaped array as rows of the picture, whatever the grid's indexing."""
    return np.asarray(values).T if canvas.grid.indexing == "ij" else np.asarray(values)


def _shade(
    canvas: Canvas,
    colours: Floats,
    values: Floats,
    ramp: LinearSegmentedColormap,
    norm: Normalize,
    label: str,
    min_levels: int,
) -> None:
    """Colour the cells whose value is finite, and put some of those values in the legend."""
    finite = np.isfinite(values)
    levels = np.unique(values[finite])
    if len(levels) < min_levels:
        return
    norm.autoscale(levels)
    colours[finite] = ramp(norm(values[finite]))[:, :3]
    if len(levels) > _MAX_SWATCHES:
        samples = norm.inverse(np.linspace(0, 1, _MAX_SWATCHES))
        levels = np.unique([float(f"{sample:.3g}") for sample in samples])
    for level in levels:
        _add_swatch(canvas, ramp(float(norm(level))), f"{label} {level:g}")


def search_marks(search: Search) -> NDArray[np.uint8]:
    """Return which set each cell is in now, indexed [y, x]."""
    marks = np.zeros((search.grid.height, search.grid.width), np.uint8)
    for mark, cells in ((_IN_CLOSED, search.closed), (_IN_OPEN, search.open)):
        x, y = np.array(list(cells), dtype=int).reshape(-1, 2).T
        marks[y, x] = mark
    return marks


def with_marks(ground: Floats, marks: NDArray[np.uint8]) -> Floats:
    """Return the colours with the open and closed sets added. The closed set is translucent."""
    if marks.shape != ground.shape[:2]:
        raise ValueError("search belongs to a grid of another size")
    colours = ground.copy()
    colours[marks == _IN_CLOSED] *= to_rgb(_CLOSED)
    colours[marks == _IN_OPEN] = to_rgb(_OPEN)
    return colours


def add_search_swatches(canvas: Canvas) -> None:
    """Put the open and closed sets in the legend."""
    _add_swatch(canvas, _OPEN, "open set")
    _add_swatch(canvas, _CLOSED, "closed set")


def _add_swatch(canvas: Canvas, colour: ColorType, label: str) -> None:
    canvas.legend.append(Patch(facecolor=colour, edgecolor="#999999", linewidth=0.5, label=label))
