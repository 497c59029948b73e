"""Sweeps a round unit along a segment, to find whether it overlaps a wall or a fence."""

from __future__ import annotations

from gridstar._model.checks import TOUCHING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..map.world import World
    from ..units.unit_view import UnitView
    from .segment import Segment

FAR_AWAY = 1e150  # Its square is still finite.


class Disc:
    """A disc that is centred on a unit. The map's edge is no wall to it.

    A unit may stand too near a wall. So that it can leave, the disc may come as near to each wall
    as it is at either of two `ends`, and no nearer.
    """

    def __init__(self, view: UnitView, world: World, radius: float) -> None:
        self.view, self.world = view, world
        self.geometry = self.view.geometry
        self.radius = radius
        self.inset = (self.view.size - 1) / 2.0  # From the centre of the unit's own cell.
        self.heeds_fences = True
        # The two ends and the segment, each as x, y, x, y in world units.
        self.ends, self.line = [0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0]
        self.first = self.last = 0  # The cells under the ends, which may be walls.

    def clears(self, segment: Segment) -> bool:
        """Return whether the disc can go along a segment, given where that starts and ends."""
        if not self.radius:
            return True
        self.take_ends(segment)
        return self.sweep(segment)

    def fits(self, segment: Segment) -> bool:
        """Return whether the disc overlaps nothing along a segment, even at its ends."""
        for i in range(4):
            self.ends[i] = FAR_AWAY
        self.first = self.last = 0
        return self.sweep(segment)

    def take_ends(self, segment: Segment) -> None:
        """Take the two ends from a segment."""
        self._set_line(segment)
        for i in range(4):
            self.ends[i] = self.line[i]
        self.first, self.last, u, v = segment.a, segment.b, segment.u, segment.v
        if self.inset:
            self.first = self._cell_under(u, v)
            self.last = self._cell_under(u + segment.du, v + segment.dv)

    def _cell_under(self, u: float, v: float) -> int:
        """Return the square under the centre of a big unit."""
        geometry, shift = self.geometry, self.inset - 0.5
        return geometry.index_of(
            _next_above(u + shift, geometry.width), _next_above(v + shift, geometry.height)
        )

    def sweep(self, segment: Segment) -> bool:
        """Return whether the disc can go along a segment. Only the cells near that are read."""
        self._set_line(segment)
        geometry, view, du, dv = self.geometry, self.view, segment.du, segment.dv
        # A cell's centre is at its x and y, or on hexes perhaps half a cell further on. Taking it
        # to be a quarter further on, and adding that to its half width, covers both.
        u = segment.u + self.inset - geometry.shifts_rows / 4.0
        v = segment.v + self.inset - geometry.shifts_columns / 4.0
        margin = 0.75 if geometry.is_hex else 0.5
        reach_u = self.radius / self.world.pitch_x + margin
        reach_v = self.radius / self.world.pitch_y + margin
        slope, top, bottom = du / dv if dv else 0.0, min(v, v + dv), max(v, v + dv)
        fenced = self.heeds_fences and view.map.fences.mask != 0
        first_row = _next_above(top - reach_v, geometry.height)
        for y in range(first_row, _next_above(bottom + reach_v, geometry.height)):
            # The part of the segment that is within reach of this row.
            first = u + slope * (max(y - reach_v, top) - v)
            last = u + slope * (min(y + reach_v, bottom) - v) if dv else u + du
            left = _next_above(min(first, last) - reach_u, geometry.width)
            right = _next_above(max(first, last) + reach_u, geometry.width)
            view.spend(right - left)
            row = geometry.index_of(0, y)
            for x in range(left, right):
                cell = row + x
                if view.is_taken(cell) and cell != self.first and cell != self.last:  # noqa: SIM102
                    if self._overlaps(x, y, 0, geometry.side_count):
                        return False
                if fenced and view.map.fences.at(cell) and self._overlaps_fence(x, y):
                    return False
        return True

    def _set_line(self, segment: Segment) -> None:
        """Set `line` to the way that the disc's centre goes, in world units."""
        u, v, world = segment.u + self.inset, segment.v + self.inset, self.world
        self.line[0], self.line[1] = u * world.pitch_x, v * world.pitch_y
        self.line[2] = (u + segment.du) * world.pitch_x
        self.line[3] = (v + segment.dv) * world.pitch_y

    def _overlaps_fence(self, x: int, y: int) -> bool:
        geometry = self.geometry
        cell = geometry.index_of(x, y)
        for side in range(geometry.side_count):
            is_fenced = self.view.map.fences.parts(cell, geometry.direction_across(x, y, side))
            if is_fenced and self._overlaps(x, y, side, 1):
                return True
        return False

    def _overlaps(self, x: int, y: int, first_side: int, sides: int) -> bool:
        """Return whether the line comes too near to some sides of a cell."""
        geometry, world = self.geometry, self.world
        ax, ay, bx, by = self.line[0], self.line[1], self.line[2], self.line[3]
        u, v = geometry.u_of(x, y), geometry.v_of(x, y)
        allowed = nearest = self.radius * self.radius
        corner = (first_side + geometry.side_count - 1) % geometry.side_count
        qx = (u + geometry.corner_u[corner]) * world.pitch_x
        qy = (v + geometry.corner_v[corner]) * world.pitch_y
        for side in range(first_side, first_side + sides):
            px, py = qx, qy
            qx = (u + geometry.corner_u[side]) * world.pitch_x
            qy = (v + geometry.corner_v[side]) * world.pitch_y
            nearest = min(nearest, _gap_between(ax, ay, bx, by, px, py, qx, qy))
            for i in range(0, 4, 2):
                allowed = min(allowed, _gap(self.ends[i], self.ends[i + 1], px, py, qx, qy))
        return nearest < allowed * (1 - TOUCHING)


def _next_above(position: float, count: int) -> int:
    """Return the first whole number above a position, from 0 to `count`."""
    return int(min(max(position + 1, 0.0), count))


def _gap(x: float, y: float, ax: float, ay: float, bx: float, by: float) -> float:
    """Return the squared distance from a point to the segment from a to b."""
    x, y, dx, dy = x - ax, y - ay, bx - ax, by - ay
    along, square = x * dx + y * dy, dx * dx + dy * dy
    share = 0.0 if along <= 0 else 1.0 if along >= square else along / square
    x, y = x - share * dx, y - share * dy
    return x * x + y * y


def _gap_between(
    ax: float, ay: float, bx: float, by: float, px: float, py: float, qx: float, qy: float
) -> float:
    """Return the squared distance between the segment from a to b and that from p to q."""
    if _straddles(ax, ay, bx, by, px, py, qx, qy) and _straddles(px, py, qx, qy, ax, ay, bx, by):
        return 0.0
    from_ends = min(_gap(ax, ay, px, py, qx, qy), _gap(bx, by, px, py, qx, qy))
    return min(from_ends, _gap(px, py, ax, ay, bx, by), _gap(qx, qy, ax, ay, bx, by))


def _straddles(
    ax: float, ay: float, bx: float, by: float, px: float, py: float, qx: float, qy: float
) -> bool:
    """Return whether p and q are on opposite sides of the line through a and b, beyond rounding."""
    dx, dy = bx - ax, by - ay
    p, q = dx * (py - ay) - dy * (px - ax), dx * (qy - ay) - dy * (qx - ax)
    return p * q < 0 and abs(p - q) > TOUCHING * (abs(dx) + abs(dy)) * (abs(qx - px) + abs(qy - py))
