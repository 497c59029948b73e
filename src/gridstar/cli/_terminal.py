"""Prints maps and results, to a terminal or to a pipe."""

from __future__ import annotations

import errno
import os
import re
import shutil
import sys

from gridstar import Grid, Path

# ANSI styles for walls, terrain, the path and its ends, by the pattern that matches them.
_STYLES = {"#+": "2", "[2-9]+": "36", r"\*+": "1;33", "[SG]": "1;7;33"}
_MARKS = re.compile("|".join(f"({marks})" for marks in _STYLES))
_SCROLLABLE_ROWS = 64
_PIPE_SIZE = (120, 24)
_STD_OUTPUT_HANDLE, _ENABLE_VIRTUAL_TERMINAL_PROCESSING = -11, 4  # As Windows names them.


def printable(text: str) -> str:
    """Escape line ends and control codes, which may come from a file's name or contents."""
    return "".join(mark if mark.isprintable() else ascii(mark)[1:-1] for mark in text)


def print_problem(message: str) -> None:
    """Print one line on standard error."""
    print(f"gridstar: {printable(message)}", file=sys.stderr)


def is_closed_pipe(error: OSError) -> bool:
    """Return whether an error means that the reader of the output has gone."""
    # Windows reports both a closed pipe and a bad file name as EINVAL. Only one has a file name.
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def pluralize(count: int, noun: str) -> str:
    """Return a phrase such as "1 step" or "1,024 steps"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def fits(grid: Grid) -> bool:
    """Return whether a map can be printed with no wrapping and little scrolling."""
    columns, rows = shutil.get_terminal_size(_PIPE_SIZE)
    width = 2 * grid.width if grid.moves in ("odd-r", "even-r") else grid.width
    return width <= columns and grid.height <= max(rows, _SCROLLABLE_ROWS)


def print_map(grid: Grid, path: Path | None) -> None:
    """Print a map the right way up, in colour on a terminal."""
    lines = grid.render(path).split("\n")
    drawing = "\n".join(reversed(lines) if grid.y_up else lines)
    if _wants_colour() and _enable_colour():
        styles = ["", *_STYLES.values()]
        drawing = _MARKS.sub(
            lambda run: f"\x1b[{styles[run.lastindex or 0]}m{run[0]}\x1b[0m", drawing
        )
    print(drawing)


def _wants_colour() -> bool:
    unwanted = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return sys.stdout.isatty() and not unwanted


def _enable_colour() -> bool:
    """Return whether the terminal obeys colour codes. A Windows console must be told to."""
    if sys.platform == "win32":
        from ctypes import WinDLL, byref, wintypes

        kernel, mode = WinDLL("kernel32"), wintypes.DWORD()
        console = wintypes.HANDLE(kernel.GetStdHandle(_STD_OUTPUT_HANDLE))
        return bool(
            kernel.GetConsoleMode(console, byref(mode))
            and kernel.SetConsoleMode(console, mode.value | _ENABLE_VIRTUAL_TERMINAL_PROCESSING)
        )
    return True


def describe(path: Path | None, start: tuple[int, int], goal: tuple[int, int]) -> str:
    """Sum up the answer to a query in a line."""
    if path is None:
        return f"No path from {start} to {goal}."
    walk = f"from {start} to {path[-1]}: {pluralize(len(path) - 1, 'step')}, cost {path.cost:.10g}."
    return f"Path {walk}" if path.complete else f"No path to {goal}. Partial path {walk}"
