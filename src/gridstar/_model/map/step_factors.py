"""The factors on the costs of single steps, for slopes, conveyors and one-way tiles."""

from __future__ import annotations

from array import array
from math import inf

from gridstar._model import pacing
from gridstar._model.checks import MAX_COST
from gridstar._model.map.move_rules import DIRECTIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridstar._model.types import Area

    from .geometry import Geometry

# The cells along each edge of a 3 x 3 block, as `MoveRules.exits` numbers them.
LEFT, RIGHT, TOP, BOTTOM = 0b001_001_001, 0b100_100_100, 0b000_000_111, 0b111_000_000


class StepFactors:
    """A factor for each step, by the cell that it leaves and its direction. Infinity bars it.

    `values` has `directions` items for each cell, and 1 where the board has no such step. `marks`
    flags the `count` cells that have any other factor. While none has, `mask` is 0 in place of -1,
    and the arrays have one item.

    A source of new factors is read in the same way, as `source[cell & source_mask]`: it has one
    item, or one for each index.
    """

    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        self.directions = 4 if geometry.rules.moves == 4 else 8
        self._release()

    def _release(self) -> None:
        self.mask = self.count = 0
        self.cheap: array[int] | None = None
        self.values, self.marks = array("d", [1.0]), bytearray(1)
        self.least = self.most = 1.0  # The range of the finite factors, widened to include 1.
        # For each row: the same two numbers, and how many of its cells are marked.
        self.rows = array("d", [1.0, 1.0, 0.0])

    def reserve(self) -> None:
        """Take the memory that a first factor needs."""
        if not self.mask:
            self.values = array("d", [1.0]) * (self.geometry.size * self.directions)
            self.marks = bytearray(self.geometry.size)
            self.rows = array("d", [1.0, 1.0, 0.0]) * self.geometry.height
            self.mask = -1

    # Reading

    def at(self, cell: int, direction: int) -> float:
        """Return the factor of the step that leaves a cell."""
        return self.values[(cell * self.directions + direction) & self.mask]

    def has(self, cell: int) -> bool:
        """Return whether any step that leaves a cell has a factor."""
        return self.marks[cell & self.mask] != 0

    def barred(self, cell: int, inward: bool) -> int:
        """Return the directions of the barred steps out of a cell, or of those into it."""
        found = 0
        for direction in range(self.directions):
            source = cell + self.geometry.offsets[direction] if inward else cell
            found |= (self.at(source, direction ^ 2 if inward else direction) == inf) << direction
        return found

    def barred_steps(self) -> list[tuple[int, int]]:
        """Return the two ends of each barred step."""
        steps, work = [], 0
        for cell in range(len(self.marks)):
            work = pacing.pace(work, 1)
            if self.marks[cell]:
                for direction in range(self.directions):
                    if self.at(cell, direction) == inf:
                        steps.append((cell, cell + self.geometry.offsets[direction]))
        return steps

    def cheap_steps(self, most: int) -> array[int]:
        """Return where in `values` the factors below 1 are, or nothing if there are too many.

        The answer is kept until the next edit.
        """
        if self.cheap is None:
            found = array("q")
            for y in range(len(self.rows) // 3):
                if self.rows[3 * y] < 1 and len(found) <= most:
                    first = self.geometry.index_of(0, y)
                    for cell in range(first, first + self.geometry.width):
                        if self.marks[cell]:
                            for i in range(cell * self.directions, (cell + 1) * self.directions):
                                if self.values[i] < 1:
                                    found.append(i)
            self.cheap = found if len(found) <= most else array("q")
        return self.cheap

    def undercuts(self, other: StepFactors) -> bool:
        """Return whether any factor is lower than on another map of the same shape."""
        for i in range(max(len(self.values), len(other.values))):
            if self.values[i & self.mask] < other.values[i & other.mask]:
                return True
        return False

    def _steps_from(self, x: int, y: int) -> int:
        """Return the directions of the steps that a cell has on an empty board."""
        outside = LEFT * (x == 0) | RIGHT * (x == self.geometry.width - 1)
        outside |= TOP * (y == 0) | BOTTOM * (y == self.geometry.height - 1)
        parity = x & self.geometry.shifts_columns | y & self.geometry.shifts_rows
        return self.geometry.exit_table[512 * parity + outside]

    # Editing

    def would_change(
        self, area: Area, direction: int, source: array[float], only_lower: bool
    ) -> bool:
        """Return whether `put` would give any step another factor, or a lower one."""
        left, top, width, height = area
        source_mask, found, work = -(len(source) > 1), False, 0
        for y in range(top, top + height):
            first, work = self.geometry.index_of(0, y), pacing.pace(work, width)
            for x in range(left, left + width):
                if self._steps_from(x, y) >> direction & 1:
                    new, old = source[(first + x) & source_mask], self.at(first + x, direction)
                    if new == 0:
                        raise ValueError(f"factor at {(x, y)} must be above 0, or WALL, not 0")
                    found |= new < old or (new > old and not only_lower)
        return found

    def put(self, areas: list[Area], direction: int, source: array[float]) -> None:
        """Set the factors in one direction. Doing so twice is the same as doing it once."""
        self.reserve()
        source_mask = -(len(source) > 1)
        rows: set[int] = set()
        for left, top, width, height in areas:
            for y in range(top, top + height):
                rows.add(y)
                first = self.geometry.index_of(0, y)
                for x in range(left, left + width):
                    if self._steps_from(x, y) >> direction & 1:
                        self._put(first + x, direction, source[(first + x) & source_mask])
        for y in rows:
            self._summarise_row(y)
        self._summarise()

    def _put(self, cell: int, direction: int, factor: float) -> None:
        """Mark the cell too. `_summarise_row` clears the marks that turn out to be needless."""
        self.values[cell * self.directions + direction], self.marks[cell] = factor, 1

    def _summarise_row(self, y: int) -> None:
        least, most, count, first = 1.0, 1.0, 0, self.geometry.index_of(0, y)
        for cell in range(first, first + self.geometry.width):
            if self.marks[cell]:
                lowest = highest = finite = 1.0
                for i in range(cell * self.directions, (cell + 1) * self.directions):
                    factor = self.values[i]
                    lowest, highest = min(lowest, factor), max(highest, factor)
                    finite = max(finite, factor if factor < inf else 1.0)
                self.marks[cell] = lowest < highest
                least, most = min(least, lowest), max(most, finite)
                count += lowest < highest
        self.rows[3 * y], self.rows[3 * y + 1], self.rows[3 * y + 2] = least, most, count

    def _summarise(self) -> None:
        """Add up the rows. The result depends on the factors alone, not on the order of edits."""
        least, most, count = 1.0, 1.0, 0.0
        for i in range(0, len(self.rows), 3):
            least, most = min(least, self.rows[i]), max(most, self.rows[i + 1])
            count += self.rows[i + 2]
        self.least, self.most, self.count, self.cheap = least, most, int(count), None
        if not count:
            self._release()

    # Filling in factors that are new, and that no map uses yet

    def fill_from_slopes(
        self, heights: array[float], uphill: float, downhill: float, rise: float, drop: float
    ) -> None:
        """Do the work of `Grid.set_slopes`. `rise` and `drop` are its limits."""
        self.reserve()
        geometry, values, count, work = self.geometry, self.values, self.directions, 0
        diagonal_run = 1.0 if geometry.is_hex else 2**0.5
        for y in range(geometry.height):
            first, work = geometry.index_of(0, y), pacing.pace(work, geometry.width)
            for x in range(geometry.width):
                cell, steps, height = first + x, self._steps_from(x, y), heights[first + x]
                if height == inf:
                    raise ValueError(f"heights at {(x, y)} must be finite, not inf")
                for direction in range(count):
                    if not steps >> direction & 1:
                        continue
                    climb = heights[cell + geometry.offsets[direction]] - height
                    slope = (uphill if climb > 0 else -downhill) * climb
                    factor = 1 + (slope if direction < 4 else slope / diagonal_run)
                    if climb > rise or -climb > drop:
                        factor = inf
                    elif not 0 < factor <= MAX_COST and climb < inf:
                        raise _bad_slope(x, y, direction, factor)
                    values[cell * count + direction] = factor
                self.marks[cell] = 1
            self._summarise_row(y)
        self._summarise()

    def records(self) -> array[float]:
        """Return, for each cell that has a factor: its x, its y and its `directions` factors."""
        result = array("d", [0.0]) * (self.count * (2 + self.directions))
        items, at, work = result, 0, 0
        for cell in range(len(self.marks)):
            work = pacing.pace(work, 1)
            if self.marks[cell]:
                items[at], items[at + 1] = self.geometry.x_of(cell), self.geometry.y_of(cell)
                for direction in range(self.directions):
                    items[at + 2 + direction] = self.at(cell, direction)
                at += 2 + self.directions
        return result

    def read_records(self, items: array[float]) -> None:
        """Undo `records`. The core trusts the factors, so all is checked."""
        geometry, length, work = self.geometry, 2 + self.directions, 0
        if len(items) % length:
            raise ValueError("its step factors are cut short")
        for record in range(len(items) // length):
            at, work = record * length, pacing.pace(work, 1)
            if not (0 <= items[at] < geometry.width and 0 <= items[at + 1] < geometry.height):
                raise ValueError("a step factor is off the map")
            x, y = int(items[at]), int(items[at + 1])
            cell, steps = geometry.index_of(x, y), self._steps_from(x, y)
            self.reserve()
            for direction in range(self.directions):
                factor = items[at + 2 + direction]
                is_valid = 0 < factor <= MAX_COST or factor == inf
                if not (is_valid if steps >> direction & 1 else factor == 1):
                    raise ValueError("a step factor is out of range")
                self._put(cell, direction, factor)
        if self.mask:
            for y in range(geometry.height):
                self._summarise_row(y)
            self._summarise()


def _bad_slope(x: int, y: int, direction: int, factor: float) -> ValueError:
    return ValueError(
        f"the slope from {(x, y)} in direction {DIRECTIONS[direction]} gives a factor of "
        f"{factor:g}, but it must be above 0 and at most {MAX_COST:g}"
    )
