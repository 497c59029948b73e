# Expansion where every step costs the same, so that the first way found to a cell is often final.

cdef enum:
    LONGEST_SLIDE = 1024  # Cells.
    MOST_PENDING = 2 * LONGEST_SLIDE + 1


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


cdef inline int take_slides(Run run, const Id* wave, Index count) except -1 nogil:
    """Settle the cells that the wave slides to, depth first but a wave's width at a time."""
    cdef Edge[MOST_PENDING] pending
    cdef Id[LONGEST_SLIDE] settled
    cdef uint8_t[LONGEST_SLIDE] away
    cdef Node* nodes = &run.nodes.items[0]
    cdef Edge* top = pending
    cdef Index i, done = 0, width = wave_width(&run.pacer, run.buckets, run.expansions)
    cdef bint arrived = False
    for i in range(count):
        settled[i] = wave[i]
    run.expansions -= count
    while True:
        for i in range(done, count):
            top = mark_closer(run, settled[i], top, &away[i])
        done, arrived = count, nodes[run.goal.cell].mark >= run.nodes.stamp
        if top == pending or arrived or count + width > LONGEST_SLIDE:
            break
        for i in range(min(top - pending, width)):
            top -= 1
            nodes[top.id].g, nodes[top.id].parent = nodes[top.parent].g + run.cheapest, top.parent
            settled[count] = top.id
            count += 1
    run.expansions += count

    # Steps away come last, when few of them lead anywhere new; with the goal in hand, none matters.
    cdef Edge* first = run.room_for(4 * count + (top - pending) + 1)
    cdef Edge* edges = first
    for i in range(0 if arrived else count):
        edges = mark_new(run, settled[i], away[i], edges)
    for i in range(top - pending):  # What is left goes on from the queue.
        nodes[pending[i].id].mark -= CLOSED
        edges[i] = pending[i]
    keep_edges(run, first, edges + (top - pending))
    return 0


cdef inline Edge* mark_closer(Run run, Id cell, Edge* edges, uint8_t* away) noexcept nogil:
    """Close the cells that are one step nearer the goal, and give the other exits."""
    cdef Node* nodes = &run.nodes.items[0]
    cdef uint32_t closed = run.nodes.stamp + CLOSED
    cdef Place place = run.chart.locate(cell), goal = run.goal
    cdef unsigned exits = run.exits(cell)
    cdef unsigned across = (place.x < goal.x) << EAST | (place.x > goal.x) << WEST
    cdef unsigned down = (place.y < goal.y) << SOUTH | (place.y > goal.y) << NORTH
    edges[0] = Edge(cell + (1 if place.x < goal.x else -1), cell)
    edges += raise_mark(nodes + edges.id, exits & across != 0, closed)
    edges[0] = Edge(cell + run.chart.stride * (1 if place.y < goal.y else -1), cell)
    edges += raise_mark(nodes + edges.id, exits & down != 0, closed)
    away[0] = exits & ~(across | down)
    return edges


cdef inline Edge* mark_new(Run run, Id cell, unsigned exits, Edge* edges) noexcept nogil:
    """Add those of some steps that lead to cells never reached, and return the new end."""
    cdef Node* node = &run.nodes.items[cell]
    cdef uint32_t stamp = run.nodes.stamp
    cdef Index direction, stride = run.chart.stride
    cdef Index[4] offsets = [1, stride, -1, -stride]  # Constants spare the usual case some loads.
    for direction in range(4):
        edges[0] = Edge(cell + offsets[direction], cell)
        edges += raise_mark(node + offsets[direction], exits >> direction & 1, stamp)
    if run.chart.directions == 8:
        for direction in range(4, 8):
            edges[0] = Edge(cell + run.chart.offsets[direction], cell)
            edges += raise_mark(node + run.chart.offsets[direction], exits >> direction & 1, stamp)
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
