# What both searches of a user's own rows keep between calls: a byte for each cell, all 0.

cimport cython
from libc.stdint cimport uint8_t, uint32_t
from libc.stdlib cimport free
from libc.string cimport memset

from gridstar._core.support.common cimport Index, zeros
from gridstar._core.support.vector cimport Vector

cdef enum:
    # A scratch is freed, not kept, after a search that wrote to this many cells. One for a map
    # of more keys than `LARGE_SCRATCH` is freed once all its searches together have.
    MAX_WRITTEN = 1 << 20
    LARGE_SCRATCH = 1 << 22
    SIGNAL_MASK = 0xFFFF  # Ctrl-C is looked for once in so many expansions.


cdef struct Ends:
    Index width, height
    Index x, y, goal_x, goal_y  # The start may be just off the map.


cdef struct Scratch:
    uint8_t* states
    Index keys
    Vector touched  # The keys that this search wrote to.
    Index written  # By all searches.


cdef int init_scratch(Scratch* scratch, Index keys) except -1:
    scratch.states, scratch.keys = <uint8_t*>zeros(keys, 1), keys
    return 0


cdef void free_scratch(Scratch* scratch) noexcept:
    free(scratch.states)
    free(scratch.touched.items)


cdef inline bint wipe(Scratch* scratch, Index run) noexcept:
    """Clear so many bytes from each touched key. Return whether the scratch is worth keeping."""
    cdef Index i, count = scratch.touched.count
    cdef uint8_t* states = scratch.states
    cdef const uint32_t* touched = scratch.touched.items
    scratch.written += count * run
    if (scratch.written if scratch.keys > LARGE_SCRATCH else count * run) > MAX_WRITTEN:
        return False
    for i in range(count):
        memset(states + touched[i], 0, run)
    scratch.touched.count = 0
    return True


cdef inline object take_spare(list spares):
    """Take the spare away, since a cell's `__eq__` or another thread may call `astar` too."""
    with cython.critical_section(spares):
        return spares.pop() if spares else None
