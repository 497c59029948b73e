"""`gridstar scen`"""

from __future__ import annotations

import math
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Generator
from contextlib import closing
from functools import lru_cache

from gridstar import BACKEND, load
from gridstar.formats._source import prefix_errors
from gridstar.formats.movingai import Scenario, read_scenarios, water_only

from ._terminal import pluralize

SUMMARY = "Run a Moving AI scenario file, check each length and report the speed."
EXAMPLES = """\
examples:
  gridstar scen arena.map.scen
  gridstar scen runs/arena.scen --map maps/arena.map
"""

_MAX_LISTED = 10
_PROGRESS_SECONDS = 0.1


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("file", metavar="FILE.scen", help="the scenarios")
    parser.add_argument("--map", help="the map (default: the one that the file names, beside it)")


def run(arguments: Namespace) -> int:
    """Print the wrong lengths and a summary, and return the exit status."""
    scenarios = sorted(read_scenarios(arguments.file), key=lambda scenario: scenario.map)
    load_map = lru_cache(maxsize=2)(load)
    wrong: list[str] = []
    seconds = 0.0
    with closing(_with_progress(scenarios)) as pending:
        for scenario in pending:
            file = arguments.map or scenario.map
            grid = load_map(file, moves=8)
            with prefix_errors(arguments.file):
                scenario.check_fits(grid)
            if not grid.is_open(scenario.start):
                water = load_map(file, water_only, moves=8)
                grid = water if water.is_open(scenario.start) else grid
            began = time.perf_counter()
            path = grid.path(scenario.start, scenario.goal)
            seconds += time.perf_counter() - began
            if not scenario.matches(math.inf if path is None else path.cost):
                found = "there is no path" if path is None else f"the path costs {path.cost:.10g}"
                wrong.append(
                    f"line {scenario.line}: from {scenario.start} to {scenario.goal} "
                    f"the file says {scenario.length:.10g}, but {found}"
                )

    for line in wrong[:_MAX_LISTED]:
        print(line)
    if len(wrong) > _MAX_LISTED:
        print(f"... and {len(wrong) - _MAX_LISTED:,} more")
    total = len(scenarios)
    print(f"{total - len(wrong):,} of {pluralize(total, 'length')} match.")
    print(f"Searching took {seconds:.3f} s, {1000 * seconds / total:.3f} ms a path ({BACKEND}).")
    return int(bool(wrong))


def _with_progress(scenarios: list[Scenario]) -> Generator[Scenario, None, None]:
    """Yield the scenarios. On a terminal, count them on a line that is wiped at the end."""
    if not sys.stderr.isatty():
        yield from scenarios
        return
    line, due = "", 0.0
    try:
        for done, scenario in enumerate(scenarios):
            if time.monotonic() >= due:
                line, due = f"{done:,} of {len(scenarios):,}", time.monotonic() + _PROGRESS_SECONDS
                print(f"\r{line}", end="", file=sys.stderr, flush=True)
            yield scenario
    finally:
        print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
