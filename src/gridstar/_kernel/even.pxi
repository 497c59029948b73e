# Expansion where every step costs the same, so that the first way found to a cell is often final.

cdef enum:
    LONGEST_SLIDE = 1024  # Cells.


@cython.final
cdef class Ripples:
    """Breadth-first search: with no goal, and seeds of one value, no cell is ever improved."""


@cython.final
cdef class Slides:
    """For 4 moves where jumps are too short to pay. A step towards the goal keeps f, so all the
    cells that such steps reach are final at once, and need no queue."""


cdef inline int take_ripples(Run run, const Id* wave, Index count) except -1 nogil:
    cdef Edge* first = run.room_for(8 * count + 1)
    cdef Edge* edges = first
    cdef Index i
    for i in range(count):
        edges = mark_new(run, wave[i], run.exits(wave[i]), edges)
    keep_edges(run, first, edges)
    return 0


cdef inline int take_slide(Run run, Id start) except -1 nogil:
    cdef Edge[LONGEST_SLIDE + 2] pending
    cdef Id[LONGEST_SLIDE] settled
    cdef uint8_t[LONGEST_SLIDE] away
    cdef Node* nodes = &run.nodes.items[0]
    cdef uint32_t closed = run.nodes.stamp + CLOSED
    cdef Index i, top = 0, count = 0, stride = run.chart.stride
    cdef Place place, goal = run.goal
    cdef unsigned exits, towards
    cdef Id cell = start
    while True:
        place, exits = run.chart.locate(cell), run.exits(cell)
        towards = (
            (place.x < goal.x) << EAST | (place.y < goal.y) << SOUTH
            | (place.x > goal.x) << WEST | (place.y > goal.y) << NORTH
        )
        settled[count], away[count] = cell, exits & ~towards
        count, exits = count + 1, exits & towards
        pending[top] = Edge(cell + (1 if place.x < goal.x else -1), cell)
        top += raise_mark(nodes + pending[top].id, exits & 5 != 0, closed)
        pending[top] = Edge(cell + (stride if place.y < goal.y else -stride), cell)
        top += raise_mark(nodes + pending[top].id, exits & 10 != 0, closed)
        if not top or count == LONGEST_SLIDE or pending[top - 1].id == goal.cell:
            break
        top -= 1
        cell = pending[top].id
        nodes[cell].parent = pending[top].parent
        nodes[cell].g = nodes[pending[top].parent].g + run.cheapest
    run.expansions += count - 1

    # Steps away come last, when few of them lead anywhere new; with the goal in hand, none matters.
    cdef Edge* first = run.room_for(4 * count + top + 1)
    cdef Edge* edges = first
    if not (top and pending[top - 1].id == goal.cell):
        for i in range(count):
            edges = mark_new(run, settled[i], away[i], edges)
    for i in range(top):
        nodes[pending[i].id].mark -= CLOSED
        edges[i] = pending[i]
    keep_edges(run, first, edges + top)
    return 0


cdef inline Edge* mark_new(Run run, Id cell, unsigned exits, Edge* edges) noexcept nogil:
    """Add those of some steps that lead to cells never reached, and return the new end."""
    cdef Node* node = &run.nodes.items[cell]
    cdef uint32_t stamp = run.nodes.stamp
    cdef Index direction, stride = run.chart.stride
    cdef Index[8] offsets = [1, stride, -1, -stride, stride + 1, stride - 1, -stride - 1, 1 - stride]
    for direction in range(4):
        edges[0] = Edge(cell + offsets[direction], cell)
        edges += raise_mark(node + offsets[direction], exits >> direction & 1, stamp)
    if run.chart.directions == 8:
        for direction in range(4, 8):
            edges[0] = Edge(cell + offsets[direction], cell)
            edges += raise_mark(node + offsets[direction], exits >> direction & 1, stamp)
    return edges


cdef inline bint raise_mark(Node* node, uint32_t legal, uint32_t mark) noexcept nogil:
    """Give a node a mark if the step is legal and its own is lower, with no branch."""
    cdef uint32_t old = node.mark
    mark &= 0 - legal
    node.mark = max(old, mark)
    return old < mark


cdef inline void keep_edges(Run run, const Edge* first, const Edge* stop) noexcept nogil:
    cdef Node* nodes = &run.nodes.items[0]
    run.improved_count += stop - first
    while first != stop:
        nodes[first.id].g = nodes[first.parent].g + run.cheapest
        first += 1
