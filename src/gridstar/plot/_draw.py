"""Draws a still picture of a grid."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike
from typing import TYPE_CHECKING

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gridstar._api.field import Field
from gridstar._api.grid import Grid
from gridstar._api.search import Search
from gridstar._model.checks import short_repr

from ._canvas import Canvas, Floats, figure_options
from ._fills import add_search_swatches, ground_colours, search_marks, with_marks
from ._lines import draw_barred_steps, draw_ends, draw_fences, draw_path, draw_portals

if TYPE_CHECKING:
    from gridstar._model.types import Pair


def draw(
    grid: Grid,
    path: Iterable[Pair] | None = None,
    *,
    field: Field | None = None,
    search: Search | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a grid's walls, terrain, fences, barred steps and portals, and return the axes.

    Args:
        grid: The map.
        path: Cells to join with a line. It defaults to the path of a finished `search`.
        field: Shades each cell by the field's cost, in place of the terrain.
        search: Shows its open and closed sets as they are now.
        ax: Where to draw. Without it, pyplot makes a new figure.
    """
    check_type(grid, Grid, "grid")
    if field is not None:
        check_type(field, Field, "field")
    if search is not None:
        check_type(search, Search, "search")
        path = search.path if path is None else path
    cells = [] if path is None else grid._read_path(path).points()

    canvas = Canvas(grid, ax)
    colours = draw_map(canvas, field)
    if search is not None:
        colours = with_marks(colours, search_marks(search))
        add_search_swatches(canvas)
    if cells:
        draw_path(canvas, cells)
    if search is not None:
        draw_ends(canvas, search.start, search.goal)
    elif cells:
        draw_ends(canvas, cells[0], cells[-1], is_goal=getattr(path, "complete", True))
    canvas.paint(colours)
    return canvas.finish()


def save(
    file: str | PathLike[str], grid: Grid, path: Iterable[Pair] | None = None, *, title: str = ""
) -> None:
    """Write a picture of a grid to a file. This needs no display, and leaves pyplot alone."""
    check_type(grid, Grid, "grid")
    figure = Figure(**figure_options(grid))
    ax = draw(grid, path, ax=figure.add_subplot())
    ax.set_title(title, parse_math=False, usetex=False)  # Otherwise a $ would start a formula.
    figure.savefig(file, dpi=150, bbox_inches="tight")


def draw_map(canvas: Canvas, field: Field | None = None) -> Floats:
    """Draw the map's outlines and all that changes its moves, and return its cells' colours."""
    colours = ground_colours(canvas, field)
    canvas.outline_squares()
    draw_fences(canvas)
    draw_barred_steps(canvas)
    draw_portals(canvas)
    return colours


def check_type(value: object, kind: type, name: str) -> None:
    """Refuse an argument of the wrong class."""
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a gridstar.{kind.__name__}, not {short_repr(value)}")
