"""Runs each test that takes the `gs` fixture on both back ends."""

import importlib
import os
import sys
from pathlib import Path
from unittest import mock

import pytest

pytest.register_assert_rewrite("twin")

SHARED = Path(__file__).resolve().parents[2] / "shared"
# A missing extension fails the run, unless the environment asks for the fallback alone.
PURE_ONLY = os.environ.get("GRIDSTAR_PURE_PYTHON", "0") not in ("", "0")
BACKENDS = ["python"] if PURE_ONLY else ["cython", "python"]

# The package picks its back end at import, so each back end gets its own copy of the modules.
_copies = {backend: {} for backend in BACKENDS}


def _take_modules():
    names = [name for name in sys.modules if name.partition(".")[0] == "gridstar"]
    return {name: sys.modules.pop(name) for name in names}


def use_backend(backend):
    """Make `import gridstar` give the copy with this back end, and return that copy."""
    loaded = _take_modules()
    if loaded:
        _copies[loaded["gridstar"].BACKEND] = loaded
    sys.modules.update(_copies[backend])
    with mock.patch.dict(os.environ, GRIDSTAR_PURE_PYTHON=str(int(backend == "python"))):
        package = importlib.import_module("gridstar")
    assert backend == package.BACKEND, "the compiled core is missing"
    return package


@pytest.fixture(params=BACKENDS)
def gs(request, monkeypatch):
    """The package, on each back end in turn. Child processes get the same one."""
    monkeypatch.setenv("GRIDSTAR_PURE_PYTHON", str(int(request.param == "python")))
    return use_backend(request.param)


@pytest.fixture
def core():
    """The package on the compiled core, for work that would take the fallback too long."""
    if PURE_ONLY:
        pytest.skip("needs the compiled core")
    return use_backend("cython")


@pytest.fixture
def shared():
    """The folder of real maps and sample files, which are not part of the project."""
    if not SHARED.is_dir():
        pytest.skip("the folder of outside maps is absent")
    return SHARED


@pytest.fixture
def dice(request):
    """Random choices, seeded by the test's name and by GRIDSTAR_TEST_SEED if that is set."""
    from dice import Dice  # Not before `twin` is registered for rewriting.

    return Dice(request.node.name + os.environ.get("GRIDSTAR_TEST_SEED", ""))
