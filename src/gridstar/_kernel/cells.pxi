# Reads a user's cells, from rows of objects or from a buffer of numbers.

cdef object ZERO = 0, ONE = 1


cdef inline bint equals_zero(value) except -1:
    if type(value) is float:
        return <double>value == 0
    if value is ZERO or value is False:
        return True
    if value is ONE or value is True:
        return False
    return bool(value == ZERO)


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


cdef inline PyObject* known_item(rows, Index x, Index y) noexcept:
    """Return the address of `rows[y][x]` in a list of lists, only to compare; otherwise NULL.

    Sizes are checked each time, since comparing a cell may run code that changes the lists.
    """
    cdef PyObject* row
    if not FREE_THREADED and PyList_CheckExact(rows) and y < PyList_GET_SIZE(rows):
        row = PyList_GET_ITEM(rows, y)
        if PyList_CheckExact(<object>row) and x < PyList_GET_SIZE(<object>row):
            return PyList_GET_ITEM(<object>row, x)
    return NULL


cdef inline bint row_cell_is_zero(rows, Index x, Index y) except -1:
    cdef PyObject* item = known_item(rows, x, y)
    if item == <PyObject*>ZERO:
        return True
    return item != <PyObject*>ONE and any_row_cell_is_zero(rows, x, y)


@cython.boundscheck(True)
cdef bint any_row_cell_is_zero(rows, Index x, Index y) except -1:
    try:
        value = rows[y][x]
    except (IndexError, TypeError) as error:
        raise row_error(error, x, y) from None
    return equals_zero(value)
