"""The maps and queries to time: Moving AI files from a folder, or generated ones."""

import random
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

import gridstar
from gridstar.formats.movingai import read_scenarios

QUERIES = 40
# The usual eight. A folder that lacks any of them is used whole.
STANDARD = (
    *("arena", "den520d", "brc202d", "Aftershock"),
    *("Berlin_0_512", "16room_000", "maze512-8-0", "random512-20-0"),
)


@dataclass
class Map:
    name: str
    walls: np.ndarray  # uint8, indexed [y, x].
    pairs: list[tuple[tuple[int, int], tuple[int, int]]]

    @cached_property
    def one_cost(self) -> np.ndarray:
        return np.where(self.walls, np.inf, 1.0)

    @cached_property
    def floats(self) -> np.ndarray:
        """Smooth terrain from 1 to 9, in values that a float32 peer holds exactly."""
        noise = smooth_noise(self.walls.shape)
        costs = 1 + 8 * (noise - noise.min()) / np.ptp(noise)
        return np.where(self.walls, np.inf, costs.astype(np.float32).astype(float))

    @cached_property
    def five_costs(self) -> np.ndarray:
        noise = smooth_noise(self.walls.shape)
        grades = np.digitize(noise, np.quantile(noise, [0.4, 0.6, 0.8, 0.92]))
        return np.where(self.walls, np.inf, np.array([1.0, 2, 3, 5, 9])[grades])

    @cached_property
    def swamps(self) -> np.ndarray:
        noise = smooth_noise(self.walls.shape)
        return np.where(self.walls, np.inf, np.where(noise > np.quantile(noise, 0.97), 5.0, 1.0))


def smooth_noise(shape: tuple[int, int], feature: int = 16) -> np.ndarray:
    """Return random values on a coarse lattice, interpolated."""
    noise = np.random.default_rng(1).random([side // feature + 2 for side in shape])
    for axis, side in enumerate(shape):
        low, part = np.divmod(np.arange(side), feature)
        share = np.expand_dims(part / feature, 1 - axis)
        noise = noise.take(low, axis) * (1 - share) + noise.take(low + 1, axis) * share
    return noise


def from_folder(folder: Path) -> list[Map]:
    files = [folder / f"{name}.map" for name in STANDARD]
    if not all(file.exists() for file in files):
        files = sorted(folder.glob("*.map"))
    maps = []
    for file in files:
        scenarios = read_scenarios(f"{file}.scen")
        picks = np.linspace(0, len(scenarios) - 1, QUERIES).astype(int)
        walls = np.isinf(gridstar.load(file).to_costs()).astype(np.uint8)
        maps.append(Map(file.stem, walls, [(scenarios[i].start, scenarios[i].goal) for i in picks]))
    return maps


def generated() -> list[Map]:
    rng = np.random.default_rng(2)
    shapes = {
        "small": smooth_noise((48, 48), 6) > 0.75,
        "caves": smooth_noise((384, 384), 12) > 0.6,
        "open": smooth_noise((512, 512), 32) > 0.72,
        "rooms": rooms(512, 16),
        "maze": maze(512, 8),
        "noise": rng.random((512, 512)) < 0.2,
    }
    return [with_queries(name, walls.astype(np.uint8)) for name, walls in shapes.items()]


def with_queries(name: str, walls: np.ndarray) -> Map:
    rng, grid = random.Random(3), gridstar.Grid(walls)
    cells = [(int(x), int(y)) for y, x in np.argwhere(walls == 0)]
    pairs = []
    while len(pairs) < QUERIES:
        start, goal = rng.sample(cells, 2)
        if grid.connected(start, goal):
            pairs.append((start, goal))
    return Map(name, walls, pairs)


def rooms(side: int, room: int) -> np.ndarray:
    rng, walls = random.Random(4), np.zeros((side, side), np.uint8)
    walls[::room] = walls[:, ::room] = 1
    for y in range(0, side, room):
        for x in range(0, side, room):
            walls[y, x + rng.randrange(1, room)] = rng.random() < 0.2
            walls[y + rng.randrange(1, room), x] = rng.random() < 0.2
    return walls


def maze(side: int, corridor: int) -> np.ndarray:
    """Return a maze with one way between any two places, carved depth first."""
    rng, pitch = random.Random(5), corridor + 1
    walls, count = np.ones((side, side), np.uint8), side // pitch
    trail, seen = [(0, 0)], {(0, 0)}
    while trail:
        x, y = trail[-1]
        around = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
        fresh = [c for c in around if c not in seen and min(c) >= 0 and max(c) < count]
        if not fresh:
            trail.pop()
            continue
        u, v = rng.choice(fresh)
        rows = slice(min(y, v) * pitch, max(y, v) * pitch + corridor)
        walls[rows, min(x, u) * pitch : max(x, u) * pitch + corridor] = 0
        seen.add((u, v))
        trail.append((u, v))
    return walls
