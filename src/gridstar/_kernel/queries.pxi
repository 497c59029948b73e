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
    run.stops = atlas.stops if has_links(run.board) else run.walls
    run.leads = atlas.leads if run.walls is atlas.walls else None
    return run.adopt(fastest_policy(run, suits_jumps(run, atlas.clutter())))


cdef int plan(Run run, Atlas atlas, list goals) except -1:
    """Choose the policies. Goals that a jump would miss, and extra costs, need stops of their own."""
    cdef Index i, within = <Index>run.within
    cdef Index extras = 0 if run.extra_cost is None else run.extra_cost.count
    cdef double stops = 9 * extras + (0 if run.goal.cell else len(goals) * (2.0 * within + 1) ** 2)
    if not stops:
        return plan_for_one_goal(run, atlas)
    if stops > MOST_OWN_STOPS or has_links(run.board):
        return run.adopt(fastest_policy(run, False))
    if not suits_jumps(run, atlas.clutter() + <Index>stops):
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
    """Search for the goals that are not ruled out, and return whether one was found."""
    if not within:
        goals = [goal for goal in goals if not atlas.rules_out(run.walls, start, goal)]
    if not goals:
        forget_question(run)
        return False
    aim(run, start, goals, within)
    plan(run, atlas, goals)
    solve(run)
    if not (run.found or within) and run.walls is atlas.walls and run.limit == DBL_MAX:
        atlas.note_failure(start, goals[0], run.expansions)
    return run.found != 0


cdef Id seek_nearest(Run run, Atlas atlas, Index start, list goals) except 0:
    """Return the end of the partial path."""
    cdef Sites sites = Sites(run.board, goals)
    cdef int _
    if len(goals) == 1 and run.limit == DBL_MAX:
        # A first try that fails teaches the regions which cells to pass over in the second.
        for _ in range(2 if run.walls is atlas.walls else 1):
            if seek(run, atlas, start, likely_ends(run, atlas, start, goals[0], sites), 0):
                return run.found
    forget_question(run)
    run.add_seed(start, 0)
    run.adopt(fastest_policy(run, False))
    solve(run)
    return nearest_node(run, sites)


cdef list likely_ends(Run run, Atlas atlas, Index start, Index goal, Sites sites):
    """Return the cells nearest a goal that are not ruled out; none if they are not near."""
    cdef Index x, y, cell, radius = 1
    cdef Area area
    cdef double gap, least
    cdef list ends
    while radius <= NEAR:
        # No cell outside this square is as near as `radius`.
        area = widened(run.chart, area_of(run.chart.locate(goal)), radius, radius)
        ends, least = [], radius
        for y in range(area.top, area.bottom):
            for x in range(area.left, area.right):
                cell = y * run.chart.stride + x
                if atlas.rules_out(run.walls, start, cell):
                    continue
                gap = sites.walk(cell, least + 1)
                if gap < least - SAME_GAP:
                    ends, least = [], gap
                if gap <= least + SAME_GAP:
                    ends.append(cell)
        if ends:
            return ends
        radius *= 2
    return []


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
