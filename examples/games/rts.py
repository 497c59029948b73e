"""A real-time strategy game: squads that cross hills and lakes, between buildings that come and go.

One `Crowd` moves everything. The game says where units should go, and when each may take a step.
"""

import random
from dataclasses import dataclass
from itertools import product

from gridstar import WALL, Crowd, TileMap

WATER, GRASS, WOODS, ROCK = "~", ".", "t", "#"
HILL, SEA_LEVEL, PEAK = 14, 2.6, 10  # Cells from one random height to the next, and two heights.
SQUAD, BUILDING = 25, 3  # The units in a squad, and the side of a building.


@dataclass(eq=False)
class Kind:
    size: int
    pace: int  # Frames for a step that costs 1.
    costs: dict


SOLDIER = Kind(1, 8, {GRASS: 1, WOODS: 2, WATER: WALL, ROCK: WALL})
VEHICLE = Kind(2, 5, {GRASS: 1, WOODS: WALL, WATER: WALL, ROCK: WALL})
BOAT = Kind(1, 6, {GRASS: WALL, WOODS: WALL, WATER: 1, ROCK: WALL})


@dataclass(eq=False)
class Unit:
    kind: Kind
    came_from: tuple
    set_off: int = -1  # The frames in which its last step began and ends.
    lands: int = 0


def hills(width, height, dice, spacing=HILL):
    """Return rows of heights up to `PEAK`, which slope evenly between random ones."""

    def slopes(heights, length):
        places = (divmod(i, spacing) for i in range(length))
        return [heights[i] + (heights[i + 1] - heights[i]) * part / spacing for i, part in places]

    across, down = range(width // spacing + 2), range(height // spacing + 2)
    columns = [slopes([dice.random() * PEAK for _ in down], height) for _ in across]
    return [slopes(heights, width) for heights in zip(*columns, strict=True)]


def tile_at(height, growth):
    if height <= SEA_LEVEL:
        return WATER
    return ROCK if height > 0.87 * PEAK else WOODS if growth > 0.75 * PEAK else GRASS


class RTS:
    """The map, the units and the buildings."""

    def __init__(self, width, height=None, seed=None, squads=20):
        height, self.dice = height or width, random.Random(seed)
        self.heights = [[max(h, SEA_LEVEL) for h in row] for row in hills(width, height, self.dice)]
        growth = hills(width, height, self.dice, spacing=6)
        tiles = [[*map(tile_at, *rows)] for rows in zip(self.heights, growth, strict=True)]
        self.world = TileMap(tiles, moves=8)
        self.world.set_slopes(self.heights, uphill=2)
        self.grids = {kind: self.world.grid(kind.costs) for kind in (SOLDIER, VEHICLE, BOAT)}
        self.crowd = Crowd(self.grids[SOLDIER])
        self.buildings, self.frame = [], 0
        kinds = [SOLDIER, VEHICLE, BOAT, SOLDIER] * squads
        self.squads = [self.muster(kind) for kind in kinds[:squads]]

    def random_cell(self, kind):
        """Return a cell that suits a kind of unit, or any cell if the map has few that do."""
        for _ in range(100):
            cell = self.dice.randrange(self.world.width), self.dice.randrange(self.world.height)
            if self.is_free(kind, cell, kind.size):
                break
        return cell

    def is_free(self, kind, cell, side):
        square = product(range(cell[0], cell[0] + side), range(cell[1], cell[1] + side))
        return all(self.grids[kind].is_open(part) and not self.crowd.at(part) for part in square)

    def muster(self, kind):
        """Add a squad round some cell, with as many units as there is room for."""
        grid, squad = self.grids[kind], []
        camp = grid.reachable(self.random_cell(kind), SQUAD, size=kind.size)
        for cell in sorted(camp, key=camp.get):
            if len(squad) < SQUAD and self.is_free(kind, cell, kind.size):
                squad.append(Unit(kind, cell))
                self.crowd.add(squad[-1], cell, size=kind.size, grid=grid)
        return squad

    def order(self, units, cell):
        """Send units to a cell. A kind that cannot get there goes as near as it can."""
        goals = {}
        for unit in units:
            grid, size, start = self.grids[unit.kind], unit.kind.size, self.crowd[unit]
            if unit.kind not in goals:
                goals[unit.kind] = cell
                if not grid.connected(start, cell, size=size):
                    goals[unit.kind] = grid.path(start, cell, size=size, partial=True)[-1]
            self.crowd.send(unit, goals[unit.kind])

    def build(self, cell):
        if self.is_free(SOLDIER, cell, BUILDING):
            self.buildings.append((*cell, BUILDING, BUILDING))
            self.world.block(self.buildings[-1])

    def demolish(self, building):
        self.buildings.remove(building)
        self.world.unblock(building)

    def update(self):
        """Let each unit that has finished its step take another. Steep ones take longer."""
        self.frame += 1
        before = {unit: self.crowd[unit] for unit in self.crowd if unit.lands <= self.frame}
        for unit, cell in self.crowd.step(ready=before).items():
            cost = self.grids[unit.kind].step_cost(before[unit], cell)
            unit.came_from, unit.set_off = before[unit], self.frame
            unit.lands = self.frame + round(unit.kind.pace * cost)

    def autoplay(self):
        """Order a squad across the map, put up a building or pull one down, each in its turn."""
        squad = self.squads[self.frame // 5 % len(self.squads)]
        if self.frame % 5 == 0 and squad:
            self.order(squad, self.random_cell(squad[0].kind))
        elif self.frame % 10 == 2:
            self.build(self.random_cell(SOLDIER))
        elif self.frame % 20 == 17 and self.buildings:
            self.demolish(self.buildings[0])
        self.update()
