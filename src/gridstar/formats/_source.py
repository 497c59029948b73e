"""The input and the output of every reader, and helpers for reading files."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from gridstar._model.checks import short_repr

if TYPE_CHECKING:
    from gridstar._model.types import Costs

Step: TypeAlias = tuple[tuple[int, int], tuple[int, int]]
"""Two cells that share a side."""

MAX_DEPTH = 64
"""How deep a file may nest. Real maps stay under ten."""


class Source:
    """A file, and how the caller wants it read. Advice uses flags if it is `from_command_line`."""

    def __init__(
        self,
        file: str | PathLike[str],
        costs: Costs | None,
        layer: str | Iterable[str] | None,
        shapes: bool | None,
        options: Mapping[str, Any],
        *,
        from_command_line: bool = False,
    ) -> None:
        if not isinstance(file, str | PathLike):
            raise TypeError(f"file must be a path, not {short_repr(file)}")
        if not (costs is None or isinstance(costs, Mapping) or callable(costs)):
            raise TypeError(f"costs must be a mapping or a function, not {short_repr(costs)}")
        if not isinstance(shapes, bool | None):
            raise TypeError(f"shapes must be True, False or None, not {short_repr(shapes)}")
        self.file, self.costs, self.shapes, self.options = Path(file), costs, shapes, options
        self.from_command_line = from_command_line
        self.layers = None if layer is None else _as_names(layer)

    def costs_or(self, default: Costs) -> Costs:
        """Return the caller's costs if there are any."""
        return default if self.costs is None else self.costs


def _as_names(layer: Any) -> list[str]:
    names = list(layer) if isinstance(layer, Iterable) and not isinstance(layer, str) else [layer]
    if not all(isinstance(name, str) for name in names):
        raise TypeError(f"layer must be a name or a list of names, not {short_repr(layer)}")
    if not names:
        raise ValueError("layer is empty: give at least one name, or None for the default")
    return names


@dataclass(frozen=True)
class Contents:
    """What a reader found in a file.

    Attributes:
        cells, costs, options: The arguments for `Grid`.
        fences: The steps that get a fence, if both of their cells are open.
        notes: Where the walls came from, for `gridstar show` to print.
        warning: Why the grid may lack some walls.
    """

    cells: Any
    costs: Costs | None
    options: Mapping[str, Any] = field(default_factory=dict)
    fences: Sequence[Step] = ()
    notes: Sequence[str] = ()
    warning: str | None = None
    is_tiled: bool = False


def read_text(file: Path) -> str:
    """Return a file's text, with no byte-order mark and with `\\n` for each line end."""
    try:
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(f"line {line} is not UTF-8 text; save the file as UTF-8") from None


def read_json(file: Path) -> Any:
    """Return what a JSON file holds."""
    try:
        return json.loads(file.read_bytes(), parse_constant=_parse_constant)
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    except json.JSONDecodeError as error:
        raise ValueError(f"the JSON is damaged: {error}") from None
    except UnicodeDecodeError as error:
        raise ValueError(f"the JSON is not UTF-8, UTF-16 or UTF-32 ({error})") from None


def _parse_constant(constant: str) -> float:
    if constant == "NaN":
        raise ValueError("NaN is no value for a cell")
    return float(constant)


@contextmanager
def prefix_errors(place: object) -> Iterator[None]:
    """Put a place, such as a file or a line, before the message of any `ValueError`."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from error
