"""Reads a table whose cells are separated by commas, semicolons, tabs or spaces."""

from __future__ import annotations

import csv
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

from gridstar._model.checks import short_repr

from ._cells import Rows, cost_function, trim_lines
from ._numbers import costs_of_all_cells, has_many_fractions, zero_is_open
from ._source import Contents, Source, read_text

# Semicolons come first, since a table that uses them may hold decimal commas.
_SEPARATORS = ";,\t"
_NUMBER = re.compile(
    r"[-+]?(([0-9]+(\.[0-9]*)?|\.[0-9]+)(e[-+]?[0-9]+)?|inf(inity)?)", re.IGNORECASE
)
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_LEADING_ZERO = re.compile("0[0-9]")

# Tiled's export keeps flip flags in the top four bits of a signed 32-bit number.
_TILE_BITS = 0x0FFFFFFF
_MAX_TILE = 2**24
_MAX_USUAL_TILE = 2**16


def read(source: Source) -> Contents:
    """Read a CSV or TSV file."""
    return parse(read_text(source.file), source)


def parse(text: str, source: Source) -> Contents:
    """Read the text of a table."""
    lines, first = trim_lines(text, blank=" " + _SEPARATORS)
    separator = next((mark for mark in _SEPARATORS if lines and mark in lines[0].strip()), None)
    cells = _split(lines, first, separator)
    # On Windows, Python's `csv.writer` leaves a blank line after each row unless told not to.
    step = 1 if any(cells[1::2]) else 2
    rows = Rows(cells[::step], first, step=step)
    decimal_comma = separator == ";" and "," in text
    values = _Values(rows, decimal_comma, source.costs if isinstance(source.costs, Mapping) else {})
    if lines:
        _refuse_title(rows, values, lines[0])
    rows.check_width()
    _refuse_column_numbers(rows, values)
    if separator is None and len(rows.cells[0]) == 1:
        _refuse_drawing(rows)
    if decimal_comma and "." in text:
        _refuse_thousands(rows)

    # This fast path parses with `float`, so rule out what only it accepts: "nan", "1_0" and
    # non-ASCII digits.
    if has_many_fractions(rows.cells) and text.isascii() and not any(c in text for c in "aA_"):
        numbers = (list(map(float, values.with_points(row))) for row in rows.cells)
        if contents := costs_of_all_cells(numbers, source.costs):
            return contents
    value = values.value if source.costs is None else values.without_flags
    return Contents(rows.cells, cost_function(source.costs_or(zero_is_open), rows.locate, value))


class _Values:
    """Parses the cells of a table. `keys` is the caller's mapping of costs, or else empty."""

    def __init__(self, rows: Rows, decimal_comma: bool, keys: Mapping[Any, object]) -> None:
        self._rows, self._decimal_comma, self.keys = rows, decimal_comma, keys

    def with_points(self, cells: Sequence[str]) -> Sequence[str]:
        """Return some cells with a point for each decimal comma."""
        return [cell.replace(",", ".") for cell in cells] if self._decimal_comma else cells

    def number(self, cell: str) -> int | float | None:
        """Return the number in a cell, if it holds one."""
        (cell,) = self.with_points([cell.strip()])
        if not _NUMBER.fullmatch(cell):
            return None
        return int(cell) if cell.lstrip("+-").isdecimal() else float(cell)

    def value(self, cell: str) -> float | str:
        """Return a cell's number, or its text if that is a key of the costs."""
        if (number := self.number(cell)) is not None:
            return number
        name = cell.strip()
        if name in self.keys:
            return name
        if not name:
            raise ValueError("the cell is empty")
        raise ValueError(f"{short_repr(name)} is not a number, or a name that has a cost")

    def without_flags(self, cell: str) -> float | str:
        """Return a value, with no flip flags if it is a tile that Tiled exported."""
        value = self.value(cell)
        if isinstance(value, int) and _is_flipped(value) and value not in self.keys:
            return value & _TILE_BITS if self._is_tiled_export else value
        return value

    @cached_property
    def _is_tiled_export(self) -> bool:
        """Whether the table has only integers, and one that is typical of Tiled's export."""
        numbers = [self.number(cell) for cell in set(chain.from_iterable(self._rows.cells))]
        if any(isinstance(number, float) for number in numbers):
            return False
        return any(_suggests_tiled(number) for number in numbers if isinstance(number, int))


