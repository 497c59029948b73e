"""Reads the maps and scenarios of the Moving AI benchmarks."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path, PureWindowsPath

from gridstar._api.grid import Grid
from gridstar._model.checks import WALL, check_size, short_repr

from ._cells import Rows, cost_function, trim_lines
from ._source import Contents, Source, prefix_errors, read_text

_COSTS = dict.fromkeys(".GS", 1.0) | dict.fromkeys("@OTW", WALL)
_HEADER_LINES = 4


@dataclass(frozen=True)
class Scenario:
    """One line of a scenario file. `map` is the file of that name beside it."""

    line: int
    bucket: int
    map: Path
    width: int
    height: int
    start: tuple[int, int]
    goal: tuple[int, int]
    length: float

    def matches(self, cost: float) -> bool:
        """Return whether a cost is the published length, which may be rounded to 2 decimals."""
        return abs(cost - self.length) <= max(0.00501, 1e-5 * self.length)

    def check_fits(self, grid: Grid) -> None:
        """Raise if a map's size is not the one in the scenario."""
        if (self.width, self.height) != (grid.width, grid.height):
            raise ValueError(
                f"line {self.line} is for a map of {self.width} x {self.height}, "
                f"but the map is {grid.width} x {grid.height}"
            )


def water_only(letter: object) -> float:
    """Return the cost of a letter for a path that starts on water, and so must stay on it."""
    return 1.0 if letter in ("W", "w") else WALL


def read_scenarios(file: str | PathLike[str]) -> list[Scenario]:
    """Return the scenarios in a `.scen` file."""
    with prefix_errors(file):
        return _scenarios(Path(file))


def read(source: Source) -> Contents:
    """Read a map, or the map that a scenario file is for."""
    if source.file.suffix.lower() == ".map":
        return _read_map(source.file, source)
    file, *others = {scenario.map for scenario in _scenarios(source.file)}
    if others:
        raise ValueError(f"the scenarios are for {1 + len(others)} maps; load one of those")
    with prefix_errors(file.name):
        return _read_map(file, source)


def _read_map(file: Path, source: Source) -> Contents:
    lines, first = trim_lines(read_text(file))
    width, height = _read_header(lines[:_HEADER_LINES], first)
    rows = Rows([line.strip() for line in lines[_HEADER_LINES:]], first + _HEADER_LINES)
    rows.check_width(width)
    if len(rows.cells) != height:
        raise ValueError(
            f"the header says {height} rows, "
            f"but there are {len(rows.cells)}, which end on {rows.place(len(rows.cells) - 1)}"
        )
    costs = source.costs_or(_COSTS)

    def as_key(letter: str) -> str:
        has_capital = isinstance(costs, Mapping) and letter not in costs and letter.upper() in costs
        return letter.upper() if has_capital else letter

    options = {"moves": 8, "corners": "avoid"}
    return Contents(rows.cells, cost_function(costs, rows.locate, as_key), options)


def _read_header(lines: list[str], first: int) -> tuple[int, int]:
    sides: dict[str, int] = {}
    for y, line in enumerate(lines):
        match y, line.lower().split():
            case (0, ["type", "octile"]) | (3, ["map"]):
                pass
            case 1 | 2, [("height" | "width") as key, side] if (
                side.isdecimal() and key not in sides
            ):
                sides[key] = int(side)
            case _:
                raise ValueError(
                    f"line {first + y} is {short_repr(line)}, but a Moving AI map starts with "
                    f"the lines 'type octile', 'height H', 'width W' and 'map'"
                )
    if len(lines) < _HEADER_LINES:
        raise ValueError("the file ends before its header does")
    check_size(sides["width"], sides["height"])
    return sides["width"], sides["height"]


def _scenarios(file: Path) -> list[Scenario]:
    lines, first = trim_lines(read_text(file))
    if not lines or lines[0].lower().split() not in (["version", "1"], ["version", "1.0"]):
        raise ValueError(f"line {first}: a scenario file starts with 'version 1'")
    scenarios = []
    for number, line in enumerate(lines[1:], first + 1):
        if line.strip():
            with prefix_errors(f"line {number}"):
                scenarios.append(_scenario(line, number, file.parent))
    if not scenarios:
        raise ValueError("the file holds no scenarios")
    return scenarios


def _scenario(line: str, number: int, folder: Path) -> Scenario:
    try:
        head, *integers, last = line.rsplit(maxsplit=7)  # The map's name may hold spaces.
        first, name = head.split(maxsplit=1)
        bucket, width, height, start_x, start_y, goal_x, goal_y = map(int, [first, *integers])
        length = float(last)
    except ValueError:
        raise ValueError(
            f"expected a bucket, a map, its width and height, the x and y of the start and of "
            f"the goal, and a length, not {short_repr(line)}"
        ) from None
    if not 0 <= length < math.inf:
        raise ValueError(f"the length must be finite and 0 or more, not {short_repr(last)}")
    if not all(
        0 <= x < width and 0 <= y < height for x, y in [(start_x, start_y), (goal_x, goal_y)]
    ):
        raise ValueError(f"the start or the goal is off a map of {width} x {height}")
    file = folder / PureWindowsPath(name).name  # This splits at either kind of slash.
    return Scenario(
        number, bucket, file, width, height, (start_x, start_y), (goal_x, goal_y), length
    )
