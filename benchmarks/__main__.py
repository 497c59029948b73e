"""Prints the benchmarks as Markdown tables."""

import argparse
import math
import re
import sys
from itertools import chain
from pathlib import Path
from statistics import geometric_mean

import gridstar

from . import calls, contests, maps
from .timing import figure, print_table, settle_allocator

TABLES = ("peers", "targets", "memory", "calls")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--maps", type=Path, help="a folder of Moving AI maps and scenarios")
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=TABLES)
    parser.add_argument("--only", default="", help="a pattern that picks rows of peers and calls")
    parser.add_argument(
        "--fresh-allocator", action="store_true", help="leave malloc as a new process has it"
    )
    arguments = parser.parse_args()
    chosen = re.compile(arguments.only).search
    boards = maps.from_folder(arguments.maps) if arguments.maps else maps.generated()
    compiled = gridstar.BACKEND == "cython"
    if not arguments.fresh_allocator:
        settle_allocator()

    def against_peers(contest: contests.Contest) -> list[str]:
        ratios = [theirs / ours for ours, theirs in map(contest.time, boards)]
        mean = f"**{figure(geometric_mean(filter(math.isfinite, ratios)))}**"
        return [contest.name, contest.against, contest.target, mean, *map(figure, ratios)]

    if "peers" in arguments.tables:
        rows = contests.COMPILED if compiled else contests.FALLBACK
        print_table(
            ["Work", "Times faster than", "Target", "Mean", *(board.name for board in boards)],
            (against_peers(contest) for contest in rows if chosen(contest.name)),
        )
    if "targets" in arguments.tables and compiled:
        print_table(
            ["Work", "Time", "Beside", "Times faster", "Target"],
            chain(calls.short_queries(), calls.bulk_work(boards)),
        )
    if "memory" in arguments.tables and compiled and sys.platform == "linux":
        print_table(["Memory", "Measured", "Limit"], calls.memory())
    if "calls" in arguments.tables:
        sides = [32, 256, 2048] if compiled else [32, 256]
        print_table(["Call", *(f"{side}²" for side in sides)], calls.growth(sides, chosen))


main()
