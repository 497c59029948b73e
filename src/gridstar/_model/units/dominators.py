"""Finds the cells that every walk from some starts to a goal must pass."""

from __future__ import annotations

from array import array

from gridstar._model.checks import notice_signals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridstar._model.types import Links

    from .unit_view import UnitView

LONG_SCAN = 0xFFFF  # One less than the number of cells after which to look for Ctrl-C.
NO_START = 0  # The `bound` of a node that has no start below it.


class DepthFirstTree:
    """The cells that reach a goal, numbered from 1 by a depth-first search back from it.

    The graph has the steps between open cells, or only the `straight` ones, and some further links.
    A node dominates a start below it, unless a node between them has its semidominator higher up
    (Lengauer and Tarjan).
    """

    def __init__(self, view: UnitView, straight: bool, departures: Links, arrivals: Links) -> None:
        self.view, self.straight = view, straight
        self.map, self.departures, self.arrivals = self.view.map, departures, arrivals
        self.geometry = self.view.geometry
        size = self.geometry.size
        self.is_linked = bytearray(size)
        self._mark([*departures, *arrivals])
        self.count = 0
        self.number = array("i", [0]) * size  # By cell. The rest are by number.
        self.cell, self.parent = array("i", [0]) * size, array("i", [0]) * size

    def _mark(self, cells: list[int]) -> None:
        for cell in cells:
            self.is_linked[cell] = 1

    def grow(self, goal: int, blocked: int) -> None:
        """Number the cells that reach the goal without passing another cell, which may be 0."""
        self.number[blocked] = -1
        self.number[goal] = self.count = node = 1
        self.cell[1], turns = goal, 0
        waiting: dict[int, list[int]] = {}  # The links that each node has yet to try.
        while node:
            turns += 1
            if not turns & LONG_SCAN:
                notice_signals()
            cell, source = self.cell[node], 0
            ways = self._directions(cell, 8)
            for direction in range(4 if self.straight else 8):
                other = cell + self.geometry.offsets[direction]
                if ways >> direction & 1 and not (self.number[other] | self.map.walls[other]):
                    source = other
                    break
            if not source and self.is_linked[cell]:
                if node not in waiting:
                    waiting[node] = list(self.arrivals.get(cell, ()))
                while waiting[node] and not source:
                    other = waiting[node].pop()
                    source = 0 if self.number[other] else other
            if source:
                self.count += 1
                self.cell[self.count], self.parent[self.count] = source, node
                self.number[source] = node = self.count
            else:
                node = self.parent[node]

    def _directions(self, cell: int, shift: int) -> int:
        """Return those of the steps out of a cell or, with a shift of 8, into it."""
        if self.map.walls[cell]:
            return 0
        ways = 15 if self.straight else self.view.open_directions(cell)
        return ways & ~(self.map.fences.at(cell) >> shift)

    def has(self, cell: int) -> bool:
        """Return whether a cell reaches the goal."""
        return self.number[cell] > 0

    def parent_of(self, cell: int) -> int:
        """Return the next cell on the tree's way from a cell to the goal, or 0."""
        return self.cell[self.parent[self.number[cell]]]

    def dominators(self, starts: list[int], is_symmetric: bool) -> list[int]:
        """Return the cells that dominate one of some starts in the tree, perhaps more than once."""
        count, found = self.count, list(starts)
        semi = array("i", [count]) * (count + 1)
        # For a node with starts below: the highest semidominator on the way to one, at its lowest.
        bound = array("i", [NO_START]) * (count + 1)
        for start in starts:
            bound[self.number[start]] = count
        self.semi = semi
        self.ancestor = array("i", [0]) * (1 if is_symmetric else count + 1)
        for node in range(count, 1, -1):
            if not node & LONG_SCAN:
                notice_signals()
            parent, highest = self.parent[node], self._semidominator(node, is_symmetric)
            if is_symmetric:  # The way up through a child is then open to its parent too.
                semi[parent] = min(semi[parent], highest)
            else:
                semi[node], self.ancestor[node] = highest, parent
            if bound[node] != NO_START:
                highest = min(highest, bound[node])
                if highest >= parent:
                    found.append(self.cell[parent])
                bound[parent] = max(bound[parent], highest)
        return found

    def _semidominator(self, node: int, is_symmetric: bool) -> int:
        cell, highest = self.cell[node], self.semi[node]
        ways = self._directions(cell, 0)
        for direction in range(4 if self.straight else 8):
            other = cell + self.geometry.offsets[direction]
            if ways >> direction & 1 and not self.map.walls[other]:
                highest = min(highest, self._way_up(node, self.number[other], is_symmetric))
        if self.is_linked[cell]:
            for other in self.departures.get(cell, ()):
                highest = min(highest, self._way_up(node, self.number[other], is_symmetric))
        return highest

    def _way_up(self, node: int, other: int, is_symmetric: bool) -> int:
        """Return the highest node to which a move to another leads, through later nodes only."""
        if other <= 0:
            return node
        if other < node or is_symmetric:
            return other
        highest = self.count
        while other > node:
            above = self.ancestor[other]
            if above > node:  # Halve the path, for next time.
                self.semi[other] = min(self.semi[other], self.semi[above])
                self.ancestor[other] = above = self.ancestor[above]
            highest, other = min(highest, self.semi[other]), above
        return highest
