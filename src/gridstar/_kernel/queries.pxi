# Sets a run up for each kind of question, and answers it.

cdef enum:
    MOST_OWN_STOPS = 1 << 14
    NEAR = 64  # How far from its goal a partial path's end is looked for before the map is flooded.


cdef inline int equip(Run run, Atlas atlas) except -1:
    """Make a run see the board as a query without options does, with no question yet."""
    cdef Board board = atlas.board
    run.walls, run.landmarks = atlas.walls, atlas.landmarks
    run.dearest = board.census.dearest or 1  # The census of a map of walls is empty.
    run.cheapest = min(board.census.cheapest, run.dearest)
    if run.cheapest == run.dearest:
        run.costs, run.cost_mask = &run.cheapest, 0
    else:
        run.costs, run.cost_mask = &board.costs[0], board.cost_mask
    run.portals = atlas.portal_table(False) if board.portals else None
    run.backward = run.exhaustive = run.evened = False
    run.turn_cost, run.axis_bits, run.limit = 0, 0, DBL_MAX
    forget_question(run)
    return 0


cdef inline void forget_question(Run run) noexcept:
    run.seed_count, run.goal, run.sites = 0, Place(0, 0, 0), None
    run.found = run.expansions = 0


cdef int apply_options(Run run, Atlas atlas, query) except -1:
    """Apply a query's options. The caller gives `run.walls` back to the atlas."""
    run.limit, run.turn_cost = min(<double>query.limit, DBL_MAX), query.turn_cost
    if run.turn_cost:
        run.axis_bits = 1 if run.chart.axis_count == 2 else 2
    if query.extra_cost:
        run.extra_cost = table_of_costs(query.extra_cost)
    run.walls = atlas.lend_walls(query)
    return 0


cdef int aim(Run run, Index start, list goals, Index within) except -1:
    forget_question(run)
    run.add_seed(start, 0)
    run.within = within
    if len(goals) == 1 and not within:
        run.goal = run.chart.locate(goals[0])
    if not run.goal.cell or run.portals is not None or run.exhaustive:
        run.sites = Sites(run.board, goals)
        run.beacons.aim(run.sites.beacons(run.board, within, run.cheapest), run.cheapest)
    return 0


cdef inline int plan_for_one_goal(Run run, Atlas atlas) except -1:
    cdef Index stops = 6 * len(run.board.fences) + len(run.board.portals)  # Roughly.
    run.stops = atlas.stops if stops else run.walls
    run.leads = atlas.leads if run.walls is atlas.walls else None
    return run.adopt(fastest_policy(run, suits_jumps(run, atlas.texture, stops)))


cdef int plan(Run run, Atlas atlas, list goals) except -1:
    """Choose the policies. Jumps need stops of their own for extra costs and for many goals."""
    cdef Index i, within = <Index>run.within
    cdef Index extras = 0 if run.extra_cost is None else run.extra_cost.count
    cdef double stops = 9 * extras + (0 if run.goal.cell else len(goals) * (2.0 * within + 1) ** 2)
    if not stops:
        return plan_for_one_goal(run, atlas)
    if stops > MOST_OWN_STOPS or has_links(run.board) or not suits_jumps(run, atlas.texture, stops):
        return run.adopt(fastest_policy(run, False))

    if run.own_stops is None:
        run.own_stops = Bitmap(run.chart)
    run.stops, run.leads = run.own_stops, None
    run.stops.release()
    for i in range(extras):
        run.stops.hold(run.extra_cost.items[i + 1].cell, 1, 1)
    if not run.goal.cell:
        for goal in goals:
            run.stops.hold(goal, within, within)
    return run.adopt(fastest_policy(run, True))


cdef bint seek(Run run, Atlas atlas, Index start, list goals, Index within) except -1:
    """Search for the goals, and return whether one was found.

    What the regions know depends on earlier searches. So they may save a search, but never change
    one by dropping a goal: that could break a tie another way.
    """
    cdef Index hopeful = 0
    if not within:
        goals = [goal for goal in goals if goal == start or not run.walls.has(goal)]
        for goal in goals:
            if not atlas.rules_out(run.walls, start, goal):
                hopeful = goal
                break
        else:
            forget_question(run)
            return False
    aim(run, start, goals, within)
    plan(run, atlas, goals)
    solve(run)
    if hopeful and not run.found and run.walls is atlas.walls and run.limit == DBL_MAX:
        atlas.note_failure(start, hopeful, run.expansions)
    return run.found != 0


cdef Id seek_nearest(Run run, Atlas atlas, Index start, list goals) except 0:
    """Return the end of the partial path."""
    cdef Sites sites = Sites(run.board, goals)
    # On the plain map, each try that fails teaches the regions which cells to pass over next.
    cdef bint learns = run.walls is atlas.walls and run.extra_cost is None
    learns &= not has_links(run.board)
    while len(goals) == 1 and run.limit == DBL_MAX:
        ends = likely_ends(run, atlas if learns else None, start, goals[0], sites)
        if seek(run, atlas, start, ends, 0):
            return run.found
        if not (ends and learns):
            break
    forget_question(run)
    run.add_seed(start, 0)
    run.adopt(fastest_policy(run, False))
    solve(run)
    return nearest_node(run, sites)


cdef list likely_ends(Run run, Atlas atlas, Index start, Index goal, Sites sites):
    """Return the cells as near a goal as the nearest that may be reached, if that is near."""
    cdef Index cell, radius = 1
    cdef double least = INFINITY
    cdef Numbers cells = Numbers()
    # No cell outside a square is as near as its radius.
    while least > radius // 2:
        if radius > NEAR:
            return []
        list_square(cells, run.chart, goal, radius)
        for cell in cells.items[:cells.count]:
            if cell == start or not run.walls.has(cell):
                if atlas is None or not atlas.rules_out(run.walls, start, cell):
                    least = sites.walk(cell, least)
        radius *= 2
    return [
        cell for cell in cells.items[:cells.count]
        if fabs(sites.walk(cell, INFINITY) - least) <= SAME_GAP
    ]


cdef int list_square(Numbers cells, Chart chart, Index centre, Index radius) except -1:
    cdef Area area = widened(chart, area_of(chart.locate(centre)), radius, radius)
    cdef Index x, y
    cells.count = 0
    for y in range(area.top, area.bottom):
        for x in range(area.left, area.right):
            cells.append(y * chart.stride + x)
    return 0


cdef int flood(Run run, Atlas atlas, dict seeds, bint backward) except -1:
    """Find the cheapest walks from the seeds, or to those that are open if `backward`."""
    run.backward = backward
    if run.portals is not None:
        run.portals = atlas.portal_table(backward)
    for cell, g in seeds.items():
        if <double>g <= run.limit and not (backward and run.walls.has(cell)):
            run.add_seed(cell, g)
    run.adopt(fastest_policy(run, False))
    return solve(run)
