"""Searching and editing from many threads. GRIDSTAR_TEST_SECONDS sets how long the stress runs."""

import _thread
import contextlib
import os
import pickle
import signal
import sys
import sysconfig
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle

import maps
import pytest
from child import STRESS_SECONDS, isolated
from twin import finish, outcome

START, GOAL = (0, 0), (63, 19)
BAND = (0, 5, 64, 10)


def race(*jobs):
    """Repeat each job on a thread of its own, all at once, and raise the first failure."""
    sys.setswitchinterval(1e-4)
    barrier, deadline = threading.Barrier(len(jobs)), time.monotonic() + STRESS_SECONDS

    def repeat(job):
        barrier.wait()
        job()
        while time.monotonic() < deadline:
            job()

    with ThreadPoolExecutor(len(jobs)) as pool:
        list(pool.map(repeat, jobs))


@contextlib.contextmanager
def ctrl_c(delay):
    """Press Ctrl-C after a delay; the block must end by it."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    timer = threading.Timer(delay, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):  # noqa: PT012 (the timer may fire at once)
        timer.start()
        yield
    timer.join()


def corridor(gs, side):
    """A grid with one long, winding path of uneven cost, and that path's ends."""
    grid = gs.Grid(maps.serpentine(side, side + 1))
    grid.set_cost(START, 2)
    return grid, (START, (0, side))


@pytest.mark.parametrize("workers", [None, 1, 3, 64])
def test_a_batch_gives_what_a_loop_gives_in_order(gs, dice, workers):
    grid, pairs = dice.large_twin(gs, maps.noise, maps.bands, (25, 20)).grid, dice.pairs(150)
    threads = threading.active_count()
    found = grid.paths(iter(pairs), workers=workers)
    assert list(map(outcome, found)) == [outcome(grid.path(*pair)) for pair in pairs]
    assert threading.active_count() == threads


def test_an_empty_batch_gives_an_empty_list(gs):
    assert gs.Grid([[0]]).paths([]) == []


