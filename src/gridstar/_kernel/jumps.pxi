# Expansion by jumps, for maps of one cost (Harabor and Grastien's jump point search).
#
# Of the many equally cheap paths, only the one that takes its *leading* steps as early as it can is
# searched: diagonal ones with 8 moves, vertical ones with 4. Such a path goes back from a straight
# run to leading steps only at the corner of a wall, so no other cell needs a node. A *sweep* walks
# in a leading direction, and from each of its cells *scans* two lines for those corners.
#
# That holds where the ground is regular. A jump ends on any *stop*, such as a cell beside a fence,
# and goes on from there by single moves.

cdef inline int take_jumps(Run run, Id id) except -1 nogil:
    cdef Place place = run.chart.locate(run.nodes.states.items[id])
    if is_stop(run, place.cell):
        return take_detours(run, id)
    cdef double g = run.nodes.items[id].g
    cdef int direction, arrival = run.nodes.items[id].mark & DIRECTION
    cdef unsigned onward = run.jumps.onward[arrival][run.walls.around(place.cell)]
    while onward:
        direction = lowest_bit(onward)
        onward &= onward - 1
        if direction >= 4:
            sweep_diagonal(run, place, g, id, direction)
        elif not direction & 1:
            scan_row(run, place.cell, g, id, direction)
        elif run.chart.directions == 4:
            sweep_column(run, place, g, id, direction)
        else:
            scan_column(run, place.cell, run.chart.by_column(place), g, id, direction)
    return 0


cdef int sweep_column(Run run, Place place, double g, Id parent, int direction) except -1 nogil:
    """Sweep up to a word of cells at once, and scan from those that have a lead."""
    cdef Index dy = 2 - direction, to_row = (run.goal.y - place.y) * dy, stride = run.chart.stride
    cdef Index bit = run.chart.by_column(place), down
    cdef Index most = to_row if place.x == run.goal.x and to_row > 0 else sweep_limit(run, to_row)
    most = min(most, 55)
    if run.stops is not run.walls:
        most = min(most, 1 + clear_run(run.stops, bit, direction, most))
    cdef Index steps = clear_run(run.walls, bit, direction, most)
    cdef Index top = 1 if direction == SOUTH else -steps

    cdef uint64_t east = bit_at(steps) - 1, west = east, goal_row = 0
    if run.leads is not None:
        if unlikely(0 < to_row <= steps):
            goal_row = bit_at(to_row * dy - top)
        east &= run.leads.at(EAST, bit + top) | goal_row
        west &= run.leads.at(WEST, bit + top) | goal_row
    cdef double step = dy * run.cheapest
    while east:
        down, east = top + lowest_bit(east), east & (east - 1)
        scan_row(run, place.cell + down * stride, g + down * step, parent, EAST)
    while west:
        down, west = top + lowest_bit(west), west & (west - 1)
        scan_row(run, place.cell + down * stride, g + down * step, parent, WEST)
    if steps == most:
        land(run, place.cell + steps * dy * stride, g + steps * run.cheapest, parent, direction)
    return 0


cdef int sweep_diagonal(Run run, Place place, double g, Id parent, int direction) except -1 nogil:
    cdef Index dx = DX[direction], dy = DY[direction], steps = 0
    cdef int across = 1 - dx, down = 2 - dy  # The two straight directions.
    cdef Index to_column = (run.goal.x - place.x) * dx, to_row = (run.goal.y - place.y) * dy
    cdef Index towards = min(to_column, to_row)
    cdef Index most = towards if to_row == to_column > 0 else sweep_limit(run, towards)
    cdef Index cell = place.cell, cell_step = run.chart.offsets[direction]
    cdef Index bit = run.chart.by_column(place), bit_step = dx * run.chart.lines + dy
    cdef double step = run.cheapest * run.chart.factors[direction]
    cdef bint scans_all = run.leads is None
    cdef unsigned onward
    while True:
        steps, cell, bit = steps + 1, cell + cell_step, bit + bit_step
        onward = run.jumps.onward[direction][run.walls.around(cell)]
        if steps == most or onward & ~run.jumps.natural[direction] or is_stop(run, cell):
            return land(run, cell, g + steps * step, parent, direction)
        if scans_all or steps == to_row or run.leads.at(across, bit) & 1:
            scan_row(run, cell, g + steps * step, parent, across)
        if scans_all or steps == to_column or run.leads.at(down, cell) & 1:
            scan_column(run, cell, bit, g + steps * step, parent, down)
        if not onward >> direction & 1:
            return 0


cdef inline Index sweep_limit(Run run, Index towards_goal) noexcept nogil:
    """Steps towards the goal keep f. After some others, the rest of a sweep can wait its turn.

    They are few at first, so that a short query on a large open map does little work.
    """
    return max(towards_goal, 0) + 3 + min(run.expansions >> 1, 100)


cdef inline int scan_row(Run run, Index cell, double g, Id parent, int direction) except -1 nogil:
    cdef Line line = Line(
        &run.walls.rows[MARGIN], &run.stops.rows[MARGIN], run.walls.row_pitch, cell, run.goal.cell
    )
    cdef Index steps = scan(line, direction, run.chart.cuts_corners)
    cell += steps * (1 - direction)
    return land(run, cell, g + steps * run.cheapest, parent, direction) if steps else 0


cdef inline int scan_column(
    Run run, Index cell, Index bit, double g, Id parent, int direction
) except -1 nogil:
    cdef Line line = Line(
        &run.walls.columns[MARGIN], &run.stops.columns[MARGIN], run.walls.column_pitch,
        bit, run.goal_by_column,
    )
    cdef Index steps = scan(line, direction, run.chart.cuts_corners)
    cell += steps * run.chart.offsets[direction]
    return land(run, cell, g + steps * run.cheapest, parent, direction) if steps else 0


cdef inline int land(Run run, Index cell, double g, Id parent, int direction) except -1 nogil:
    return run.offer(run.nodes.claim_sparse(cell), g, parent, direction)


cdef inline bint is_stop(Run run, Index cell) noexcept nogil:
    return run.stops is not run.walls and run.stops.has(cell)
