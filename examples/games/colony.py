"""A colony: a map that changes every frame, under hundreds of units that want different things."""

import random

from gridstar import WALL, Grid

HAULERS, WALKERS, HUNTERS, CROWD, TREES = 400, 100, 8, 300, 3000
TERRAIN = [1, 1, 1, 1, 2, 2, 3, 5, 9, 9]  # By height.
ROCKS = 0.06  # The share of cells.
HILL = 16  # Cells from one random height to the next.
ERRAND = 40  # How far a walker's goal may lie along each axis.
VILLAGE = 28  # The same, for the crowd from the stockpile.


def landscape(side, dice):
    """Return rows of costs: rolling hills, strewn with rocks."""

    def slopes(heights):
        return [
            heights[i // HILL] + (heights[i // HILL + 1] - heights[i // HILL]) * (i % HILL) / HILL
            for i in range(side)
        ]

    peaks = range(side // HILL + 2)
    columns = [slopes([dice.random() * len(TERRAIN) for _ in peaks]) for _ in peaks]
    return [
        [WALL if dice.random() < ROCKS else TERRAIN[int(height)] for height in slopes(heights)]
        for heights in zip(*columns, strict=True)
    ]


class Colony:
    """Builders, haulers, walkers, hunters and a woodcutter, round a stockpile."""

    def __init__(self, side, seed=None):
        self.side, self.dice = side, random.Random(seed)
        self.grid = Grid.from_costs(landscape(side, self.dice), moves=8)
        self.stockpile = (side // 2, side // 2)
        self.grid.unblock((side // 2 - 1, side // 2 - 1, 3, 3))
        self.to_stockpile = self.grid.field([self.stockpile])
        self.haulers = [self.open_cell() for _ in range(HAULERS)]
        self.plans = [self.plan(self.open_cell()) for _ in range(WALKERS)]
        self.trees = [self.open_cell() for _ in range(TREES)]
        self.crowd = [self.villager() for _ in range(CROWD)]
        self.chases = [(self.villager(), self.villager()) for _ in range(HUNTERS)]
        self.delivered = self.replanned = self.caught = self.felled = 0

    def open_cell(self, near=None, reach=None):
        """Return a random open cell, from the whole map or from a square round a cell."""
        centre, reach = near or self.stockpile, reach or self.side // 2
        while True:
            cell = tuple(middle + self.dice.randint(-reach, reach) for middle in centre)
            if self.grid.is_open(cell):
                return cell

    def villager(self):
        return self.open_cell(self.stockpile, VILLAGE)

    def plan(self, start):
        return list(self.grid.path(start, self.open_cell(start, ERRAND)) or [start])

    def autoplay(self):
        self.build()
        self.haul()
        self.walk()
        self.hunt()
        self.besiege()
        self.fell()

    def build(self):
        site = self.open_cell()
        if site != self.stockpile:
            self.grid.block(site)

    def haul(self):
        for i, cell in enumerate(self.haulers):
            self.delivered += cell == self.stockpile
            self.haulers[i] = self.to_stockpile.next(cell) or self.open_cell()

    def walk(self):
        """Each walker takes a step, unless it has arrived or a new wall has cut its plan."""
        for i, plan in enumerate(self.plans):
            if len(plan) > 1 and self.grid.is_walkable(plan):
                del plan[0]
            else:
                self.plans[i] = self.plan(plan[0])
                self.replanned += 1

    def hunt(self):
        """Each hunter pushes through the crowd, or gets as near to its prey as it can."""
        taken = {*self.crowd, *(hunter for hunter, _ in self.chases)}
        for i, (hunter, prey) in enumerate(self.chases):
            path = self.grid.path(hunter, prey, avoid=taken, partial=True)
            if len(path) > 2:
                self.chases[i] = path[1], prey
            else:
                self.chases[i] = hunter, self.villager()
                self.caught += path.complete

    def besiege(self):
        """Return the way towards a target that has a unit on every side."""
        target = self.villager()
        taken = {*self.crowd, *self.grid.neighbors(target)}
        return self.grid.path(self.villager(), target, avoid=taken, partial=True)

    def fell(self):
        """A woodcutter goes to the nearest tree, and another grows elsewhere."""
        if path := self.grid.path_to_any(self.open_cell(), self.trees):
            self.trees[self.trees.index(path[-1])] = self.open_cell()
            self.felled += 1