def test_a_batch_runs_in_the_caller_where_there_are_no_threads(gs, monkeypatch):
    def refuse(_thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    grid, ends = corridor(gs, 40)
    assert grid.paths([ends] * 60, workers=4) == [grid.path(*ends)] * 60


@isolated
def test_eight_searching_threads_see_each_edit_whole_or_not_at_all(gs):
    """Every path crosses the ten rows of the band, so half an edit would give another cost."""
    grid = gs.Grid(maps.filled(64, 20))
    field, band_costs = grid.field([GOAL]), cycle([3, 1, gs.WALL, 1, 0.5 + 2**20])
    allowed = {72 + 10 * cost for cost in (1, 3, 0.5 + 2**20, gs.WALL)}

    def ask(question):
        answer = question()
        assert (gs.WALL if answer is None else getattr(answer, "cost", answer)) in allowed

    def toggle_a_useless_portal():
        grid.add_portal((1, 0), (9, 0), 50)
        grid.remove_portal((1, 0), (9, 0))

    questions = [
        lambda: grid.path(START, GOAL),
        lambda: grid.path(GOAL, START, avoid=[(5, 1)]),
        lambda: grid.path_to_any(START, [GOAL]),
        lambda: grid.paths([(START, GOAL)] * 4, workers=2)[-1],
        lambda: grid.reachable(START, gs.WALL).get(GOAL),
        lambda: field.cost(START),
        lambda: field.path(START),
        lambda: finish(grid.search(START, GOAL), 10**6),
        lambda: pickle.loads(pickle.dumps(grid)).path(START, GOAL),
    ]
    edits = [lambda: grid.set_cost(BAND, next(band_costs)), toggle_a_useless_portal, grid.prepare]
    race(*(partial(ask, question) for question in questions), *edits)


@isolated
def test_threads_repair_one_field_while_others_edit(gs):
    grid = gs.Grid(maps.filled(64, 20))
    field, costs, doors = grid.field([GOAL]), cycle([3, 1]), cycle([grid.block, grid.unblock])

    def read():
        assert field.cost(START) in (82, 102)  # Every way crosses the band's ten rows.
        path = field.path(START)
        assert (path[-1], path.cost) in [(GOAL, 82), (GOAL, 102)]
        assert field.next(START) in [(1, 0), (0, 1)]
        assert field.next_many([GOAL, (62, 19)]) == [GOAL, GOAL]

    race(lambda: grid.set_cost(BAND, next(costs)), lambda: next(doors)((9, 2)), *[read] * 4)
    grid.set_cost(BAND, 2)
    assert field.cost(START) == 92


@isolated
def test_tables_built_on_demand_are_safe_from_racing_threads(gs):
    grid = gs.Grid(maps.filled(64, 20))
    grid.block(BAND)
    widths = cycle([1, 2, 3, 4])

    def ask(size):
        path = grid.path(START, (0, 16), size=size)
        assert path is None or path.cost == 16
        assert not grid.connected(START, (30, 10), size=size)

    def open_and_shut_a_gate():
        grid.unblock((0, 5, next(widths), 10))
        grid.block(BAND)

    race(*(partial(ask, 1 + index % 4) for index in range(8)), open_and_shut_a_gate)


@isolated
def test_one_threads_options_do_not_leak_into_anothers(gs):
    grid = gs.Grid(maps.filled(64, 20))

    def ask(depth):
        wall = [(30, y) for y in range(depth)]
        assert grid.path(START, (63, 0), avoid=wall).cost == 63 + 2 * depth
        assert grid.path(START, (1, 0), extra_cost={(1, 0): depth}).cost == 1 + depth

    race(*(partial(ask, depth) for depth in range(8)))


@isolated
def test_threads_may_call_astar_and_share_a_search(gs):
    grid, ends = corridor(gs, 20)
    plan, search, expected = maps.serpentine(20, 21), grid.search(*ends), grid.path(*ends)

    def step_and_look():
        search.step(5)
        assert search.closed | search.open <= set(grid.reachable(START, gs.WALL))

    def call_astar():
        assert gs.astar(plan, *ends) == expected

    race(*[step_and_look, call_astar] * 3, lambda: grid.set_cost(START, 2 + grid.version % 2))
    assert finish(search) == expected


@pytest.mark.parametrize("method", ["path", "prepare"])
@isolated
def test_the_core_lets_other_threads_run(core, method):
    grid, ends = corridor(core, 400)
    go, ran = threading.Event(), threading.Event()
    sys.setswitchinterval(1000)  # Now another thread runs only when this one lets go.
    threading.Thread(target=lambda: go.wait() and ran.set()).start()
    go.set()
    deadline = time.monotonic() + 20  # A busy system may be slow to wake the other thread.
    while not ran.is_set() and time.monotonic() < deadline:
        grid.path(*ends) if method == "path" else grid.prepare()
    assert ran.is_set()


@pytest.mark.parametrize("workers", [1, 3])
@pytest.mark.parametrize("options", [{}, {"turn_cost": 1}], ids=["plain", "options"])
@isolated
def test_ctrl_c_interrupts_a_batch_that_would_take_hours(gs, workers, options):
    side = 1500 if gs.BACKEND == "cython" else 150
    grid = gs.Grid([bytes(side)] * side)
    grid.set_cost((side - 2, 0, 1, side), 1e6)
    pairs = [(START, (side - 1, 0))] * 100_000
    with ctrl_c(0.2):
        grid.paths(pairs, workers=workers, **options)
    assert threading.active_count() == 1
    grid.block((1, 0))
    assert grid.path(START, (2, 0)).cost == 4


@isolated
def test_ctrl_c_while_a_worker_starts_stops_that_worker_too(gs):
    start, workers = threading.Thread.start, []

    def start_and_be_interrupted(thread):
        workers.append(thread)
        thread.daemon = True
        start(thread)
        raise KeyboardInterrupt

    grid, ends = corridor(gs, 100)
    threading.Thread.start = start_and_be_interrupted
    with pytest.raises(KeyboardInterrupt):
        grid.paths([ends] * 10_000, workers=2)
    assert [worker.is_alive() for worker in workers] == [False]


@isolated
def test_ctrl_c_during_prepare_leaves_the_grid_usable(core):
    grid, ends = corridor(core, 600)
    expected = grid.path(*ends)
    for delay in 0.02, 0.035, 0.05:
        with ctrl_c(delay):
            while True:
                grid.prepare()
        grid.set_cost(START, 1 + delay)
        assert grid.path(*ends) == expected


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@isolated
def test_a_process_forked_after_threads_ran_can_search_and_edit(gs):
    grid, ends = corridor(gs, 40)
    expected = grid.paths([ends] * 60, workers=4)
    if (pid := os.fork()) == 0:
        grid.set_cost(START, 3)
        os._exit(grid.paths([ends] * 60, workers=4) != expected)
    assert os.waitpid(pid, 0)[1] == 0


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="needs free threading")
@isolated
def test_importing_leaves_the_gil_off(gs):
    assert not sys._is_gil_enabled()


@isolated
def test_ctrl_c_while_an_edit_waits_leaves_the_grid_usable(gs):
    side = 1500 if gs.BACKEND == "cython" else 150
    grid = gs.Grid([bytes(side)] * side)
    stop = threading.Event()

    def keep_searching():
        while not stop.is_set():
            grid.field([START])

    searcher = threading.Thread(target=keep_searching)
    searcher.start()
    for _ in range(3):
        with ctrl_c(0.3):
            while True:
                grid.block((5, 5))
    stop.set()
    searcher.join()
    grid.block((1, 0))
    assert grid.path(START, (2, 0)).cost == 4
