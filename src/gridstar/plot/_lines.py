"""Draws what lies over the cells: fences, barred steps, portals, a path and its ends."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.lines import Line2D
from matplotlib.patheffects import withStroke

from ._canvas import Canvas, Floats

if TYPE_CHECKING:
    from gridstar._model.types import Cell

# These colours are from Okabe and Ito's palette for colour-blind readers.
_PATH, _PORTAL, _FENCE, _BARRED = "#d55e00", "#cc79a7", "#000000", "#0072b2"
_ENDS = {"start": ("o", 9), "goal": ("*", 15), "stops short": ("X", 10)}
_PORTAL_BEND = 0.2


def draw_fences(canvas: Canvas) -> None:
    """Draw each fence between its cells. An arrow shows which way a one-way fence is open."""
    steps = canvas.grid.fences
    if not steps:
        return
    near, far, one_way = _links(canvas, steps)
    middles, heading = (near + far) / 2, far - near
    half_side = 0.5 / math.sqrt(3) if canvas.rules.is_hex else 0.5
    reach = half_side * _perpendicular(canvas, heading)
    sides = np.stack([middles - reach, middles + reach], axis=1)
    canvas.ax.add_collection(
        LineCollection(list(sides), colors=_FENCE, linewidths=2.5, capstyle="round", zorder=2)
    )
    _draw_arrowheads(canvas, middles[one_way], -heading[one_way], _FENCE)
    if not one_way.all():
        canvas.legend.append(Line2D([], [], color=_FENCE, linewidth=2.5, label="fence"))
    if one_way.any():
        key = Line2D([], [], color=_FENCE, linewidth=2.5, marker=7, markersize=8, label="one way")
        canvas.legend.append(key)


def draw_barred_steps(canvas: Canvas) -> None:
    """Put a bar across each step that a factor bars, inside the cell that the step would leave."""
    steps = canvas.grid._barred_steps()
    if not steps:
        return
    near, far = map(canvas.centres, zip(*steps, strict=True))
    forward = (far - near) / np.linalg.norm((far - near) * canvas.scale, axis=1, keepdims=True)
    middles, reach = near + 0.4 * forward, 0.16 * _perpendicular(canvas, forward)
    bars = np.stack([middles - reach, middles + reach], axis=1)
    canvas.ax.add_collection(LineCollection(list(bars), colors=_BARRED, linewidths=2.5, zorder=2))
    canvas.legend.append(Line2D([], [], color=_BARRED, linewidth=2.5, label="barred step"))


def draw_portals(canvas: Canvas) -> None:
    """Join the ends of each portal with an arc, which has an arrow if it is one-way."""
    moves = [(a, b) for a, b, _cost in canvas.grid.portals]
    if not moves:
        return
    near, far, one_way = _links(canvas, moves)
    along = np.linspace(0, 1, 25)[:, None, None]
    bulge = 4 * _PORTAL_BEND * along * (1 - along) * _perpendicular(canvas, far - near)
    # Each arc bends towards the middle of the map, so that it stays in the picture.
    middle = np.array([canvas.grid.width, canvas.grid.height]) / 2
    outwards = (bulge[len(along) // 2] * (middle - (near + far) / 2)).sum(axis=1) < 0
    bulge[:, outwards] *= -1
    arcs = near + along * (far - near) + bulge
    style: dict[str, Any] = {"color": _PORTAL, "linestyle": "--", "linewidth": 1.8}
    canvas.ax.add_collection(LineCollection(list(arcs.swapaxes(0, 1)), zorder=2, **style))
    canvas.ax.plot(*np.vstack([near, far]).T, "D", color=_PORTAL, markersize=8, zorder=4)
    _draw_arrowheads(canvas, arcs[len(along) // 2, one_way], (far - near)[one_way], _PORTAL)
    canvas.legend.append(Line2D([], [], marker="D", label="portal", **style))


def draw_path(canvas: Canvas, cells: Sequence[Cell]) -> Line2D:
    """Draw a line through some cells, with a gap wherever it takes a portal."""
    portals = {(a, b) for a, b, _cost in canvas.grid.portals}
    jumps = [index for index, step in enumerate(pairwise(cells), 1) if step in portals]
    x, y = np.insert(canvas.centres(cells), jumps, np.nan, axis=0).T
    halo = withStroke(linewidth=4.2, foreground="white")
    (line,) = canvas.ax.plot(
        x, y, color=_PATH, linewidth=2.4, solid_capstyle="round", path_effects=[halo], zorder=3
    )
    line.set_label("path")
    canvas.legend.append(line)
    return line


def draw_ends(canvas: Canvas, start: Cell, end: Cell, *, is_goal: bool = True) -> None:
    """Mark the start, and the goal or the end of a partial path, each with a shape of its own."""
    labels = ["start", "goal" if is_goal else "stops short"]
    style: dict[str, Any] = {"color": _PATH, "markeredgecolor": "black", "clip_on": False}
    for label, centre in zip(labels, canvas.centres([start, end]), strict=True):
        marker, size = _ENDS[label]
        canvas.legend += canvas.ax.plot(*centre, marker, ms=size, label=label, zorder=5, **style)


def _links(canvas: Canvas, steps: list[tuple[Cell, Cell]]) -> tuple[Floats, Floats, Any]:
    """Return the starts and ends of links, and which are one-way. A two-way link occurs once."""
    known = set(steps)
    links = [(a, b) for a, b in steps if a < b or (b, a) not in known]
    one_way = np.array([(b, a) not in known for a, b in links])
    near, far = map(canvas.centres, zip(*links, strict=True))
    return near, far, one_way


def _perpendicular(canvas: Canvas, vectors: Floats) -> Floats:
    """Return each vector turned by a right angle on the page."""
    return np.asarray((vectors * canvas.scale)[:, ::-1] * (-1, 1) / canvas.scale)


def _draw_arrowheads(canvas: Canvas, bases: Floats, headings: Floats, colour: str) -> None:
    forward = 0.35 * headings / np.linalg.norm(headings * canvas.scale, axis=1, keepdims=True)
    aside = 0.6 * _perpendicular(canvas, forward)
    triangles = np.stack([bases + forward, bases + aside, bases - aside], axis=1)
    canvas.ax.add_collection(PolyCollection(list(triangles), color=colour, zorder=4))
