"""A roguelike: fog of war, exploring, and monsters that hunt by sound and flee when hurt."""

import math
import random
from dataclasses import dataclass

from gridstar import Grid

BLOCK = 10  # Each square of this side holds one room.
SIGHT, HEARING = 8.5, 14  # In cells, and in the cost of a walk.
HEALTH, MONSTER_HEALTH = 20, 3
REST = 4  # The turns that it takes to heal one wound.


@dataclass
class Monster:
    health: int = MONSTER_HEALTH

    @property
    def is_afraid(self):
        return self.health == 1


def dig(width, height, dice):
    """Return a level, and the middle of each room. Corridors join most rooms to the next ones."""
    grid = Grid([b"\1" * width] * height, moves=8)
    middles = {}
    for row in range(height // BLOCK):
        for column in range(width // BLOCK):
            w, h = dice.randint(4, BLOCK - 2), dice.randint(4, BLOCK - 2)
            x = column * BLOCK + dice.randint(1, BLOCK - 1 - w)
            y = row * BLOCK + dice.randint(1, BLOCK - 1 - h)
            grid.unblock((x, y, w, h))
            x, y = middles[column, row] = x + w // 2, y + h // 2
            earlier = [
                middles[at] for at in [(column - 1, row), (column, row - 1)] if at in middles
            ]
            for other_x, other_y in dice.sample(earlier, min(dice.randint(1, 2), len(earlier))):
                grid.unblock((min(x, other_x), y, abs(x - other_x) + 1, 1))
                grid.unblock((other_x, min(y, other_y), 1, abs(y - other_y) + 1))
    return grid, list(middles.values())


class Roguelike:
    """One level. The player moves, and then the monsters do."""

    def __init__(self, width, height=None, seed=None):
        self.grid, rooms = dig(width, height or width, random.Random(seed))
        self.player, self.health, self.turn = rooms[0], HEALTH, 0
        self.monsters = {middle: Monster() for middle in rooms[1:]}
        self.explored, self.frontier = set(), set()  # The frontier is the unseen floor next to it.
        self.look()

    def look(self):
        self.in_view = self.grid.visible(self.player, SIGHT)
        fresh = self.in_view - self.explored
        self.explored |= fresh
        for cell in filter(self.grid.is_open, fresh):
            self.frontier.update(set(self.grid.neighbors(cell)) - self.explored)
        self.frontier -= fresh

    def way_to(self, cell):
        """Return a path over explored ground, which the frontier hems in, or None."""
        if cell in self.explored:
            return self.grid.path(self.player, cell, avoid=self.frontier, straight=True)
        return None

    def way_onward(self):
        """Return a path to the nearest floor that has not been seen, or None."""
        return self.grid.path_to_any(self.player, self.frontier, straight=True)

    def step(self, cell):
        """Take a turn: move to a cell, attack what is on it, or wait on the player's own."""
        if not self.health or cell not in [self.player, *self.grid.neighbors(self.player)]:
            return
        if monster := self.monsters.get(cell):
            monster.health -= 1
            if not monster.health:
                del self.monsters[cell]
        else:
            self.player = cell
            self.look()
        self.turn += 1
        self.health = min(self.health + (self.turn % REST == 0), HEALTH)
        self.move_monsters()

    def move_monsters(self):
        """The fields end where hearing does, so a turn costs the same on any size of level."""
        hunt = self.grid.field([self.player], max_cost=HEARING)
        awake = [
            cell for cell in self.grid.reachable(self.player, HEARING) if cell in self.monsters
        ]
        escape = hunt.flee() if any(self.monsters[cell].is_afraid for cell in awake) else None
        for cell in sorted(awake, key=lambda cell: (hunt.cost(cell), cell)):
            field = escape if self.monsters[cell].is_afraid else hunt
            if field is escape and self.turn % 3 == 0:
                continue  # It limps, or it could never be caught.
            # Of the best moves, the one that points at the player makes a line and not an L.
            free = [move for move in field.moves(cell) if move not in self.monsters]
            step = min(free, key=lambda move: math.dist(move, self.player), default=None)
            step = step or field.next(cell, avoid=self.monsters.keys())
            if step == self.player:
                self.health = max(self.health - 1, 0)
            elif step:
                self.monsters[step] = self.monsters.pop(cell)

    def autoplay(self):
        """Fight whatever is at hand, or else explore, and never die."""
        foes = [cell for cell in self.grid.neighbors(self.player) if cell in self.monsters]
        self.health, way = HEALTH, self.way_onward()
        self.step(foes[0] if foes else way[1] if way else self.player)
