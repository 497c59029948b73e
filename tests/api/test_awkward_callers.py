"""Callers whose objects misbehave get an exception or an answer, never a crash or a deadlock."""

import contextlib
import gc
import pickle

import maps
import pytest
from child import isolated
from twin import finish


class TrapError(Exception):
    pass


def spring(*_):
    raise TrapError


class Trap:
    """A zero that runs some code whenever it is compared or converted."""

    def __init__(self, action):
        self.action = action

    def __eq__(self, other):
        self.action()
        return other == 0

    def __hash__(self):
        return 0

    def __index__(self):
        self.action()
        return 0


def readers(gs):
    """Each way to have a grid of 40 x 40 read."""
    return [
        lambda rows: gs.astar(rows, (0, 0), (39, 0)),
        gs.Grid,
        lambda rows: gs.Grid(rows, {0: 1}),
        lambda rows: gs.Grid(rows, lambda value: 1 + (value == 0)),
    ]


def test_an_error_from_comparing_a_cell_reaches_the_caller(gs):
    for read in readers(gs):
        rows = maps.filled(40, 40)
        rows[0][5] = Trap(spring)
        with pytest.raises(TrapError):
            read(rows)
    assert len(gs.astar(maps.filled(40, 40), (0, 0), (39, 0))) == 40


def test_an_error_from_a_cost_function_reaches_the_caller(gs):
    with pytest.raises(TrapError):
        gs.Grid([[0]], spring)


@isolated
def test_a_cell_may_shrink_or_grow_the_lists_being_read(gs):
    sabotages = [
        lambda rows: rows.clear(),
        lambda rows: rows and rows[0].clear(),
        lambda rows: [row.clear() for row in rows],
        lambda rows: [row.extend([0] * 999) for row in rows],
        lambda rows: rows.__setitem__(slice(None), [None] * 40),
        lambda rows: rows.extend([[0]] * 999),
    ]
    for read in readers(gs):
        for sabotage in sabotages:
            for row_type in list, bytearray:
                rows = [[0] * 40] + [row_type([0] * 40) for _ in range(39)]
                rows[0][5] = Trap(lambda rows=rows, sabotage=sabotage: sabotage(rows))
                with contextlib.suppress(BufferError, IndexError, TypeError, ValueError):
                    read(rows)


@isolated
def test_a_cell_may_call_astar_again(gs):
    inner, outer = maps.serpentine(90, 9), maps.serpentine(9, 9)
    expected = gs.astar(outer, (0, 0), (8, 8))
    lengths = []
    outer[4][4] = Trap(lambda: lengths.append(len(gs.astar(inner, (0, 0), (89, 8)))))
    assert gs.astar(outer, (0, 0), (8, 8)) == expected
    assert set(lengths) == {454}


@isolated
def test_a_cost_function_may_empty_the_rows_being_read(gs):
    for rows in [[1, 2, 3], [4, 5, 6]], [bytearray(b"abc"), bytearray(b"def")]:
        with pytest.raises((ValueError, BufferError)):
            gs.Grid(rows, lambda _, rows=rows: [row.clear() for row in rows] and 1)


@isolated
def test_a_row_that_lies_about_its_length_is_an_error(gs):
    liar = type("Liar", (list,), {"__len__": lambda _: 40})
    for read in readers(gs):
        with pytest.raises(ValueError, match="row 0"):
            read([liar([0])] * 40)


@isolated
def test_arguments_may_edit_the_grid_while_they_are_read(gs):
    grid = gs.Grid(maps.filled(5, 2))
    field = grid.field([(4, 0)])

    def meddle():
        grid.set_cost((2, 1), 2 + grid.version)

    def meddling(cells):
        meddle()
        yield from cells

    start = (Trap(meddle), 0)
    assert grid.path(start, (4, 0), avoid=meddling([(1, 1)])).cost == 4
    assert grid.path(start, (4, 0)).cost == field.cost(start) == 4
    assert grid.paths(meddling([(start, (4, 0))]))[0].cost == 4
    assert field.next(start, avoid=meddling([(1, 1)])) == (1, 0)
    grid.block(start)
    assert not grid.is_open((0, 0))


@isolated
def test_results_outlive_their_grid(gs):
    grid = gs.Grid(maps.filled(70, 70))
    ends = (0, 0), (69, 69)
    path, field, search = grid.path(*ends), grid.field(ends[1:]), grid.search(*ends)
    reach = grid.reachable((0, 0), 3)
    grid.block((5, 5))
    del grid
    gc.collect()
    gs.Grid(maps.filled(70, 70, 1))  # This may take over any memory that was freed too soon.
    assert len(path) - 1 == field.cost((0, 0)) == finish(search).cost == 138
    assert len(reach) == 10


@isolated
def test_results_survive_their_grid_being_initialised_again(gs):
    grid = gs.Grid(maps.filled(70, 70))
    field, search = grid.field([(69, 69)]), grid.search((0, 0), (69, 69))
    grid.__init__([[0]])
    grid.block((0, 0))
    assert field.cost((0, 0)) == finish(search).cost == 138


@isolated
def test_a_subclass_that_skips_init_gets_exceptions(gs):
    cell = (0, 0)
    for base in gs.Grid, gs.Field, gs.Reach, gs.Search, gs.Path:
        with contextlib.suppress(TypeError):
            hollow = type("Hollow", (base,), {"__init__": lambda _: None})()
            for name in dir(base):
                for arguments in (), (0,), (cell,), (cell, cell):
                    with contextlib.suppress(Exception):
                        getattr(hollow, name)(*arguments)

    hollow = gs.Grid.__new__(gs.Grid)
    for use in lambda grid: grid.path(cell, cell), lambda grid: grid.block(cell), pickle.dumps:
        with pytest.raises((AttributeError, TypeError, ValueError)):
            use(hollow)
