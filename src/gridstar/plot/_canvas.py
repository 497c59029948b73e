"""Lays a grid's squares or hexes out on Matplotlib axes."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from gridstar._api.grid import Grid
from gridstar._model.map.move_rules import MoveRules

if TYPE_CHECKING:
    from gridstar._model.types import Cell

Floats: TypeAlias = NDArray[np.floating[Any]]

_HEX_PITCH = math.sqrt(3) / 2
_POINTY_HEX = np.array([(0, -4), (3, -2), (3, 2), (0, 4), (-3, 2), (-3, -2)]) / 6
_MAX_OUTLINED = 100  # Cells to a side. Past this, outlines would hide the cells.
_OUTLINE = (0.0, 0.0, 0.0, 0.1)
_MAP_INCHES, _LEGEND_INCHES, _MARGIN_INCHES = 6.0, 1.6, 0.7


def figure_options(grid: Grid) -> dict[str, Any]:
    """Return the options for a figure that fits a grid, with the legend on its right."""
    longest = max(grid.width, grid.height)
    width, height = (max(_MAP_INCHES * side / longest, 2.2) for side in (grid.width, grid.height))
    size = (width + _LEGEND_INCHES + _MARGIN_INCHES, height + _MARGIN_INCHES)
    return {"figsize": size, "layout": "compressed"}


class Canvas:
    """Axes with a grid on them, in units of one column and one row."""

    def __init__(self, grid: Grid, ax: Axes | None) -> None:
        if ax is None:
            import matplotlib.pyplot as plt  # Imported here, since it may need a display.

            ax = plt.figure(**figure_options(grid)).add_subplot()
        self.grid, self.ax = grid, ax
        self.legend: list[Artist] = []
        self.rules = rules = MoveRules(grid.moves, grid.corners, grid.diagonal_cost)
        # The length on the page of a unit of each axis, which makes hexes regular.
        self.scale = np.array(
            [_HEX_PITCH if rules.shifts_columns else 1, _HEX_PITCH if rules.shifts_rows else 1]
        )
        self._cells: Artist | None = None

    def centres(self, cells: Iterable[Cell] | NDArray[np.int_]) -> Floats:
        """Return the position of each cell, as an (n, 2) array."""
        x, y = np.array(list(cells), dtype=int).reshape(-1, 2).T
        across, down = (
            np.take(self.rules.row_shift, y & 1),
            np.take(self.rules.column_shift, x & 1),
        )
        return np.column_stack([x + across, y + down])

    def paint(self, colours: Floats) -> None:
        """Fill the cells from an array of RGB, indexed [y, x], in place of any earlier fill."""
        if self._cells is not None:
            self._cells.remove()
        if self.rules.is_hex and self._is_small():
            self._cells = self._paint_hexes(colours)
        else:
            self._cells = self._paint_image(colours)
        self._frame()

    def outline_squares(self) -> None:
        """Draw the lines between the squares of a small grid. Hexes come with their outlines."""
        if self._is_small() and not self.rules.is_hex:
            columns, rows = (np.arange(n + 1) - 0.5 for n in (self.grid.width, self.grid.height))
            style: dict[str, Any] = {"colors": [_OUTLINE], "linewidths": 0.5, "zorder": 1}
            self.ax.vlines(columns, rows[0], rows[-1], **style)
            self.ax.hlines(rows, columns[0], columns[-1], **style)

    def finish(self) -> Axes:
        """Add the legend, and return the axes."""
        if self.legend:
            self.ax.legend(
                handles=self.legend, loc="upper left", bbox_to_anchor=(1, 1), frameon=False
            )
        return self.ax

    def _is_small(self) -> bool:
        return max(self.grid.width, self.grid.height) <= _MAX_OUTLINED

    def _paint_hexes(self, colours: Floats) -> Artist:
        y, x = np.indices(colours.shape[:2]).reshape(2, -1)
        corners = _POINTY_HEX if self.rules.shifts_rows else _POINTY_HEX[:, ::-1]
        hexes = PolyCollection(
            list(self.centres(np.column_stack([x, y]))[:, None] + corners),
            facecolors=colours.reshape(-1, 3),
            edgecolors=[_OUTLINE],
            linewidths=0.6,
            zorder=0,
        )
        return self.ax.add_collection(hexes)

    def _paint_image(self, colours: Floats) -> Artist:
        """Draw the cells as an image. Hexes, which are tiny by now, become staggered bricks."""
        pixels = (colours * 255).round().astype(np.uint8)
        if self.rules.shifts_rows:
            pixels = _as_bricks(pixels, self.rules.row_shift)
        elif self.rules.shifts_columns:
            pixels = _as_bricks(pixels.swapaxes(0, 1), self.rules.column_shift).swapaxes(0, 1)
        right, bottom = self._far_corner()
        return self.ax.imshow(pixels, origin="upper", extent=(-0.5, right, bottom, -0.5), zorder=0)

    def _far_corner(self) -> tuple[float, float]:
        right = self.grid.width - 0.5 + max(self.rules.row_shift)
        return right, self.grid.height - 0.5 + max(self.rules.column_shift)

    def _frame(self) -> None:
        ax, (right, bottom) = self.ax, self._far_corner()
        tip = 0.2 * self.rules.is_hex  # A hex's corners reach past its row or column.
        rows = (-0.5 - tip, bottom + tip)
        ax.set_xlim(-0.5 - tip, right + tip)
        ax.set_ylim(rows if self.grid.y_up else rows[::-1])
        ax.set_aspect(self.scale[1] / self.scale[0])
        ax.grid(False)
        ax.spines[:].set_visible(not self.rules.is_hex)
        for axis in (ax.xaxis, ax.yaxis):
            axis.set_major_locator(
                MaxNLocator("auto", steps=[1, 2, 5], integer=True, min_n_ticks=1)
            )


def _as_bricks(pixels: NDArray[np.uint8], shifts: tuple[float, float]) -> NDArray[np.uint8]:
    """Double each pixel along its row, so that every other row can move by half a cell."""
    height, width, channels = pixels.shape
    bricks = np.full((height, 2 * width + 1, channels), 255, np.uint8)
    for parity, shift in enumerate(shifts):
        first = int(2 * shift)
        bricks[parity::2, first : first + 2 * width] = pixels[parity::2].repeat(2, axis=1)
    return bricks
