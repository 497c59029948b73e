# What the two searches share: their arguments, and memory that is reused from call to call.

cimport cython
from libc.stdint cimport uint8_t, uint32_t
from libc.stdlib cimport free
from libc.string cimport memset

from gridstar._core.support.common cimport Index, zeros
from gridstar._core.support.vector cimport Vector

cdef enum:
    # The system backs only the pages that are written to, so those are what a kept scratch costs.
    # It is freed after a search that wrote to more than `MAX_WRITTEN` cells. Small searches all
    # over a large map add up, so above `LARGE_SCRATCH` cells they are counted together.
    MAX_WRITTEN = 1 << 20
    LARGE_SCRATCH = 1 << 22
    SIGNAL_INTERVAL = 1 << 16  # Ctrl-C is looked for once in so many expansions.


cdef struct Ends:
    Index width, height
    Index x, y, goal_x, goal_y  # The start may be just off the map.


@cython.no_gc
cdef class Scratch:
    """A byte of state for each cell. All are 0 between searches, so a short one costs little."""

    cdef uint8_t* states
    cdef Index size
    cdef Vector touched  # Where this search has written to `states`.
    cdef Index written  # How many bytes all searches have written.

    def __cinit__(self, Index size):
        self.states, self.size = <uint8_t*>zeros(size, 1), size

    def __dealloc__(self):
        free(self.states)
        free(self.touched.items)


cdef inline bint wipe(Scratch scratch, Index run) noexcept:
    """Clear `run` bytes at each touched place. Return whether the scratch is worth keeping."""
    cdef Index i, count = scratch.touched.count
    cdef uint8_t* states = scratch.states
    cdef const uint32_t* touched = scratch.touched.items
    scratch.written += count * run
    if (scratch.written if scratch.size > LARGE_SCRATCH else count * run) > MAX_WRITTEN:
        return False
    for i in range(count):
        memset(states + touched[i], 0, run)
    scratch.touched.count = 0
    return True


cdef inline object take_scratch(list spares, kind, Index size):
    """Return the spare if it is large enough, or else a new scratch of this class.

    The spare leaves its list, since a cell's `__eq__` or another thread may call `astar` too.
    """
    cdef Scratch spare
    with cython.critical_section(spares):
        spare = spares.pop() if spares else None
    return spare if spare is not None and spare.size >= size else kind(size)
