"""Copies a user's cells into a new map."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.float cimport PyFloat_AS_DOUBLE, PyFloat_CheckExact
from cpython.list cimport PyList_CheckExact, PyList_GET_SIZE
from cpython.object cimport PyObject
from cpython.sequence cimport PySequence_Fast_ITEMS
from cpython.tuple cimport PyTuple_GET_ITEM
from libc.math cimport INFINITY
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from gridstar._core.support.common cimport Index

from gridstar._model import checks
from gridstar._model.input.rows import short_row_error

include "memo.pxi"
include "cells.pxi"

cdef double MAX_COST = checks.MAX_COST


def read_walls(rows, passable, grid_map):
    """Fill in the walls."""
    cdef Cells cells = cells_of(None, rows, passable)
    cdef uint8_t[::1] walls = grid_map.walls
    cdef Index x, y, first, width = grid_map.geometry.width
    cdef tuple values
    for y, first in enumerate(grid_map.geometry.row_starts()):
        PyErr_CheckSignals()
        if cells.zero_is_open:
            read_nonzero(cells.matrix, y, &walls[first], width)
        elif cells.matrix is not None:
            for x in range(width):
                walls[first + x] = not cells.is_open(x, y)
        elif not read_by_address(cells, row_at(rows, y), &walls[first], width):
            values = copy_of_row(rows, y, width)
            for x in range(width):
                walls[first + x] = not cells.value_is_open(values[x])


cdef void read_nonzero(Matrix matrix, Index y, uint8_t* walls, Index width) noexcept:
    cdef const char* first = matrix.address(0, y)
    cdef Index x, step = matrix.view.strides[1], size = matrix.view.itemsize
    cdef uint64_t significant = matrix.significant
    if size == step == 1:  # The compiler turns this case into vector code.
        for x in range(width):
            walls[x] = first[x] != 0
    else:
        for x in range(width):
            walls[x] = bits_at(first + x * step, size) & significant != 0


cdef bint read_by_address(Cells cells, row, uint8_t* walls, Index width) noexcept:
    """Read a list that holds only `open_value` and `wall_value`. Return False for any other row."""
    cdef PyObject** items
    cdef PyObject* floor = <PyObject*>cells.open_value
    cdef PyObject* wall = <PyObject*>cells.wall_value
    cdef Index x
    cdef bint known = True
    if not PyList_CheckExact(row):
        return False
    with cython.critical_section(row):
        if PyList_GET_SIZE(row) < width:
            return False
        items = PySequence_Fast_ITEMS(row)
        for x in range(width):
            known &= (items[x] == floor) | (items[x] == wall)
            walls[x] = items[x] != floor
    return known


@cython.boundscheck(True)
cdef object row_at(rows, Index y):
    try:
        return rows[y]
    except IndexError:
        raise short_row_error(0, y) from None


cdef tuple copy_of_row(rows, Index y, Index width):
    """Return a copy, since comparing or pricing a cell runs code that may change the row."""
    cdef tuple row = tuple(row_at(rows, y))
    if len(row) < width:
        raise short_row_error(len(row), y)
    return row


def read_costs(rows, price, bint literal, grid_map):
    """Fill in the costs. With `literal`, a float that is a valid cost needs no call of `price`."""
    cdef Matrix matrix = Matrix(rows) if type(rows) is memoryview else None
    cdef CostReader reader = CostReader(price, literal)
    cdef double[::1] costs = grid_map.costs
    cdef Index y, first, width = grid_map.geometry.width
    for y, first in enumerate(grid_map.geometry.row_starts()):
        PyErr_CheckSignals()
        if matrix is None:
            reader.read_objects(copy_of_row(rows, y, width), y, &costs[first], width)
        else:
            reader.read_numbers(matrix, y, &costs[first], width)


@cython.final
cdef class CostReader:
    cdef object price
    cdef bint literal
    cdef Memo memo
    cdef list held  # The objects in `memo`, kept alive so that no other can take their addresses.
    cdef dict by_value  # Equal numbers and strings are often separate objects, which `memo` misses.

    def __cinit__(self, price, bint literal):
        self.price, self.literal = price, literal
        self.memo, self.held, self.by_value = Memo(), [None] * MEMO_SLOTS, {}

    cdef int read_objects(self, tuple row, Index y, double* costs, Index width) except -1:
        cdef Index x
        cdef PyObject* value
        for x in range(width):
            value = PyTuple_GET_ITEM(row, x)
            if self.literal and PyFloat_CheckExact(<object>value):
                costs[x] = PyFloat_AS_DOUBLE(<object>value)
                if is_cost(costs[x]):
                    continue
            costs[x] = self.memo.get(<size_t>value) or self._ask(<size_t>value, <object>value, x, y)
        return 0

    cdef int read_numbers(self, Matrix matrix, Index y, double* costs, Index width) except -1:
        cdef bint doubles = self.literal and matrix.format == "d"
        cdef bint singles = self.literal and matrix.format == "f"
        cdef Index x
        cdef float single
        cdef uint64_t bits
        for x in range(width):
            if doubles:
                memcpy(&costs[x], matrix.address(x, y), sizeof(double))
            elif singles:
                memcpy(&single, matrix.address(x, y), sizeof(float))
                costs[x] = single
            if not ((doubles or singles) and is_cost(costs[x])):
                bits = matrix.bits(x, y)
                costs[x] = self.memo.get(bits) or self._ask(bits, matrix.value(x, y), x, y)
        return 0

    cdef double _ask(self, uint64_t key, value, Index x, Index y) except -1:
        cdef bint is_plain = type(value) is int or type(value) is float or type(value) is str
        cost = self.by_value.get(value) if is_plain else None
        if cost is None:
            cost = self.price(value, x, y)
            if is_plain:
                self.by_value[value] = cost
        self.memo.put(key, cost)
        self.held[memo_slot(key)] = value
        return cost


cdef inline bint is_cost(double number) noexcept:
    return (0 < number <= MAX_COST) or number == INFINITY
