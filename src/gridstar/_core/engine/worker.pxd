# All the memory that one query at a time needs.

from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport free

from gridstar._core.map.bitmap cimport has
from gridstar._core.map.components cimport Components
from gridstar._core.map.features cimport ASTRIDE
from gridstar._core.map.geometry cimport Area, Position, area_of, from_user, holds, locate, widened
from gridstar._core.map.overlay cimport Overlay, hold
from gridstar._core.map.view cimport Amounts, MapView
from gridstar._core.problem cimport GoalSet
from gridstar._core.search.flood cimport Flood, free_flood
from gridstar._core.support.common cimport Index, reserve
from gridstar._core.support.gil cimport Gil
from gridstar._core.support.hash_table cimport HashTable, free_table
from gridstar._core.support.kd_tree cimport KdTree, free_tree
from gridstar._core.support.pages cimport Chunks, free_chunks
from gridstar._core.support.vector cimport Vector
from gridstar._core.workspace.search cimport Search, free_search


cdef struct Points:
    int* xy  # The user's x and y of each in turn.
    Index count, capacity


cdef struct Goals:
    const int* xy
    Index count
    double within  # These two are as in `GoalSet`.
    Index extent


cdef struct Avoided:
    # The model's `CellSet`: a list, or else a mask.
    const int* xy
    Index count
    const uint8_t* mask
    Index x_step, y_step

ctypedef bint (*ExpandTiles)(Search* search, int64_t stop) except -1 nogil


cdef struct Worker:
    Search search  # Its view is the query's.
    Search probe  # From the goal's side.
    Flood flood
    ExpandTiles expand_tiles  # The build of `tile_search.pxi` that suits this processor.
    Chunks spare
    Gil gil

    Overlay* overlay  # NULL unless the query may need walls or breaks of its own.
    const Components* components  # NULL until the map is labelled.
    Avoided avoided
    Index size  # The unit's.
    double cost_limit
    HashTable extra_costs, dead_ends, threats, barred_table
    const HashTable* barred_ends  # That table, or NULL: where `pass_only` lets no path end.
    Index option_breaks  # How many breaks the options put in the overlay.
    Index breaks_before_goals  # The view's `break_count` before the goals add theirs.

    GoalSet goal_set
    HashTable ends  # The open cells in range of the goals, once they are listed.
    Amounts end_values  # The same, as the probe's sources.
    Points near_goals, ring
    KdTree targets  # What a partial path tries to get near.
    Vector trail  # The cells of a path, as it is read out.

    int64_t work  # Of all the query's searches.
    int64_t wasted  # The work of those that labelled components might have saved.


cdef inline void free_worker(Worker* worker) noexcept:
    free_search(&worker.search)
    free_search(&worker.probe)
    free_flood(&worker.flood)
    free_chunks(&worker.spare)
    free_table(&worker.extra_costs)
    free_table(&worker.dead_ends)
    free_table(&worker.threats)
    free_table(&worker.barred_table)
    free_table(&worker.ends)
    free_tree(&worker.goal_set.tree)
    free_tree(&worker.targets)
    free(worker.near_goals.xy)
    free(worker.ring.xy)
    free(worker.trail.items)


cdef inline int* add_to(Points* points) except NULL nogil:
    """Return where to write one more point."""
    reserve(&points.xy, &points.capacity, points.count + 1, 2 * sizeof(int))
    points.count += 1
    return points.xy + 2 * points.count - 2


cdef inline int place_unit(Worker* worker, Index start, Area window) except -1 nogil:
    """Put the unit on its cell, or on none with 0, among the avoided cells that lie in a window."""
    cdef const Avoided* avoided = &worker.avoided
    cdef MapView* view = &worker.search.view
    cdef int[2] xy
    cdef Index i, x, y
    for i in range(avoided.count):
        _hold_wall(worker, avoided.xy + 2 * i, window)
    if avoided.mask != NULL:
        for y in range(window.top - 1, window.bottom - 1):
            for x in range(window.left - 1, window.right - 1):
                if avoided.mask[x * avoided.x_step + y * avoided.y_step]:
                    xy[0], xy[1] = x, y
                    _hold_wall(worker, xy, window)
    view.start, view.starts_on_wall = start, start and has(&view.walls, start)
    if view.starts_on_wall and worker.size > 1 and view.barred != NULL:
        view.fenced_exits = _fences_under(view, worker.size)
        view.features |= ASTRIDE * (view.fenced_exits != 0)
    return 0


cdef inline unsigned _fences_under(const MapView* view, Index size) noexcept nogil:
    """Return the directions in which a fence bars the step of some cell under the unit."""
    cdef Area square = widened(view.lattice, area_of(locate(view.lattice, view.start)), 0, size - 1)
    cdef Index x, y
    cdef unsigned fenced = 0
    for y in range(square.top, square.bottom):
        for x in range(square.left, square.right):
            fenced |= view.barred[y * view.lattice.stride + x] & 255
    return fenced


cdef inline int _hold_wall(Worker* worker, const int* xy, Area window) except -1 nogil:
    cdef Position cell = from_user(worker.search.view.lattice, xy)
    if holds(window, cell):
        window = widened(worker.search.view.lattice, area_of(cell), worker.size - 1, 0)
        hold(worker.overlay, &worker.overlay.walls, window)
    return 0
