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


def _real(value: Any) -> Any:
    return object.__getattribute__(value, "target") if type(value) is _Spy else value


class _Spy:
    def __init__(self, target: Any, log: Log, feature: str) -> None:
        state = {"target": target, "log": log, "feature": feature, "written": set()}
        object.__getattribute__(self, "__dict__").update(state)

    def __getattribute__(self, name: str) -> Any:
        value = getattr(_real(self), name)
        return value if name.startswith("__") else _read(self, f".{name}", value)

    def __setattr__(self, name: str, value: Any) -> None:
        _write(self, f".{name}")
        setattr(_real(self), name, value)

    def __getitem__(self, key: Any) -> Any:
        value = _real(self)[key]
        return _read(self, f"[{literal(key)}]", value) if literal(key) else value

    def __setitem__(self, key: Any, value: Any) -> None:
        _write(self, f"[{literal(key)}]")
        _real(self)[key] = value

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        value = _real(self)(*arguments, **keywords)
        sources = [literal(argument) or "" for argument in arguments]
        if keywords or not all(sources):
            return value
        return _read(self, f"({', '.join(sources)})", value)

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


def _read(spy: _Spy, step: str, value: Any) -> Any:
    state = object.__getattribute__(spy, "__dict__")
    if step in state["written"]:
        return value  # The function's own note, which says nothing about the map.
    feature = state["feature"] + step
    if not callable(value):
        state["log"].read[feature] = None
    return watched(value, state["log"], feature)


def _write(spy: _Spy, step: str) -> None:
    state = object.__getattribute__(spy, "__dict__")
    state["written"].add(step)
    state["log"].written.add(state["feature"] + step)
