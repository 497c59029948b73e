"""Reads JSON: a list of rows, or a Tiled map."""

from __future__ import annotations

import json
from typing import Any

from gridstar._model.checks import short_repr
from gridstar._model.drawing import TEXT_COSTS

from . import tiled
from ._cells import Rows, pricing
from ._source import Contents, Source, read_text
from .table import zero_is_open


def read(source: Source) -> Contents:
    """Read a `.json` or `.tmj` file."""
    try:
        document = json.loads(read_text(source.file), parse_constant=_infinity)
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    except json.JSONDecodeError as error:
        raise ValueError(f"the JSON is damaged: {error}") from None
    if isinstance(document, dict) and "layers" in document:
        return tiled.interpret(document, source)
    if not isinstance(document, list) or {*map(type, document)} not in ({list}, {str}):
        raise ValueError(f"expected a list of rows or a Tiled map, not {short_repr(document)}")

    rows = Rows(document, 0, unit="row")
    rows.check_width()
    costs = source.costs_or(TEXT_COSTS if isinstance(document[0], str) else zero_is_open)
    return Contents(document, pricing(costs, rows.locate, _scalar))


def _infinity(constant: str) -> float:
    if constant == "NaN":
        raise ValueError("NaN is no value for a cell")
    return float(constant)


def _scalar(cell: Any) -> Any:
    if isinstance(cell, list | dict):
        raise ValueError(f"a cell must be a single value, not {short_repr(cell)}")
    return cell
