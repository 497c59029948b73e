"""Tells what is derived from a map where that map has changed."""

from __future__ import annotations

from collections import deque

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridstar._model.types import Area

    from .geometry import Geometry

LOG_LENGTH = 1024  # Areas. A reader that falls further behind starts again.


class EditLog:
    """The version of a map, and the areas that its latest edits touched."""

    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        self.version = 0
        self.entries: deque[tuple[int, Area]] = deque(maxlen=LOG_LENGTH)

    def record(self, version: int, areas: list[Area]) -> None:
        """Note the edit that leads to a version. Noting it twice does no harm."""
        if 2 * len(areas) > LOG_LENGTH:  # They would push too much else out of the log.
            areas = [_bounding_box(areas)]
        for area in areas:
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


def _bounding_box(areas: list[Area]) -> Area:
    left, top, right, bottom = areas[0][0], areas[0][1], 0, 0
    for x, y, width, height in areas:
        left, right = min(left, x), max(right, x + width)
        top, bottom = min(top, y), max(bottom, y + height)
    return left, top, right - left, bottom - top
