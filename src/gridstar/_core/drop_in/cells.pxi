# Tells whether a user's cell is open, from rows of objects or from a buffer of numbers.

cimport cython
from cpython.buffer cimport PyBUF_RECORDS_RO, PyBuffer_Release, PyObject_GetBuffer
from cpython.list cimport PyList_CheckExact, PyList_GET_ITEM, PyList_GET_SIZE
from cpython.object cimport PyObject
from cpython.set cimport PyAnySet_CheckExact
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from gridstar._core.support.common cimport FREE_THREADED, Index

import struct

from gridstar._model.input.rows import mask_of, masked_value, open_test, row_error

cdef extern from "Python.h":
    ctypedef struct PyListObject:
        PyObject** ob_item

cdef object ZERO = 0, ONE = 1, NO_VALUE = object()


@cython.final
@cython.no_gc
cdef class Matrix:
    """A 2-D view of numbers of any type, strides and byte order."""

    cdef Py_buffer view
    cdef str format
    cdef uint64_t significant  # The bits that are clear in every zero: all but a float's sign.

    def __cinit__(self, rows):
        cdef bytes negative_zero
        PyObject_GetBuffer(rows, &self.view, PyBUF_RECORDS_RO)
        self.format = rows.format
        self.significant = ~<uint64_t>0
        if self.format.endswith(("e", "f", "d")):
            negative_zero = struct.pack(self.format, -0.0)
            self.significant = ~bits_at(negative_zero, len(negative_zero))

    def __dealloc__(self):
        PyBuffer_Release(&self.view)

    cdef inline const char* address(self, Index x, Index y) noexcept:
        return <const char*>self.view.buf + y * self.view.strides[0] + x * self.view.strides[1]

    cdef inline uint64_t bits(self, Index x, Index y) noexcept:
        return bits_at(self.address(x, y), self.view.itemsize)

    cdef inline bint is_zero(self, Index x, Index y) noexcept:
        return not self.bits(x, y) & self.significant

    cdef object value(self, Index x, Index y):
        return struct.unpack(self.format, self.address(x, y)[:self.view.itemsize])[0]


cdef inline uint64_t bits_at(const char* address, Index size) noexcept:
    """Load a number that may be unaligned. A copy of a fixed size is one instruction."""
    cdef uint16_t two
    cdef uint32_t four
    cdef uint64_t eight
    if size == 1:
        return <uint8_t>address[0]
    if size == 8:
        memcpy(&eight, address, 8)
        return eight
    if size == 4:
        memcpy(&four, address, 4)
        return four
    memcpy(&two, address, 2)
    return two


@cython.final
@cython.no_gc
@cython.freelist(2)
cdef class Cells:
    """Some rows, and what is passable in them. Here x is always the column, and y the row."""

    cdef object rows, passable
    cdef object is_passable, masked  # Worked out when a value first needs them.
    cdef bint is_one_value  # Whether `passable` is a plain int or string.
    # Most maps have two values, so the last of each kind is known by its address or its bits.
    cdef object open_value, wall_value
    cdef Matrix values, mask
    cdef bint zero_is_open
    cdef uint64_t[2] known_bits  # Of a wall, and of an open cell.
    cdef bint[2] knows_bits
    cdef dict verdicts  # By bits.

    cdef inline bint is_open(self, Index x, Index y) except -1:
        return self.object_is_open(x, y) if self.values is None else self.number_is_open(x, y)

    cdef inline bint object_is_open(self, Index x, Index y) except -1:
        cdef PyObject* item = known_item(self.rows, x, y)
        if item == <PyObject*>self.open_value:
            return True
        return item != <PyObject*>self.wall_value and self.value_is_open(self._value_at(x, y))

    @cython.boundscheck(True)
    cdef object _value_at(self, Index x, Index y):
        try:
            return self.rows[y][x]
        except (IndexError, TypeError) as error:
            raise row_error(error, x, y) from None

    cdef bint value_is_open(self, value) except -1:
        cdef bint verdict
        cdef bint is_constant = type(value) is int or type(value) is str or type(value) is bool
        if self.is_one_value and (is_constant or type(value) is float):
            verdict = value == self.passable
        elif is_constant and PyAnySet_CheckExact(self.passable):
            verdict = value in self.passable
        else:
            if self.is_passable is None:
                self.is_passable, self.masked = open_test(self.passable), masked_value()
            verdict = value is not self.masked and self.is_passable(value)
        if is_constant and verdict:
            self.open_value = value
        elif is_constant:
            self.wall_value = value
        return verdict

    cdef inline bint number_is_open(self, Index x, Index y) except -1:
        if self.mask is not None and self.mask.bits(x, y):
            return False
        if self.zero_is_open:
            return self.values.is_zero(x, y)
        cdef uint64_t bits = self.values.bits(x, y)
        cdef bint verdict = bits == self.known_bits[True]
        if bits == self.known_bits[verdict] and self.knows_bits[verdict]:
            return verdict
        return self._look_up(bits, x, y)

    cdef bint _look_up(self, uint64_t bits, Index x, Index y) except -1:
        known = self.verdicts.get(bits)
        cdef bint verdict = self.value_is_open(self.values.value(x, y)) if known is None else known
        self.verdicts[bits] = verdict
        self.known_bits[verdict], self.knows_bits[verdict] = bits, True
        if not self.knows_bits[True]:
            self.known_bits[True] = ~bits
        return verdict


cdef inline Cells cells_of(grid, rows, passable):
    cdef Cells cells = Cells.__new__(Cells)
    cells.rows, cells.passable = rows, passable
    cells.is_one_value = type(passable) is int or type(passable) is str
    if cells.is_one_value:
        cells.open_value, cells.wall_value = passable, ONE if passable == 0 else ZERO
    else:
        if not PyAnySet_CheckExact(passable):
            cells.is_passable, cells.masked = open_test(passable), masked_value()
        cells.open_value = cells.wall_value = NO_VALUE
    if type(rows) is memoryview:
        cells.values, cells.zero_is_open, cells.verdicts = Matrix(rows), passable is ZERO, {}
        mask = mask_of(grid)
        cells.mask = None if mask is None else Matrix(mask)
    return cells


cdef inline PyObject** known_items(rows, Index x, Index y, Index count) noexcept:
    """Return the addresses from `rows[y][x]` on in a list of lists, only to compare; or NULL.

    Sizes are checked each time, since comparing a cell may run code that changes the lists.
    """
    cdef PyObject* row
    if not FREE_THREADED and PyList_CheckExact(rows) and y < PyList_GET_SIZE(rows):
        row = PyList_GET_ITEM(rows, y)
        if PyList_CheckExact(<object>row) and x + count <= PyList_GET_SIZE(<object>row):
            return (<PyListObject*>row).ob_item + x
    return NULL


cdef inline PyObject* known_item(rows, Index x, Index y) noexcept:
    cdef PyObject** items = known_items(rows, x, y, 1)
    return NULL if items == NULL else items[0]
