# Finds the cheapest path to some goals, and answers a local question locally.

from libc.float cimport DBL_MAX
from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from gridstar._core.engine.direct_walk cimport walk_directly
from gridstar._core.engine.goals cimport is_hopeful, list_ends, set_goals, stop_jumps_at
from gridstar._core.engine.worker cimport Goals, Worker, add_to, advance_counted, begin, run_slice
from gridstar._core.map.geometry cimport Lattice, Position, box_of, from_user, locate
from gridstar._core.planner cimport (
    compact_plan, first_goal_radius, probe_budget, suits_direct_walk, suits_near_goals, work_of,
)
from gridstar._core.search.astar cimport start
from gridstar._core.search.reconstruct cimport Route, reconstruct_path
from gridstar._core.support.common cimport Index
from gridstar._core.support.kd_tree cimport Box, gap
from gridstar._core.workspace.plan cimport JUMP_POINT
from gridstar._core.workspace.reached cimport g_of
from gridstar._core.workspace.search cimport Search

cdef enum Outcome:
    UNDECIDED
    FOUND
    REFUSED  # Without a search.
    EXHAUSTED  # The search ran out of cells, or of cost.
    ENCLOSED  # The probe ran out of cells. None that it reached can be reached from the start.


cdef inline Outcome find_nearest_goal(
    Worker* worker, Goals goals, Route* route
) except UNDECIDED nogil:
    """Among many goals, search for the near ones first, as far as no other could be cheaper."""
    cdef Search* search = &worker.search
    cdef double radius, limit = search.problem.cost_limit, step = search.view.cost_range.least
    cdef Goals near = goals
    cdef Outcome outcome
    cdef Position goal
    if goals.count == 1 and not goals.within:
        goal = from_user(search.view.lattice, goals.xy)
        if suits_direct_walk(search, goal) and walk_directly(search, goal, route):
            return FOUND
    if suits_near_goals(search, goals.count):
        radius = first_goal_radius(_list_near_goals(worker, goals, -1))
        near.xy, near.count = worker.near_goals.xy, worker.near_goals.count
        while radius * step < limit:
            _list_near_goals(worker, near, radius)
            near.xy, near.count = worker.near_goals.xy, worker.near_goals.count
            if 2 * near.count > goals.count:
                break
            search.problem.cost_limit = radius * step
            outcome = find_goals(worker, near, route)
            search.problem.cost_limit = limit
            if outcome == FOUND:
                return FOUND
            radius, near = 3 * radius, goals
    return find_goals(worker, goals, route)


cdef inline double _list_near_goals(Worker* worker, Goals goals, double radius) except -1 nogil:
    """List the goals whose range is at most so many steps away. Return the steps to the nearest.

    With a radius of -1, it lists at least those within `first_goal_radius`.
    """
    cdef const Lattice* lattice = worker.search.view.lattice
    cdef Position here = locate(lattice, worker.search.problem.start), cell
    cdef Box goal, unit = box_of(lattice, here, goals.extent)
    cdef double steps, least = INFINITY, most = INFINITY if radius < 0 else radius
    cdef Index i, across, down
    cdef int* xy
    worker.near_goals.count = 0
    for i in range(goals.count):
        cell = from_user(lattice, goals.xy + 2 * i)
        across, down = cell.x - here.x, cell.y - here.y
        if max(across, -across, down, -down) - goals.within - goals.extent > most:
            continue  # Nearly all are too far by this quicker measure.
        goal = box_of(lattice, cell, 0)
        steps = max(gap(lattice.steps, &unit, &goal) - goals.within, 0.0)
        least = min(least, steps)
        most = first_goal_radius(least) if radius < 0 else radius
        if steps <= most:
            xy = add_to(&worker.near_goals)
            xy[0], xy[1] = goals.xy[2 * i], goals.xy[2 * i + 1]
    return least


cdef inline Outcome find_goals(Worker* worker, Goals goals, Route* route) except UNDECIDED nogil:
    """Run A*, and beside it a much smaller search from the goals' side, until either ends.

    That probe settles a goal which is shut in, or dear to enter, before A* has flooded the map.
    """
    cdef Search* search = &worker.search
    cdef int64_t budget, before = worker.expansions
    cdef Outcome outcome = UNDECIDED
    cdef bint probing = False
    if not is_hopeful(worker, goals):
        return REFUSED
    set_goals(worker, goals)
    if search.problem.goals != NULL:
        stop_jumps_at(worker, goals)
    begin(search)
    while outcome == UNDECIDED:
        if run_slice(worker, search):
            outcome = _conclude(search, search.problem.cost_limit, EXHAUSTED, route)
        elif _advance_probe(worker, goals, probe_budget(search), &probing):
            outcome = _conclude(&worker.probe, search.problem.cost_limit, ENCLOSED, route)
    if outcome == EXHAUSTED and worker.is_partial and search.plan.expander == JUMP_POINT:
        # Jumps cross a map so quickly that the probe had little time, and it may yet save a flood.
        budget = work_of(&search.plan, search.statistics.expansions)
        if _advance_probe(worker, goals, budget, &probing):
            outcome = EXHAUSTED if worker.probe.workspace.found else ENCLOSED
    if outcome == ENCLOSED or (outcome == EXHAUSTED and search.problem.cost_limit == DBL_MAX):
        worker.wasted += work_of(&search.plan, worker.expansions - before)
    return outcome


cdef inline bint _advance_probe(
    Worker* worker, Goals goals, int64_t budget, bint* started
) except -1 nogil:
    """Let the probe's expansions come to a budget, and return whether it has finished."""
    cdef Search* probe = &worker.probe
    cdef double across = 2.0 * goals.within + goals.extent + 1
    if not started[0]:
        if goals.count * across * across > budget:
            return False
        probe.view, probe.problem = worker.search.view, worker.search.problem
        probe.problem.goal, probe.problem.goals = locate(
            probe.view.lattice, probe.problem.start
        ), NULL
        probe.problem.backward, probe.problem.cost_limit = True, DBL_MAX
        list_ends(worker, goals, &probe.workspace.sources)
        probe.plan = compact_plan(probe)
        start(probe, False)
        started[0] = True
    return advance_counted(worker, probe, budget - probe.statistics.expansions)


cdef inline Outcome _conclude(
    Search* search, double cost_limit, Outcome failure, Route* route
) except UNDECIDED nogil:
    if not search.workspace.found:
        return failure
    if g_of(search, search.workspace.found) > cost_limit:
        return EXHAUSTED
    reconstruct_path(search, search.workspace.found, route)
    return FOUND
