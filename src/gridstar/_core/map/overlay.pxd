# A private copy of the map's bitmaps, to which one query at a time adds cells of its own.
#
# That is how `size`, `avoid` and the like reach the searches, none of which knows of them.

from libc.stdint cimport uint8_t
from libc.stdlib cimport free
from libc.string cimport memset

from gridstar._core.map.bitmap cimport Bitmap, free_bitmap, init_bitmap, put
from gridstar._core.map.geometry cimport Area, Lattice, Position, locate
from gridstar._core.support.common cimport Index, zeros
from gridstar._core.support.vector cimport Vector, pop, room_for


cdef struct Layer:
    Bitmap bitmap
    Vector held  # The cells that are set for the present query only.


cdef struct ChangedLines:
    # A bit for each line on which the query's own cells make the jump index wrong.
    uint8_t* rows
    uint8_t* columns


cdef struct Overlay:
    const Lattice* lattice
    Layer walls, special, breaks
    ChangedLines changed


cdef inline int init_overlay(Overlay* overlay, const Lattice* lattice) except -1 nogil:
    overlay.lattice = lattice
    init_bitmap(&overlay.walls.bitmap, lattice)
    init_bitmap(&overlay.special.bitmap, lattice)
    init_bitmap(&overlay.breaks.bitmap, lattice)
    overlay.changed.rows = <uint8_t*>zeros(lattice.lines // 8 + 8, 1)
    overlay.changed.columns = <uint8_t*>zeros(lattice.stride // 8 + 8, 1)
    return 0


cdef inline void free_overlay(Overlay* overlay) noexcept nogil:
    _free_layer(&overlay.walls)
    _free_layer(&overlay.special)
    _free_layer(&overlay.breaks)
    free(overlay.changed.rows)
    free(overlay.changed.columns)


cdef inline void _free_layer(Layer* layer) noexcept nogil:
    free_bitmap(&layer.bitmap)
    free(layer.held.items)


cdef inline int hold(Overlay* overlay, Layer* layer, Area area) except -1 nogil:
    """Set an area of the map in one layer, until `release`."""
    cdef Index x, y
    if area.left >= area.right or area.top >= area.bottom:
        return 0
    for y in range(area.top, area.bottom):
        room_for(&layer.held, area.right - area.left)
        for x in range(area.left, area.right):
            layer.held.items[layer.held.count] = y * overlay.lattice.stride + x
            layer.held.count += put(&layer.bitmap, x, y, True)
    # A wall makes corners on the lines beside it.
    for y in range(area.top - 1, area.bottom + 1):
        overlay.changed.rows[y >> 3] |= 1 << (y & 7)
    for x in range(area.left - 1, area.right + 1):
        overlay.changed.columns[x >> 3] |= 1 << (x & 7)
    return 0


cdef inline void release(Overlay* overlay, Layer* layer, Index kept) noexcept nogil:
    """Clear what a layer holds, but for so many cells that it took first."""
    cdef Position position
    while layer.held.count > kept:
        position = locate(overlay.lattice, pop(&layer.held))
        put(&layer.bitmap, position.x, position.y, False)


cdef inline void release_all(Overlay* overlay) noexcept nogil:
    release(overlay, &overlay.walls, 0)
    release(overlay, &overlay.special, 0)
    release(overlay, &overlay.breaks, 0)
    memset(overlay.changed.rows, 0, overlay.lattice.lines // 8)
    memset(overlay.changed.columns, 0, overlay.lattice.stride // 8)
