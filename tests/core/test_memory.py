"""Memory runs out cleanly, stays flat and is given back. GRIDSTAR_TEST_HUGE=1 adds a 7 GB test."""

import contextlib
import gc
import os
import pickle
import re
import sys
import sysconfig
from pathlib import Path

import maps
import pytest
from child import isolated
from twin import finish

MB = 2**20
CPYTHON = sys.implementation.name == "cpython"
FREE_THREADED = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))

measures_the_process = pytest.mark.skipif(
    not (CPYTHON and sys.platform == "linux") or "ASAN_OPTIONS" in os.environ,
    reason="needs CPython on Linux, without a sanitizer",
)


def usage(figure="VmRSS"):
    return 1024 * int(re.search(rf"{figure}:\s*(\d+)", Path("/proc/self/status").read_text())[1])


@contextlib.contextmanager
def memory_cap(headroom):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (usage("VmSize") + headroom, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, limits)


def blank(side):
    return [bytes(side)] * side


def walled_corner(side):
    """A blank map whose last cell is walled in, so that a search for it visits all the rest."""
    return [*blank(side)[2:], bytes(side - 2) + b"\1\1", bytes(side - 2) + b"\1\0"]


def exercise(gs, rows, start, goal):
    """Make every kind of call once, and some that fail part of the way through."""
    grid = gs.Grid(rows, {0: 1.5, 1: gs.WALL}, moves=8)
    gs.astar(rows, start, goal)
    grid.block((2, 2))
    grid.path(start, goal, size=2, avoid=[goal], extra_cost={goal: 1}, partial=True)
    grid.set_cost((1, 1), 4)
    grid.add_fence(start, (1, 0))
    grid.add_portal(start, (3, 0))
    grid.prepare()
    path = pickle.loads(pickle.dumps(grid)).path(start, goal, turn_cost=1)
    grid.smooth(path), path.waypoints(), grid.inflated(1), grid.paths([(start, goal)])
    grid.field([goal]).path(start), dict(grid.reachable(start, 3)), finish(grid.search(start, goal))
    for failure in (
        lambda: gs.astar([*rows[:-1], []], start, goal),
        lambda: gs.Grid(rows, {1: 1}),
        lambda: gs.Grid.from_costs(rows),
        lambda: grid.path(start, (0.5, 0)),
        lambda: grid.path(start, goal, size=2),
        lambda: grid.paths([(start, goal), (start, (99, 99))]),
    ):
        with contextlib.suppress(ValueError):
            failure()


@measures_the_process
@pytest.mark.skipif(FREE_THREADED, reason="its allocator reserves more than the grid in advance")
@isolated
def test_a_grid_too_big_for_memory_raises_memory_error(gs):
    rows = blank(16_384)
    with memory_cap(20 * MB), pytest.raises(MemoryError):
        gs.Grid(rows)
    assert gs.Grid(blank(3)).path((0, 0), (2, 2)).cost == 4


@measures_the_process
@isolated
def test_a_search_too_big_for_memory_raises_and_the_grid_still_works(gs):
    grid, far = gs.Grid(walled_corner(2000)), 1999
    with memory_cap(2 * MB), pytest.raises(MemoryError):
        grid.field([(0, 0)]).cost((far, far))
    grid.block((1, 0))
    assert grid.path((0, 0), (2, 0)).cost == 4


HUNGRY_CALLS = {
    "astar": lambda gs, _, far: gs.astar(walled_corner(far[0] + 1), (0, 0), far),
    "path": lambda _, grid, far: grid.path((0, 0), far),
    "partial": lambda _, grid, far: grid.path((0, 0), far, partial=True, size=2),
    "turns": lambda _, grid, far: grid.path((0, 0), (far[0], 9), turn_cost=1),
    "batch": lambda _, grid, far: grid.paths([((0, 0), (far[0], 9))] * 4, workers=2),
    "field": lambda _, grid, far: grid.field([(0, 0)]).cost(far),
    "search": lambda _, grid, far: finish(grid.search((0, 0), far), 10**9),
    "prepare": lambda _, grid, far: grid.prepare(),
    "terrain": lambda _, grid, far: grid.set_cost((5, 5, 9, 9), 3),
    "fence": lambda _, grid, far: grid.add_fence((5, 5), (5, 6)),
    "inflated": lambda _, grid, far: grid.inflated(2),
}


@measures_the_process
@pytest.mark.parametrize("name", HUNGRY_CALLS)
@isolated
def test_memory_may_run_out_at_any_point_of_a_call(core, name):
    side = 700
    for headroom in 0, 1, 2, 4, 8, 16, 32:
        grid = core.Grid(walled_corner(side))
        with contextlib.suppress(MemoryError), memory_cap(headroom * MB):
            HUNGRY_CALLS[name](core, grid, (side - 1, side - 1))
        grid.block((1, 0))
        assert grid.path((0, 0), (side - 1, 0)).cost == side + 1
        assert len(core.astar(blank(side), (0, 0), (side - 1, 0))) == side


@pytest.mark.skipif(not CPYTHON, reason="needs reference counts")
def test_calls_keep_no_reference_to_their_arguments(gs):
    rows, start, goal = [[0] * 6, bytearray(6), [0.0] * 6, [0] * 6], (0, 0), (5, 3)

    def counts():
        exercise(gs, rows, start, goal)
        gc.collect()
        return list(map(sys.getrefcount, [rows, *rows, rows[2][0], start, goal, gs.Path]))

    assert counts() == counts()


