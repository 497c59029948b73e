"""Lower bounds on the cost of reaching any of a set of goals, through portals or not."""

from __future__ import annotations

from array import array
from math import inf

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

    from gridstar import _backend

    Beacon = tuple[float, ...]  # Left, top, right, bottom, and the cost of going on.

BOXES = 8  # Each box is a term in every estimate.
FEW_PORTALS = 32  # Chains of portals take quadratic time to bound.


class Sites:
    """A tree of nested boxes round some cells, in the shifted positions of `Layout`.

    A node's first child follows it; `second` holds the other, or 0 for a leaf, which is one cell.
    """

    def __init__(self, board: _backend.Board, cells: Collection[int]) -> None:
        self.stride = board.stride
        self.row_shift = list(board.layout.row_shift)
        self.column_shift = list(board.layout.column_shift)
        self.step_weights = list(board.layout.step_weights)
        self.walk_weights = list(board.layout.walk_weights)
        self.points = array("d", [0.0]) * (2 * len(cells))
        self.boxes = array("d", [0.0]) * (8 * len(cells))
        self.second = array("i", [0]) * (2 * len(cells))
        self._place(list(cells))
        self._grow(0, 0, len(cells))

    def _place(self, cells: list[int]) -> None:
        for i in range(len(cells)):
            self.points[2 * i], self.points[2 * i + 1] = self._u(cells[i]), self._v(cells[i])

    def _u(self, cell: int) -> float:
        return cell % self.stride - 1 + self.row_shift[(cell // self.stride - 1) & 1]

    def _v(self, cell: int) -> float:
        return cell // self.stride - 1 + self.column_shift[(cell % self.stride - 1) & 1]

    def _grow(self, node: int, first: int, stop: int) -> int:
        """Build the subtree for a run of points, and return the next free node."""
        left = top = inf
        right = bottom = -inf
        for i in range(first, stop):
            left, right = min(left, self.points[2 * i]), max(right, self.points[2 * i])
            top, bottom = min(top, self.points[2 * i + 1]), max(bottom, self.points[2 * i + 1])
        self.boxes[4 * node], self.boxes[4 * node + 1] = left, top
        self.boxes[4 * node + 2], self.boxes[4 * node + 3] = right, bottom
        if left == right and top == bottom:
            return node + 1

        # Halving the longer side keeps the depth near 40 on the largest map.
        axis = 0 if right - left >= bottom - top else 1
        middle = (top + bottom if axis else left + right) / 2
        split = first
        for i in range(first, stop):
            below = self.points[2 * i + axis] <= middle
            u, v = self.points[2 * i], self.points[2 * i + 1]
            self.points[2 * i] = self.points[2 * split]
            self.points[2 * i + 1] = self.points[2 * split + 1]
            self.points[2 * split], self.points[2 * split + 1] = u, v
            split += below
        self.second[node] = self._grow(node + 1, first, split)
        return self._grow(self.second[node], split, stop)

    def is_within(self, cell: int, steps: float) -> bool:
        """Return whether a site is at most so many steps from a cell."""
        p, q = self.step_weights[0], self.step_weights[1]
        return self._nearest(0, self._u(cell), self._v(cell), p, q, steps + 0.5) <= steps

    def walk(self, cell: int, limit: float) -> float:
        """Return the cost of the walk to the nearest site over cells of cost 1, up to a limit."""
        p, q = self.walk_weights[0], self.walk_weights[1]
        return self._nearest(0, self._u(cell), self._v(cell), p, q, limit)

    def _gap(self, node: int, u: float, v: float, p: float, q: float) -> float:
        du = max(self.boxes[4 * node] - u, u - self.boxes[4 * node + 2], 0.0)
        dv = max(self.boxes[4 * node + 1] - v, v - self.boxes[4 * node + 3], 0.0)
        return max(du + p * dv, q * du + dv)

    def _nearest(self, node: int, u: float, v: float, p: float, q: float, best: float) -> float:
        gap = self._gap(node, u, v, p, q)
        if gap >= best or self.second[node] == 0:
            return min(gap, best)
        near, far = node + 1, self.second[node]
        if self._gap(far, u, v, p, q) < self._gap(near, u, v, p, q):
            near, far = far, near
        return self._nearest(far, u, v, p, q, self._nearest(near, u, v, p, q, best))

    def _cover(self, onward: float) -> list[Beacon]:
        """Return a few boxes that hold all the sites, each with the same cost of going on."""
        nodes = [0]
        for _ in range(BOXES - 1):
            widest = nodes[0]
            for node in nodes:
                if self._girth(node) > self._girth(widest):
                    widest = node
            if self.second[widest] == 0:
                break
            nodes.remove(widest)
            nodes += [widest + 1, self.second[widest]]
        return [self._beacon(node, onward) for node in nodes]

    def _beacon(self, node: int, onward: float) -> Beacon:
        left, top = self.boxes[4 * node], self.boxes[4 * node + 1]
        return left, top, self.boxes[4 * node + 2], self.boxes[4 * node + 3], onward

    def _girth(self, node: int) -> float:
        width = self.boxes[4 * node + 2] - self.boxes[4 * node]
        return width + self.boxes[4 * node + 3] - self.boxes[4 * node + 1]

    def beacons(self, board: _backend.Board, within: float, cheapest: float) -> list[Beacon]:
        """Return boxes that each come with the least cost of going on from there to a goal.

        The cost from a cell to within so many steps of a site is at least the least, over all the
        beacons, of `cheapest * (the walk to the box) + (the cost from there)`.
        """
        slack = within * board.layout.diagonal * cheapest
        beacons = self._cover(-slack)
        if not board.portals:
            return beacons

        onward = {}
        for entry, exits in board.portals.items():
            least = inf
            for far, cost in exits.items():
                least = min(least, cost + max(0.0, cheapest * self.walk(far, inf) - slack))
            onward[entry] = least
        if len(onward) > FEW_PORTALS:
            # As if any portal led to the best of them.
            least = min(onward.values())
            return beacons + Sites(board, onward)._cover(least)

        # Dijkstra's algorithm over the portals, since one may lead to another.
        while onward:
            entry = min(onward, key=onward.__getitem__)
            least = onward.pop(entry)
            if least >= cheapest * self.walk(entry, inf) - slack:
                continue  # Walking on is no dearer.
            u, v = self._u(entry), self._v(entry)
            beacons.append((u, v, u, v, least))
            for other in onward:
                for far, cost in board.portals[other].items():
                    du, dv = abs(self._u(far) - u), abs(self._v(far) - v)
                    walk = max(du + self.walk_weights[0] * dv, self.walk_weights[1] * du + dv)
                    onward[other] = min(onward[other], cost + cheapest * walk + least)
        return beacons
