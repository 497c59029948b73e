"""Checks and prices cells, with errors that point into the file.

`Grid` asks for the cost of each distinct cell once. So readers hand it the cells as they are spelt
in the file, and parse them inside that question: no Python code runs per cell.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gridstar._model.checks import short_repr

if TYPE_CHECKING:
    from gridstar._model.types import Costs


def pricing(
    costs: Costs, locate: Callable[[Any], str], parse: Callable[[Any], Any] = lambda cell: cell
) -> Callable[[Any], float | None]:
    """Return the costs of unparsed cells. `locate` finds a cell that turns out to be wrong."""

    def cost_of(value: Any) -> float | None:
        if not isinstance(costs, Mapping):
            return costs(value)
        try:
            return costs[value]
        except KeyError:
            raise ValueError(f"there is no cost for {short_repr(value)}") from None

    def price(cell: Any) -> float | None:
        try:
            return cost_of(parse(cell))
        except ValueError as error:
            raise ValueError(f"{locate(cell)}: {error}") from error

    return price


class Rows:
    """Rows of cells that know where they stand in their file."""

    def __init__(
        self, cells: Sequence[Sequence[Any]], first: int, *, step: int = 1, unit: str = "line"
    ) -> None:
        self.cells, self._first, self._step, self._unit = cells, first, step, unit

    def place(self, y: int) -> str:
        """Name a row."""
        return f"{self._unit} {self._first + y * self._step}"

    def locate(self, cell: Any) -> str:
        """Name the first place that holds a cell."""
        y, row = next((y, row) for y, row in enumerate(self.cells) if cell in row)
        return f"{self.place(y)}, cell {(row.index(cell), y)}"

    def check_width(self, declared: int | None = None) -> None:
        """Refuse a row that differs from the width in the header or, without one, from row 0."""
        if not self.cells:
            raise ValueError("the file holds no cells")
        width = len(self.cells[0]) if declared is None else declared
        for y, row in enumerate(self.cells):
            if not any(cell != "" for cell in row):
                raise ValueError(f"{self.place(y)} is empty, but it lies within the map")
            if len(row) != width:
                rule = f"{self.place(0)} has" if declared is None else "the header says"
                raise ValueError(f"{self.place(y)} has {len(row)} cells, but {rule} {width}")


def trim_lines(text: str, blank: str | None = None) -> tuple[list[str], int]:
    """Return the lines without the blank ones at either end, and the number of the first."""
    lines = text.split("\n")
    filled = [y for y, line in enumerate(lines) if line.strip(blank)]
    return (lines[filled[0] : filled[-1] + 1], filled[0] + 1) if filled else ([], 1)
