"""Runs the replacement beside the function, and writes the report or the error."""

from __future__ import annotations

import math
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from enum import Enum
from itertools import cycle, pairwise
from string import ascii_lowercase
from typing import Any

from gridstar._model.checks import short_repr

from .calls import Outcome
from .dialect import Dialect
from .level import Place
from .results import Form, count_steps, parse, statement
from .subject import Subject
from .trials import Trial

Evidence = dict[Trial, Outcome]  # What the user's function did on each trial.
ROUNDING = 1e-9  # Lengths that differ by less are equal.


class Agreement(Enum):
    """How the function's answer compares with the replacement's."""

    CELLS = "the same cells"
    COST = "only the same cost"
    LONGER = "a longer path"
    OTHER = "another answer"


def legal_path(subject: Subject, form: Form, trial: Trial, outcome: Outcome) -> list[Place] | None:
    """Return the places of an outcome, if they lead over open tiles from the start to the goal."""
    result = parse(outcome.value)
    if result is None:
        return None
    points = form.path(result, subject.point(trial.start), subject.point(trial.goal))
    places = [subject.point(point) for point in points]
    has_ends = places[:1] == [trial.start] and places[-1:] == [trial.goal]
    is_joined = all(0 < math.dist(a, b) < 2 for a, b in pairwise(places))
    return places if has_ends and is_joined and all(map(trial.is_open, places[1:])) else None


class Candidate:
    """A dialect, compiled from the very lines that will be printed."""

    def __init__(self, subject: Subject, dialect: Dialect, evidence: Evidence) -> None:
        self.subject, self.dialect, self.evidence = subject, dialect, evidence
        errors = {type(outcome.error) for outcome in evidence.values() if outcome.error}
        namespace: dict[str, Any] = {error.__name__: error for error in errors}
        exec(dialect.source([]), namespace)
        self.function: Callable[..., Any] = namespace[dialect.signature.name]
        self._replacement = replace(subject, function=self.function, max_lines=sys.maxsize)

        # The lines take the function's place, so they need to import only what its module lacks.
        known = getattr(subject.function, "__globals__", {})
        self.source = dialect.source(
            sorted(
                f"from {error.__module__} import {error.__name__}"
                for error in errors
                if error.__module__ != "builtins" and known.get(error.__name__) is not error
            )
        )

    def compare(self, trial: Trial) -> Agreement:
        """Return how the function's answer to a trial compares with this one's."""
        outcomes = self.evidence[trial], self._replacement.ask(trial)
        ends = {self.subject.point(trial.goal): "goal", self.subject.point(trial.start): "start"}
        expected, actual = (statement(outcome, ends) for outcome in outcomes)
        if expected and expected == actual:
            return Agreement.CELLS
        theirs, ours = (
            legal_path(self.subject, self.dialect.form, trial, each) for each in outcomes
        )
        first, second = (parse(outcome.value) for outcome in outcomes)
        if not (theirs and ours and first and second):
            return Agreement.OTHER
        excess = self._cost(theirs) - self._cost(ours)
        if excess > ROUNDING:
            return Agreement.LONGER
        if excess < -ROUNDING or not math.isclose(first.cost or 0, second.cost or 0):
            return Agreement.OTHER
        return Agreement.CELLS if theirs == ours else Agreement.COST

    def agrees(self, trials: Iterable[Trial]) -> bool:
        """Return whether all these trials give the same cells or the same cost."""
        return all(self.compare(trial) in (Agreement.CELLS, Agreement.COST) for trial in trials)

    def report(self, unfinished: int) -> str:
        """Return the lines to paste, under a comment on how well they fit."""
        name, counts = self.dialect.signature.name, Counter(map(self.compare, self.evidence))
        cells, cost = Agreement.CELLS, Agreement.COST
        notes = [
            f"Of {len(self.evidence)} trials, {counts[cells]} gave {cells.value} "
            f"and {counts[cost]} {cost.value}."
        ]
        if unfinished:
            notes.append(f"In {unfinished} more, your {name} did not end. These lines always do.")
        if self.subject.writes:
            notes.append(f"Your {name} writes to its grid. These lines do not.")
        return "\n".join([*(f"# {note}" for note in notes), self.source])

    def differences(self, agreement: Agreement) -> list[Trial]:
        """Return the trials that compare in this way."""
        return [trial for trial in self.evidence if self.compare(trial) is agreement]

    def refusal(self) -> ValueError:
        """Return the error that shows the smallest trial on which the two differ."""
        name, others = self.dialect.signature.name, self.differences(Agreement.OTHER)
        trial = min(others or self.differences(Agreement.LONGER), key=lambda t: len(t.tiles))
        case = show(self.subject, trial, self.evidence[trial])
        case += f"\nThe nearest fit {describe(self._replacement.ask(trial))}."
        if self._depends_on_floor(trial):
            return ValueError(
                f"{name} gives some tiles a higher cost than others, which gridstar.astar cannot "
                f"do; use a gridstar.Grid with costs.\n{case}"
            )
        if others:
            return ValueError(f"no options of gridstar.astar fit {name}.\n{case}")
        return ValueError(
            f"the paths of {name} are not the shortest.\n{case}\n"
            f"These lines keep the same walls and moves, and find shortest paths:\n{self.source}"
        )

    def _depends_on_floor(self, trial: Trial) -> bool:
        """Return whether the function's legal path would agree if all the floor were one kind."""
        if not legal_path(self.subject, self.dialect.form, trial, self.evidence[trial]):
            return False
        floor = {place: kind for place, kind in trial.tiles.items() if kind.is_open}
        for kind in dict.fromkeys(floor.values()):
            even = replace(trial, tiles=trial.tiles | dict.fromkeys(floor, kind))
            evidence = {even: self.subject.ask(even)}
            if Candidate(self.subject, self.dialect, evidence).agrees(evidence):
                return len({*floor.values()}) > 1
        return False

    def _cost(self, places: list[Place]) -> float:
        straight, diagonal = count_steps(places)
        return straight + diagonal * self.dialect.diagonal_cost


def no_fit(subject: Subject, reason: str, trial: Trial, outcome: Outcome) -> ValueError:
    """Return the error for a function that fails before there is a candidate to compare."""
    name, case = subject.signature().name, show(subject, trial, outcome)
    return ValueError(f"no options of gridstar.astar fit {name}: {reason}.\n{case}")


def show(subject: Subject, trial: Trial, outcome: Outcome) -> str:
    """Return a picture of a trial, and the function's answer."""
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*trial.tiles, strict=True))
    # Floors are told apart by letters where there are several, since they may differ in cost.
    floors = list(dict.fromkeys(kind for kind in trial.tiles.values() if kind.is_open))
    marks = dict(zip(floors, cycle(ascii_lowercase if len(floors) > 1 else ".")))
    lines = [f"With these tiles from grid[{rows[0]}][{columns[0]}] on, and walls (#) elsewhere:"]
    lines += [
        "    " + " ".join(marks.get(trial.tiles[row, column], "#") for column in columns)
        for row in rows
    ]
    if len(floors) > 1:
        lines.append("; ".join(f"{marks[kind]} is {short_repr(kind.tile)}" for kind in floors))
    start, goal = subject.point(trial.start), subject.point(trial.goal)
    return "\n".join([*lines, f"From {start} to {goal}, it {describe(outcome)}."])


def describe(outcome: Outcome) -> str:
    """Return what a call did, in words that follow "it"."""
    if not outcome.ended:
        return "does not end"
    if outcome.error is not None:
        return f"raises {outcome.error!r}"
    return f"returns {(repr if parse(outcome.value) else short_repr)(outcome.value)}"
