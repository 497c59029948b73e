# Reads paths and reached states out of a run.

cdef int trace(Run run, State end, Route* route) except -1 nogil:
    """Give the walk from a seed to a state, with the cells inside each jump filled in."""
    route.length, route.cost = walk_back(run, end, NULL), run.nodes.find(end).g
    route.xy = allocate_cells(route.length)
    walk_back(run, end, route.xy + 2 * route.length)
    return 0


cdef inline Index walk_back(Run run, State state, int* xy) noexcept nogil:
    """Count the cells back to the seed, and write them downwards from `xy` unless it is NULL."""
    cdef Place place = run.chart.locate(state >> run.axis_bits), before
    cdef Index length = 1, across, down, leading, straight
    cdef int dx, dy
    cdef bint diagonals = run.chart.directions == 8
    cdef State parent = run.nodes.find(state).parent
    while parent != state:
        before = run.chart.locate(parent >> run.axis_bits)
        if run.policy.moves == JUMPS:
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
        place, state, parent = before, parent, run.nodes.find(parent).parent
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
    """Return the states in order. For dense nodes, the search must have expanded them all."""
    cdef Numbers states = Numbers()
    cdef Nodes nodes = run.nodes
    cdef Index i
    if nodes.sparse:
        for i in range(nodes.keys.shape[0]):
            if nodes.is_reached(&nodes.items[i]):
                states.append(nodes.keys[i])
        states.sort()
    else:
        for i in range(run.lowest, <Index>run.highest + 1):
            if nodes.is_reached(&nodes.items[i]):
                states.append(i)
    return states


cdef State nearest_state(Run run, Sites goals) except? 0:
    """Return the reached state that is nearest a goal, and the cheapest of any that tie."""
    cdef Numbers states = reached_states(run)
    cdef State state, best = 0
    cdef double gap, least = INFINITY
    cdef Index i
    with nogil:
        for i in range(states.count):
            state = states.items[i]
            gap = goals.walk(state >> run.axis_bits, least + 1)
            if gap < least - 1e-9 or (
                gap <= least + 1e-9 and run.nodes.find(state).g < run.nodes.find(best).g
            ):
                best, least = state, gap
    return best
