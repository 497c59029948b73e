# Reads paths and reached states out of a run.

cdef double SAME_GAP = 1e-9  # Two walks that differ by less are equally long.


cdef int trace(Run run, Id end, Route* route) except -1 nogil:
    """Give the walk from a seed to a state, with the cells inside each jump filled in."""
    route.length, route.cost = walk_back(run, end, NULL), run.nodes.items[end].g
    route.xy = allocate_cells(route.length)
    walk_back(run, end, route.xy + 2 * route.length)
    return 0


cdef inline Index walk_back(Run run, Id id, int* xy) noexcept nogil:
    """Count the cells back to the seed, and write them downwards from `xy` unless it is NULL."""
    cdef Place place = run.chart.locate(run.cell(id)), before
    cdef Index length = 1, across, down, leading, straight
    cdef int dx, dy
    cdef bint diagonals = run.chart.directions == 8
    cdef Id parent = run.nodes.parent(id)
    while parent != id:
        before = run.chart.locate(run.cell(parent))
        if run.policy.moves == JUMPS and run.nodes.items[id].mark & DIRECTION != NO_DIRECTION:
            # A jump is some leading steps and then some straight ones.
            dx, dy = sign(before.x - place.x), sign(before.y - place.y)
            across, down = dx * (before.x - place.x), dy * (before.y - place.y)
            leading = min(across, down) if diagonals else down
            straight = max(across, down) - leading if diagonals else across
            if across > down or not diagonals:
                xy = write_line(xy, &place, dx, 0, straight)
            else:
                xy = write_line(xy, &place, 0, dy, straight)
            xy = write_line(xy, &place, dx * diagonals, dy, leading)
            length += straight + leading
        else:
            xy = write_line(xy, &place, 0, 0, 1)
            length += 1
        place, id, parent = before, parent, run.nodes.parent(parent)
    write_line(xy, &place, 0, 0, 1)
    return length


cdef inline int sign(Index number) noexcept nogil:
    return (number > 0) - (number < 0)


cdef inline int* write_line(int* xy, Place* place, int dx, int dy, Index count) noexcept nogil:
    cdef int x = place.x - 1, y = place.y - 1
    cdef Index _
    if xy == NULL:
        return NULL
    for _ in range(count):
        xy -= 2
        xy[0], xy[1] = x, y
        x, y = x + dx, y + dy
    place.x, place.y = x + 1, y + 1
    return xy


cdef Numbers reached_states(Run run):
    """Return the states in order."""
    cdef Numbers states = Numbers()
    cdef Index id
    for id in range(first_id(run), last_id(run) + 1):
        if run.nodes.is_reached(id):
            states.append(run.nodes.state(id))
    if run.nodes.sparse:
        states.sort()
    return states


cdef inline Index first_id(Run run) noexcept nogil:
    """With `last_id`, bound the nodes reached. Among dense ones, only a flood keeps track."""
    return 1 if run.nodes.sparse else run.lowest


cdef inline Index last_id(Run run) noexcept nogil:
    return run.nodes.states.count - 1 if run.nodes.sparse else run.highest


cdef Id nearest_node(Run run, Sites goals) noexcept:
    """Return the reached node that is nearest a goal, and the cheapest of any that tie."""
    cdef Node* nodes = &run.nodes.items[0]
    cdef Index id, best = 0
    cdef double gap, least = INFINITY
    with nogil:
        for id in range(first_id(run), last_id(run) + 1):
            if run.nodes.is_reached(id):
                gap = goals.walk(run.cell(id), least + 1)
                if gap < least - SAME_GAP or (
                    gap <= least + SAME_GAP and nodes[id].g < nodes[best].g
                ):
                    best, least = id, gap
    return best