@measures_the_process
@isolated
def test_memory_stays_flat_over_every_kind_of_call(gs):
    side, rounds = (30, 400) if gs.BACKEND == "cython" else (6, 150)

    def after_a_run():
        for _ in range(rounds):
            exercise(gs, maps.filled(side, side), (0, 0), (side - 1, side - 1))
        gc.collect()
        # The type cache keeps the names that were looked up, even temporary ones.
        (sys._clear_type_cache if sys.version_info < (3, 13) else sys._clear_internal_caches)()
        return usage(), sys.getallocatedblocks()

    (memory, blocks), (later_memory, later_blocks) = after_a_run(), after_a_run()
    assert later_memory - memory < MB
    assert later_blocks - blocks < rounds


@measures_the_process
@isolated
def test_memory_stays_flat_over_200_000_queries_and_edits(core):
    grid = core.Grid(walled_corner(100), moves=8)

    def after(rounds):
        for _ in range(rounds):
            grid.block((3, 3))
            grid.path((0, 0), (9, 7))
            grid.unblock((3, 3))
            grid.path((0, 0), (99, 99))
        return usage()

    warm = after(1000)
    assert after(100_000) - warm < MB


@measures_the_process
@isolated
def test_a_huge_astar_call_gives_its_memory_back(core):
    rows, before = walled_corner(6000), usage()
    assert core.astar(rows, (0, 0), (5999, 5999)) is None
    core.astar([[0, 0]], (0, 0), (1, 0))
    assert usage() - before < 16 * MB


@measures_the_process
@isolated
def test_a_one_cost_grid_and_a_search_of_all_of_it_take_24_bytes_a_cell(core):
    side, before = 2048, usage()
    grid = core.Grid(walled_corner(side))
    assert grid.path((0, 0), (side - 1, side - 1)) is None
    assert not grid.path((0, 0), (side - 1, side - 1), partial=True).complete
    assert usage("VmHWM") - before <= 24 * side**2


@measures_the_process
@isolated
def test_preparing_a_plain_map_keeps_at_most_64_bytes_a_cell(core):
    side = 700
    grid = core.Grid(maps.serpentine(side, side))
    grid.set_cost((0, 0), 2)
    grid.field([(0, 0)]).cost((0, side - 2))
    grid.path((0, 0), (0, side - 2))
    before = usage()
    grid.prepare()
    assert usage() - before <= 64 * side**2


@measures_the_process
@pytest.mark.parametrize("kind", ["field", "reachable"])
@isolated
def test_a_small_result_that_is_kept_holds_no_memory_from_a_large_search(core, kind):
    grid, kept = core.Grid(blank(1024)), []
    for round_number in range(41):
        grid.field([(0, 0)]).cost((1023, 1023))
        if kind == "field":
            kept.append(grid.field([(500, 500)], max_cost=8))
            assert kept[-1].cost((0, 0)) == core.WALL
        else:
            kept.append(grid.reachable((500, 500), 8))
        if not round_number:
            before = usage()
    assert usage() - before < 40 * 60_000


@measures_the_process
@isolated
def test_a_whole_field_takes_under_12_bytes_a_cell(core):
    side = 2048
    grid = core.Grid(blank(side))
    before = usage()
    assert grid.field([(0, 0)]).cost((side - 1, side - 1)) == 2 * (side - 1)
    assert usage("VmHWM") - before < 12 * side**2


@measures_the_process
@isolated
def test_preparing_with_too_little_memory_raises_and_prints_nothing(core):
    complaints = []
    sys.unraisablehook = sys.excepthook = lambda *error: complaints.append(repr(error))
    for headroom in range(24):
        grid = core.Grid(maps.serpentine(700, 700))
        grid.set_cost((0, 0), 2)
        with contextlib.suppress(MemoryError), memory_cap(headroom * MB):
            grid.prepare()
        del grid
        gc.collect()
    sys.excepthook = sys.__excepthook__
    assert not complaints


@pytest.mark.skipif("GRIDSTAR_TEST_HUGE" not in os.environ, reason="needs GRIDSTAR_TEST_HUGE=1")
@isolated
def test_the_largest_grid_allowed_gives_a_path_and_a_field(core):
    grid, far = core.Grid(blank(16_384)), (16_383, 16_383)
    assert grid.path((0, 0), far).cost == grid.field([far]).cost((0, 0)) == 2 * 16_383


@isolated
def test_queries_see_an_edit_during_which_memory_ran_out(core):
    testcapi = pytest.importorskip("_testcapi")
    for allocation in range(60):
        grid = core.Grid(blank(40), moves=8)
        with contextlib.suppress(MemoryError):
            testcapi.set_nomemory(allocation, allocation + 1)
            try:
                grid.add_portal((1, 1), (38, 38), cost=0)
            finally:
                testcapi.remove_mem_hooks()
        assert (grid.path((0, 0), (39, 39)).cost < 3) is bool(grid.portals)


def test_a_finalizer_may_read_a_field_that_is_collected_with_it(gs):
    costs = []

    class Unit:
        def __del__(self):
            costs.append(self.field.cost((20, 20)))

    field = gs.Grid(blank(30)).field([(0, 0)])
    field.cost((20, 20))
    unit = Unit()
    unit.field, unit.itself = field, unit
    del unit, field
    gc.collect()
    assert costs == [40]