def _suggests_tiled(number: int) -> bool:
    """Match -1, which is an empty cell, or a flipped tile that is not a round number like 2**28."""
    is_unusual = number < 0 or 0 < number & _TILE_BITS < _MAX_USUAL_TILE
    return number == -1 or (_is_flipped(number) and is_unusual)


def _is_flipped(number: int) -> bool:
    """Return whether a number is a plausible tile id plus flip flags. -1 and 10**9 are not."""
    tile = number & _TILE_BITS
    return -(2**31) <= number < 2**31 and number != tile and tile < _MAX_TILE


def _split(lines: list[str], first: int, separator: str | None) -> list[list[str]]:
    if separator is None and lines and " " in lines[0].strip():
        return [line.split() for line in lines]

    # Only indentation that all lines share is removed: any other tab marks an empty cell.
    indent = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    rows = []
    for number, whole_line in enumerate(lines, first):
        line = whole_line[indent:].rstrip(" ")
        row = (
            _split_quoted(line, number, separator or ",")
            if '"' in line
            else line.split(separator or ",")
        )
        rows.append(row if row[-1].strip() else row[:-1])
    return rows


def _split_quoted(line: str, number: int, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise ValueError(f"line {number}: a quotation is not closed properly ({error})") from None


def _refuse_title(rows: Rows, values: _Values, line: str) -> None:
    """Refuse a first row of words. A stray word among numbers is reported later, as a cell."""
    row, *others = rows.cells
    cells = [cell.strip() for cell in row if cell.strip()]
    words = [cell for cell in cells if values.number(cell) is None and cell not in values.keys]
    is_header = len(set(words)) == len(cells) > 1
    if words and others and (is_header or len(row) != len(others[-1])):
        raise ValueError(
            f"{rows.place(0)} is {short_repr(line)}, but a table has no title or header; "
            f"if these are names of tiles, give each a cost"
        )


def _refuse_column_numbers(rows: Rows, values: _Values) -> None:
    """Refuse a first row of 0, 1, 2... unless the other rows or the costs suggest it is data."""
    header, *others = rows.cells
    has_index = not header[0].strip()
    labels = [cell.strip() for cell in header[has_index:]]
    if not others or len(header) < 3 or labels != list(map(str, range(len(labels)))):
        return
    if not has_index:
        second = list(map(values.number, others[0]))
        # A map that shows a whole tileset goes on counting in its second row.
        keeps_counting = second == list(range(len(labels), 2 * len(labels)))
        if keeps_counting or all(number in values.keys for number in range(len(labels))):
            return
        if {cell.strip() for cell in set(chain.from_iterable(others))} >= set(labels):
            return
    raise ValueError(
        f"{rows.place(0)} numbers the columns, as pandas does: save with header=False, "
        f"index=False or, if it is a row of the map, give each of its numbers a cost"
    )


def _refuse_thousands(rows: Rows) -> None:
    """Refuse 1.000 or 1,000 in a table with both marks, where one of them may group thousands."""
    cells = [cell for row in rows.cells for cell in row if _THOUSANDS.fullmatch(cell.strip())]
    if cells:
        cell = next((cell for cell in cells if "." in cell), cells[0])
        raise ValueError(
            f"{rows.locate(cell)}: {cell.strip()!r} is ambiguous, since the table has both decimal "
            f"commas and points; save it with one decimal mark and no thousands separators"
        )


def _refuse_drawing(column: Rows) -> None:
    """Refuse lines such as 0110, or 111 and 101, which would be read as one cell each."""
    cells = [cell.strip() for (cell,) in column.cells]
    is_block = len({*map(len, cells)}) == 1 and len(cells[0]) > 1 and "".join(cells).isdecimal()
    y = next((y for y, cell in enumerate(cells) if _LEADING_ZERO.match(cell)), None)
    if is_block or y is not None:
        raise ValueError(
            f"{column.place(y or 0)}: {short_repr(cells[y or 0])} has no separators; for one "
            f"character a cell use the suffix .txt, and for one column end each line with a comma"
        )
