"""What `import gridstar` loads, and what it does when the compiled core is not there."""

import importlib.metadata
import os
import subprocess
import sys
import traceback
from importlib.machinery import EXTENSION_SUFFIXES
from itertools import compress
from modulefinder import ModuleFinder
from pathlib import Path

import pytest

PARTS = [
    "cython_runtime",
    "model.sight.disc",
    "search.astar",
    "engine.engine",
    "drop_in.tutorial_astar",
    "reading.grid_readers",
]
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
    [
        *(f"sys.platform = {name!r}" for name in ("emscripten", "wasi", "android", "ios")),
        "sys.getandroidapilevel = lambda: 24",
        "sys.implementation.name = 'pypy'",
    ],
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


def loaded_files(gs):
    """Return the file of each of gridstar's modules that a fresh import loads."""
    code = "import gridstar, sys; print(*(name for name in sys.modules if 'gridstar.' in name))"
    names, _ = run(code, pure_python=str(int(gs.BACKEND == "python")))
    return {name: sys.modules[name].__file__ for name in names}


def test_each_back_end_loads_only_its_own_copy_of_the_model(gs):
    files = loaded_files(gs)
    is_compiled = [file.endswith(tuple(EXTENSION_SUFFIXES)) for file in files.values()]
    assert any(is_compiled) == (gs.BACKEND == "cython")
    for name in compress(files, is_compiled):
        if name.startswith("gridstar._core.model."):
            assert name.replace("._core.model.", "._model.") not in files


def test_python_source_imports_every_module_so_that_freezers_find_it(core):
    package = Path(core.__file__).parent
    # The finder fails on namespace packages, which other libraries may have put beside ours.
    others = [file.name.removesuffix(".py") for file in package.parent.iterdir() if file != package]
    finder = ModuleFinder([str(package.parent)], excludes=others)
    finder.import_hook("gridstar")
    assert not loaded_files(core).keys() - finder.modules.keys()
    found = {Path(module.__file__) for module in finder.modules.values() if module.__file__}
    assert set((package / "formats").rglob("*.py")) <= found


def test_a_traceback_names_the_real_file_and_line(gs):
    with pytest.raises(ValueError, match="off the map") as caught:
        gs.Grid([[0]]).cost((1, 1))
    frame = traceback.extract_tb(caught.tb)[-1]
    file = Path("gridstar/_model/map/geometry.py")
    assert Path(frame.filename).parts[-4:] == file.parts
    lines = (Path(gs.__file__).parents[1] / file).read_text().splitlines()
    assert "raise off_map" in lines[frame.lineno - 1]


def test_a_freezer_sees_what_is_imported_on_first_use(gs):
    """Freezers read import statements, and some drop those that only type checkers run."""
    code, finder = gs.__getattr__.__code__, ModuleFinder()
    imports = [details for kind, details in finder.scan_opcodes(code) if "import" in kind]
    modules = {details[-1].rpartition(".")[2].strip("_") for details in imports}
    assert modules == {"match", "plot", "tile_map"}


def test_nothing_else_must_be_installed():
    assert all("extra ==" in needed for needed in importlib.metadata.requires("gridstar"))
