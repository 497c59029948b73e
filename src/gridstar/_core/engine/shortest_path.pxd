# Finds the cheapest path to some goals, and gives up early if there is none.
#
# Two helpers take turns with a search that is slow to arrive. The *probe* searches backward from
# the goals. It settles a goal that is shut in, or expensive to enter, before A* has covered the
# map. The flood fill shows when the goals lie in another large part of the map.

from libc.float cimport DBL_MAX
from libc.stdint cimport int64_t

from gridstar._core.engine.goals cimport (
    break_jumps_at, is_hopeful, list_ends, most_ends, pose_problem,
)
from gridstar._core.engine.kernels cimport advance, begin, g_of, trace_path
from gridstar._core.engine.walk cimport Walk
from gridstar._core.engine.worker cimport Goals, Worker
from gridstar._core.map.geometry cimport locate
from gridstar._core.planner cimport (
    MAX_LANDMARK_ENDS, first_plan, flood_budget, has_landmarks, probe_budget, revise_plan,
    single_plan, slice_end, work_of,
)
from gridstar._core.problem cimport Problem, has_goal
from gridstar._core.search.flood cimport advance_flood, is_finished, is_flooded
from gridstar._core.support.gil cimport checkpoint
from gridstar._core.workspace.nodes cimport Id
from gridstar._core.workspace.search cimport Search

cdef enum Outcome:
    UNDECIDED
    FOUND
    REFUSED  # The walls, the components or the flood rule out every goal.
    EXHAUSTED  # The search ran out of cells, or of cost.
    ENCLOSED  # The probe ran out of cells. None that it reached can be reached from the start.


cdef inline Outcome find_goals(
    Worker* worker, Goals goals, double cost_limit, Walk* walk
) except UNDECIDED nogil:
    cdef Search* search = &worker.search
    cdef int64_t before = worker.work
    cdef Outcome outcome = UNDECIDED
    cdef bint probing = False
    if not is_hopeful(worker, goals):
        return REFUSED
    pose_problem(worker, goals, cost_limit)
    if not has_goal(&search.problem):
        return REFUSED
    if search.problem.goals != NULL:
        break_jumps_at(worker, goals)
        if has_landmarks(&search.view) and most_ends(goals) <= MAX_LANDMARK_ENDS:
            list_ends(worker, goals)
            worker.goal_set.ends = &worker.ends
    search.plan = first_plan(search)
    begin(worker, search)
    while outcome == UNDECIDED:
        if _run_slice(worker, search):
            outcome = _conclude(worker, search, cost_limit, EXHAUSTED, walk)
        elif _advance_probe(worker, goals, &probing):
            outcome = _conclude(worker, &worker.probe, cost_limit, ENCLOSED, walk)
        elif _advance_flood(worker) and not is_hopeful(worker, goals):
            outcome = REFUSED
    if outcome != FOUND and (outcome != EXHAUSTED or cost_limit == DBL_MAX):
        worker.wasted += worker.work - before
    return outcome


cdef inline bint _run_slice(Worker* worker, Search* search) except -1 nogil:
    """Advance a search a little, by a better plan if need be. Return whether it is over."""
    cdef bint finished = advance(worker, search, slice_end(search))
    cdef Id latest = search.found or search.latest
    if revise_plan(search, finished, g_of(search, latest) if latest else 0):
        begin(worker, search)
    elif finished:
        return True
    checkpoint(&worker.gil)
    return False


cdef inline bint _advance_probe(Worker* worker, Goals goals, bint* started) except -1 nogil:
    """Give the probe its share of the work so far, and return whether it has finished."""
    cdef Search* probe = &worker.probe
    cdef int64_t budget = probe_budget(&worker.search)
    if not started[0]:
        if most_ends(goals) > budget:
            return False
        list_ends(worker, goals)
        probe.view, started[0] = worker.search.view, True
        probe.problem = Problem(
            &worker.end_values, True, locate(probe.view.lattice, probe.view.start), NULL, DBL_MAX
        )
        probe.plan = single_plan(probe)
        begin(worker, probe)
    return advance(worker, probe, budget // work_of(&probe.plan))


cdef inline bint _advance_flood(Worker* worker) except -1 nogil:
    """Do the same for the flood, which stops once it has come to a lone goal."""
    cdef int64_t before = worker.flood.work, budget = flood_budget(&worker.search)
    if not budget or is_finished(&worker.flood):
        return False
    if not is_flooded(&worker.flood, worker.search.problem.goal.cell):
        advance_flood(&worker.flood, &worker.search.view, budget)
    worker.work += worker.flood.work - before
    return is_finished(&worker.flood)


cdef inline Outcome _conclude(
    Worker* worker, const Search* search, double cost_limit, Outcome failure, Walk* walk
) except UNDECIDED nogil:
    if not search.found:
        return failure
    if g_of(search, search.found) > cost_limit:
        return EXHAUSTED
    trace_path(worker, search, search.found, walk)
    return FOUND
