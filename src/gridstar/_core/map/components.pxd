# Labels the connected components, so that an unreachable goal costs no search.
#
# Cells that a move joins, in either direction, always share a component, so `apart` is never
# wrong. An edit only ever merges components. After a new wall or fence, cells that are not apart
# may have no path; labelling again puts that right.

from libc.stdint cimport uint32_t
from libc.stdlib cimport free

from gridstar._core.map.bitmap cimport has
from gridstar._core.map.geometry cimport NORTH, NORTH_EAST, NORTH_WEST, WEST, Area, whole_area
from gridstar._core.map.moves cimport Moves, exits_from, moves_from, next_move
from gridstar._core.map.view cimport MapView
from gridstar._core.support.common cimport Index, hash_bits, lowest_bit, zeros
from gridstar._core.support.gil cimport Gil, checkpoint
from gridstar._core.support.hash_table cimport Item
from gridstar._core.support.vector cimport Vector, append

cdef enum:
    # The directions to cells of a lower index.
    EARLIER = 1 << WEST | 1 << NORTH | 1 << NORTH_WEST | 1 << NORTH_EAST
    CHECKPOINT_CELLS = 1 << 16


cdef struct Components:
    uint32_t* labels  # 0 on a cell that has never been open.
    Vector parents  # A union-find forest of the labels.
    bint exact  # Whether there is a path between any two open cells that are not apart.


cdef inline void free_components(Components* components) noexcept nogil:
    if components != NULL:
        free(components.labels)
        free(components.parents.items)
        free(components)


cdef inline uint32_t component_of(const Components* components, Index cell) noexcept nogil:
    cdef uint32_t label = components.labels[cell]
    while components.parents.items[label] != label:
        label = components.parents.items[label]
    return label


cdef inline bint apart(
    const Components* components, const MapView* view, Index start, Index goal
) noexcept nogil:
    """Return whether there is certainly no path to an open goal from another cell."""
    if components == NULL:
        return False
    cdef uint32_t component = component_of(components, goal)
    if not has(&view.walls, start):
        return component_of(components, start) != component
    # A unit on a wall may step off it into any of several components.
    cdef Moves moves = moves_from(view, start, False)
    while next_move(&moves):
        if component_of(components, moves.target) == component:
            return False
    return True


cdef inline int label_components(
    Components* components, const MapView* view, Gil* gil
) except -1 nogil:
    """Label a whole map, in one pass along its rows."""
    cdef Area rows = whole_area(view.lattice)
    cdef Index i, bottom = rows.bottom, height = CHECKPOINT_CELLS // view.lattice.width + 1
    cdef const Item* portal
    components.labels = <uint32_t*>zeros(view.lattice.size, sizeof(uint32_t))
    append(&components.parents, 0)
    while rows.top < bottom:
        rows.bottom = min(rows.top + height, bottom)
        join_area(components, view, rows, EARLIER)
        rows.top = rows.bottom
        checkpoint(gil)
    if view.portals != NULL:
        for i in range(1, view.portals.departures.count + 1):
            portal = &view.portals.departures.items[i]
            join_portal(components, view, portal.cell, portal.target)
    for i in range(components.parents.count):
        components.parents.items[i] = _root(components, i)
    return 0


cdef inline int join_area(
    Components* components, const MapView* view, Area area, unsigned directions
) except -1 nogil:
    """Join each open cell of an area to its labelled neighbours in some directions."""
    cdef Index y, cell, stride = view.lattice.stride
    cdef uint32_t* labels = components.labels
    cdef uint32_t label, other
    cdef unsigned exits
    for y in range(area.top, area.bottom):
        for cell in range(y * stride + area.left, y * stride + area.right):
            if has(&view.walls, cell):
                continue
            label, exits = labels[cell], exits_from(view, cell, False)
            if view.barred != NULL:
                exits |= exits_from(view, cell, True)
            exits &= directions
            while exits:
                other = labels[cell + view.lattice.offsets[lowest_bit(exits)]]
                exits &= exits - 1
                if other and other != label:
                    label = _merge(components, label, other) if label else other
            if not label:
                label = components.parents.count
                append(&components.parents, label)
            labels[cell] = label
    return 0


cdef inline void join_portal(
    Components* components, const MapView* view, Index a, Index b
) noexcept nogil:
    cdef uint32_t first = components.labels[a], second = components.labels[b]
    if first and second and not (has(&view.walls, a) or has(&view.walls, b)):
        _merge(components, first, second)


cdef inline uint32_t _merge(Components* components, uint32_t a, uint32_t b) noexcept nogil:
    """Choosing the root by hash keeps the trees shallow, so readers need not shorten them."""
    a, b = _root(components, a), _root(components, b)
    if hash_bits(a, 0) < hash_bits(b, 0):
        a, b = b, a
    components.parents.items[b] = a
    return a


cdef inline uint32_t _root(Components* components, uint32_t label) noexcept nogil:
    cdef uint32_t* parents = components.parents.items
    while parents[label] != label:
        parents[label] = parents[parents[label]]
        label = parents[label]
    return label
