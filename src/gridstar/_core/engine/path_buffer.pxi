# The storage behind `Path`: plain integers that NumPy views in place.
#
# Uses: support/tuples.pxi

cimport cython
from cpython.buffer cimport PyBUF_WRITABLE
from cpython.slice cimport PySlice_GetIndicesEx
from libc.string cimport memcpy

from gridstar._core.model cimport GridMap, Query, tidied
from gridstar._core.engine.walk cimport Walk, allocate_walk, clear_walk
from gridstar._core.support.common cimport Index

from array import array

from gridstar._model.checks import as_position


@cython.no_gc
cdef class PathBuffer:
    """Holds the x and y of each cell in turn, and the `moves` of the grid that they are on."""

    cdef Walk walk
    cdef Index[2] shape, strides
    cdef readonly object _moves

    def __init__(self, const int[::1] xy not None, double cost, bint complete, moves):
        if self.walk.xy != NULL:
            raise TypeError("a Path cannot be changed")
        if xy.shape[0] < 2:
            raise ValueError("a Path needs a cell")
        allocate_walk(&self.walk, xy.shape[0] // 2, cost)
        memcpy(self.walk.xy, &xy[0], 2 * self.walk.length * sizeof(int))
        self.walk.complete, self._moves = complete, moves

    def __dealloc__(self):
        clear_walk(&self.walk)

    @property
    def cost(self):
        """The cost of walking the path."""
        return self.walk.cost

    @property
    def complete(self):
        """False for a partial path that ends short of the goal."""
        return self.walk.complete

    def __len__(self):
        return self.walk.length

    def __getitem__(self, index):
        cdef Index i, first, stop, step, length = self.walk.length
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
        self.shape[0], self.shape[1] = self.walk.length, 2
        self.strides[0], self.strides[1] = 2 * sizeof(int), sizeof(int)
        view.obj, view.buf, view.len = self, self.walk.xy, self.shape[0] * self.strides[0]
        view.format, view.itemsize, view.readonly = "i", sizeof(int), True
        view.ndim, view.shape, view.strides = 2, self.shape, self.strides
        view.suboffsets = view.internal = NULL

    def _xy(self):
        return array("i", (<char*>self.walk.xy)[:2 * self.walk.length * sizeof(int)])

    @cython.final
    cdef inline tuple _cell(self, Index position):
        return new_cell(self.walk.xy[2 * position], self.walk.xy[2 * position + 1])


@cython.final
cdef class PathMaker:
    """Turns walks into paths of the API's class."""

    cdef GridMap map
    cdef object path_type, moves
    cdef bint may_stray

    def __cinit__(self, GridMap grid_map not None, path_type):
        self.map, self.path_type = grid_map, path_type
        rules = grid_map.geometry.rules
        self.moves, self.may_stray = rules.moves, rules.may_stray

    cdef inline object make(self, Walk* walk):
        """Take over a walk's memory, and return a path or None."""
        if walk.xy == NULL:
            return None
        cdef PathBuffer path = PathBuffer.__new__(self.path_type)
        path.walk, path._moves = walk[0], self.moves
        walk.xy = NULL
        return path

    cdef inline object make_tidy(self, Walk* walk, Query query):
        """Do as `make` does, with the model's choice among equal paths. Call it under the lock."""
        cdef bint is_untidy = walk.xy != NULL and (
            query.straight or self.may_stray and strays(walk)
        )
        cdef PathBuffer path = self.make(walk)
        if is_untidy:
            xy = tidied(self.map, query, path._xy())
            if xy is not None:
                return self.path_type(xy, path.walk.cost, path.walk.complete, self.moves)
        return path


cdef inline bint strays(const Walk* walk) noexcept:
    """Return whether a path leaves the rectangle that its ends span."""
    cdef const int* first = walk.xy
    cdef const int* last = walk.xy + 2 * walk.length - 2
    cdef Index i
    for i in range(2 * walk.length):
        if not min(first[i & 1], last[i & 1]) <= first[i] <= max(first[i & 1], last[i & 1]):
            return True
    return False
