"""Finds the cells that every walk from some starts to a goal must pass."""

from __future__ import annotations

from array import array

from gridstar._model import pacing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridstar._model.types import Links

    from .unit_view import UnitView

NO_START = 0  # The `bound` of a node that has no start below it.


class DepthFirstTree:
    """The cells that reach a goal, numbered from 1 by a depth-first search back from it.

    The graph has the steps between open cells, or only the `orthogonal` ones, and some further
    links. The goal is the root, and a node that is higher in the tree has a smaller number. A node
    dominates a start below it, unless a node between them has its semidominator higher up
    (Lengauer and Tarjan).
    """

    def __init__(
        self, view: UnitView, orthogonal: bool, departures: Links, arrivals: Links
    ) -> None:
        self.view, self.orthogonal = view, orthogonal
        self.direction_count = 4 if orthogonal else 8
        self.map, self.departures, self.arrivals = self.view.map, departures, arrivals
        self.geometry = self.view.geometry
        size = self.geometry.size
        self.is_linked = bytearray(size)
        self._mark([*departures, *arrivals])
        self.count = 0
        self.number = array("i", [0]) * size  # Indexed by cell. The other arrays are by number.
        self.cell, self.parent = array("i", [0]) * size, array("i", [0]) * size

    def _mark(self, cells: list[int]) -> None:
        for cell in cells:
            self.is_linked[cell] = 1

    def grow(self, goal: int, blocked: int) -> None:
        """Number the cells that reach the goal without passing another cell, which may be 0."""
        self.number[blocked] = -1
        self.number[goal] = self.count = node = 1
        self.cell[1], work = goal, 0
        waiting: dict[int, list[int]] = {}  # The links that each node has yet to try.
        while node:
            work = pacing.pace(work, 1)
            cell, source = self.cell[node], 0
            ways = self._directions(cell, True)
            for direction in range(self.direction_count):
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

    def _directions(self, cell: int, inward: bool) -> int:
        """Return the directions of the steps out of a cell, or of those that lead into it."""
        if self.map.walls[cell]:
            return 0
        ways = 0b1111 if self.orthogonal else self.view.open_directions(cell)
        if self.map.factors.mask:
            ways &= ~self.map.factors.barred(cell, inward)
        barred = self.map.fences.at(cell) if self.map.fences.mask else 0
        return ways & ~(barred >> 8 if inward else barred)

    def has(self, cell: int) -> bool:
        """Return whether a cell reaches the goal."""
        return self.number[cell] > 0

    def parent_of(self, cell: int) -> int:
        """Return the next cell on the tree's way from a cell to the goal, or 0."""
        return self.cell[self.parent[self.number[cell]]]

    def dominators(self, starts: list[int], is_symmetric: bool) -> list[int]:
        """Return the cells that dominate one of some starts in the tree, perhaps more than once.

        `is_symmetric` says that every move can be made both ways. The semidominators are then just
        Hopcroft and Tarjan's low points, which are quicker to find.
        """
        count, found, work = self.count, list(starts), 0
        semi = array("i", [count]) * (count + 1)
        # For each start below a node, take the highest node that the way down to it can escape to.
        # `bound` is the lowest of those. Unless it is above the node's parent, that dominates.
        bound = array("i", [NO_START]) * (count + 1)
        for start in starts:
            bound[self.number[start]] = count
        self.semi = semi
        if not is_symmetric:
            self.ancestor = array("i", [0]) * (count + 1)
        for node in range(count, 1, -1):
            work = pacing.pace(work, 1)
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
        ways = self._directions(cell, False)
        for direction in range(self.direction_count):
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
