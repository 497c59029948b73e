"""Tracks the range of the open cells' costs, which picks the kernel and scales the estimates."""

from __future__ import annotations

from math import inf


class Census:
    """Counts open cells by cost, so that an edit that is undone restores the range.

    Past 32 different costs it is no longer `exact`: the range only widens, until a recount.
    """

    def __init__(self) -> None:
        self.costs = [0.0] * 32
        self.counts = [0] * 32
        self.reset()

    def reset(self) -> None:
        """Forget every cell."""
        self.kinds = 0
        self.exact = True
        self.cheapest = inf
        self.dearest = 0.0

    def add(self, cost: float, count: int) -> None:
        """Count cells in, or out if `count` is negative."""
        if self.exact:
            for kind in range(self.kinds):
                if self.costs[kind] == cost:
                    self.counts[kind] += count
                    if self.counts[kind] == 0:
                        self._drop(kind)
                    return
            if self.kinds < 32:
                self.costs[self.kinds] = cost
                self.counts[self.kinds] = count
                self.kinds += 1
            else:
                self.exact = False
        self._include(cost)

    def loosen(self, cheapest: float, dearest: float) -> None:
        """Stop counting, and let the range hold these two costs."""
        self.exact = False
        self._include(cheapest)
        self._include(dearest)

    def _include(self, cost: float) -> None:
        self.cheapest = min(self.cheapest, cost)
        self.dearest = max(self.dearest, cost)

    def _drop(self, kind: int) -> None:
        self.kinds -= 1
        self.costs[kind] = self.costs[self.kinds]
        self.counts[kind] = self.counts[self.kinds]
        self.cheapest, self.dearest = inf, 0.0
        for other in range(self.kinds):
            self._include(self.costs[other])
