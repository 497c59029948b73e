# Tells whether a user's cell is open, in rows of objects or in an array of numbers.
#
# Uses: reading/memo.pxi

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
    cdef uint64_t significant  # A number is zero if these bits are: all but a float's sign bit.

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

    cdef object value(self, Index x, Index y):
        return struct.unpack(self.format, self.address(x, y)[:self.view.itemsize])[0]


cdef inline uint64_t bits_at(const char* address, Index size) noexcept:
    """Load a number that may be unaligned. A `memcpy` of a fixed size is one instruction."""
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
cdef class Cells:
    """Some rows, and what is passable in them. Here x is always the column, and y the row."""

    cdef object rows, passable
    cdef object is_passable, masked  # From `open_test` and `masked_value`, once they are needed.
    cdef bint is_one_value  # Whether `passable` is a plain int or string.
    # The last open value and the last wall that were seen. Most maps have no others, so comparing
    # an address settles most cells.
    cdef object open_value, wall_value
    # The rest are only for an array of numbers.
    cdef Matrix matrix, mask
    cdef bint zero_is_open
    cdef Memo memo  # By a number's bits: 1 if it is open, and -1 if it is a wall.

    cdef inline bint is_open(self, Index x, Index y) except -1:
        if self.matrix is not None:
            return self._number_is_open(x, y)
        cdef PyObject* item = peek_at_cell(self.rows, x, y)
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
        cdef bint is_immutable = type(value) is int or type(value) is str or type(value) is bool
        # The first two branches do as `open_test` does, without a call to Python.
        if self.is_one_value and (is_immutable or type(value) is float):
            verdict = value == self.passable
        elif is_immutable and PyAnySet_CheckExact(self.passable):
            verdict = value in self.passable
        else:
            if self.is_passable is None:
                self.is_passable, self.masked = open_test(self.passable), masked_value()
            verdict = value is not self.masked and self.is_passable(value)
        if is_immutable and verdict:
            self.open_value = value
        elif is_immutable:
            self.wall_value = value
        return verdict

    cdef inline bint _number_is_open(self, Index x, Index y) except -1:
        if self.mask is not None and self.mask.bits(x, y):
            return False
        cdef uint64_t bits = self.matrix.bits(x, y)
        if self.zero_is_open:
            return not bits & self.matrix.significant
        cdef double answer = self.memo.get(bits)
        if not answer:
            answer = 1 if self.value_is_open(self.matrix.value(x, y)) else -1
            self.memo.put(bits, answer)
        return answer > 0


cdef inline Cells cells_of(grid, rows, passable):
    """Take the user's grid, for its mask, and what `as_rows` made of it."""
    cdef Cells cells = Cells.__new__(Cells)
    cells.rows, cells.passable = rows, passable
    cells.is_one_value = type(passable) is int or type(passable) is str
    cells.open_value = cells.wall_value = NO_VALUE
    if cells.is_one_value:  # Guess that a wall is 1 or 0. It cannot be open, whatever the map has.
        cells.open_value, cells.wall_value = passable, ONE if passable == 0 else ZERO
    elif not PyAnySet_CheckExact(passable):  # This also refuses a `passable` that is no good.
        cells.is_passable, cells.masked = open_test(passable), masked_value()
    if type(rows) is memoryview:
        cells.matrix, cells.zero_is_open, cells.memo = Matrix(rows), passable is ZERO, Memo()
        mask = mask_of(grid)
        cells.mask = None if mask is None else Matrix(mask)
    return cells


cdef inline PyObject** peek_at_cells(rows, Index x, Index y, Index count) noexcept:
    """Return the items from `rows[y][x]` on, or NULL unless a list of lists has so many there.

    They are borrowed, so only compare their addresses. Sizes are checked on each call, since a
    cell's `__eq__` may change the lists. Without the GIL another thread might, so this gives NULL.
    """
    cdef PyObject* row
    if not FREE_THREADED and PyList_CheckExact(rows) and y < PyList_GET_SIZE(rows):
        row = PyList_GET_ITEM(rows, y)
        if PyList_CheckExact(<object>row) and x + count <= PyList_GET_SIZE(<object>row):
            return (<PyListObject*>row).ob_item + x
    return NULL


cdef inline PyObject* peek_at_cell(rows, Index x, Index y) noexcept:
    cdef PyObject** items = peek_at_cells(rows, x, y, 1)
    return NULL if items == NULL else items[0]
