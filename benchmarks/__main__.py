"""Prints the benchmarks as Markdown tables."""

import argparse
import re
from pathlib import Path
from statistics import geometric_mean

import gridstar

from . import contests, maps
from .timing import figure, print_table


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--maps", type=Path, help="a folder of Moving AI maps and scenarios")
    parser.add_argument("--only", default="", help="a pattern that the rows' names must contain")
    arguments = parser.parse_args()
    chosen = re.compile(arguments.only).search
    boards = maps.from_folder(arguments.maps) if arguments.maps else maps.generated()
    compiled = gridstar.BACKEND == "cython"

    def row(contest: contests.Contest) -> list[str]:
        ratios = [theirs / ours for ours, theirs in map(contest.time, boards)]
        mean = f"**{figure(geometric_mean(ratios))}**"
        return [contest.name, contest.against, contest.target, mean, *map(figure, ratios)]

    print_table(
        ["Work", "Times faster than", "Target", "Mean", *(board.name for board in boards)],
        (row(c) for c in (contests.COMPILED if compiled else contests.FALLBACK) if chosen(c.name)),
    )


main()
