"""A function's conventions, and the lines of Python that follow them."""

from __future__ import annotations

import math
from dataclasses import dataclass

from .literals import literal
from .passable import Passable
from .results import Form

LINE_LENGTH = 88
MODULES = ("collections", "math", "numpy", "pygame")
# The names that the lines use, which a parameter must not hide.
RESERVED = frozenset([*MODULES, "gridstar", "path", "tile", "a", "b", "i", "j", "x", "y"])


@dataclass(frozen=True)
class Signature:
    """The function's name, and those of its three parameters."""

    name: str
    grid: str = "grid"
    start: str = "start"
    goal: str = "goal"
    grid_last: bool = False

    def parameters(self) -> str:
        ends = f"{self.start}, {self.goal}"
        return f"{ends}, {self.grid}" if self.grid_last else f"{self.grid}, {ends}"


@dataclass(frozen=True)
class Dialect:
    """All that it takes to write a replacement."""

    signature: Signature
    indexing: str
    passable: Passable
    moves: int
    corners: str
    form: Form
    container: str  # This and the next are as in `Result`.
    point_type: str
    step_cost: float | None  # What a straight step adds to the cost, if a cost is returned.
    diagonal_cost: float = math.sqrt(2)
    # The statement that answers each special case. None means that `astar` gives the same answer.
    no_path: str = "return None"
    start_is_wall: str | None = None
    goal_is_wall: str | None = None
    start_is_goal: str | None = None

    def source(self, imports: list[str]) -> str:
        """Return the lines that define the replacement, with these imports among them."""
        names, options, ending = self.signature, self._options(), self._ending()
        guards = self._guards()
        if not (options or guards or ending) and names == Signature(names.name):
            return f"from gridstar import astar as {names.name}".removesuffix(" as astar")

        arguments = [names.grid, names.start, names.goal, *options]
        body = [*guards, *_call("path =" if ending else "return", arguments), *ending]
        modules = [m for m in MODULES if f"{m}." in "".join(body)]
        head = [*(f"import {module}" for module in [*modules, "gridstar"]), *imports]
        definition = f"def {names.name}({names.parameters()}):"
        return "\n".join([*head, definition, *(f"    {line}" for line in body)])

    def _options(self) -> list[str]:
        """Return the keyword arguments that differ from `astar`'s defaults."""
        options = {
            "indexing": (literal(self.indexing), '"xy"'),
            "passable": (self.passable.argument(), "0"),
            "moves": (self.moves, 4),
            "corners": (literal(self.corners), '"avoid"'),
            # At 2, `astar` may take two straight steps where pasted code takes the diagonal.
            "diagonal_cost": (min(self.diagonal_cost, 1.9999), math.sqrt(2)),
        }
        return [f"{name}={value}" for name, (value, usual) in options.items() if value != usual]

    def _guards(self) -> list[str]:
        """Return the lines that answer special cases before `astar` is called."""
        names, lines = self.signature, []
        point, row, column = ("x, y", "y", "x") if self.indexing == "xy" else ("i, j", "i", "j")
        on_map = f"0 <= {row} < len({names.grid}) and 0 <= {column} < len({names.grid}[0])"
        test = self.passable.test(f"{names.grid}[{row}][{column}]")
        is_open = f"{on_map} and ({test})" if " or " in test else f"{on_map} and {test}"
        for end, answer in ((names.start, self.start_is_wall), (names.goal, self.goal_is_wall)):
            if answer:
                lines += [f"{point} = {end}", f"if not ({is_open}):", f"    {answer}"]
        if self.start_is_goal:
            lines += [f"if {names.start} == {names.goal}:", f"    {self.start_is_goal}"]
        return lines

    def _ending(self) -> list[str]:
        """Return the lines that turn `path` into the function's result, if any are needed."""
        result = f"path{self.form.subscript()}"
        if self.point_type:
            result = f"list(map({self.point_type}, {result}))"
        result = self.container.format(result)
        if self.step_cost is not None:
            result += f", {self._cost(self.step_cost)}"
        if (result, self.no_path) == ("path", "return None"):
            return []
        return ["if path is None:", f"    {self.no_path}", f"return {result}"]

    def _cost(self, straight: float) -> str:
        diagonal = straight * self.diagonal_cost
        if self.moves == 4 or diagonal == straight:
            return "len(path) - 1" if straight == 1 else f"(len(path) - 1) * {straight:.15g}"
        step = f"{diagonal:.15g} if math.dist(a, b) > 1 else {straight:.15g}"
        return f"sum({step} for a, b in zip(path, path[1:]))"


def _call(lead: str, arguments: list[str]) -> list[str]:
    joined = ", ".join(arguments)
    line = f"{lead} gridstar.astar({joined})"
    if len(line) + 4 <= LINE_LENGTH:
        return [line]
    return [f"{lead} gridstar.astar(", f"    {joined}", ")"]
