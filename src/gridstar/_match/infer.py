"""Works out a function's dialect, one convention after another."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise, product
from typing import Any

from .calls import Outcome
from .dialect import Dialect
from .level import MIN_SIDE, Level, Place
from .passable import Kind, Passable
from .results import Form, Result, count_steps, parse, statement
from .subject import Subject
from .tiles import Survey
from .trials import Trial, Trials, uniform
from .verdict import Agreement, Candidate, Evidence, describe, legal_path, no_fit

# A call counts as endless after this many lines, plus some for each cell in case it copies the map.
SEARCH_LINES = 200_000
LINES_PER_CELL = 50
FORMS = [Form(*flags) for flags in product((False, True), (True, False), (True, False))]
CORNERS = ("avoid", "cut", "squeeze")  # By the number of walls that a diagonal step may pass.
# The first that fits is taken, so the usual ones lead.
DIAGONAL_COSTS = (math.sqrt(2), 1.4, 1.5, 1, 2, 1.1, 1.2, 1.3, 1.6, 1.7, 1.8, 1.9)
_SKIPS_THE_BORDER = (
    "it does not walk on the border of the map, and astar does. "
    "If no unit should go there, pass a grid that has walls all round"
)


def infer(function: Callable[..., Any], level: Level) -> tuple[Candidate, int]:
    """Return a replacement that passes every trial, and how many trials never ended."""
    subject, survey = _find_convention(function, level)
    passable = _find_passable(subject, survey)
    # Indexing is tried away from the border, since a function may skip that. One whose map has
    # walls all round may even rely on them for its bounds, so it gets no trial on the border.
    margin = int(min(level.width, level.height) >= MIN_SIDE + 2)
    trials = Trials(level, survey.kinds, margin)
    result, forms = _find_indexing(subject, trials.drawn("S.G"))
    if margin and any(map(survey.is_open, level.edge())):
        trials = Trials(level, survey.kinds, margin=0)
        for trial in trials.borders():
            outcome = subject.ask(trial)
            if not any(legal_path(subject, form, trial, outcome) for form in forms):
                raise no_fit(subject, _SKIPS_THE_BORDER, trial, outcome)

    special = {
        "no_path": trials.drawn("S##", "###", "##G"),
        "start_is_wall": trials.drawn("s.G"),
        "goal_is_wall": trials.drawn("Sg"),
        "start_is_goal": trials.drawn("B"),
    }
    asked = [*trials.forks(), *trials.traps(), *trials.mazes(), *trials.basics(), *special.values()]
    evidence = {trial: outcome for trial in asked if (outcome := subject.ask(trial)).ended}
    if len(evidence) < len(asked) / 2:
        trial = min((t for t in asked if t not in evidence), key=lambda t: len(t.tiles))
        raise no_fit(subject, "it seldom ends", trial, Outcome(ended=False))

    dialect = _find_rules(subject, passable, result, forms, evidence)
    for case, trial in special.items():
        dialect = _with_case(subject, dialect, case, trial, evidence)
    return _find_diagonal_cost(subject, dialect, evidence), len(asked) - len(evidence)


def _find_convention(function: Callable[..., Any], level: Level) -> tuple[Subject, Survey]:
    """Find the order of the arguments and the type of the points with which it returns a path."""
    max_lines = SEARCH_LINES + LINES_PER_CELL * level.width * level.height
    subjects = [
        Subject(function, level, grid_last, point_type, max_lines)
        for point_type, grid_last in product((tuple, list), (False, True))
    ]
    samples = []
    for subject in subjects:
        survey = Survey(level, partial(_crosses, subject))
        if any(kind.is_open for kind in survey.kinds):
            return subject, survey
        samples += [(subject, uniform(level, kind)) for kind in survey.kinds[:4]]  # A few will do.

    # Show a call that returned something if there is one: an error may come from a wrong guess.
    answers = [(subject.ask(trial), subject, trial) for subject, trial in samples]
    outcome, subject, trial = min(answers, key=lambda a: (bool(a[0].error), a[0].value is None))
    raise ValueError(
        f"{subject.signature().name} finds no path over any tile of grid: from "
        f"{subject.point(trial.start)} to {subject.point(trial.goal)} on a map of one tile, it "
        f"{describe(outcome)}. It must take (grid, start, goal) or (start, goal, grid), and return "
        "a sequence of points that are tuples or lists; if it does not, wrap it in a lambda"
    )


def _crosses(subject: Subject, tile: Any, wrap: Callable[[Any], Any]) -> bool:
    trial = uniform(subject.level, Kind(tile, True, {}))
    return _has_steps(subject, trial, subject.ask(trial, wrap))


def _has_steps(subject: Subject, trial: Trial, outcome: Outcome) -> bool:
    """Return whether an outcome is a path, of whichever form, with a point between the ends."""
    result = parse(outcome.value)
    ends = {subject.point(trial.start), subject.point(trial.goal)}
    return result is not None and not ends.issuperset(result.points)


def _find_passable(subject: Subject, survey: Survey) -> Passable:
    name = subject.signature().name
    if all(kind.is_open for kind in survey.kinds):
        raise ValueError(
            f"{name} walks over every tile of grid; pass a grid that has walls too, and a "
            "function that reads them from the grid that it is given. If the tiles differ in "
            "cost, use a gridstar.Grid with costs"
        )
    passable = survey.passable()
    if passable is None:
        raise ValueError(
            f"no attribute of the tiles shows which of them {name} takes for walls; "
            "give gridstar.astar a function of your own as passable"
        )
    return passable


def _find_indexing(subject: Subject, corridor: Trial) -> tuple[Result, list[Form]]:
    """Set `subject.indexing` to the one with which the function follows a corridor.

    Return its result there, and each `Form` that would explain that result.
    """
    outcomes = []
    for indexing in ("ij", "xy"):
        subject.indexing = indexing
        outcomes.append(outcome := subject.ask(corridor))
        result = parse(outcome.value)
        forms = [form for form in FORMS if legal_path(subject, form, corridor, outcome)]
        if result and forms:
            subject.max_lines = SEARCH_LINES + 2 * outcome.lines
            return result, forms
    if _has_steps(subject, corridor, outcomes[0]):
        subject.indexing, outcome = "ij", outcomes[0]
    raise no_fit(subject, "it does not follow a corridor cell by cell", corridor, outcome)


def _find_rules(
    subject: Subject, passable: Passable, result: Result, forms: list[Form], evidence: Evidence
) -> Dialect:
    """Return the form that explains most paths, and the strictest moves that allow them all."""

    def paths(form: Form) -> dict[Trial, list[Place]]:
        return {t: path for t, o in evidence.items() if (path := legal_path(subject, form, t, o))}

    form, walked = max(((form, paths(form)) for form in forms), key=lambda pair: len(pair[1]))
    walls_passed = [
        (not trial.is_open((a[0], b[1]))) + (not trial.is_open((b[0], a[1])))
        for trial, path in walked.items()
        for a, b in pairwise(path)
        if a[0] != b[0] and a[1] != b[1]
    ]
    return Dialect(
        subject.signature(),
        subject.indexing,
        passable,
        moves=8 if walls_passed else 4,
        corners=CORNERS[max(walls_passed, default=0)],
        form=form,
        container=result.container,
        point_type=result.point_type,
        step_cost=None if result.cost is None else result.cost / 2,  # The corridor has two steps.
    )


def _with_case(
    subject: Subject, dialect: Dialect, case: str, trial: Trial, evidence: Evidence
) -> Dialect:
    """Copy the function's answer to a special case into the dialect, if `astar` has another."""
    if trial not in evidence or Candidate(subject, dialect, evidence).agrees([trial]):
        return dialect
    start, goal = subject.point(trial.start), subject.point(trial.goal)
    result = parse(evidence[trial].value)
    if result and {*result.points} - {start} and dialect.form.path(result, start, goal) != [goal]:
        return dialect  # It leads into or through a wall, which is not to be copied.
    names = {goal: dialect.signature.goal, start: dialect.signature.start}
    answer: Any = statement(evidence[trial], names)
    return replace(dialect, **{case: answer}) if answer else dialect


