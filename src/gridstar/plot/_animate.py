"""Animates a search."""

from __future__ import annotations

import math

from matplotlib.animation import FuncAnimation
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from gridstar._api.search import Search
from gridstar._model.checks import as_amount, as_whole

from ._canvas import Canvas
from ._draw import check_type, draw_map
from ._fills import add_search_swatches, search_marks, with_marks
from ._lines import draw_ends, draw_path

_PAUSE_FRAMES = 15  # The path is shown for this long before the animation repeats.


def animate(
    search: Search, *, frames: int = 50, interval: float = 100, ax: Axes | None = None
) -> FuncAnimation:
    """Return an animation of a search from its start to its path. The search is left as it is.

    Save it with `animation.save("search.gif", writer="pillow")`.

    Args:
        search: What to show.
        frames: The most frames to spread the expansions over.
        interval: Milliseconds between frames.
        ax: Where to draw. Without it, pyplot makes a new figure.
    """
    check_type(search, Search, "search")
    frames, interval = as_whole(frames, "frames", 1), as_amount(interval, "interval", 1)
    stride = math.ceil(_count_expansions(search._from_the_start()) / frames)
    replay = search._from_the_start()
    history = [search_marks(replay)]
    while not replay.finished:
        replay.step(stride)
        history.append(search_marks(replay))
    last = len(history) - 1

    canvas = Canvas(search.grid, ax)
    ground = draw_map(canvas)
    add_search_swatches(canvas)
    line = None if replay.path is None else draw_path(canvas, replay.path)
    draw_ends(canvas, search.start, search.goal)
    figure = canvas.finish().figure.figure

    def show(frame: int) -> list[Artist]:
        canvas.paint(with_marks(ground, history[min(frame, last)]))
        if line is not None:
            line.set_visible(frame >= last)
        return []

    show(0)
    if ax is None:  # Laying the figure out once is faster, and keeps the frames from shifting.
        figure.draw_without_rendering()
        figure.set_layout_engine("none")
    return FuncAnimation(figure, show, len(history) + _PAUSE_FRAMES, interval=interval)


def _count_expansions(search: Search) -> int:
    count = 1
    while not search.step():
        count += 1
    return count
