"""Writes the test for an open tile. It passes only what the function was seen to walk on."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

MAX_LISTED = 12  # More numbers than this are written as a range, if no wall lies within it.


@dataclass(frozen=True)
class Reading:
    """What one feature of a tile reads, as source that needs no import from the user's game."""

    template: str  # What to compare: the value itself, a member's name or a class's name.
    source: str
    value: Any = field(compare=False)


@dataclass(frozen=True, eq=False)
class Kind:
    """One tile, standing for all whose features read the same. One that it lacks reads None."""

    tile: Any
    is_open: bool
    readings: dict[str, Reading | None]


def separates(kinds: list[Kind], features: list[str]) -> bool:
    """Return whether these features tell every open kind from every wall."""
    seen: dict[bool, set[tuple[Reading | None, ...]]] = {False: set(), True: set()}
    for kind in kinds:
        seen[kind.is_open].add(tuple(kind.readings[feature] for feature in features))
    return seen[False].isdisjoint(seen[True])


@dataclass(frozen=True)
class Passable:
    """The test for an open tile. Its features are enough to tell the open kinds from the walls."""

    kinds: list[Kind]
    features: list[str]

    def argument(self) -> str:
        """Return the source of `passable`: a value or a set where one will do, for speed."""
        readings = [kind.readings[""] for kind in self.kinds if kind.is_open]
        values = [r for r in readings if r and r.template == "{}"]
        if self.features == [""] and len(values) == len(readings) <= MAX_LISTED:
            sources = _sources(values)
            if len(values) > 1 or isinstance(values[0].value, tuple | frozenset):
                return f"{{{', '.join(sources)}}}"
            return "0" if values[0].value == 0 else sources[0]  # False and 0.0 equal the default.
        return f"lambda tile: {self.test('tile')}"

    def test(self, tile: str) -> str:
        """Return an expression that is true where the expression `tile` is open."""
        return " or ".join(_clauses(self.kinds, [(f, tile + f) for f in self.features]))


def _clauses(kinds: list[Kind], features: list[tuple[str, str]]) -> list[str]:
    """Return alternatives that between them pass the open kinds, as a decision tree does."""
    if not features:
        return []
    feature, subject = features[0]
    groups: dict[Reading | None, list[Kind]] = defaultdict(list)
    for kind in kinds:
        groups[kind.readings[feature]].append(kind)

    # Readings that need the same further tests share a clause.
    branches: dict[tuple[str, tuple[str, ...]], list[Reading]] = defaultdict(list)
    for reading, group in groups.items():
        if any(kind.is_open for kind in group):
            rest = _clauses(group, features[1:])
            if reading is None:
                return rest  # These kinds lack the feature, and an earlier test picks them out.
            branches[reading.template, tuple(rest)].append(reading)

    seen = [reading for reading in groups if reading]
    clauses = []
    for (template, tail), readings in branches.items():
        if template == "{}._name_" and any(other.template != template for other in seen):
            template = 'getattr({}, "_name_", None)'
        head = _comparison(template.format(subject), readings, seen)
        then = f"({' or '.join(tail)})" if len(tail) > 1 else "".join(tail)
        clauses.append(" and ".join(filter(None, [head, then])))
    return clauses if all(clauses) else []


def _comparison(subject: str, readings: list[Reading], seen: list[Reading]) -> str:
    """Return a test that passes these readings, of those seen, or nothing if none is needed."""
    sources = _sources(readings)
    forms = {
        ("True",): subject,
        ("False",): f"not {subject}",
        ("None",): f"{subject} is None",
        ("False", "True"): "" if len(seen) == 2 else f"{subject} in (False, True)",
    }
    if tuple(sources) in forms and (sources == ["None"] or _all_are(bool, seen)):
        return forms[tuple(sources)]
    if len(sources) == 1:
        return f"{subject} == {sources[0]}"
    if len(sources) > MAX_LISTED and _all_are(Real, seen):
        low, high = min(r.value for r in readings), max(r.value for r in readings)
        if sum(low <= r.value <= high for r in seen) == len(readings):
            return f"{sources[0]} <= {subject} <= {sources[-1]}"
    return f"{subject} in ({', '.join(sources)})"


def _all_are(kind: type, readings: list[Reading]) -> bool:
    """Return whether every value is of this type, counting NumPy's scalars as Python's."""
    values = (r.value.item() if hasattr(r.value, "item") else r.value for r in readings)
    return all(isinstance(value, kind) for value in values)


def _sources(readings: list[Reading]) -> list[str]:
    by_value = _all_are(Real, readings)
    ordered = sorted(set(readings), key=lambda r: r.value if by_value else r.source)
    return [reading.source for reading in ordered]
