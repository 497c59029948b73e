"""The `gridstar` command. Each subcommand has a module with `add_arguments` and `run`."""

from __future__ import annotations

import argparse
import os
import re
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from gridstar import BACKEND, __version__

from . import demo, explain, path, scen, show
from ._terminal import is_closed_pipe, print_problem

_COMMANDS = {"demo": demo, "show": show, "path": path, "explain": explain, "scen": scen}
_BAD_INPUT, _INTERRUPTED, _PIPE_CLOSED = 2, 130, 141  # The last two are the shell's conventions.
_EPILOG = """\
examples:
  gridstar demo
  gridstar show town.tmx
  gridstar path level.txt 0,0 12,7 --moves 8
  gridstar path --help

exit status: 0 for success, 1 for no path or a wrong length, 2 for bad input
"""


class _Parser(argparse.ArgumentParser):
    """A parser that raises its errors, so that they are printed on one line like the others."""

    def __init__(self, **options: Any) -> None:
        super().__init__(formatter_class=argparse.RawDescriptionHelpFormatter, **options)
        # By default, an argument such as -1.5,2 or -1=wall is taken for an unknown flag.
        self._negative_number_matcher = re.compile(r"-\.?\d")

    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see '{self.prog} --help')")


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    try:
        arguments = _make_parser().parse_args(argv)
        status: int = _COMMANDS[arguments.command].run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        if is_closed_pipe(error):
            # Python flushes stdout again at exit. Redirect it, or that would print an error.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return _PIPE_CLOSED
        return _report_error(
            f"{error.filename}: {error.strerror}" if error.filename else str(error)
        )
    except MemoryError:
        return _report_error("there is not enough memory for this map")
    except (ValueError, ImportError) as error:
        return _report_error(str(error))
    return status


def _make_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="gridstar", description="A* path finding on grids.", epilog=_EPILOG)
    version = f"gridstar {__version__} ({BACKEND} back end)"
    parser.add_argument("--version", action="version", version=version)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, command in _COMMANDS.items():
        command.add_arguments(
            commands.add_parser(
                name, help=command.SUMMARY, description=command.SUMMARY, epilog=command.EXAMPLES
            )
        )
    return parser


def _report_error(message: str) -> int:
    print_problem(message)
    return _BAD_INPUT
