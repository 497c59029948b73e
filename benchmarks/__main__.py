"""Measures the tables, and prints them as Markdown."""

import argparse
import json
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path

import gridstar

from . import calls, cliffs, contests, crowds, dialects, files, games, maps, tactics
from .timing import print_table, settle_allocator

Table = tuple[list[str], Iterable[list[str]]]  # The rows are measured as they are read.


def tables(boards: list[maps.Map], chosen: Callable[[str], object]) -> dict[str, Table]:
    by_map = ["Mean", *(board.name for board in boards)]

    def against_peers(rows: list[contests.Contest]) -> Table:
        header = ["Work", "Times faster than", "Target", *by_map]
        return header, (contest.row(boards) for contest in rows if chosen(contest.name))

    def every_call(*sides: int) -> Table:
        return ["Call", *(f"{side}²" for side in sides)], calls.growth([*sides], chosen)

    return {
        "games": (games.HEADER, games.rows(chosen)),
        "peers": against_peers(contests.COMPILED),
        "cliffs": (["Situation", "Time", "Beside", "Times as long"], cliffs.rows()),
        "short": (
            ["Work", "Time", "Beside", "Times faster", "Target"],
            chain(calls.short_queries(), calls.tile_map_edits(), calls.bulk_work(boards)),
        ),
        "tactics": (tactics.HEADER, tactics.rows(boards, chosen)),
        "crowd-scenes": (crowds.SCENES_HEADER, crowds.scene_rows(boards, chosen)),
        "crowd-peers": (crowds.PEERS_HEADER, crowds.peer_rows(chosen)),
        "crowd-speed": (crowds.SPEED_HEADER, crowds.speed_rows()),
        "dialects": (["Dialect", *by_map], dialects.long_queries(boards, chosen)),
        "dialects-short": (
            ["Dialect", "Printed lines", "Pasted code", "Times faster"],
            dialects.short_queries(boards, chosen),
        ),
        "files": (["Work", "Parsing alone, ms", "gridstar, ms", "Limit"], files.rows()),
        "memory": (["Memory", "Measured", "Limit"], calls.memory()),
        "calls": every_call(32, 256, 2048),
        "fallback": against_peers(contests.FALLBACK),
    }


def save(file: Path, name: str, table: list[list[str]]) -> None:
    results = json.loads(file.read_text(encoding="utf-8")) if file.exists() else {}
    results[name] = table
    text = json.dumps(results, ensure_ascii=False).replace("], ", "],\n")  # A line for each row.
    file.write_text(text + "\n", encoding="utf-8")


def main() -> None:
    names = [*tables([], bool)]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--maps", type=Path, help="a folder of Moving AI maps and scenarios")
    parser.add_argument("--tables", nargs="+", choices=names, default=names)
    parser.add_argument("--only", default="", help="a pattern that picks rows of the long tables")
    parser.add_argument("--save", type=Path, help="the results file to put the tables in")
    parser.add_argument(
        "--fresh-allocator", action="store_true", help="leave malloc as a new process has it"
    )
    arguments = parser.parse_args()
    boards = maps.from_folder(arguments.maps) if arguments.maps else maps.generated()
    if not arguments.fresh_allocator:
        settle_allocator()

    for name in arguments.tables:
        if name == "fallback" and gridstar.BACKEND != "python":  # It is picked at import.
            command = [sys.executable, "-m", "benchmarks", *sys.argv[1:], "--tables", name]
            subprocess.run(command, env=os.environ | {"GRIDSTAR_PURE_PYTHON": "1"}, check=True)
        elif name != "memory" or sys.platform == "linux":
            table = print_table(*tables(boards, re.compile(arguments.only).search)[name])
            if arguments.save:
                save(arguments.save, name, table)


main()
