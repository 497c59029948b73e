"""Ctrl-C stops a long call, and leaves each edit done wholly or not at all."""

import itertools
import signal
import sys
import threading

import maps
import pytest
from child import isolated

needs_timer = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")

EDITS = {
    "add_fence": lambda grid: grid.add_fence((1, 1), (2, 1)),
    "remove_fence": lambda grid: grid.remove_fence((3, 2), (3, 3)),
    "add_portal": lambda grid: grid.add_portal((0, 0), (4, 3), 0.5),
    "remove_portal": lambda grid: grid.remove_portal((0, 3), (4, 0)),
    "block": lambda grid: grid.block((1, 1, 3, 2)),
    "set_cost": lambda grid: grid.set_cost([(1, 1), (4, 2), (2, 3)], 0.25),
    "set_costs": lambda grid: grid.set_costs([[2, None], [0.5, 3]], (1, 1)),
    "set_step_factor": lambda grid: grid.set_step_factor([(1, 1), (2, 3)], (-1, -1), 0.25),
}


def behaviour(grid, field):
    cells = list(itertools.product(range(5), range(4)))
    moves = [
        (grid.neighbors(cell), field.cost(cell), grid.path(cell, (0, 0), partial=True).cost)
        for cell in cells
    ]
    return grid.version, grid.to_costs().tolist(), grid.fences, grid.portals, moves


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_ctrl_c_before_any_line_leaves_an_edit_whole_or_undone(gs, edit):
    def interrupted(countdown):
        grid = gs.Grid(maps.filled(5, 4), moves=8)
        grid.add_fence((3, 2), (3, 3))
        grid.add_portal((0, 3), (4, 0))
        field, lines = grid.field([(0, 0)]), itertools.count()

        def trace(frame, event, _argument):
            # Python notices no signal between the end of a `with` block and its built-in exit.
            if event == "line" and frame.f_code.co_name != "read" and next(lines) == countdown:
                raise KeyboardInterrupt
            return trace

        sys.settrace(trace)
        try:
            edit(grid)
            finished = True
        except KeyboardInterrupt:
            finished = False
        finally:
            sys.settrace(None)
        return finished, behaviour(grid, field)

    allowed = [interrupted(0)[1], interrupted(-1)[1]]
    assert allowed[0] != allowed[1]
    for countdown in itertools.count(1, 1 if gs.BACKEND == "cython" else 7):
        finished, seen = interrupted(countdown)
        assert seen in allowed, countdown
        if finished:
            break


def huge_grid(gs, side=3000):
    grid = gs.Grid([bytes(side)] * side, moves=8)
    grid.set_cost((0, 0, side, side // 2), 1.5**0.5)
    return grid, ((0, 0), (side - 1, side // 2))


LONG_CALLS = {
    "path": lambda _, grid, ends: grid.path(*ends, turn_cost=1, extra_cost={(1, 1): 1}),
    "search": lambda _, grid, ends: grid.search(*ends, turn_cost=1).step(10**9),
    "field": lambda _, grid, ends: grid.field(ends[:1], extra_cost={(0, 0): 1e20}).next(ends[1]),
    "many ranges": lambda _, grid, ends: [
        grid.path_to_any(ends[0], [(x, 1999) for x in range(900, 1999)], within=600, turn_cost=1)
        for _ in range(4)
    ],
    "prepare": lambda _, grid, ends: grid.prepare(),
    "inflated": lambda gs, *_: gs.Grid([b"\0\0\1" * 3000] * 9000).inflated(9),
    "visible": lambda _, grid, ends: grid.visible(ends[0], 2000),
    "visible hexes": lambda gs, *_: gs.Grid([bytes(900)] * 900, moves="odd-r").visible((0, 0), 900),
    "within": lambda _, grid, ends: grid.field(ends[1:], within=1500).cost(ends[0]),
    "big unit's sight": lambda _, grid, ends: grid.line_of_sight((0, 0), (1900, 1800), size=1000),
    "big unit's walk": lambda _, grid, ends: grid.is_walkable(
        [(x, 0) for x in range(1900)], size=1000
    ),
    "chokepoints": lambda gs, _, ends: gs.Grid([bytes(5000)] * 5000, moves="odd-r").chokepoints(
        ends[:1], ends[1]
    ),
    "astar": lambda gs, _, ends: gs.astar(
        [bytes(8000)] * 7999 + [b"\1" * 8000, bytes(8000)], (0, 0), (0, 8000)
    ),
    "astar 8": lambda gs, _, ends: gs.astar(
        [bytes(8000)] * 7999 + [b"\1" * 8000, bytes(8000)], (0, 0), (0, 8000), moves=8
    ),
}


@needs_timer
@pytest.mark.parametrize("name", LONG_CALLS)
@isolated
def test_signals_are_handled_again_and_again_during_a_long_call(core, name):
    """Were the call deaf, all the signals would come to one, after it."""
    (grid, ends), handled = huge_grid(core), []

    def handle(*_):
        handled.append(sys._getframe(1).f_code.co_filename)
        if len(handled) == 4:
            raise KeyboardInterrupt

    signal.signal(signal.SIGALRM, handle)
    signal.setitimer(signal.ITIMER_REAL, 0.02, 0.002)
    with pytest.raises(KeyboardInterrupt):
        LONG_CALLS[name](core, grid, ends)
    signal.setitimer(signal.ITIMER_REAL, 0)
    grid.block((1, 0))
    assert len(grid.path((0, 0), (2, 0))) == 5


@isolated
def test_labelling_the_components_lets_other_threads_run(core):
    grid = core.Grid([bytes(1500)] * 1500)
    go, seen = threading.Event(), []
    sys.setswitchinterval(1000)  # Now another thread runs only when this one lets go.
    watcher = threading.Thread(target=lambda: go.wait() and seen.append(grid._engine.last_query()))
    watcher.start()
    go.set()
    while not grid._engine.last_query()["has_components"]:
        assert grid.connected((0, 0), (30, 0))  # Too short a search to let go of the GIL.
    watcher.join()
    assert not seen[0]["has_components"]
