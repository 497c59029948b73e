"""Reads JSON: a list of rows, or a Tiled map."""

from __future__ import annotations

from typing import Any

from gridstar._model.checks import short_repr
from gridstar._model.input.drawing import TEXT_COSTS

from . import tiled
from ._cells import Rows, cost_function
from ._numbers import costs_of_all_cells, has_many_fractions, zero_is_open
from ._source import Contents, Source, read_json


def read(source: Source) -> Contents:
    """Read a `.json` or `.tmj` file."""
    document = read_json(source.file)
    if isinstance(document, dict) and "layers" in document:
        return tiled.interpret(document, source)
    if not isinstance(document, list) or {*map(type, document)} not in ({list}, {str}):
        raise ValueError(f"expected a list of rows or a Tiled map, not {short_repr(document)}")

    rows = Rows(document, 0, unit="row")
    rows.check_width()
    if (
        has_many_fractions(document)
        and all({*map(type, row)} <= {float, int} for row in document)
        and (contents := costs_of_all_cells(document, source.costs))
    ):
        return contents
    costs = source.costs_or(TEXT_COSTS if isinstance(document[0], str) else zero_is_open)
    return Contents(document, cost_function(costs, rows.locate, _scalar))


def _scalar(cell: Any) -> Any:
    if isinstance(cell, list | dict):
        raise ValueError(f"a cell must be a single value, not {short_repr(cell)}")
    return cell