def _find_diagonal_cost(subject: Subject, dialect: Dialect, evidence: Evidence) -> Candidate:
    """Return the first candidate that agrees on every trial, or raise the closest one's error."""
    costs: tuple[float, ...] = DIAGONAL_COSTS[:1]
    if dialect.moves == 8:
        costs = (*_stated_costs(subject, dialect, evidence), *DIAGONAL_COSTS)
    candidates = [Candidate(subject, replace(dialect, diagonal_cost=c), evidence) for c in costs]
    for candidate in candidates:
        if candidate.agrees(evidence):
            return candidate
    usual = [c for c in candidates if c.dialect.diagonal_cost in (costs[0], 1)]
    faults = Agreement.OTHER, Agreement.LONGER
    raise min(usual, key=lambda c: [len(c.differences(fault)) for fault in faults]).refusal()


def _stated_costs(subject: Subject, dialect: Dialect, evidence: Evidence) -> list[float]:
    """Return the diagonal cost that the function's own totals imply, if it returns totals."""
    for trial, outcome in evidence.items():
        result, path = parse(outcome.value), legal_path(subject, dialect.form, trial, outcome)
        if path and result and result.cost and dialect.step_cost:
            straight, diagonal = count_steps(path)
            if diagonal:
                cost = round((result.cost / dialect.step_cost - straight) / diagonal, 12)
                return [cost] if 1 < cost < 2 and not math.isclose(cost, math.sqrt(2)) else []
    return []
