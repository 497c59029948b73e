"""What every reader is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gridstar._model.checks import short_repr

if TYPE_CHECKING:
    from gridstar._api.reading import Costs

MAX_DEPTH = 64
"""How deep a file may nest. Real maps stay under ten."""


class Source:
    """A file, and how the caller wants it read."""

    def __init__(self, file: str | PathLike[str], costs: Costs | None, layer: str | None) -> None:
        if not isinstance(file, str | PathLike):
            raise TypeError(f"file must be a path, not {short_repr(file)}")
        if not (costs is None or isinstance(costs, Mapping) or callable(costs)):
            raise TypeError(f"costs must be a mapping or a function, not {short_repr(costs)}")
        self.file, self.costs, self.layer = Path(file), costs, layer

    def costs_or(self, default: Costs) -> Costs:
        """Return the caller's costs if there are any."""
        return default if self.costs is None else self.costs


@dataclass(frozen=True)
class Contents:
    """The arguments for `Grid` that a file amounts to."""

    cells: Any
    costs: Costs | None
    options: Mapping[str, Any] = field(default_factory=dict)
    has_layers: bool = False


def read_text(file: Path) -> str:
    """Return a file's text, with no byte-order mark and with `\\n` for each line end."""
    return file.read_text(encoding="utf-8-sig")


@contextmanager
def naming(place: object) -> Iterator[None]:
    """Put a place, such as a file or a line, before the message of any `ValueError`."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from error
