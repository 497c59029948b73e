"""Turns shapes into walls and fences.

A cell is a wall if a shape reaches its *core*: the middle half of its width and of its height. A
shape that slips between the cores of two open cells gets a fence there instead.

Pillow and Matplotlib are no help: they sample pixels, so they lose shapes thinner than a sample
and cannot say which steps a shape crosses.
"""

from __future__ import annotations

from collections import defaultdict
from itertools import pairwise
from math import ceil, floor

from .._source import Step
from ._affine import Point
from ._budget import Budget

_CORE = 0.25 + 1e-9  # Half the width of a core, plus a little so that touching it counts.
_MIN_RISE = 1e-9  # An edge that rises less is treated as horizontal, to avoid dividing by zero.

# For `Budget`.
_STEPS_PER_SHAPE, _STEPS_PER_EDGE, _STEPS_PER_FENCE = 8, 2, 16
_FILL_SPEED = 16  # Filling a cell takes this many times less work than decoding one.

_Edge = tuple[Point, Point]


class Raster:
    """A map to draw on, in coordinates that put the centre of cell (0, 0) at (0, 0).

    The methods work in rows, of which the odd ones are shifted on a map of hexes. A map whose
    columns are shifted is held transposed.
    """

    def __init__(self, width: int, height: int, moves: str | None, budget: Budget) -> None:
        self._transposed = moves in ("odd-q", "even-q")
        self._width, self._height = (height, width) if self._transposed else (width, height)
        self._odd_shift = 0.0 if moves is None else 0.5 if moves.startswith("odd") else -0.5
        # How far x changes in a step to the next row: a hex has two such steps, and a square one.
        self._slants = (0.5, -0.5) if moves else (0.0,)
        self._budget = budget
        self._walls = bytearray(width * height)
        self._crossed: set[tuple[int, int]] = set()  # Steps, as pairs of indices.

    def add_box(self, corner: Point, opposite: Point) -> None:
        """Draw a rectangle whose sides are parallel to the axes."""
        (left, top), (right, bottom) = corner, opposite
        first, stop = floor(left - _CORE) + 1, ceil(right + _CORE)
        first_row, stop_row = floor(top - _CORE) + 1, ceil(bottom + _CORE)
        # The fast path below is for a box that overlaps a square's core. It never needs a fence.
        if (
            self._odd_shift
            or left > right
            or top > bottom
            or first >= stop
            or first_row >= stop_row
        ):
            self.add_outline([corner, (right, top), opposite, (left, bottom)], closed=True)
            return
        width, walls = self._width, self._walls
        first, stop = (first if first > 0 else 0), (stop if stop < width else width)
        rows = self._clip(first_row, stop_row, 0, self._height) if first < stop else range(0)
        run = b"\1" * (stop - first) if rows else b""
        self._budget.spend(_STEPS_PER_SHAPE, len(rows) * len(run) // _FILL_SPEED)
        for y in rows:
            walls[y * width + first : y * width + stop] = run

    def add_outline(self, points: list[Point], closed: bool) -> None:
        """Draw a line through some points or, if it is closed, the polygon within it."""
        self._budget.spend(_STEPS_PER_SHAPE + _STEPS_PER_EDGE * len(points))
        if self._transposed:
            points = [(y, x) for x, y in points]
        edges = list(pairwise(points + points[:1] if closed else points))
        for y, crossings in self._trace(edges).items():
            if closed:  # Fill by the even-odd rule.
                crossings.sort()
                for n in range(0, len(crossings), 2):
                    self._fill(y, crossings[n], crossings[n + 1])
            for x in map(floor, crossings):
                self._cross(x, y, x + 1, y)
        for slant in self._slants:
            self._cross_between_rows(edges, slant)

    def walls(self) -> bytes:
        """Return a byte for each cell of the map, which is 1 for a wall."""
        if self._transposed:
            return b"".join(self._walls[x :: self._width] for x in range(self._width))
        return bytes(self._walls)

    def crossed_steps(self) -> list[Step]:
        """Return the pairs of neighbours with a shape between them. Either may also be a wall."""

        def cell(index: int) -> tuple[int, int]:
            y, x = divmod(index, self._width)
            return (y, x) if self._transposed else (x, y)

        return [(cell(a), cell(b)) for a, b in sorted(self._crossed)]

    def _clip(self, first: int, stop: int, minimum: int, limit: int) -> range:
        """Clip a range to the map, and charge for it. The charge for an edge covers a short one."""
        lines = range(first if first > minimum else minimum, stop if stop < limit else limit)
        if stop - first > 2:
            self._budget.spend(len(lines))
        return lines

    def _trace(self, edges: list[_Edge]) -> dict[int, list[float]]:
        """Block each core that some edges reach. Return where they cross the middle of each row."""
        crossings = defaultdict(list)
        for (x0, y0), (x1, y1) in edges:
            if y0 > y1:
                x0, y0, x1, y1 = x1, y1, x0, y0
            first, stop = floor(y0 - _CORE) + 1, ceil(y1 + _CORE)
            slope = (x1 - x0) / (y1 - y0) if y1 - y0 > _MIN_RISE else 0.0
            for y in self._clip(first, stop, 0, self._height):
                shift = self._odd_shift if y & 1 else 0.0
                middle = x0 + slope * (y - y0)
                a = x0 if y0 > y - _CORE else middle - slope * _CORE
                b = x1 if y1 < y + _CORE else middle + slope * _CORE
                if a > b:
                    a, b = b, a
                self._fill(y, a - shift - _CORE, b - shift + _CORE)
                if y0 <= y < y1:  # Half open, so a vertex shared by two edges counts once.
                    crossings[y].append(middle - shift)
        return crossings

    def _fill(self, y: int, left: float, right: float) -> None:
        """Block the cells of a row whose x lies between two bounds."""
        width = self._width
        first = ceil(left) if left > 0 else 0
        stop = floor(right) + 1 if right < width - 1 else width
        if first < stop:
            self._budget.spend(0, (stop - first) // _FILL_SPEED)
            self._walls[y * width + first : y * width + stop] = b"\1" * (stop - first)

    def _cross_between_rows(self, edges: list[_Edge], slant: float) -> None:
        """Record the steps that edges cross, of those that go one row down and `slant` across."""
        # These steps line up into parallel tracks. Track t is the line `x - slant * y == t`, for a
        # whole number t. Find the row in which an edge crosses each track.
        margin = self._height if slant else 0
        for (x0, y0), (x1, y1) in edges:
            t0, t1 = x0 - slant * y0, x1 - slant * y1
            if t0 > t1:
                t0, y0, t1, y1 = t1, y1, t0, y0
            first, stop = ceil(t0), ceil(t1)
            for track in self._clip(first, stop, -margin, self._width + margin):
                y = floor(y0 + (y1 - y0) * ((track - t0) / (t1 - t0)))
                if slant:
                    shifts = (self._odd_shift, 0.0) if y & 1 else (0.0, self._odd_shift)
                    x = track + slant * y
                    self._cross(round(x - shifts[0]), y, round(x + slant - shifts[1]), y + 1)
                else:
                    self._cross(track, y, track, y + 1)

    def _cross(self, x0: int, y0: int, x1: int, y1: int) -> None:
        """Record that a shape lies between two neighbouring cells."""
        width = self._width
        if 0 <= x0 < width and 0 <= x1 < width and y0 >= 0 and y1 < self._height:
            a, b = y0 * width + x0, y1 * width + x1
            if not (self._walls[a] or self._walls[b]):
                self._budget.spend(_STEPS_PER_FENCE)
                self._crossed.add((a, b))
