# A path in C, before it becomes a `Path`.

from libc.stdlib cimport free, malloc

from gridstar._core.map.geometry cimport Lattice, locate, to_user
from gridstar._core.support.common cimport Index, out_of_memory
from gridstar._core.support.vector cimport Vector


cdef struct Walk:
    int* xy  # The user's x and y of each cell in turn; NULL when there is no path.
    Index length
    double cost
    bint complete


cdef inline void clear_walk(Walk* walk) noexcept nogil:
    free(walk.xy)
    walk.xy = NULL


cdef inline int allocate_walk(Walk* walk, Index length, double cost) except -1 nogil:
    clear_walk(walk)
    walk[0] = Walk(<int*>malloc(2 * length * sizeof(int)), length, cost, True)
    return out_of_memory() if walk.xy == NULL else 0


cdef inline int walk_along(
    Walk* walk, const Lattice* lattice, const Vector* cells, bint reverse, double cost
) except -1 nogil:
    cdef Index i, last = cells.count - 1
    allocate_walk(walk, cells.count, cost)
    for i in range(cells.count):
        to_user(locate(lattice, cells.items[last - i if reverse else i]), walk.xy + 2 * i)
    return 0
