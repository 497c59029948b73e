"""Checks cells and looks up their costs, with errors that point into the file.

`Grid` calls its cost function once for each distinct value. So readers pass it the unparsed cells,
and parse them inside that function. That way, no Python code runs for each cell.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gridstar._model.checks import short_repr

if TYPE_CHECKING:
    from gridstar._model.types import Costs


def cost_function(
    costs: Costs, locate: Callable[[Any], str], parse: Callable[[Any], Any] = lambda cell: cell
) -> Callable[[Any], float | None]:
    """Return a function that parses a cell and looks up its cost. `locate` says where a cell is."""

    def cost_of(value: Any) -> float | None:
        if not isinstance(costs, Mapping):
            return costs(value)
        try:
            return costs[value]
        except KeyError:
            raise ValueError(f"there is no cost for {short_repr(value)}") from None

    def parse_and_look_up(cell: Any) -> float | None:
        try:
            return cost_of(parse(cell))
        except ValueError as error:
            raise ValueError(f"{locate(cell)}: {error}") from error

    return parse_and_look_up


class Rows:
    """Rows of cells, numbered as in their file: row y is at `first + y * step`."""

    def __init__(
        self, cells: Sequence[Sequence[Any]], first: int, *, step: int = 1, unit: str = "line"
    ) -> None:
        self.cells, self._first, self._step, self._unit = cells, first, step, unit

    def place(self, y: int) -> str:
        """Say where a row is, as in "line 3"."""
        return f"{self._unit} {self._first + y * self._step}"

    def locate(self, cell: Any) -> str:
        """Say where a cell's value first occurs."""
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
    """Drop the blank lines at either end. Return the rest, and the line number of the first."""
    lines = text.split("\n")
    filled = [y for y, line in enumerate(lines) if line.strip(blank)]
    return (lines[filled[0] : filled[-1] + 1], filled[0] + 1) if filled else ([], 1)
