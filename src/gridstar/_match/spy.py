"""Watches what the user's function reads from a tile object."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from .literals import is_plain, literal


@dataclass
class Log:
    """Features, each the source that follows a tile: `.solid`, `['kind']` or `.is_open()`."""

    read: dict[str, None] = field(default_factory=dict)  # In order, since one may guard the next.
    written: set[str] = field(default_factory=set)


def watched(value: Any, log: Log, feature: str = "") -> Any:
    """Return a stand-in for an object that logs each use of it. A plain value needs none."""
    return value if is_plain(value) or (feature and literal(value)) else _Spy(value, log, feature)


class _Watch:
    """What one spy knows: its object, and the feature that leads to it from the tile."""

    def __init__(self, target: Any, log: Log, feature: str) -> None:
        self.target, self.log, self.feature = target, log, feature
        self.written: set[str] = set()

    def read(self, step: str, value: Any) -> Any:
        if step in self.written:
            return value  # The function's own note, which says nothing about the map.
        if not callable(value):
            self.log.read[self.feature + step] = None
        return watched(value, self.log, self.feature + step)

    def write(self, step: str) -> None:
        self.written.add(step)
        self.log.written.add(self.feature + step)


def _watch(spy: _Spy) -> _Watch:
    """A spy forwards every attribute, so its own has to be read this way."""
    return object.__getattribute__(spy, "watch")  # type: ignore[no-any-return]


def _real(value: Any) -> Any:
    return _watch(value).target if type(value) is _Spy else value


class _Spy:
    def __init__(self, target: Any, log: Log, feature: str) -> None:
        object.__setattr__(self, "watch", _Watch(target, log, feature))

    def __getattribute__(self, name: str) -> Any:
        value = getattr(_real(self), name)
        return value if name.startswith("__") else _watch(self).read(f".{name}", value)

    def __setattr__(self, name: str, value: Any) -> None:
        _watch(self).write(f".{name}")
        setattr(_real(self), name, value)

    def __getitem__(self, key: Any) -> Any:
        value = _real(self)[key]
        return _watch(self).read(f"[{literal(key)}]", value) if literal(key) else value

    def __setitem__(self, key: Any, value: Any) -> None:
        _watch(self).write(f"[{literal(key)}]")
        _real(self)[key] = value

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        value = _real(self)(*arguments, **keywords)
        sources = [literal(argument) or "" for argument in arguments]
        if keywords or not all(sources):
            return value
        return _watch(self).read(f"({', '.join(sources)})", value)

    # A search keeps its nodes in sets and heaps.
    def __eq__(self, other: object) -> Any:
        return _real(self) == _real(other)

    def __lt__(self, other: object) -> Any:
        return _real(self) < _real(other)

    def __hash__(self) -> int:
        return hash(_real(self))

    def __bool__(self) -> bool:
        return bool(_real(self))

    def __iter__(self) -> Any:
        return iter(_real(self))
