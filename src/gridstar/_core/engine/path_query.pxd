# The one recipe for a path, with any options or none. It keeps a local question local, however many
# goals and avoided cells lie far away.

from gridstar._core.engine.direct_walk cimport walk_directly
from gridstar._core.engine.partial_path cimport find_partial_path
from gridstar._core.engine.shortest_path cimport FOUND, UNDECIDED, Outcome, find_goals
from gridstar._core.engine.walk cimport Walk, clear_walk
from gridstar._core.engine.worker cimport Goals, Worker, add_to, place_unit
from gridstar._core.map.features cimport PORTALS
from gridstar._core.map.geometry cimport (
    Area, Lattice, Position, cell_count, from_user, holds, locate, whole_area, widened,
)
from gridstar._core.map.view cimport MapView
from gridstar._core.planner cimport (
    LOCALITY_SUPPORTS, MANY_AVOIDED, MANY_GOALS, NEAR_MARGIN, WINDOW_DIVISOR, supports,
)
from gridstar._core.search.flood cimport clear_flood
from gridstar._core.support.common cimport Index
from gridstar._core.support.gil cimport retake

# Replaces some goals with those of their ends that `in_sight` and `pass_only` allow.
ctypedef int (*AllowedEnds)(void* context, Goals* goals) except -1 nogil


cdef struct PathQuery:
    Index start
    Goals goals
    bint partial
    AllowedEnds allowed_ends  # NULL without those options.
    void* context


cdef inline PathQuery between(Index start, const int* goal) noexcept nogil:
    """Return the query for a whole path to one goal, whose x and y are given."""
    return PathQuery(start, Goals(goal, 1, 0, 0), False, NULL, NULL)


cdef inline int answer_path(Worker* worker, const PathQuery* query, Walk* walk) except -1 nogil:
    """Call this with the GIL. It lets go of it if the search proves long."""
    try:
        return find_path(worker, query, walk)
    finally:
        retake(&worker.gil)


cdef inline int find_path(Worker* worker, const PathQuery* query, Walk* walk) except -1 nogil:
    """Of many avoided cells, heed those near the ends first.

    The best path that ignores the others is still the best if it never comes near them.
    """
    cdef const Lattice* lattice = worker.search.view.lattice
    cdef Area window
    cdef bint avoids_many = worker.avoided.count >= MANY_AVOIDED or worker.avoided.mask != NULL
    if avoids_many and supports(LOCALITY_SUPPORTS | PORTALS, &worker.search.view):
        window = _window(lattice, query)
        if WINDOW_DIVISOR * cell_count(window) < lattice.size:
            _find_among(worker, query, widened(lattice, window, 1, worker.size), walk)
            if walk.xy == NULL or _stays_in(lattice, walk, window):
                return 0
            clear_walk(walk)
    return _find_among(worker, query, whole_area(lattice), walk)


cdef inline int _find_among(
    Worker* worker, const PathQuery* query, Area avoided, Walk* walk
) except -1 nogil:
    cdef const MapView* view = &worker.search.view
    cdef Goals goals = query.goals
    place_unit(worker, query.start, avoided)
    if goals.count == 1 and not goals.within and query.allowed_ends == NULL:
        if walk_directly(view, from_user(view.lattice, goals.xy), worker.cost_limit, walk):
            return 0
    clear_flood(&worker.flood)
    if goals.count >= MANY_GOALS and supports(LOCALITY_SUPPORTS, view):
        if _find_near_goal(worker, query, walk):
            return 0
    cdef Outcome outcome = _find_ends(worker, query, goals, worker.cost_limit, walk)
    if outcome != FOUND and query.partial:
        find_partial_path(worker, Goals(goals.xy, goals.count, 0, 0), outcome, walk)
    return 0


cdef inline bint _find_near_goal(
    Worker* worker, const PathQuery* query, Walk* walk
) except -1 nogil:
    """Search for the goals within a growing radius, at a cost that no other goal could beat."""
    cdef double radius = NEAR_MARGIN, step = worker.search.view.cost_range.least
    cdef Goals near = query.goals
    while radius * step < worker.cost_limit:
        _list_near_goals(worker, query.goals, radius)
        near.xy, near.count = worker.near_goals.xy, worker.near_goals.count
        if 2 * near.count > query.goals.count:
            break
        if near.count and _find_ends(worker, query, near, radius * step, walk) == FOUND:
            return True
        radius *= 3
    return False


cdef inline Outcome _find_ends(
    Worker* worker, const PathQuery* query, Goals goals, double cost_limit, Walk* walk
) except UNDECIDED nogil:
    if query.allowed_ends != NULL:
        query.allowed_ends(query.context, &goals)
    return find_goals(worker, goals, cost_limit, walk)


cdef inline int _list_near_goals(Worker* worker, Goals goals, double radius) except -1 nogil:
    """List the goals whose range is at most so many columns and rows away."""
    cdef Position here = locate(worker.search.view.lattice, worker.search.view.start)
    cdef Index i, across, down
    cdef int* xy
    radius += goals.within + goals.extent
    worker.near_goals.count = 0
    for i in range(goals.count):
        across, down = goals.xy[2 * i] - (here.x - 1), goals.xy[2 * i + 1] - (here.y - 1)
        if max(across, -across, down, -down) <= radius:
            xy = add_to(&worker.near_goals)
            xy[0], xy[1] = goals.xy[2 * i], goals.xy[2 * i + 1]
    return 0


cdef inline Area _window(const Lattice* lattice, const PathQuery* query) noexcept nogil:
    """Return the area round the start, and round the goal if there is one only."""
    cdef Position start = locate(lattice, query.start), goal = start
    if query.goals.count == 1:
        goal = from_user(lattice, query.goals.xy)
    cdef Area ends = Area(
        min(start.x, goal.x), min(start.y, goal.y),
        max(start.x, goal.x) + 1, max(start.y, goal.y) + 1
    )
    return widened(lattice, ends, NEAR_MARGIN, NEAR_MARGIN)


cdef inline bint _stays_in(const Lattice* lattice, const Walk* walk, Area window) noexcept nogil:
    cdef Index i
    for i in range(walk.length):
        if not holds(window, from_user(lattice, walk.xy + 2 * i)):
            return False
    return True
