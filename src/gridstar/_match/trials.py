"""The maps and queries to try the function on: small patches of floor, with wall all round."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, permutations, product

from gridstar._backend import backend

from .level import Level, Place
from .passable import Kind

MAZES = 120
MAX_MAZE_SIDE = 9  # Goals are near, since some pasted code takes exponential time.
# A fork is a map with two routes, which tie when a diagonal step costs 1 + rise / run. The route
# that a function takes shows on which side of that its diagonal cost lies. These (rise, run) fall
# between the usual costs: 7 / 17, for one, tells 1.4 from the square root of 2.
FORKS = ((2, 22), (2, 12), (2, 8), (2, 6), (2, 5), (7, 17), (3, 7), (2, 4), (2, 3), (3, 4), (7, 8))


@dataclass(frozen=True, eq=False)
class Trial:
    """A map, as the tiles that differ from its background, and a query on it."""

    tiles: dict[Place, Kind]
    background: Kind
    start: Place
    goal: Place

    def is_open(self, place: Place) -> bool:
        return self.tiles.get(place, self.background).is_open


class Trials:
    """Makes trials from the user's kinds of tile, the same ones on every run."""

    def __init__(self, level: Level, kinds: list[Kind], margin: int) -> None:
        self._floors = [kind for kind in kinds if kind.is_open]
        self._walls = [kind for kind in kinds if not kind.is_open]
        self._margin = margin
        self._height, self._width = level.height - 2 * margin, level.width - 2 * margin
        self._random = random.Random(0)

    def drawn(self, *rows: str, extra: Kind | None = None) -> Trial:
        """Return a trial from a picture, which is transposed if it fits only that way.

        `.` is floor, `#` is wall and `?` is `extra`. `S` and `G` are the ends, `s` and `g` are ends
        on a wall, and `B` is both ends.
        """
        if len(rows) > self._height or len(rows[0]) > self._width:
            rows = tuple(map("".join, zip(*rows, strict=True)))
        marks = {
            (row + self._margin, column + self._margin): mark
            for row, text in enumerate(rows)
            for column, mark in enumerate(text)
        }
        wall = self._walls[0]
        legend = dict.fromkeys(".SGB", self._floors[0]) | {"?": extra or wall}
        start, goal = (next(p for p in marks if marks[p] in ends) for ends in ("SsB", "GgB"))
        return Trial({p: legend.get(mark, wall) for p, mark in marks.items()}, wall, start, goal)

    def basics(self) -> Iterator[Trial]:
        """Yield trials of diagonal steps, of each kind of tile and of goals out of reach."""
        yield self.drawn("S..", "...", "..G")
        yield self.drawn("S..", "##.", "##G")
        yield self.drawn("S##", "#.#", "##G")
        yield self.drawn("S..", "###", "##G")
        yield self.drawn("S.g")
        yield self.drawn("SG")
        for kind in self._floors + self._walls:
            yield self.drawn("S?G", ".#.", "...", extra=kind)
        # Two lanes side by side show whether a floor costs more or less than the first floor.
        length = min(max(self._width, self._height), MAX_MAZE_SIDE)
        for kind, (near, far) in product(self._floors[1:], permutations(["?", "."])):
            yield self.drawn(f"S{near * (length - 2)}G", far * length, extra=kind)

    def borders(self) -> Iterator[Trial]:
        """Yield a corridor along each side of the map, clear of the corners."""
        lines = [[(row, along) for along in (1, 2, 3)] for row in (0, self._height - 1)]
        lines += [[(along, column) for along in (1, 2, 3)] for column in (0, self._width - 1)]
        for line in lines:
            yield Trial(dict.fromkeys(line, self._floors[0]), self._walls[0], line[0], line[-1])

    def forks(self) -> Iterator[Trial]:
        """Yield choices between a route of straight steps and a shorter one of diagonal steps."""
        for (rise, run), wide in product(FORKS, (False, True)):
            # The straight route goes up, across and down. The diagonal one is a V below it, which
            # must be wide for a function that avoids corners. One that cuts corners saves a step
            # at each upper corner, so for the narrow V the straight route starts one row further.
            top, span = rise + (not wide), 2 * (run + 1)
            marks = dict.fromkeys(product([0], range(span + 1)), ".")
            marks |= dict.fromkeys(product(range(top), (0, span)), ".")
            for column, offset in product(range(span + 1), range(-wide, 2)):
                marks[top + min(column, span - column) + offset, column] = "."
            for left, right in permutations(["S", "G"]):
                marks[top, 0], marks[top, span] = left, right
                rows = [
                    "".join(marks.get((row, column), "#") for column in range(span + 1))
                    for row in range(top + run + 3)
                ]
                if self._fits(rows):
                    yield self.drawn(*rows)

    def traps(self) -> Iterator[Trial]:
        """Yield maps on which an estimate that is too high takes the longer route.

        That route heads straight for the goal, and only then finds that it must round a wall.
        """
        # The first three have no dead end, from which a search with no closed set may not return.
        pictures = [
            ["...G", "....", ".##.", "S..."],
            ["...G", ".#..", ".#..", "S..."],
            ["S.....", "..#...", "#.##..", ".....G"],
        ]
        for depth in range(1, MAX_MAZE_SIDE):
            room, wall = "." * (depth + 1), "#" * (depth + 1)
            upper = [f"S{room}.", *[f"{room}#."] * (depth - 1), f"{room}#G"]
            pictures += [
                [*upper, f"{room}.."],
                [*upper, f"{room}#.", f"{room}.."],
                [f"{room}...", f".{wall}#.", f"S{room}#G", *[f"{wall}.#."] * 2, f"{wall}..."],
            ]
        return (self.drawn(*rows) for rows in pictures if self._fits(rows))

    def mazes(self) -> Iterator[Trial]:
        """Yield random patches with a route, in each corner of the map to try its bounds."""
        corners = cycle(product((0, 1), repeat=2))
        for _ in range(MAZES):
            height, width = (
                self._random.randint(3, min(side, MAX_MAZE_SIDE))
                for side in (self._height, self._width)
            )
            rows, start, goal = self._maze(height, width)
            down, right = next(corners)
            top = self._margin + down * (self._height - height)
            left = self._margin + right * (self._width - width)
            tiles = {
                (row, column): self._random.choice(self._walls if is_wall else self._floors)
                for row, cells in enumerate(rows, top)
                for column, is_wall in enumerate(cells, left)
            }
            ends = [(top + row, left + column) for row, column in (start, goal)]
            yield Trial(tiles, self._walls[0], *ends)

    def _fits(self, rows: list[str]) -> bool:
        """Return whether the map has room for a picture, one way round or the other."""
        short, long = sorted((self._height, self._width))
        return min(len(rows), len(rows[0])) <= short and max(len(rows), len(rows[0])) <= long

    def _maze(self, height: int, width: int) -> tuple[list[list[bool]], Place, Place]:
        choose = self._random
        while True:
            density = choose.uniform(0.1, 0.4)
            rows = [[choose.random() < density for _ in range(width)] for _ in range(height)]
            start, goal = ((choose.randrange(height), choose.randrange(width)) for _ in range(2))
            path = backend.astar(rows, start[::-1], goal[::-1])
            if path and len(path) > min(height, width) and not rows[start[0]][start[1]]:
                return rows, start, goal


def uniform(level: Level, kind: Kind) -> Trial:
    """Return two steps across a map of one kind. They are on the map in either indexing."""
    middle = min(level.height, level.width) // 2
    rows, columns = (
        range(side)[max(middle - 4, 0) : middle + 5] for side in (level.height, level.width)
    )
    tiles = dict.fromkeys(product(rows, columns), kind)
    return Trial(tiles, kind, (middle, middle - 1), (middle, middle + 1))
