# Finds the cells on which a big unit does not fit.

from libc.stdint cimport uint8_t
from libc.stdlib cimport free

from gridstar._core.map.bitmap cimport Bitmap, put
from gridstar._core.map.geometry cimport Area, Lattice, widened
from gridstar._core.support.common cimport Index, zeros


cdef inline int mend_clearance(
    Bitmap* blocked, const Lattice* lattice, const uint8_t* walls, Index size, Area edited
) except -1 nogil:
    """Take constant time for each cell, by working from the far corner backwards."""
    cdef Area area = widened(lattice, edited, size - 1, 0)
    cdef Area covered = widened(lattice, area, 0, size - 1)
    cdef Index x, y, wide
    # For each column, how many rows from here down are open for `size` cells to the right.
    cdef Index* tall = <Index*>zeros(area.right - area.left, sizeof(Index))
    for y in range(covered.bottom - 1, area.top - 1, -1):
        wide = 0
        for x in range(covered.right - 1, area.left - 1, -1):
            wide = 0 if walls[y * lattice.stride + x] else wide + 1
            if x < area.right:
                tall[x - area.left] = tall[x - area.left] + 1 if wide >= size else 0
                if y < area.bottom:
                    put(blocked, x, y, tall[x - area.left] < size)
    free(tall)
    return 0
