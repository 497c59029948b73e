# The one recipe for a path, with any options or none.

from gridstar._core.engine.partial_path cimport find_partial_path
from gridstar._core.engine.shortest_path cimport FOUND, Outcome, find_nearest_goal
from gridstar._core.engine.worker cimport Goals, Worker, hold_avoided, start_from
from gridstar._core.map.geometry cimport (
    Area, Lattice, Position, cell_count, from_user, holds, locate, whole_area, widened,
)
from gridstar._core.planner cimport MANY_AVOIDED, WINDOW_MARGIN, suits_window
from gridstar._core.search.reconstruct cimport Route, clear_route
from gridstar._core.support.common cimport Index
from gridstar._core.support.gil cimport retake


cdef struct PathQuery:
    Index start
    Goals goals
    Goals ends  # Where a path may end. With `in_sight` they are listed; otherwise they are `goals`.
    bint partial


cdef inline PathQuery between(Index start, const int* goal) noexcept nogil:
    """Return the query for a whole path to one goal, whose x and y are given."""
    cdef Goals goals = Goals(goal, 1, 0, 0)
    return PathQuery(start, goals, goals, False)


cdef inline int answer_path(Worker* worker, const PathQuery* query, Route* route) except -1 nogil:
    """Call this with the GIL. It lets go of it if the search proves long."""
    try:
        return route_path(worker, query, route)
    finally:
        retake(&worker.gil)


cdef inline int route_path(Worker* worker, const PathQuery* query, Route* route) except -1 nogil:
    """Of many avoided cells, heed those near the ends first.

    The best path that ignores the others is still the best if it never comes near them.
    """
    cdef const Lattice* lattice = worker.search.view.lattice
    cdef Area window
    start_from(&worker.search, query.start)
    if worker.avoided.count >= MANY_AVOIDED or worker.avoided.mask != NULL:
        window = _span(lattice, query)
        if suits_window(lattice, cell_count(window)):
            hold_avoided(worker, widened(lattice, window, 1, worker.size))
            _find_path(worker, query, route)
            if route.xy == NULL or _stays_in(lattice, route, window):
                return 0
            clear_route(route)
    if worker.overlay != NULL:
        hold_avoided(worker, whole_area(lattice))
    return _find_path(worker, query, route)


cdef inline int _find_path(Worker* worker, const PathQuery* query, Route* route) except -1 nogil:
    cdef Outcome outcome = find_nearest_goal(worker, query.ends, route)
    if outcome != FOUND and query.partial:
        find_partial_path(worker, query.goals, outcome, route)
    return 0


cdef inline Area _span(const Lattice* lattice, const PathQuery* query) noexcept nogil:
    """Return the area round the start, and round the goal if there is one only."""
    cdef Position start = locate(lattice, query.start), goal = start
    if query.goals.count == 1:
        goal = from_user(lattice, query.goals.xy)
    cdef Area ends = Area(
        min(start.x, goal.x), min(start.y, goal.y),
        max(start.x, goal.x) + 1, max(start.y, goal.y) + 1
    )
    return widened(lattice, ends, WINDOW_MARGIN, WINDOW_MARGIN)


cdef inline bint _stays_in(const Lattice* lattice, const Route* route, Area window) noexcept nogil:
    cdef Index i
    for i in range(route.length):
        if not holds(window, from_user(lattice, route.xy + 2 * i)):
            return False
    return True


cdef inline bint strays(const Route* route) noexcept nogil:
    """Return whether a path leaves the rectangle that its ends span."""
    cdef const int* first = route.xy
    cdef const int* last = route.xy + 2 * route.length - 2
    cdef Index i
    for i in range(2 * route.length):
        if <Index>(first[i] - first[i & 1]) * (first[i] - last[i & 1]) > 0:
            return True
    return False
