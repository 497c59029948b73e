"""Scenes in which crowds tend to jam. Each takes a `random.Random`."""

from dataclasses import dataclass, field
from itertools import product
from random import Random

import gridstar
from gridstar import Cell


@dataclass
class Scene:
    walls: list[list[int]]  # Indexed [y][x].
    starts: list[Cell]
    goals: list[Cell]
    sizes: dict[int, int] = field(default_factory=dict)  # Of the big units, by their number.


def block(left: int, top: int, width: int, height: int, pitch: int = 1) -> list[Cell]:
    return [*product(range(left, left + width, pitch), range(top, top + height, pitch))]


def carved(width: int, height: int, floor: list[Cell]) -> list[list[int]]:
    walls = [[1] * width for _ in range(height)]
    for x, y in floor:
        walls[y][x] = 0
    return walls


def scattered(dice: Random, walls: list[list[int]], count: int) -> Scene:
    """Give so many units starts and goals of their own, in the map's main region."""
    grid = gridstar.Grid(walls)
    floor = [cell for cell in block(0, 0, grid.width, grid.height) if grid.is_open(cell)]
    regions = (grid.reachable(cell, len(floor)) for cell in floor)
    cells = [*next(region for region in regions if 2 * len(region) > len(floor))]
    return Scene(walls, dice.sample(cells, count), dice.sample(cells, count))


def corridor(dice: Random) -> Scene:
    west, east = block(0, 0, 8, 9), block(19, 0, 8, 9)
    starts = dice.sample(west, 20) + dice.sample(east, 20)
    goals = dice.sample(east, 20) + dice.sample(west, 20)
    return Scene(carved(27, 9, west + east + block(8, 4, 11, 1)), starts, goals)


def rubble(dice: Random) -> Scene:
    walls = [[int(dice.random() < 0.1) for _ in range(32)] for _ in range(32)]
    return scattered(dice, walls, 200)


def dungeon(dice: Random) -> Scene:
    """Sixteen rooms, with a door one cell wide between each two."""
    floor = []
    for x, y in block(0, 0, 40, 40, 10):
        floor += block(x, y, 8, 8)
        floor += block(x + 8, y + dice.randrange(8), 2, 1) if x < 30 else []
        floor += block(x + dice.randrange(8), y + 8, 1, 2) if y < 30 else []
    return scattered(dice, carved(38, 38, floor), 150)


def warehouse(dice: Random) -> Scene:
    """Shelves ten cells long and two deep, with aisles one cell wide."""
    walls = [[int(x % 11 > 0 and y % 3 > 0) for x in range(56)] for y in range(31)]
    return scattered(dice, walls, 200)


def rally(dice: Random) -> Scene:
    floor = block(0, 0, 40, 40)
    return Scene(carved(40, 40, floor), dice.sample(block(0, 0, 12, 40), 120), [(28, 20)] * 120)


def gap(dice: Random) -> Scene:
    """Twenty vehicles and fifty soldiers, sent to one cell beyond a gap two cells wide."""
    floor = block(0, 0, 20, 24) + block(20, 11, 3, 2) + block(23, 0, 27, 24)
    starts = dice.sample(block(0, 0, 18, 24, 2), 70)
    return Scene(carved(50, 24, floor), starts, [(38, 11)] * 70, dict.fromkeys(range(20), 2))
