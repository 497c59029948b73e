"""Sorts the tiles of a grid into kinds, and finds the kinds that the function walks on."""

from __future__ import annotations

from collections.abc import Callable, Sized
from enum import Enum
from functools import partial
from typing import Any

from .level import MAX_CONSTANTS, Level, attributes, state
from .literals import is_plain, literal
from .passable import Kind, Passable, Reading, separates
from .spy import Log, watched

MAX_KINDS = 2000  # Each takes several calls of the function.

# Says whether the function crosses a map of one tile, given a wrapper for each copy of the tile.
Probe = Callable[[Any, Callable[[Any], Any]], bool]

_UNREADABLE = object()


class Survey:
    """One tile of each kind, with the function's verdict on it.

    Each plain value, such as 0 or "#", is a kind. Objects are sorted by their features: a feature
    is something that can be read from a tile, written as source, such as `.solid` or `["kind"]`.
    A spy logs those that the function reads. It can miss some, so attributes that have only a few
    values count too.
    """

    def __init__(self, level: Level, probe: Probe) -> None:
        self._level, self._probe = level, probe
        self._log = Log({"": None})  # The empty feature is the tile itself.
        self._columns: dict[str, list[Any]] = {}
        self._index = {id(tile): index for index, tile in enumerate(level.tiles)}
        self._fields = self._find_fields()
        # A field with many values is probably a name or a decoration, and says nothing of walls.
        self._stored = [f for f in self._fields if len({*self._keys_of(f)}) <= MAX_CONSTANTS]
        self.kinds = self._find_kinds()

    def is_open(self, tile: Any) -> bool:
        """Return whether the function walks on a tile of the grid."""
        readings = self._readings(self._index[id(tile)], self._features())
        return any(k.is_open and readings.items() <= k.readings.items() for k in self.kinds)

    def passable(self) -> Passable | None:
        """Return the test that tells the open kinds from the walls, if there is one."""
        known = self._features()
        if not separates(self.kinds, known):  # The spy missed something, so try the stored fields.
            telling = [f for f in self._stored if separates(self.kinds, [*known, f])]
            self._log.read.update(dict.fromkeys(telling))
            self.kinds = self._find_kinds()
        features = self._features()
        if not separates(self.kinds, features):
            return None
        for feature in features[::-1]:
            rest = [other for other in features if other != feature]
            if self._is_needless(feature, rest) and separates(self.kinds, rest):
                features = rest
        return Passable(self.kinds, features)

    def _is_needless(self, feature: str, rest: list[str]) -> bool:
        """Return whether the test can leave out a feature that the function reads.

        That is so for the search's own notes, for a method that returns nothing, and for an object
        that only holds other features. It must stay if some tiles lack one of the `rest`, since it
        may be what keeps the test from reading that one.
        """
        if any(kind.readings[other] is None for kind in self.kinds for other in rest):
            return False
        values = self._column(feature)
        is_command = feature.endswith("()") and all(value is None for value in values)
        is_holder = not any(isinstance(v, Enum) or _source(feature, v) for v in values)
        return feature in self._log.written or is_command or is_holder

    def _features(self) -> list[str]:
        return [feature for feature in self._log.read if feature[1:] not in self._level.positions]

    def _find_fields(self) -> list[str]:
        """Return the features that some tile stores."""
        objects = (tile for tile in self._level.tiles if not is_plain(tile))
        layouts = {(type(tile), *(state(tile) or ())): tile for tile in objects}
        features: dict[str, None] = {}
        for tile in layouts.values():
            if isinstance(tile, dict):
                features.update({f"[{literal(key)}]": None for key in tile if literal(key)})
            names = (name for name in attributes(tile) if name not in self._level.positions)
            features.update({f".{name}": None for name in names})
        return list(features)

    def _find_kinds(self) -> list[Kind]:
        """Probe a tile of each kind, and start over whenever the spy sees a new feature."""
        tiles = self._level.tiles
        features: list[str] = []
        while features != self._features():
            features = self._features()
            verdicts = {index: self._try(tiles[index]) for index in self._samples(features)}
        return [
            Kind(tiles[index], is_open, self._readings(index, features + self._stored))
            for index, is_open in verdicts.items()
        ]

    def _try(self, tile: Any) -> bool:
        if not is_plain(tile):
            self._probe(tile, partial(watched, log=self._log))
        # The verdict comes from a run without the spy, which would fail `tile is WATER`.
        return self._probe(tile, lambda copy: copy)

    def _samples(self, features: list[str]) -> list[int]:
        """Return the index of a tile for each mix of these features and any one stored field."""
        keys = list(zip(*map(self._keys_of, features), strict=True))
        samples: set[int] = set()
        for extra in ["", *self._stored]:
            pairs = zip(keys, self._keys_of(extra), strict=True)
            samples.update({pair: index for index, pair in enumerate(pairs)}.values())
        if len(samples) > MAX_KINDS:
            raise ValueError(
                f"grid has {len(samples)} kinds of tile, and at most {MAX_KINDS} can be tried; "
                "pass a grid of the same shape with fewer"
            )
        return sorted(samples)

    def _keys_of(self, feature: str) -> list[object]:
        """Return, for each tile, a key that is equal where the feature reads the same."""
        values = self._column(feature)
        are_shared = len({id(value) for value in values if not is_plain(value)}) <= MAX_CONSTANTS

        def key(value: Any) -> object:
            # The function may compare a shared object by identity, or look inside a list.
            is_unique = are_shared or isinstance(value, Enum if not feature else Enum | Sized)
            return _source(feature, value) or (id(value) if is_unique else type(value))

        return list(map(key, values))

    def _readings(self, index: int, features: list[str]) -> dict[str, Reading | None]:
        return {feature: _reading(feature, self._column(feature)[index]) for feature in features}

    def _column(self, feature: str) -> list[Any]:
        """Return what a feature reads on each tile."""
        if feature not in self._columns:
            read = eval(f"lambda tile: tile{feature}")
            is_stored = feature in ("", *self._fields)

            def value(tile: Any) -> Any:
                try:  # A method or a property might change its tile.
                    return read(tile if is_stored else self._level.copy(tile))
                except Exception:
                    return _UNREADABLE

            self._columns[feature] = list(map(value, self._level.tiles))
        return self._columns[feature]


def _source(feature: str, value: Any) -> str | None:
    """Return a value's source, if it is to be compared whole. A dict that is a tile is not."""
    return literal(value) if feature or is_plain(value) else None


def _reading(feature: str, value: Any) -> Reading | None:
    if value is _UNREADABLE:
        return None
    if source := _source(feature, value):
        return Reading("{}", source, value)
    is_member = isinstance(value, Enum)
    name = value.name if is_member else type(value).__name__
    # `_name_` is a plain attribute, and several times quicker than the property `name`.
    return Reading("{}._name_" if is_member else "type({}).__name__", str(literal(name)), name)
