# The part of an expander that depends only on the kind of nodes that it works in.

cimport cython
from libc.stdint cimport uint8_t, uint32_t

from gridstar._core.support.common cimport Index
from gridstar._core.workspace.dense_nodes cimport (
    MARK_CLOSED, MARK_DIRECTION, MARK_OPEN, integer_f_of,
)
from gridstar._core.workspace.search cimport Edge, Search
from gridstar._core.workspace.sparse_nodes cimport CLOSED, Id, Node, paged_node


cdef inline bint close_sparse(Node* node) noexcept nogil:
    cdef uint32_t mark = node.mark
    node.mark = mark | CLOSED
    return not mark & CLOSED


cdef inline bint open_sparse(Node* node, Edge edge) noexcept nogil:
    cdef uint32_t mark = node.mark
    node.parent, node.mark = edge >> 32, mark & ~CLOSED
    return mark & CLOSED != 0


@cython.no_gc
cdef class InPagedNodes:
    @cython.final
    cdef inline Index cell(self, Search* search, Id id) noexcept nogil:
        return id >> search.problem.axis_bits

    @cython.final
    cdef inline double g(self, Search* search, Id id) noexcept nogil:
        return paged_node(&search.workspace.paged, id).g

    @cython.final
    cdef inline bint close(self, Search* search, Id id) noexcept nogil:
        return close_sparse(paged_node(&search.workspace.paged, id))

    @cython.final
    cdef inline bint open(self, Search* search, Edge edge) noexcept nogil:
        return open_sparse(paged_node(&search.workspace.paged, <Id>edge), edge)


@cython.no_gc
cdef class InHashedNodes:
    @cython.final
    cdef inline Index cell(self, Search* search, Id id) noexcept nogil:
        return search.workspace.hashed.states.items[id] >> search.problem.axis_bits

    @cython.final
    cdef inline double g(self, Search* search, Id id) noexcept nogil:
        return search.workspace.hashed.items[id].g

    @cython.final
    cdef inline bint close(self, Search* search, Id id) noexcept nogil:
        return close_sparse(search.workspace.hashed.items + id)

    @cython.final
    cdef inline bint open(self, Search* search, Edge edge) noexcept nogil:
        return open_sparse(search.workspace.hashed.items + <Id>edge, edge)


@cython.no_gc
cdef class InDenseNodes:
    """An expander adds its own `g`, since it knows how many costs a cell has."""

    @cython.final
    cdef inline Index cell(self, Search* search, Id id) noexcept nogil:
        return id

    @cython.final
    cdef inline bint close(self, Search* search, Id id) noexcept nogil:
        cdef uint8_t* marks = search.workspace.dense.marks
        cdef uint8_t mark = marks[id]
        marks[id] = mark & MARK_DIRECTION | MARK_CLOSED
        return mark & MARK_OPEN != 0

    @cython.final
    cdef inline bint open(self, Search* search, Edge edge) noexcept nogil:
        cdef uint8_t* marks = search.workspace.dense.marks
        cdef uint8_t mark = marks[<Id>edge]
        marks[<Id>edge] = edge >> 32 | MARK_OPEN
        return mark >= MARK_CLOSED


@cython.no_gc
cdef class InIntegerKeys:
    """A key holds f, so the loop runs with no heuristic, and in the exact order of `DialQueue`."""

    @cython.final
    cdef inline Index cell(self, Search* search, Id id) noexcept nogil:
        return id

    @cython.final
    cdef inline double g(self, Search* search, Id id) noexcept nogil:
        return integer_f_of(search.workspace.dense.integer_keys[id]) * search.workspace.dense.unit

    @cython.final
    cdef inline bint close(self, Search* search, Id id) noexcept nogil:
        return integer_f_of(
            search.workspace.dense.integer_keys[id]
        ) == search.workspace.pacer.current

    @cython.final
    cdef inline bint open(self, Search* search, Edge edge) noexcept nogil:
        return False
