"""Tells what is derived from a map where that map has changed."""

from __future__ import annotations

from collections import deque

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridstar._model.types import Area

    from .geometry import Geometry

LOG_LENGTH = 1024  # Areas. A reader that falls further behind starts again.
CELLS_PER_AREA = 16  # An area is about as much work for a reader as this many more cells.


class EditLog:
    """The version of a map, and the areas that its latest edits touched."""

    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        self.version = 0
        self.entries: deque[tuple[int, Area]] = deque(maxlen=LOG_LENGTH)

    def record(self, version: int, areas: list[Area]) -> None:
        """Note the edit that leads to a version. Noting it twice does no harm."""
        for area in areas if len(areas) <= 2 else _merged(areas):
            self.entries.append((version, area))
        self.version = version

    def since(self, version: int) -> list[Area]:
        """Return areas that cover every cell, fence and portal end edited after a version."""
        areas: list[Area] = []
        for edit, area in reversed(self.entries):
            if edit <= version:
                return areas
            areas.append(area)
        if len(areas) < LOG_LENGTH:
            return areas
        return [(0, 0, self.geometry.width, self.geometry.height)]


def _merged(areas: list[Area]) -> list[Area]:
    """Return the rectangle round some areas if they are many or close, or else the areas."""
    left, top, right, bottom = areas[0][0], areas[0][1], 0, 0
    for x, y, width, height in areas:
        left, right = min(left, x), max(right, x + width)
        top, bottom = min(top, y), max(bottom, y + height)
    width, height = right - left, bottom - top
    if 2 * len(areas) > LOG_LENGTH or width * height < CELLS_PER_AREA * len(areas):
        return [(left, top, width, height)]
    return areas
