# Which moves a unit may make, and what each costs. Every rule of a map and of a query is here.
#
# A move is a step to a neighbour, or a hop through a portal. A search that goes *backward* follows
# the moves into a cell, and its directions point at where those moves come from.

from libc.math cimport INFINITY

from gridstar._core.map.bitmap cimport around, has
from gridstar._core.map.features cimport ASTRIDE, DEAD_ENDS, EXTRA_COST_ARRAY, EXTRA_COSTS, THREATS
from gridstar._core.map.geometry cimport NO_DIRECTION, bit_beside, open_exits
from gridstar._core.map.view cimport MapView, amount_at
from gridstar._core.support.common cimport Index, lowest_bit, unlikely
from gridstar._core.support.hash_table cimport HashTable, Item, contains, first_item, next_item


cdef inline double step_cost(
    const MapView* view, Index source, Index target, int direction
) noexcept nogil:
    """Return what a step costs that walls and fences allow. It is infinite if an option bars it."""
    cdef double cost = view.costs[target & view.cost_mask]
    if unlikely(view.features & (EXTRA_COSTS | EXTRA_COST_ARRAY | DEAD_ENDS | THREATS | ASTRIDE)):
        if _is_barred(view, source, target):
            return INFINITY
        if source == view.start and view.fenced_exits >> direction & 1:
            return INFINITY
        cost += amount_at(&view.extra_costs, target, 0)
    cost *= view.lattice.factors[direction]
    if unlikely(view.step_factors.values != NULL):
        cost *= view.step_factors.values[source * view.lattice.directions + direction]
    return cost


cdef inline double portal_cost(
    const MapView* view, const Item* portal, bint backward
) noexcept nogil:
    """Do the same for a portal, from the table of departures or, if `backward`, of arrivals."""
    cdef Index source = portal.target if backward else portal.cell
    cdef Index target = portal.cell if backward else portal.target
    return INFINITY if _is_barred(view, source, target) else portal.cost


cdef inline bint _is_barred(const MapView* view, Index source, Index target) noexcept nogil:
    if contains(view.dead_ends, source) and source != view.start:
        return True
    return contains(view.threats, target) and not contains(view.threats, source)


cdef inline double step_cost_from(
    const MapView* view, Index cell, int direction, bint backward
) noexcept nogil:
    """Return the cost of the step that a search takes from a cell in a direction."""
    cdef Index other = cell + view.lattice.offsets[direction]
    if backward:
        return step_cost(view, other, cell, direction ^ 2)
    return step_cost(view, cell, other, direction)


cdef inline unsigned exits_from(const MapView* view, Index cell, bint backward) noexcept nogil:
    """Return the directions in which walls and fences let a search step from a cell."""
    return exits_among(view, cell, around(&view.walls, cell), backward)


cdef inline unsigned exits_among(
    const MapView* view, Index cell, unsigned walls, bint backward
) noexcept nogil:
    """Do as `exits_from` does, given the walls in the 3 x 3 block round the cell."""
    cdef unsigned exits = open_exits(view.lattice, cell, walls)
    cdef int way
    if backward and unlikely(view.starts_on_wall):  # A step may come from that one wall.
        for way in range(8):
            if cell + view.lattice.offsets[way] == view.start:
                exits |= open_exits(view.lattice, cell, walls & ~bit_beside(way)) & 1 << way
    return exits if view.barred == NULL else exits & ~(view.barred[cell] >> 8 * backward)


cdef struct Moves:
    # Goes through the legal moves of one cell:
    #
    #     moves = moves_from(view, cell, backward)
    #     while next_move(&moves):
    #         ...
    Index target
    int direction  # `NO_DIRECTION` for a portal.
    double cost

    const MapView* view
    Index cell
    bint backward
    unsigned exits  # The steps that are left.
    const HashTable* portals
    const Item* portal  # The next one, or NULL.


cdef inline Moves moves_from(const MapView* view, Index cell, bint backward) noexcept nogil:
    cdef Moves moves = portals_from(view, cell, backward)
    moves.exits = exits_from(view, cell, backward)
    return moves


cdef inline Moves portals_from(const MapView* view, Index cell, bint backward) noexcept nogil:
    """Return only a cell's moves by portal."""
    cdef Moves moves = Moves(0, 0, 0, view, cell, backward, 0, NULL, NULL)
    if view.portals != NULL:
        moves.portals = &view.portals.arrivals if backward else &view.portals.departures
        moves.portal = first_item(moves.portals, cell)
    return moves


cdef inline bint next_move(Moves* moves) noexcept nogil:
    """Fill in the next move's target, direction and cost. Return False if there is none."""
    cdef const MapView* view = moves.view
    cdef bint may_stand
    while moves.exits:
        moves.direction, moves.exits = lowest_bit(moves.exits), moves.exits & (moves.exits - 1)
        moves.target = moves.cell + view.lattice.offsets[moves.direction]
        moves.cost = step_cost_from(view, moves.cell, moves.direction, moves.backward)
        if moves.cost < INFINITY:
            return True
    while moves.portal != NULL:
        moves.target, moves.direction = moves.portal.target, NO_DIRECTION
        moves.cost = portal_cost(view, moves.portal, moves.backward)
        moves.portal = next_item(moves.portals, moves.portal)
        may_stand = not has(&view.walls, moves.target)
        if moves.cost < INFINITY and (may_stand or moves.backward and moves.target == view.start):
            return True
    return False
