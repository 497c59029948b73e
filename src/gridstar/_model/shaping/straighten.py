"""Chooses among equally cheap paths the one that looks best."""

from __future__ import annotations

from array import array
from math import inf

from gridstar._model.checks import SUM_ROUNDING

from ..units.unit_view import UnitView, next_probe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..input.query import Query
    from ..map.grid_map import GridMap

# The least step of a stretch must be this many times the rounding of its sum, to be told from it.
ROUNDING_MARGIN = 1000


def tidied(grid_map: GridMap, query: Query, xy: array[int]) -> array[int] | None:
    """Return an equally cheap walk that looks better, or None. This may overwrite `xy`."""
    if query.straight and not query.turn_cost:
        count = Straightener(UnitView(grid_map, query), xy).pull_taut()
        return xy if 2 * count == len(xy) else xy[: 2 * count]
    return _direct_walk(grid_map, query, xy) if grid_map.geometry.rules.may_stray else None


class Straightener:
    """Replaces stretches of a cheapest path, in place, with lines of cells that cost the same.

    A line mixes two kinds of step, such as east and north-east, by Bresenham's algorithm. Its
    position `(u, v)` and its steps `(du, dv)` are in half cells, so that hexes need no fractions.
    A line with fewer steps than its stretch repeats its last cell, until the work is done.
    """

    def __init__(self, view: UnitView, xy: array[int]) -> None:
        self.view, self.xy = view, xy
        self.map, self.geometry = self.view.map, self.view.geometry
        self.du, self.dv = [0, 0], [0, 0]
        # Where every cell costs the same, no walk is cheaper than a line, so sums are needless.
        is_uneven = self.map.cost_mask != 0 or self.view.extra_cost is not None
        is_uneven |= self.map.factors.mask != 0
        self.compares_costs = is_uneven or len(self.map.portals.departures) > 0
        has_cells = self.view.avoid is not None or self.view.dead_ends is not None
        is_plain = self.view.size == 1 and not (self.geometry.is_hex or self.map.fences.mask)
        self.only_walls = is_plain and not (has_cells or self.compares_costs)
        self.has_repeats = False
        self.u = self.v = self.steps = self.second_steps = self.cell = self.error = 0

    def pull_taut(self) -> int:
        """Straighten the path, and return how many cells it has."""
        last = len(self.xy) // 2 - 1
        # One line may do even where the path goes round the far side of a wall from it.
        if self._fits(0, last):
            self._draw(0, last, True)
        else:
            # Lines from the start overshoot each corner. Those from the end then bend just at it.
            self._pull(0, last)
            self._pull(last, 0)
        return self._drop_repeats() if self.has_repeats else last + 1

    def _pull(self, anchor: int, end: int) -> None:
        """Draw lines that are as long as can be, from one end of the path to the other."""
        sign = 1 if end > anchor else -1
        while anchor != end:
            left = abs(end - anchor)
            good, bad = 1, left + 1
            while good + 1 < bad:
                probe = next_probe(good, bad, left)
                other = anchor + sign * probe
                if self._fits(min(anchor, other), max(anchor, other)):
                    good = probe
                else:
                    bad = probe
            other = anchor + sign * good
            if good > 1:
                self._draw(min(anchor, other), max(anchor, other), True)
            anchor = other

    def _fits(self, first: int, last: int) -> bool:
        """Return whether a line may replace the stretch between two places in the path."""
        line = self._draw(first, last, False)
        if line == inf or not self.compares_costs:
            return line < inf
        total, least = 0.0, inf
        for i in range(2 * first, 2 * last, 2):
            x, y, next_x, next_y = self.xy[i], self.xy[i + 1], self.xy[i + 2], self.xy[i + 3]
            if x != next_x or y != next_y:
                cost = self.view.move_cost(self.geometry.index_of(x, y), next_x - x, next_y - y)
                total, least = total + cost, min(least, cost)
        # Beside a huge cost, the sums cannot tell whether the small steps are as cheap.
        return line <= total * (1 + SUM_ROUNDING) and least > ROUNDING_MARGIN * SUM_ROUNDING * total

    def _aim(self, x: int, y: int, end_x: int, end_y: int) -> None:
        """Start a line: find its two kinds of step, and how many are of the second kind."""
        geometry = self.geometry
        self.u = 2 * x + (geometry.row_shift[y & 1] > 0)
        self.v = 2 * y + (geometry.column_shift[x & 1] > 0)
        du = 2 * end_x + (geometry.row_shift[end_y & 1] > 0) - self.u
        dv = 2 * end_y + (geometry.column_shift[end_x & 1] > 0) - self.v
        # Work along the axis on which hexes line up, or else along the longer one.
        swaps = geometry.shifts_columns if geometry.is_hex else abs(dv) > abs(du)
        along, across = (dv, du) if swaps else (du, dv)
        forward, sideways = 1 if along > 0 else -1, 2 if across > 0 else -2
        first_along, first_across, second_along = 2 * forward, 0, 0
        self.second_steps = abs(across) // 2
        if not geometry.is_hex:  # The second kind is a diagonal, or with 4 moves a step sideways.
            second_along = 2 * forward if geometry.step_weights[0] == 0 else 0
        elif abs(along) >= self.second_steps:
            second_along = forward
        else:
            # The line zigzags across the lines of hexes. Bresenham breaks ties to the second kind,
            # so make that the step which keeps the same x or y, or the line could leave the map.
            second_along = -1 if (self.v if swaps else self.u) & 1 else 1
            first_along, first_across = -second_along, sideways
            self.second_steps = (self.second_steps + along * second_along) // 2
        self.steps = geometry.steps(x, y, end_x, end_y)
        self.cell, self.error = geometry.index_of(x, y), 0
        if swaps:
            self.du, self.dv = [first_across, sideways], [first_along, second_along]
        else:
            self.du, self.dv = [first_along, second_along], [first_across, sideways]

    def _draw(self, first: int, last: int, writes: bool) -> float:
        """Follow the line between two places in the path, and perhaps write it there.

        Return infinity if it is barred. Otherwise return its cost, or 0 if that is not needed.
        """
        self._aim(
            self.xy[2 * first], self.xy[2 * first + 1], self.xy[2 * last], self.xy[2 * last + 1]
        )
        place, end, total = first, first + self.steps, 0.0
        if end > last:
            return inf
        self.view.spend(last - first)
        while place < end:
            if self.only_walls:
                place = self._cross_open_ground(place, end, writes)
                if place == end:
                    break
            direction, place = self._step(), place + 1
            if direction < 0:
                return inf
            if writes:
                self.xy[2 * place], self.xy[2 * place + 1] = self.u >> 1, self.v >> 1
            elif (
                self.view.dead_ends is not None
                and place < end
                and self.view.dead_ends.has(self.cell)
            ):
                return inf
            elif self.compares_costs:
                total += self.view.step_cost(self.cell, direction)
        if writes and end < last:
            self.has_repeats = True
            for place in range(end + 1, last):
                self.xy[2 * place], self.xy[2 * place + 1] = self.u >> 1, self.v >> 1
        return total

    def _step(self) -> int:
        """Take the line's next step, and return its direction, or -1 if it is barred."""
        u, v, steps, error = self.u, self.v, self.steps, self.error + self.second_steps
        # `error / steps` is how many cells the line is from the true one. To get past a wall, it
        # may take the other kind of step, if that leaves it less than one cell away.
        leeway = min(max(self.second_steps, steps - self.second_steps), steps - 1)
        for attempt in range(2):
            kind = (2 * error >= steps) ^ attempt
            next_u, next_v = u + self.du[kind], v + self.dv[kind]
            dx, dy = (next_u >> 1) - (u >> 1), (next_v >> 1) - (v >> 1)
            if abs(error - kind * steps) <= leeway and self.view.allows(self.cell, dx, dy):
                self.u, self.v, self.error = next_u, next_v, error - kind * steps
                self.cell += dy * self.geometry.stride + dx
                return self.geometry.directions[dy + 1][dx + 1]
        return -1

    def _cross_open_ground(self, place: int, last: int, writes: bool) -> int:
        """Do as `_step` does until a wall is in or beside the way, and return the new place.

        This is the short cut for squares where nothing but walls matters.
        """
        grid_map, stride, cell = self.map, self.geometry.stride, self.cell
        x, y, steps, second_steps = self.u >> 1, self.v >> 1, self.steps, self.second_steps
        first_x, first_y = self.du[0] >> 1, self.dv[0] >> 1
        second_x, second_y = self.du[1] >> 1, self.dv[1] >> 1
        error = self.error
        while place < last:
            is_second = 2 * (error + second_steps) >= steps
            dx, dy = second_x if is_second else first_x, second_y if is_second else first_y
            below = cell + dy * stride
            if grid_map.walls[below + dx] | grid_map.walls[cell + dx] | grid_map.walls[below]:
                break
            error += second_steps - steps if is_second else second_steps
            cell, x, y, place = below + dx, x + dx, y + dy, place + 1
            if writes:
                self.xy[2 * place], self.xy[2 * place + 1] = x, y
        self.cell, self.u, self.v, self.error = cell, 2 * x, 2 * y, error
        return place

    def _drop_repeats(self) -> int:
        kept = 2
        for i in range(2, len(self.xy), 2):
            x, y = self.xy[i], self.xy[i + 1]
            if x != self.xy[kept - 2] or y != self.xy[kept - 1]:
                self.xy[kept], self.xy[kept + 1] = x, y
                kept += 2
        return kept // 2


