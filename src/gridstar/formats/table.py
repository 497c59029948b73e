"""Reads numbers that are split by commas, semicolons, tabs or spaces."""

from __future__ import annotations

import csv
import re

from gridstar._model.checks import WALL, short_repr

from ._cells import Rows, pricing, trim_lines
from ._source import Contents, Source, read_text

# Semicolons come first, since a table that uses them may hold decimal commas.
_SEPARATORS = ";,\t"
_NUMBER = re.compile(r"[-+]?(([0-9]+(\.[0-9]*)?|\.[0-9]+)(e[-+]?[0-9]+)?|inf)", re.IGNORECASE)
_LEADING_ZERO = re.compile("0[0-9]")
_MOST_TILES = 2**24


def read(source: Source) -> Contents:
    """Read a CSV or TSV file."""
    return parse(read_text(source.file), source)


def parse(text: str, source: Source) -> Contents:
    """Read the text of a table."""
    lines, first = trim_lines(text, blank=" " + _SEPARATORS)
    cells = _split(lines, first)
    # On Windows, Python's `csv.writer` leaves a blank line after each row unless told not to.
    step = 1 if any(cells[1::2]) else 2
    rows = Rows(cells[::step], first, step=step)
    if lines and not all(_NUMBER.fullmatch(cell.strip()) for cell in rows.cells[0] if cell):
        raise ValueError(
            f"line {first} is {short_repr(lines[0])}, "
            f"but a table holds only numbers, with no title or header"
        )
    rows.check_width()
    if len(rows.cells[0]) == 1:
        _refuse_drawing(rows)
    if source.costs is None:
        return Contents(rows.cells, pricing(zero_is_open, rows.locate, _number))
    return Contents(rows.cells, pricing(source.costs, rows.locate, _tile_or_number))


def zero_is_open(value: object) -> float:
    """Return the default cost of a cell of a table."""
    if not isinstance(value, int | float):
        raise ValueError(f"{short_repr(value)} is not a number, so it needs costs")
    if value < 0:
        raise ValueError(
            f"{short_repr(value)} is negative, so the table needs costs: Tiled's CSV export "
            "writes -1 for an empty cell and 0 for a tile, and by default 0 would be open "
            "and -1 a wall"
        )
    return WALL if value else 1.0


def _split(lines: list[str], first: int) -> list[list[str]]:
    sample = lines[0].strip() if lines else ""
    separator = next((mark for mark in _SEPARATORS if mark in sample), None)
    if separator is None and " " in sample:
        return [line.split() for line in lines]

    # Only indentation that all lines share is removed: any other tab marks an empty cell.
    indent = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    unindented = (line[indent:].rstrip(" ") for line in lines)
    reader = csv.reader(unindented, delimiter=separator or ",", skipinitialspace=True, strict=True)
    rows: list[list[str]] = []
    try:
        for row in reader:
            if reader.line_num != len(rows) + 1:
                raise csv.Error("a quotation runs past the end of the line")
            if row and not row[-1].strip():
                row.pop()
            rows.append(row)
    except csv.Error as error:
        raise ValueError(f"line {first + len(rows)}: {error}") from None
    return rows


def _refuse_drawing(column: Rows) -> None:
    """Refuse lines such as 0110, which would otherwise be read as one cell each."""
    for y, (cell,) in enumerate(column.cells):
        if _LEADING_ZERO.match(cell):
            raise ValueError(
                f"{column.place(y)}: {short_repr(cell)} has no separators; "
                f"a map with one character a cell needs the suffix .txt"
            )


def _number(cell: str) -> float:
    cell = cell.strip()
    if not _NUMBER.fullmatch(cell):
        raise ValueError(f"{short_repr(cell)} is not a number" if cell else "the cell is empty")
    return int(cell) if cell.lstrip("+-").isdecimal() else float(cell)


def _tile_or_number(cell: str) -> float:
    """Clear the flip flags that Tiled's export keeps in the top of a signed 32-bit number."""
    number = _number(cell)
    if isinstance(number, int) and -(2**31) <= number < 2**31:
        tile = number & 0x0FFFFFFF
        if tile < _MOST_TILES:  # Otherwise it is an ordinary number, such as -1 or 10**9.
            return tile
    return number
