"""pygbag, which takes pygame games to the browser, replaces the `threading` module."""

import asyncio
import builtins
import importlib.util
import sys
import time
import types
from pathlib import Path

import dialects
import pytest
from child import call
from matching import LEVEL


def replace_threading():
    """Load the real `aio.gthread`. The rest of `aio` needs a browser, so it gets a stand-in."""
    (folder,) = importlib.util.find_spec("pygbag").submodule_search_locations
    aio = sys.modules["aio"] = types.ModuleType("aio")
    aio.__path__ = [str(Path(folder, "support", "cross", "aio"))]
    aio.rtclock, aio.create_task = time.monotonic, asyncio.new_event_loop().create_task
    builtins.__UPY__ = False
    importlib.import_module("aio.gthread")
    assert sys.modules["threading"].__name__ == "aio.gthread"


def play(gs, import_after):
    replace_threading()
    if import_after:
        for name in [name for name in sys.modules if name.partition(".")[0] == "gridstar"]:
            del sys.modules[name]
        gs = importlib.import_module("gridstar")

    grid = gs.Grid([[0] * 200] * 200)
    grid.block((1, 0, 1, 199))
    assert grid.path((0, 0), (2, 0)).cost == 400
    assert grid.field([(2, 0)]).cost((0, 0)) == 400
    assert len(grid.reachable((0, 0), 3)) == 4
    search = grid.search((0, 0), (2, 0))
    search.step(10**6)
    assert search.path.cost == 400
    pairs = [((0, 0), (2, 0))] * (2000 if gs.BACKEND == "cython" else 20)
    assert {path.cost for path in grid.paths(pairs, workers=4)} == {400}

    def waits_on_an_empty_queue(*query):
        return dialects.tutorial(*query) or dialects.PriorityQueue().get()

    assert "did not end" in str(gs.match(waits_on_an_empty_queue, LEVEL))


@pytest.mark.skipif(not importlib.util.find_spec("pygbag"), reason="needs pygbag")
@pytest.mark.parametrize("import_after", [False, True])
def test_a_game_runs_with_green_threads(gs, import_after):
    call(play, gs.BACKEND, repr(import_after))
