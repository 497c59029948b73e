"""`gridstar explain`"""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import islice

from gridstar import Search

from ._query import add_query, exit_status, read_query
from ._terminal import describe, fits, pluralize, print_map

SUMMARY = "Print each cell that A* expands, with its g, h and f."
EXAMPLES = """\
g is the cost from the start, h the estimate of the cost to the goal, and f their sum.

examples:
  gridstar explain level.txt 0,0 4,3
  gridstar explain arena.map 1,11 40,30 --limit 20
"""

_TERMINAL_LIMIT = 200
_ROW = "{:>6}  {:<12} {:>9} {:>9} {:>9}"


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    add_query(parser)
    parser.add_argument_group("the output").add_argument(
        "--limit",
        metavar="N",
        type=int,
        help=f"print at most N expansions (default: {_TERMINAL_LIMIT} on a terminal, else all)",
    )


def run(arguments: Namespace) -> int:
    """Print the table of expansions, and return the exit status."""
    limit = arguments.limit
    if limit is None:
        limit = _TERMINAL_LIMIT if sys.stdout.isatty() else sys.maxsize
    elif not 0 <= limit <= sys.maxsize:
        raise ValueError(f"--limit must be from 0 to {sys.maxsize}, not {limit}")
    grid, start, goal, options = read_query(arguments)
    search = grid.search(start, goal, **options)

    print(_ROW.format("step", "cell", "g", "h", "f"))
    expansions = _expansions(search)
    for step, cell in enumerate(islice(expansions, limit), 1):
        print(_ROW.format(step, str(cell), *(f"{score:.6g}" for score in search.scores(cell))))
    if unprinted := sum(1 for _ in expansions):
        print(f"... and {pluralize(unprinted, 'more expansion')}; raise --limit to see them.")
    print()
    if fits(grid):
        print_map(grid, search.path)
    print(describe(search.path, start, goal))
    return exit_status(search.path)


def _expansions(search: Search) -> Iterator[tuple[int, int]]:
    while not search.finished:
        previous = search.current
        search.step()
        # The step that finds the open set empty expands nothing.
        if search.current is not None and not (search.finished and search.current == previous):
            yield search.current
