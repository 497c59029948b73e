"""A tower defence in which the towers make the maze, but may never seal it."""

import math
import random
from dataclasses import dataclass

from gridstar import Grid

ROCKS = 0.08  # The share of cells.
PRICE, REFUND, BOUNTY = 10, 5, 1
RANGE, RELOAD = 3.5, 40  # In cells, and in frames.
STRIDE = 10  # The frames that a creep takes to cross a cell.
GAP = 45  # The frames between two creeps at one gate.
WAVE = 600  # The frames after which creeps get tougher.


@dataclass(eq=False)
class Creep:
    cell: tuple  # Where it is coming from,
    target: tuple  # and going to.
    health: int
    progress: int = 0  # In frames.


class TowerDefence:
    """Creeps walk from the gates on the left to the base on the right."""

    def __init__(self, width, height=None, seed=None):
        height, self.dice = height or width, random.Random(seed)
        self.gates = [(0, height * i // 4) for i in (1, 2, 3)]
        self.base = (width - 1, height // 2)
        self.grid = self.rocky_ground(width, height)
        self.to_base = self.grid.field([self.base])
        self.creeps = []
        self.towers = {}  # The frame at which each has reloaded.
        self.views = {}  # The cells that each tower can see.
        self.shots = []  # The latest, as (frame, tower, creep).
        self.frame, self.gold, self.lives = 0, 8 * PRICE, 20
        self.chokepoints = self.grid.chokepoints(self.gates, self.base)

    def rocky_ground(self, width, height):
        while True:
            rows = [[self.dice.random() < ROCKS for _ in range(width)] for _ in range(height)]
            grid = Grid(rows, moves=8)
            grid.unblock([*self.gates, self.base])
            if all(grid.connected(gate, self.base) for gate in self.gates):
                return grid

    @property
    def wave(self):
        return 1 + self.frame // WAVE

    def can_build(self, site):
        """A tower may cut off no gate, and neither crush a creep nor shut one in."""
        if self.gold < PRICE or not self.grid.is_open(site) or site in self.chokepoints:
            return False
        underfoot = {cell for creep in self.creeps for cell in (creep.cell, creep.target)}
        return all(self.grid.connected(cell, self.base, avoid=[site]) for cell in underfoot)

    def build(self, cell):
        if self.can_build(cell):
            self.gold -= PRICE
            self.towers[cell] = self.frame
            self.grid.block(cell)
            self.survey(cell)

    def sell(self, cell):
        if self.towers.pop(cell, None) is not None:
            self.gold += REFUND
            self.grid.unblock(cell)
            self.survey(cell)

    def survey(self, changed):
        """Work out again where not to build, and what the towers near a changed cell can see."""
        self.chokepoints = self.grid.chokepoints(self.gates, self.base)
        for tower in {changed, *self.towers}:
            if math.dist(tower, changed) <= RANGE:
                self.views[tower] = self.grid.visible(tower, RANGE)

    def update(self):
        """Play one frame."""
        if self.frame % GAP == 0:
            self.creeps += [Creep(gate, gate, health=1 + self.wave) for gate in self.gates]
        self.march()
        self.shoot()
        self.frame += 1

    def march(self):
        for creep in self.creeps:
            creep.progress += 1
            if creep.progress == STRIDE:
                # Any of the best moves will do, so the creeps spread out.
                cell, ways = creep.target, self.to_base.moves(creep.target)
                creep.cell, creep.target, creep.progress = cell, self.dice.choice(ways or [cell]), 0
        arrived = sum(creep.cell == self.base for creep in self.creeps)
        self.lives = max(self.lives - arrived, 0)
        self.creeps = [creep for creep in self.creeps if creep.cell != self.base]

    def shoot(self):
        """Each loaded tower hits the creep in its sight that is nearest to the base."""
        self.shots = [shot for shot in self.shots if shot[0] > self.frame - 5]
        for tower in [tower for tower, loaded in self.towers.items() if loaded <= self.frame]:
            if seen := [creep for creep in self.creeps if creep.cell in self.views[tower]]:
                victim = min(seen, key=lambda creep: self.to_base.cost(creep.cell))
                victim.health -= 1
                self.towers[tower] = self.frame + RELOAD
                self.shots.append((self.frame, tower, victim))
                if not victim.health:
                    self.creeps.remove(victim)
                    self.gold += BOUNTY

    def autoplay(self):
        """Build across the creeps' way every fifth frame, with no regard for gold."""
        if self.frame % 5 == 0:
            self.gold += PRICE
            self.build(self.dice.choice(self.to_base.path(self.dice.choice(self.gates))))
        self.update()
