"""Fences and portals: the moves that differ from what the walls alone would allow.

Making a change twice is the same as making it once, so an interrupted edit can be finished.
"""

from __future__ import annotations

from array import array
from math import inf

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridstar._model.types import Area

    from .geometry import Geometry

    Portal = tuple[int, int, float]


class Fences:
    """The barred steps, and for each cell the directions that they close.

    The low byte of `barred` has the directions out of a cell, and the high byte those into it.
    With no fence it has one item, and `mask` is 0 in place of -1: `barred[cell & mask]` reads
    either kind with no branch.
    """

    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        self.steps: set[tuple[int, int]] = set()
        self.barred = array("H", [0])
        self.mask = 0

    def at(self, cell: int) -> int:
        """Return the directions that are closed out of a cell and, in the high byte, into it."""
        return self.barred[cell & self.mask]

    def parts(self, cell: int, direction: int) -> bool:
        """Return whether a fence bars the step from a cell, or the step back to it."""
        return (self.at(cell) | self.at(cell) >> 8) >> direction & 1 != 0

    def check(self, a: int, b: int) -> None:
        """Refuse a fence between cells that share no side."""
        first, second = self.geometry.cell(a), self.geometry.cell(b)
        diagonal = first[0] != second[0] and first[1] != second[1] and not self.geometry.is_hex
        if diagonal or self.geometry.distance(first, second) != 1:
            raise ValueError(f"a fence needs cells that share a side; {first} and {second} do not")

    def reserve(self) -> None:
        """Take the memory that a first fence needs."""
        if not self.mask:
            self.barred = array("H", [0]) * self.geometry.size
            self.mask = -1

    def put(self, a: int, b: int, steps: set[tuple[int, int]]) -> None:
        """Make these the barred steps between two cells."""
        self.steps -= {(a, b), (b, a)}
        self.steps |= steps
        if not self.steps:
            self.mask = 0
            self.barred = array("H", [0])
            return
        # Any step that a fence affects has an end on one of its two cells.
        rules = self.geometry.rules
        for cell in (a, b):
            for direction in rules.headings[rules.parity(*self.geometry.cell(cell))]:
                self._mend(cell, direction)
                self._mend(cell + self.geometry.offsets[direction], direction ^ 2)

    def bar(self, a: int, b: int, direction: int) -> None:
        """Bar one step between hexes, more quickly than `put`, on a map that nothing uses yet."""
        self.reserve()
        self.steps.add((a, b))
        self._mend(a, direction)

    def _mend(self, source: int, direction: int) -> None:
        """Work out again whether one step is barred."""
        across = self.geometry.dx[direction]
        down = self.geometry.dy[direction] * self.geometry.stride
        target, steps = source + across + down, self.steps
        if direction < 4 or self.geometry.is_hex:
            fenced = (source, target) in steps
        else:  # A diagonal step has two ways round its corner, each of two straight steps.
            by_row = (source, source + across) in steps or (source + across, target) in steps
            by_column = (source, source + down) in steps or (source + down, target) in steps
            strict = self.geometry.rules.corners == "avoid"
            fenced = (by_row or by_column) if strict else (by_row and by_column)
        out, back = 1 << direction, 1 << 8 + (direction ^ 2)
        if fenced:
            self.barred[source] |= out
            self.barred[target] |= back
        else:
            self.barred[source] &= ~out
            self.barred[target] &= ~back


class Portals:
    """The cost of each portal, by its near end and by its far end."""

    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        self.departures: dict[int, dict[int, float]] = {}
        self.arrivals: dict[int, dict[int, float]] = {}
        self.changes = 0
        self.gains = 0  # Rises whenever a portal is added or gets cheaper.

    def check(self, a: int, b: int) -> None:
        """Refuse a portal that leads nowhere."""
        if a == b:
            cell = self.geometry.cell(a)
            raise ValueError(f"a portal needs two different cells, but both ends are {cell}")

    def cost(self, source: int, target: int) -> float:
        """Return the cost of a portal, or infinity if there is none."""
        return self.departures.get(source, {}).get(target, inf)

    def moves(self) -> list[Portal]:
        """Return each portal's two ends and cost, in an order that edits do not affect."""
        ends = self.departures.items()
        return sorted([(a, b, cost) for a, targets in ends for b, cost in targets.items()])

    def moves_at(self, cells: list[int]) -> tuple[list[Portal], list[Portal]]:
        """Return those of `moves` that start at some cells, and those that end at them."""
        out = [(a, b, cost) for a in cells for b, cost in self.departures.get(a, {}).items()]
        back = [(a, b, cost) for b in cells for a, cost in self.arrivals.get(b, {}).items()]
        return sorted(out), sorted(back)

    def ends_in(self, area: Area) -> list[int]:
        """Return the cells of a rectangle that are either end of a portal, in no fixed order."""
        left, top, width, height = area
        geometry, ends = self.geometry, []
        if width * height > len(self.departures):
            for cell in self.departures.keys() | self.arrivals.keys():
                x, y = geometry.cell(cell)
                if left <= x < left + width and top <= y < top + height:
                    ends.append(cell)
            return ends
        for y in range(top, top + height):
            for cell in range(geometry.index_of(left, y), geometry.index_of(left + width, y)):
                if cell in self.departures or cell in self.arrivals:
                    ends.append(cell)
        return ends

    def put(self, moves: list[tuple[int, int]], cost: float) -> None:
        """Set the cost of some portals. Infinity removes them."""
        self.changes += 1
        for source, target in moves:
            self.gains += cost < self.cost(source, target)
            _put(self.departures, source, target, cost)
            _put(self.arrivals, target, source, cost)


def _put(table: dict[int, dict[int, float]], key: int, end: int, cost: float) -> None:
    ends = table.setdefault(key, {})
    ends[end] = cost
    if cost == inf:
        del ends[end]
    if not ends:
        del table[key]