def _direct_walk(grid_map: GridMap, query: Query, xy: array[int]) -> array[int] | None:
    """If a path leaves the rectangle that its ends span, try for an equally cheap one inside."""
    geometry, count = grid_map.geometry, len(xy) // 2
    x, y, end_x, end_y = xy[0], xy[1], xy[2 * count - 2], xy[2 * count - 1]
    if geometry.steps(x, y, end_x, end_y) != count - 1:
        return None
    strays, portals = False, grid_map.portals.departures
    for i in range(0, 2 * count, 2):
        if query.turn_cost and (geometry.is_hex or geometry.index_of(xy[i], xy[i + 1]) in portals):
            return None  # The direct walk might have more turns. In other cases it never has.
        strays |= (xy[i] - x) * (xy[i] - end_x) > 0 or (xy[i + 1] - y) * (xy[i + 1] - end_y) > 0
    if not strays:
        return None

    walk = array("i", [0]) * (2 * count)
    direct = walk
    for i in range(count):
        direct[2 * i], direct[2 * i + 1] = x, y
        for direction in range(8):  # Straight steps come first.
            next_x, next_y = x + geometry.dx[direction], y + geometry.dy[direction]
            is_step = geometry.steps(x, y, next_x, next_y) == 1
            if is_step and geometry.steps(next_x, next_y, end_x, end_y) == count - 2 - i:
                x, y = next_x, next_y
                break
        if grid_map.walls[geometry.index_of(x, y)]:
            return None
    view = UnitView(grid_map, query)
    return walk if view.walk_cost(direct, count) <= view.walk_cost(xy, count) else None
