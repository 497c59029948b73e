# A private copy of the walls and the stops, to which one query at a time adds its own.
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
    Vector held  # The cells that are set for the query in hand only.


cdef struct Overlay:
    const Lattice* lattice
    Layer walls, stops
    uint8_t* changed_rows  # See `MapView`.
    uint8_t* changed_columns
    Area changed  # It holds every changed line.


cdef inline int init_overlay(Overlay* overlay, const Lattice* lattice) except -1 nogil:
    overlay.lattice = lattice
    init_bitmap(&overlay.walls.bitmap, lattice)
    init_bitmap(&overlay.stops.bitmap, lattice)
    overlay.changed_rows = <uint8_t*>zeros(lattice.lines // 8 + 8, 1)
    overlay.changed_columns = <uint8_t*>zeros(lattice.stride // 8 + 8, 1)
    overlay.changed = Area(lattice.stride, lattice.lines, 0, 0)
    return 0


cdef inline void free_overlay(Overlay* overlay) noexcept nogil:
    free_bitmap(&overlay.walls.bitmap)
    free_bitmap(&overlay.stops.bitmap)
    free(overlay.walls.held.items)
    free(overlay.stops.held.items)
    free(overlay.changed_rows)
    free(overlay.changed_columns)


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
    mark_changed(overlay, Area(area.left - 1, area.top - 1, area.right + 1, area.bottom + 1))
    return 0


cdef inline void mark_changed(Overlay* overlay, Area area) noexcept nogil:
    cdef Index line
    cdef Area* changed = &overlay.changed
    for line in range(area.top, area.bottom):
        overlay.changed_rows[line >> 3] |= 1 << (line & 7)
    for line in range(area.left, area.right):
        overlay.changed_columns[line >> 3] |= 1 << (line & 7)
    changed.left, changed.right = min(changed.left, area.left), max(changed.right, area.right)
    changed.top, changed.bottom = min(changed.top, area.top), max(changed.bottom, area.bottom)


cdef inline void release(Overlay* overlay, Layer* layer, Index kept) noexcept nogil:
    """Clear what a layer holds, but for so many cells that it took first."""
    cdef Position position
    while layer.held.count > kept:
        position = locate(overlay.lattice, pop(&layer.held))
        put(&layer.bitmap, position.x, position.y, False)


cdef inline void release_all(Overlay* overlay) noexcept nogil:
    cdef Area area = overlay.changed
    release(overlay, &overlay.walls, 0)
    release(overlay, &overlay.stops, 0)
    if area.right:
        memset(overlay.changed_rows + area.top // 8, 0, area.bottom // 8 - area.top // 8 + 1)
        memset(overlay.changed_columns + area.left // 8, 0, area.right // 8 - area.left // 8 + 1)
    overlay.changed = Area(overlay.lattice.stride, overlay.lattice.lines, 0, 0)
