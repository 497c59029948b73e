# Steps that all cost the same, so that a mark alone tells whether one finds a better way.

from libc.stdint cimport uint32_t

from gridstar._core.map.geometry cimport Lattice
from gridstar._core.support.common cimport Index
from gridstar._core.workspace.nodes cimport Id, Node
from gridstar._core.workspace.search cimport Edge, Search


cdef inline Edge* mark_new(Search* search, Id cell, unsigned exits, Edge* edges) noexcept nogil:
    """List those of some steps that lead to cells never reached, and return the list's new end."""
    cdef const Lattice* lattice = search.view.lattice
    cdef Node* node = search.workspace.nodes.items + cell
    cdef uint32_t generation = search.workspace.nodes.generation
    cdef Index direction, offset, stride = lattice.stride
    cdef Index[4] offsets = [1, stride, -1, -stride]  # Constants spare the usual case some loads.
    for direction in range(4):
        edges[0] = Edge(cell + offsets[direction], cell)
        edges += raise_mark(node + offsets[direction], exits >> direction & 1, generation)
    if lattice.directions == 8:
        for direction in range(4, 8):
            offset = lattice.offsets[direction]
            edges[0] = Edge(cell + offset, cell)
            edges += raise_mark(node + offset, exits >> direction & 1, generation)
    return edges


cdef inline bint raise_mark(Node* node, uint32_t legal, uint32_t mark) noexcept nogil:
    """Give a node a mark if the step is legal and its own is lower, with no branch."""
    cdef uint32_t old = node.mark
    mark &= 0 - legal
    node.mark = max(old, mark)
    return old < mark


cdef inline void keep_edges(Search* search, const Edge* first, const Edge* stop) noexcept nogil:
    """Give the listed nodes their g."""
    cdef Node* nodes = search.workspace.nodes.items
    cdef double step = search.view.cost_range.least
    search.workspace.improved_count += stop - first
    while first != stop:
        nodes[first.id].g = nodes[first.parent].g + step
        first += 1
