"""Reads a map that is drawn with one character for each cell."""

from __future__ import annotations

import re
from collections.abc import Mapping

from gridstar._model.input.drawing import TEXT_COSTS, text_rows

from . import table
from ._cells import Rows, cost_function, trim_lines
from ._source import Contents, Source, read_text

_NUMERIC = re.compile(r"[-+.0-9eE,;\s]*")
_SEPARATORS = " \t,;"
_LONE_DOT = re.compile(r"\.(?<![0-9]\.)(?![0-9])")  # A dot with no digit next to it is floor.


def read(source: Source) -> Contents:
    """Read a drawing, or a table if the file holds only separated numbers."""
    text = read_text(source.file)
    lines, first = trim_lines(text)
    if _is_table(text, lines, source.costs):
        return table.parse(text, source)
    drawing = text_rows(text, source.costs)
    # Where a space is a cell, the drawing may start with blank rows.
    blank_rows = next((y for y, row in enumerate(drawing) if row.strip()), 0)
    rows = Rows(drawing, first - blank_rows)
    rows.check_width()
    return Contents(drawing, cost_function(source.costs_or(TEXT_COSTS), rows.locate))


def _is_table(text: str, lines: list[str], costs: object) -> bool:
    if isinstance(costs, Mapping) and " " in costs:
        return False
    if costs is None and "11" in text and not text.strip("1 \n"):  # A maze of ones and spaces.
        return False
    if _LONE_DOT.search(text) or not _NUMERIC.fullmatch(text):
        return False
    return any(mark in line.strip(_SEPARATORS) for line in lines for mark in _SEPARATORS)
