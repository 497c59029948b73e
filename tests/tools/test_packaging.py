"""What `import gridstar` loads, and what it does when the compiled core is not there."""

import importlib.metadata
import os
import subprocess
import sys

import pytest

PARTS = ["model", "search.astar", "engine.engine", "drop_in.tutorial_astar"]
EXTENSIONS = [f"gridstar._core.{name}" for name in PARTS]


def run(code, pure_python=""):
    """Return what some code prints in a fresh interpreter, and the warnings that it gives."""
    result = subprocess.run(
        [sys.executable, "-W", "always", "-c", code],
        env={**os.environ, "GRIDSTAR_PURE_PYTHON": pure_python},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
    warnings = [line for line in result.stderr.splitlines() if "Warning: " in line]
    return result.stdout.split(), warnings


def solve(setup="", **options):
    """Return the back end that finds a path after some set-up, and the warnings on the way."""
    code = f"""import sys; {setup}
import gridstar
grid = gridstar.Grid([[0] * 5] * 5).inflated(1)
assert grid.smooth(grid.path_to_any((0, 0), [(4, 3), (4, 4)])) == [(0, 0), (4, 3)]
print(gridstar.BACKEND)
"""
    (backend,), warnings = run(code, **options)
    return backend, warnings


def without(module):
    return f"sys.modules[{module!r}] = None"


@pytest.mark.usefixtures("core")
@pytest.mark.parametrize("value", ["", "0"])
def test_the_core_is_the_default_and_loads_in_silence(value):
    assert solve(pure_python=value) == ("cython", [])


def test_asking_for_the_fallback_gives_no_warning():
    assert solve(without("gridstar._core"), pure_python="1") == ("python", [])


@pytest.mark.usefixtures("core")
@pytest.mark.parametrize("missing", EXTENSIONS)
def test_any_missing_extension_gives_the_fallback_and_one_warning_that_says_why(missing):
    backend, (warning,) = solve(without(missing))
    assert backend == "python"
    assert "RuntimeWarning" in warning
    assert missing in warning


@pytest.mark.parametrize(
    "elsewhere",
    ["sys.platform = 'emscripten'", "sys.platform = 'wasi'", "sys.implementation.name = 'pypy'"],
)
def test_there_is_no_warning_where_no_core_is_to_be_had(elsewhere):
    assert solve(f"{without('gridstar._core')}; {elsewhere}") == ("python", [])


def test_importing_loads_no_optional_library_and_nothing_slow(gs):
    code = "import sys; old = {*sys.modules}; import gridstar; print(*{*sys.modules} - old)"
    modules, _ = run(code, pure_python=str(int(gs.BACKEND == "python")))
    packages = {name.partition(".")[0] for name in modules}
    # Cython registers its run-time types under made-up module names.
    outside = {name for name in packages - sys.stdlib_module_names if "cython" not in name}
    assert outside == {"gridstar"}
    if sys.implementation.name == "cpython":  # PyPy's standard library imports some of these.
        assert not packages & {"dataclasses", "inspect", "pathlib", "re", "typing"}


def test_nothing_else_must_be_installed():
    assert all("extra ==" in needed for needed in importlib.metadata.requires("gridstar"))
