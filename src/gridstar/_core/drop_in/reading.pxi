# Copies a user's cells into a new map.
#
# Uses: drop_in/cells.pxi

cimport cython
from cpython.buffer cimport PyBUF_STRIDED, PyBuffer_Release, PyObject_GetBuffer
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

cdef enum:
    PRICE_SLOTS = 256

cdef double MAX_COST = checks.MAX_COST


@cython.final
@cython.no_gc
cdef class Storage:
    """One of a map's arrays, to write to."""

    cdef Py_buffer view

    def __cinit__(self, items):
        PyObject_GetBuffer(items, &self.view, PyBUF_STRIDED)

    def __dealloc__(self):
        PyBuffer_Release(&self.view)


def read_walls(rows, passable, grid_map):
    """Fill in the walls."""
    cdef Cells cells = cells_of(None, rows, passable)
    cdef Storage walls = Storage(grid_map.walls)
    cdef Index x, y, first, width = grid_map.geometry.width
    cdef uint8_t* row
    cdef tuple values
    for y, first in enumerate(grid_map.geometry.row_starts()):
        PyErr_CheckSignals()
        row = <uint8_t*>walls.view.buf + first
        if cells.zero_is_open:
            read_nonzero(cells.values, y, row, width)
        elif cells.values is not None:
            for x in range(width):
                row[x] = not cells.is_open(x, y)
        elif not read_known_values(cells, row_at(rows, y), row, width):
            values = copy_of_row(rows, y, width)
            for x in range(width):
                row[x] = not cells.value_is_open(values[x])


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


cdef bint read_known_values(Cells cells, row, uint8_t* walls, Index width) noexcept:
    """Read a list of the two known values by address, with no branch. Return whether it was one."""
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


@cython.final
cdef class Prices:
    """Remembers what `price` said, by a value's address or bits, so that few cells call Python."""

    cdef object price
    cdef uint64_t[PRICE_SLOTS] keys
    cdef double[PRICE_SLOTS] costs  # 0 in an empty slot.
    cdef list values  # Kept alive, so that their addresses stay theirs.
    cdef dict known

    def __cinit__(self, price):
        self.price, self.values, self.known = price, [None] * PRICE_SLOTS, {}

    cdef inline double recall(self, uint64_t key) noexcept:
        cdef Index slot = price_slot(key)
        return self.costs[slot] if self.keys[slot] == key else 0

    cdef double ask(self, uint64_t key, value, Index x, Index y) except -1:
        cdef Index slot = price_slot(key)
        # Equal values of these types are often separate objects.
        cdef bint by_value = type(value) is int or type(value) is float or type(value) is str
        cost = self.known.get(value) if by_value else None
        if cost is None:
            cost = self.price(value, x, y)
            if by_value:
                self.known[value] = cost
        self.keys[slot], self.costs[slot], self.values[slot] = key, cost, value
        return cost


cdef inline Index price_slot(uint64_t key) noexcept:
    return (key * 0x9E3779B97F4A7C15ULL) >> 56


cdef inline bint is_cost(double number) noexcept:
    return (0 < number <= MAX_COST) or number == INFINITY


def read_costs(rows, price, bint literal, grid_map):
    """Fill in the costs."""
    cdef Matrix matrix = Matrix(rows) if type(rows) is memoryview else None
    cdef Prices prices = Prices(price)
    cdef Storage costs = Storage(grid_map.costs)
    cdef Index y, first, width = grid_map.geometry.width
    cdef double* row
    for y, first in enumerate(grid_map.geometry.row_starts()):
        PyErr_CheckSignals()
        row = <double*>costs.view.buf + first
        if matrix is None:
            read_row_costs(copy_of_row(rows, y, width), y, row, width, prices, literal)
        else:
            read_matrix_costs(matrix, y, row, width, prices, literal)


cdef int read_row_costs(
    tuple row, Index y, double* costs, Index width, Prices prices, bint literal
) except -1:
    cdef Index x
    cdef PyObject* value
    for x in range(width):
        value = PyTuple_GET_ITEM(row, x)
        if literal and PyFloat_CheckExact(<object>value):
            costs[x] = PyFloat_AS_DOUBLE(<object>value)
            if is_cost(costs[x]):
                continue
        costs[x] = prices.recall(<size_t>value) or prices.ask(<size_t>value, <object>value, x, y)
    return 0


cdef int read_matrix_costs(
    Matrix matrix, Index y, double* costs, Index width, Prices prices, bint literal
) except -1:
    cdef bint doubles = literal and matrix.format == "d", singles = literal and matrix.format == "f"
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
            costs[x] = prices.recall(bits) or prices.ask(bits, matrix.value(x, y), x, y)
    return 0
