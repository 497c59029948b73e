"""The method: contenders take turns in one process, and each keeps its best round."""

import math
from collections.abc import Callable, Iterable
from time import perf_counter

import numpy as np

LEAST_ROUNDS, MOST_ROUNDS, SECONDS = 3, 25, 0.3


def settle_allocator() -> None:
    """Give the peers their best case.

    Some allocate a whole map for each query. Until glibc has seen a large block freed, it maps
    fresh pages for that every time, which makes them up to three times slower.
    """
    bytearray(31 << 20)


def race(*contenders: Callable[[], object]) -> list[float]:
    """Return each contender's best time. Quick ones get more rounds."""
    best = [float("inf")] * len(contenders)
    deadline = perf_counter() + SECONDS
    for rounds in range(MOST_ROUNDS):
        if rounds >= LEAST_ROUNDS and perf_counter() > deadline:
            break
        for i, contender in enumerate(contenders):
            began = perf_counter()
            contender()
            best[i] = min(best[i], perf_counter() - began)
    return best


def each(*contenders: Callable[[], object], times: int) -> list[float]:
    """Return the time of one call, for calls too quick to time singly."""

    def repeated(call: Callable[[], object]) -> Callable[[], None]:
        def run() -> None:
            for _ in range(times):
                call()

        return run

    return [seconds / times for seconds in race(*map(repeated, contenders))]


def one_call(call: Callable[[], object]) -> float:
    """Return the time of a call, however quick."""
    (rough,) = race(call)
    return rough if rough > 1e-4 else each(call, times=100)[0]


def finished(make_field: Callable[..., object], *arguments: object) -> np.ndarray:
    """Make a field and read all of it, since a field searches only as far as it is read."""
    return np.asarray(make_field(*arguments))


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{figure(seconds / size)} {unit}"
    return f"{figure(seconds / 1e-9)} ns"


def figure(number: float) -> str:
    if math.isnan(number):
        return "-"
    return f"{number:.0f}" if number >= 20 else f"{number:.1f}" if number >= 2 else f"{number:.2f}"


def table_line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def print_table(header: list[str], rows: Iterable[list[str]]) -> list[list[str]]:
    """Print Markdown, a row at a time as it is measured. Return the header and the rows."""
    table = [header]
    print(table_line(header), table_line(["---"] * len(header)), sep="\n")
    for row in rows:
        print(table_line(row), flush=True)
        table.append(row)
    print()
    return table
