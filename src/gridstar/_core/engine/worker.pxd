# All that one query at a time needs, and how a search is driven to its end.

from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport free

from gridstar._core.map.components cimport Components
from gridstar._core.map.geometry cimport Area, Position, area_of, from_user, holds, widened
from gridstar._core.map.overlay cimport Overlay, hold
from gridstar._core.planner cimport first_plan, revise_plan, slice_size
from gridstar._core.search.astar cimport advance, free_search, start
from gridstar._core.support.common cimport Index, reserve
from gridstar._core.support.gil cimport Gil, checkpoint
from gridstar._core.support.hash_table cimport HashTable, free_table
from gridstar._core.support.kd_tree cimport KdTree, free_tree
from gridstar._core.workspace.sparse_nodes cimport SparseNodes, free_sparse_nodes
from gridstar._core.workspace.problem cimport GoalSet, add_source
from gridstar._core.workspace.search cimport Search


cdef struct Points:
    int* xy  # The user's x and y of each in turn.
    Index count, capacity


cdef struct Goals:
    const int* xy
    Index count
    Index within, extent  # As in `GoalSet`.


cdef struct Avoided:
    # The model's `CellSet`: a list, or else a mask.
    const int* xy
    Index count
    const uint8_t* mask
    Index x_step, y_step


cdef struct Worker:
    Search search
    Search probe  # From the goal's side.
    Search flood  # From the start, while a partial path's end is looked for.
    Gil gil

    Overlay* overlay  # NULL unless the query may need walls or stops of its own.
    const Components* components  # NULL until the map is labelled.
    Avoided avoided
    Index size  # The unit's.
    bint is_partial
    Index option_stops, stops_before_goals  # Those held, and those counted, before any for goals.
    HashTable extra_costs, dead_ends

    GoalSet goal_set
    Points near_goals, ring
    KdTree targets  # What a partial path tries to get near.
    SparseNodes enclosed  # The cells that probes have shown to be cut off from the start.

    int64_t expansions  # By all of the query's searches.
    int64_t wasted  # The work of those that labelled components might have saved.


cdef inline void free_worker(Worker* worker) noexcept:
    free_search(&worker.search)
    free_search(&worker.probe)
    free_search(&worker.flood)
    free_table(&worker.extra_costs)
    free_table(&worker.dead_ends)
    free_tree(&worker.goal_set.tree)
    free_tree(&worker.targets)
    free(worker.near_goals.xy)
    free(worker.ring.xy)
    free_sparse_nodes(&worker.enclosed)


cdef inline int* add_to(Points* points) except NULL nogil:
    """Return where to write one more point."""
    reserve(&points.xy, &points.capacity, points.count + 1, 2 * sizeof(int))
    points.count += 1
    return points.xy + 2 * points.count - 2


cdef inline int hold_avoided(Worker* worker, Area window) except -1 nogil:
    """Make walls of the avoided cells that lie in a window."""
    cdef const Avoided* avoided = &worker.avoided
    cdef int[2] xy
    cdef Index i, x, y
    for i in range(avoided.count):
        _hold_wall(worker, avoided.xy + 2 * i, window)
    for y in range(window.top - 1, 0 if avoided.mask == NULL else window.bottom - 1):
        for x in range(window.left - 1, window.right - 1):
            if avoided.mask[x * avoided.x_step + y * avoided.y_step]:
                xy[0], xy[1] = x, y
                _hold_wall(worker, xy, window)
    if worker.overlay != NULL:
        show_changed_lines(worker)
    return 0


cdef inline int _hold_wall(Worker* worker, const int* xy, Area window) except -1 nogil:
    cdef Position cell = from_user(worker.search.view.lattice, xy)
    if holds(window, cell):
        window = widened(worker.search.view.lattice, area_of(cell), worker.size - 1, 0)
        hold(worker.overlay, &worker.overlay.walls, window)
    return 0


cdef inline void show_changed_lines(Worker* worker) noexcept nogil:
    if worker.overlay.changed.right:
        worker.search.view.changed_rows = worker.overlay.changed_rows
        worker.search.view.changed_columns = worker.overlay.changed_columns


cdef inline int start_from(Search* search, Index cell) except -1 nogil:
    """Make a cell the one source."""
    search.workspace.sources.count, search.problem.start = 0, cell
    return add_source(&search.workspace.sources, cell, 0)


cdef inline int begin(Search* search) except -1 nogil:
    search.plan = first_plan(search)
    return start(search, False)


cdef inline bint run_slice(Worker* worker, Search* search) except -1 nogil:
    """Advance a search a little, by a better plan if need be. Return whether it is over."""
    cdef bint finished = advance_counted(worker, search, slice_size(search))
    if revise_plan(search, finished):
        start(search, False)
    elif finished:
        return True
    checkpoint(&worker.gil)
    return False


cdef inline bint advance_counted(
    Worker* worker, Search* search, int64_t expansions
) except -1 nogil:
    cdef int64_t before = search.statistics.expansions
    cdef bint finished = advance(search, expansions)
    worker.expansions += search.statistics.expansions - before
    return finished


cdef inline int run_dijkstra(Worker* worker) except -1 nogil:
    """Reach all that the sources can."""
    worker.search.problem.goal.cell, worker.search.problem.goals = 0, NULL
    begin(&worker.search)
    while not run_slice(worker, &worker.search):
        pass
    return 0
