# Finds the cells on which a big unit does not fit: its square would hold a wall or a fence.
#
# To step over a fence, it would have to stand across it. So searches need no other rule for those.

from libc.stdint cimport uint8_t, uint16_t
from libc.stdlib cimport free

from gridstar._core.map.bitmap cimport Bitmap, put
from gridstar._core.map.geometry cimport EAST, SOUTH, Area, Lattice, widened
from gridstar._core.support.common cimport Index, zeros


cdef inline int mend_clearance(
    Bitmap* blocked, const Lattice* lattice, const uint8_t* walls, const uint16_t* barred,
    Index size, Area edited,
) except -1 nogil:
    """Take constant time for each cell, by working from the far corner backwards."""
    cdef Area area = widened(lattice, edited, size - 1, 0)
    cdef Area covered = widened(lattice, area, 0, size - 1)
    cdef Index x, y, cell, wide, unfenced
    # For each column, how many rows from here down are open for `size` cells to the right.
    cdef Index* tall = <Index*>zeros(area.right - area.left, sizeof(Index))
    for y in range(covered.bottom - 1, area.top - 1, -1):
        wide = unfenced = 0  # Cells from here to the right: open, and with no fence below.
        for x in range(covered.right - 1, area.left - 1, -1):
            cell = y * lattice.stride + x
            wide = 0 if walls[cell] else 1 if _is_fenced(barred, cell, EAST) else wide + 1
            unfenced = 0 if _is_fenced(barred, cell, SOUTH) else unfenced + 1
            if x < area.right:
                if unfenced < size:
                    tall[x - area.left] = 0
                tall[x - area.left] = tall[x - area.left] + 1 if wide >= size else 0
                if y < area.bottom:
                    put(blocked, x, y, tall[x - area.left] < size)
    free(tall)
    return 0


cdef inline bint _is_fenced(const uint16_t* barred, Index cell, int side) noexcept nogil:
    return barred != NULL and barred[cell] & 0x101 << side != 0
