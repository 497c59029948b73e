# Uses: expanders/unit_steps.pxi

cimport cython
from libc.stdint cimport uint8_t, uint32_t

from gridstar._core.map.geometry cimport EAST, NORTH, SOUTH, WEST, Position, locate
from gridstar._core.map.view cimport exits_from
from gridstar._core.support.common cimport Index
from gridstar._core.workspace.nodes cimport CLOSED, Id, Node
from gridstar._core.workspace.plan cimport DENSE
from gridstar._core.workspace.search cimport Edge, Search, batch_size, room_for_edges

cdef enum:
    MAX_SETTLED = 1024  # Cells in one call.
    MAX_PENDING = 2 * MAX_SETTLED + 1


@cython.final
@cython.no_gc
cdef class EqualF:
    """For 4 moves and one cost, where jumps are too short to pay.

    A step towards the goal keeps f, so all the cells that such steps reach are final at once, and
    need no open list.
    """

    cdef inline void start(self, Search* search) noexcept nogil:
        pass

    cdef inline Node* node(self, Search* search, Id id) noexcept nogil:
        return search.workspace.stores[<int>DENSE].items + id

    cdef inline Index cell(self, Search* search, Id id) noexcept nogil:
        return id

    cdef inline int expand(self, Search* search, Id* batch, Index count) except -1 nogil:
        """Settle the cells of the batch's f, depth first but a batch at a time."""
        cdef Edge[MAX_PENDING] pending
        cdef Id[MAX_SETTLED] settled
        cdef uint8_t[MAX_SETTLED] away
        cdef Node* nodes = search.workspace.nodes.items
        cdef Edge* top = pending
        cdef Index i, done = 0, width = batch_size(search)
        cdef double step = search.view.cost_range.least
        cdef bint arrived = False
        for i in range(count):
            settled[i] = batch[i]
        search.statistics.expansions -= count
        while True:
            for i in range(done, count):
                top = close_nearer(search, settled[i], top, &away[i])
            done = count
            arrived = nodes[search.problem.goal.cell].mark >= search.workspace.nodes.generation
            if top == pending or arrived or count + width > MAX_SETTLED:
                break
            for i in range(min(top - pending, width)):
                top -= 1
                nodes[top.id].g, nodes[top.id].parent = nodes[top.parent].g + step, top.parent
                settled[count] = top.id
                count += 1
        search.statistics.expansions += count

        # Steps away come last, when few lead anywhere new. With the goal in hand, none matters.
        cdef Edge* first = room_for_edges(&search.workspace, 4 * count + (top - pending) + 1)
        cdef Edge* edges = first
        for i in range(0 if arrived else count):
            edges = mark_new(search, settled[i], away[i], edges)
        for i in range(top - pending):  # What is left goes on from the open list.
            nodes[pending[i].id].mark -= CLOSED
            edges[i] = pending[i]
        keep_edges(search, first, edges + (top - pending))
        return 0


cdef inline Edge* close_nearer(Search* search, Id cell, Edge* edges, uint8_t* away) noexcept nogil:
    """Close and list the cells that are one step nearer the goal, and give the other exits."""
    cdef Node* nodes = search.workspace.nodes.items
    cdef uint32_t closed = search.workspace.nodes.generation + CLOSED
    cdef Position here = locate(search.view.lattice, cell), goal = search.problem.goal
    cdef unsigned exits = exits_from(&search.view, cell, False)
    cdef unsigned across = (here.x < goal.x) << EAST | (here.x > goal.x) << WEST
    cdef unsigned down = (here.y < goal.y) << SOUTH | (here.y > goal.y) << NORTH
    edges[0] = Edge(cell + (1 if here.x < goal.x else -1), cell)
    edges += raise_mark(nodes + edges.id, exits & across != 0, closed)
    edges[0] = Edge(cell + search.view.lattice.stride * (1 if here.y < goal.y else -1), cell)
    edges += raise_mark(nodes + edges.id, exits & down != 0, closed)
    away[0] = exits & ~(across | down)
    return edges
