# The portals, indexed for searches that hold no GIL.

from libc.math cimport INFINITY

from gridstar._core.map.geometry cimport Lattice, box_of, locate
from gridstar._core.support.common cimport Index
from gridstar._core.support.hash_table cimport HashTable, add_item, clear_table, free_table
from gridstar._core.support.kd_tree cimport Box, KdTree, add_point, build_tree, cover, free_tree

cdef enum:
    MAX_BOXES = 8  # Round a set of goals or of portals. Each is a term in every estimate.


cdef struct PortalIndex:
    HashTable departures, arrivals  # By near end, and by far end.
    KdTree far_ends
    Box[MAX_BOXES] near_boxes  # They hold every near end.
    Index box_count
    double least_cost, most_cost


cdef inline int index_portals(PortalIndex* portals, const Lattice* lattice, list moves) except -1:
    """Index some `(near, far, cost)`, of which there is at least one."""
    cdef Index near, far
    cdef double cost
    cdef KdTree* tree = &portals.far_ends
    clear_table(&portals.departures, len(moves))
    clear_table(&portals.arrivals, len(moves))
    portals.least_cost, portals.most_cost, tree.count = INFINITY, 0, 0
    for near, far, cost in moves:
        add_item(&portals.departures, near, far, cost)
        add_item(&portals.arrivals, far, near, cost)
        add_point(tree, box_of(lattice, locate(lattice, near), 0))
        portals.least_cost = min(portals.least_cost, cost)
        portals.most_cost = max(portals.most_cost, cost)
    build_tree(tree)
    portals.box_count = cover(tree, portals.near_boxes, MAX_BOXES)
    tree.count = 0
    for _, far, _ in moves:
        add_point(tree, box_of(lattice, locate(lattice, far), 0))
    return build_tree(tree)


cdef inline void free_portals(PortalIndex* portals) noexcept nogil:
    free_table(&portals.departures)
    free_table(&portals.arrivals)
    free_tree(&portals.far_ends)
