"""A k-d tree that finds the nearest of many goals."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

    Point = tuple[float, float]
    Box = tuple[float, float, float, float]  # Left, top, right and bottom.


def gap(a: Box, b: Box, weights: Point) -> float:
    """Return the distance between two boxes, by the `(p, q)` of `MoveRules`."""
    du, dv = max(a[0] - b[2], b[0] - a[2], 0), max(a[1] - b[3], b[1] - a[3], 0)
    return max(du + weights[0] * dv, weights[1] * du + dv)


class GoalTree:
    """The box round some points, and the trees of its two halves unless it is one point."""

    def __init__(self, points: Collection[Point]) -> None:
        us, vs = zip(*points, strict=True)
        left, top, right, bottom = self.box = min(us), min(vs), max(us), max(vs)
        self.halves: list[GoalTree] = []
        if left < right or top < bottom:
            axis = 0 if right - left >= bottom - top else 1
            middle = (self.box[axis] + self.box[axis + 2]) / 2
            self.halves.append(GoalTree([point for point in points if point[axis] <= middle]))
            self.halves.append(GoalTree([point for point in points if point[axis] > middle]))

    def nearest(self, box: Box, weights: Point, limit: float) -> float:
        """Return the distance from a box to the nearest point, or a limit if that is less."""
        distance = gap(self.box, box, weights)
        if distance >= limit or not self.halves:
            return min(distance, limit)
        for half in sorted(self.halves, key=lambda half: gap(half.box, box, weights)):
            limit = half.nearest(box, weights, limit)
        return limit

    def cover(self, count: int) -> list[Box]:
        """Return at most so many boxes that hold all the points."""
        trees = [self]
        while len(trees) < count:
            widest = max(trees, key=lambda tree: sum(tree.box[2:]) - sum(tree.box[:2]))
            if not widest.halves:
                break
            trees.remove(widest)
            trees += widest.halves
        return [tree.box for tree in trees]
