# The portals, indexed for searches that hold no GIL.
#
# The trees halve the map down to small squares, wherever the portals are. So an edit mends one
# branch at each level, and what a search reads does not depend on the order of the edits.

from libc.math cimport INFINITY
from libc.stdint cimport uint64_t
from libc.stdlib cimport free

from gridstar._core.map.bitmap cimport Bitmap, load_block
from gridstar._core.map.geometry cimport Area, Lattice, Position, box_of, holds, locate, padded_area
from gridstar._core.support.common cimport Index, lowest_bit, reserve
from gridstar._core.support.hash_table cimport (
    HashTable, Item, add_item, clear_table, contains, first_item, free_table, next_item,
    remove_items,
)
from gridstar._core.support.kd_tree cimport (
    Box, Branch, KdTree, cover, empty_box, free_tree, union_of,
)

cdef enum:
    MAX_BOXES = 8  # Round a set of goals or of portals. Each is a term in every estimate.
    LEAF_SIDE = 16


cdef struct PortalCosts:
    double least, most


cdef struct PortalIndex:
    HashTable departures, arrivals  # By near end, and by far end.
    Index room  # How many more items the tables may take before they are filled afresh.
    KdTree near_ends, far_ends
    PortalCosts* costs  # Of those that start in each branch. The first is for the whole map.
    Index cost_capacity
    Box[MAX_BOXES] near_boxes  # They hold every near end.
    Index box_count  # 0 until the trees are built.


cdef inline int fill_tables(PortalIndex* portals, list moves) except -1:
    """Make the tables hold just these sorted `(near, far, cost)`."""
    portals.room = 0
    clear_table(&portals.departures, len(moves))
    clear_table(&portals.arrivals, len(moves))
    mend_tables(portals, [], moves, moves)
    portals.room = len(moves)
    return 0


cdef inline int mend_tables(PortalIndex* portals, list cells, list out, list back) except -1:
    """Replace the portals out of some cells, and those into them. Each cell's are sorted."""
    portals.room -= max(len(out), len(back))
    for cell in cells:
        remove_items(&portals.departures, cell)
        remove_items(&portals.arrivals, cell)
    for near, far, cost in out:
        add_item(&portals.departures, near, far, cost)
    for near, far, cost in back:
        add_item(&portals.arrivals, far, near, cost)
    return 0


cdef inline int mend_trees(
    PortalIndex* portals, const Lattice* lattice, const Bitmap* ends, list cells
) except -1:
    """Follow the tables at some cells. There is at least one portal, and `ends` marks them all."""
    cdef Area whole = padded_area(lattice)
    cdef Index count = 2 * _leaves(whole.right) * _leaves(whole.bottom)
    cdef KdTree* near = &portals.near_ends
    cdef KdTree* far = &portals.far_ends
    cdef Position edited
    if not portals.box_count or len(cells) > count:
        reserve(&near.branches, &near.branch_capacity, count, sizeof(Branch))
        reserve(&far.branches, &far.branch_capacity, count, sizeof(Branch))
        reserve(&portals.costs, &portals.cost_capacity, count, sizeof(PortalCosts))
        _mend_branch(portals, lattice, ends, 0, whole, NULL)
    else:
        for cell in cells:
            edited = locate(lattice, cell)
            _mend_branch(portals, lattice, ends, 0, whole, &edited)
    portals.box_count = cover(near, portals.near_boxes, MAX_BOXES)
    return 0


cdef inline Index _leaves(Index length) noexcept nogil:
    return (length + LEAF_SIDE - 1) // LEAF_SIDE


cdef inline void _mend_branch(
    PortalIndex* portals, const Lattice* lattice, const Bitmap* ends, Index at, Area area,
    const Position* edited,
) noexcept nogil:
    """Mend the branches over an area that hold the edited cell, or all of them if that is NULL."""
    cdef Index columns = _leaves(area.right - area.left), rows = _leaves(area.bottom - area.top)
    cdef Area low = area, high = area
    cdef Index second
    if edited != NULL and not holds(area, edited[0]):
        return
    if columns == rows == 1:
        _mend_leaf(portals, lattice, ends, at, area)
        return
    if columns >= rows:
        low.right = high.left = area.left + columns // 2 * LEAF_SIDE
        second = at + 2 * (columns // 2) * rows
    else:
        low.bottom = high.top = area.top + rows // 2 * LEAF_SIDE
        second = at + 2 * (rows // 2) * columns
    _mend_branch(portals, lattice, ends, at + 1, low, edited)
    _mend_branch(portals, lattice, ends, second, high, edited)
    cdef Branch* near = portals.near_ends.branches
    cdef Branch* far = portals.far_ends.branches
    near[at] = Branch(union_of(near[at + 1].box, near[second].box), second)
    far[at] = Branch(union_of(far[at + 1].box, far[second].box), second)
    portals.costs[at].least = min(portals.costs[at + 1].least, portals.costs[second].least)
    portals.costs[at].most = max(portals.costs[at + 1].most, portals.costs[second].most)


cdef inline void _mend_leaf(
    PortalIndex* portals, const Lattice* lattice, const Bitmap* ends, Index at, Area area
) noexcept nogil:
    cdef Box end, near = empty_box(), far = empty_box()
    cdef PortalCosts costs = PortalCosts(INFINITY, 0)
    cdef const Item* portal
    cdef Index x, y, cell
    cdef uint64_t bits
    for y in range(area.top, area.bottom, 8):
        for x in range(area.left, area.right, 8):
            bits = load_block(ends, x, y)
            while bits:
                cell = (y + lowest_bit(bits) // 8) * lattice.stride + x + lowest_bit(bits) % 8
                end, bits = box_of(lattice, locate(lattice, cell), 0), bits & (bits - 1)
                if contains(&portals.arrivals, cell):
                    far = union_of(far, end)
                portal = first_item(&portals.departures, cell)
                while portal != NULL:
                    costs = PortalCosts(min(costs.least, portal.cost), max(costs.most, portal.cost))
                    near, portal = union_of(near, end), next_item(&portals.departures, portal)
    portals.near_ends.branches[at], portals.far_ends.branches[at] = Branch(near, 0), Branch(far, 0)
    portals.costs[at] = costs


cdef inline void free_portals(PortalIndex* portals) noexcept nogil:
    free_table(&portals.departures)
    free_table(&portals.arrivals)
    free_tree(&portals.near_ends)
    free_tree(&portals.far_ends)
    free(portals.costs)
