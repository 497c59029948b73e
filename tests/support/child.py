"""Runs a test in a fresh interpreter, where it may crash, hang, fork or run out of memory."""

import functools
import os
import subprocess
import sys
import textwrap
from pathlib import Path

STRESS_SECONDS = float(os.environ.get("GRIDSTAR_TEST_SECONDS", "0.3"))
STUCK_SECONDS = 120 + STRESS_SECONDS


def call(function, backend, arguments="", **environment):
    """Call a module's function with the package and some more arguments; return what it prints."""
    module, name = function.__module__, function.__name__
    folders = [str(Path(file).parent) for file in (__file__, sys.modules[module].__file__)]
    code = f"""
        import faulthandler, inspect, sys
        faulthandler.dump_traceback_later({STUCK_SECONDS}, exit=True)
        sys.path[:0] = {folders!r}
        import gridstar, {module}
        inspect.unwrap({module}.{name})(gridstar, {arguments})
    """
    result = subprocess.run(
        [sys.executable, "-X", "faulthandler", "-c", textwrap.dedent(code)],
        env={**os.environ, "GRIDSTAR_PURE_PYTHON": str(int(backend == "python")), **environment},
        capture_output=True,
        text=True,
        timeout=2 * STUCK_SECONDS,
    )
    assert result.returncode == 0, result.stderr
    assert "Exception ignored" not in result.stderr, result.stderr
    return result.stdout


def isolated(test):
    """Decorate a test whose first argument is `gs` or `core`, and whose others are literals."""

    @functools.wraps(test)
    def run(gs=None, core=None, **parameters):
        call(test, (gs or core).BACKEND, f"**{parameters!r}")

    return run
