# The storage behind `Path`: plain integers that NumPy views in place.
#
# Uses: support/tuples.pxi

cimport cython
from cpython.buffer cimport PyBUF_WRITABLE
from cpython.slice cimport PySlice_GetIndicesEx
from libc.string cimport memcpy

from gridstar._core.model cimport GridMap, Query, tidied
from gridstar._core.engine.path_query cimport strays
from gridstar._core.search.reconstruct cimport Route, allocate_route, clear_route
from gridstar._core.support.common cimport Index

from array import array

from gridstar._model.checks import as_position


@cython.no_gc
cdef class PathBuffer:
    """Holds the x and y of each cell in turn, and the `moves` of the grid that they are on."""

    cdef Route route
    cdef Index[2] shape, strides
    cdef readonly object _moves

    def __init__(self, const int[::1] xy not None, double cost, bint complete, moves):
        if self.route.xy != NULL:
            raise TypeError("a Path cannot be changed")
        if xy.shape[0] < 2:
            raise ValueError("a Path needs a cell")
        allocate_route(&self.route, xy.shape[0] // 2)
        memcpy(self.route.xy, &xy[0], 2 * self.route.length * sizeof(int))
        self.route.cost, self.route.complete, self._moves = cost, complete, moves

    def __dealloc__(self):
        clear_route(&self.route)

    @property
    def cost(self):
        """The cost of walking the path."""
        return self.route.cost

    @property
    def complete(self):
        """False for a partial path that ends short of the goal."""
        return self.route.complete

    def __len__(self):
        return self.route.length

    def __getitem__(self, index):
        cdef Index i, first, stop, step, length = self.route.length
        if isinstance(index, slice):
            PySlice_GetIndicesEx(index, length, &first, &stop, &step, &length)
            return [self._cell(first + i * step) for i in range(length)]
        if type(index) is not int or not -length <= index < length:
            index = as_position(index, length)
        i = index
        return self._cell(i + length * (i < 0))

    def __getbuffer__(self, Py_buffer* view, int flags):
        if flags & PyBUF_WRITABLE:
            raise BufferError("a Path cannot be changed")
        self.shape[0], self.shape[1] = self.route.length, 2
        self.strides[0], self.strides[1] = 2 * sizeof(int), sizeof(int)
        view.obj, view.buf, view.len = self, self.route.xy, self.shape[0] * self.strides[0]
        view.format, view.itemsize, view.readonly = "i", sizeof(int), True
        view.ndim, view.shape, view.strides = 2, self.shape, self.strides
        view.suboffsets = view.internal = NULL

    def _xy(self):
        return array("i", (<char*>self.route.xy)[:2 * self.route.length * sizeof(int)])

    @cython.final
    cdef inline tuple _cell(self, Index position):
        return new_cell(self.route.xy[2 * position], self.route.xy[2 * position + 1])


@cython.final
cdef class PathMaker:
    """Turns routes into paths of the API's class."""

    cdef GridMap map
    cdef object path_type, moves
    cdef bint may_stray

    def __cinit__(self, GridMap grid_map not None, path_type):
        self.map, self.path_type = grid_map, path_type
        rules = grid_map.geometry.rules
        self.moves, self.may_stray = rules.moves, rules.may_stray

    cdef inline object make(self, Route* route):
        """Take over a route's memory, and return a path or None."""
        if route.xy == NULL:
            return None
        cdef PathBuffer path = PathBuffer.__new__(self.path_type)
        path.route, path._moves = route[0], self.moves
        route.xy = NULL
        return path

    cdef inline object make_tidy(self, Route* route, Query query):
        """Do as `make` does, with the model's choice among equal paths. Call it under the lock."""
        cdef bint is_untidy = route.xy != NULL and (
            query.straight or self.may_stray and strays(route)
        )
        cdef PathBuffer path = self.make(route)
        if is_untidy:
            xy = tidied(self.map, query, path._xy())
            if xy is not None:
                return self.path_type(xy, path.route.cost, path.route.complete, self.moves)
        return path
