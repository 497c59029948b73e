# The storage behind `Path`: plain integers that NumPy views in place.

cdef struct Route:
    int* xy  # The x and y of each cell in turn; NULL when there is no path.
    Index length
    double cost


cdef int* allocate_cells(Index length) except NULL nogil:
    cdef int* xy = <int*>malloc(2 * length * sizeof(int))
    if xy == NULL:
        out_of_memory()
    return xy


@cython.no_gc
cdef class Trail:
    """Holds the x and y of each cell in turn, and the `moves` of the grid that they are on."""

    cdef int* xy
    cdef Index[2] shape, strides
    cdef readonly double cost
    cdef readonly bint complete
    cdef readonly object _moves

    def __init__(self, const int[::1] xy not None, double cost, bint complete, moves):
        cdef Route route
        if self.xy != NULL:
            raise TypeError("a Path cannot be changed")
        if xy.shape[0] < 2:
            raise ValueError("a Path needs a cell")
        route = Route(allocate_cells(xy.shape[0] // 2), xy.shape[0] // 2, cost)
        memcpy(route.xy, &xy[0], 2 * route.length * sizeof(int))
        self.adopt(&route, complete, moves)

    def __dealloc__(self):
        free(self.xy)

    @cython.final
    cdef inline void adopt(self, Route* route, bint complete, moves) noexcept:
        """Take over a route's memory."""
        self.xy, route.xy = route.xy, NULL
        self.shape[0], self.shape[1] = route.length, 2
        self.strides[0], self.strides[1] = 2 * sizeof(int), sizeof(int)
        self.cost, self.complete, self._moves = route.cost, complete, moves

    def __len__(self):
        return self.shape[0]

    def __getbuffer__(self, Py_buffer* view, int flags):
        if flags & PyBUF_WRITABLE:
            raise BufferError("a Path cannot be changed")
        view.obj, view.buf, view.len = self, self.xy, self.shape[0] * self.strides[0]
        view.format, view.itemsize, view.readonly = "i", sizeof(int), True
        view.ndim, view.shape, view.strides = 2, self.shape, self.strides
        view.suboffsets = view.internal = NULL

    def _cell(self, Index position):
        return self.cell_at(position)

    def _cells(self, positions):
        cdef Index i, count = len(positions)
        cdef Index first = positions.start, step = positions.step if count > 1 else 1
        return [self.cell_at(first + i * step) for i in range(count)]

    @cython.final
    cdef inline tuple cell_at(self, Index position):
        if not 0 <= position < self.shape[0]:
            raise IndexError(position)
        return new_cell(self.xy[2 * position], self.xy[2 * position + 1])

    def _xy(self):
        return array("i", (<char*>self.xy)[:self.shape[0] * self.strides[0]])


# Making an int costs as much as a step of a search, so those of the usual maps are made once.
cdef list small_ints = list(range(1024))


cdef inline tuple new_cell(Index x, Index y):
    cdef tuple cell
    if <size_t>(x | y) < 1024:
        cell = (small_ints[x], small_ints[y])
    else:
        cell = (x, y)
    PyObject_GC_UnTrack(<PyObject*>cell)  # Two ints make no cycle: spare the collector the visit.
    return cell
