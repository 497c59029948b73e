# Finds the path that ends as near as it can to goals that are out of reach.
#
# The plain way floods all that the start can reach. It is mostly far quicker to look outwards from
# the goals for the nearest cells that might be reached, and to search for those. A small flood
# runs beside the looking, in case it is the start that is shut in.
#
# How soon the right cells turn up depends on what the components know. The path must not, so it
# always comes from the same last step: the small flood if that ends before the looking gets to the
# right cells, and otherwise a search for every open cell that is as near as they are.

from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from gridstar._core.engine.goals cimport may_reach
from gridstar._core.engine.shortest_path cimport (
    ENCLOSED, FOUND, REFUSED, UNDECIDED, Outcome, find_goals,
)
from gridstar._core.engine.worker cimport (
    Goals, Worker, add_to, advance_counted, run_dijkstra, start_from,
)
from gridstar._core.map.bitmap cimport has
from gridstar._core.map.geometry cimport (
    Area, Lattice, Position, box_of, cell_count, from_user, locate, position_at, to_user, widened,
)
from gridstar._core.planner cimport (
    compact_plan, flood_is_local, partial_budget, ring_flood_budget,
)
from gridstar._core.search.astar cimport start
from gridstar._core.search.reconstruct cimport Route, reconstruct_path
from gridstar._core.support.common cimport Index
from gridstar._core.support.gil cimport checkpoint
from gridstar._core.support.kd_tree cimport Box, KdTree, add_point, build_tree, gap, nearest
from gridstar._core.workspace.sparse_nodes cimport (
    PAGE_NODES, Id, SparseNodes, claim, node_at, reached_node, reset_sparse_nodes,
)
from gridstar._core.workspace.plan cimport PAGED
from gridstar._core.workspace.reached cimport Runs, cell_of, cost_of, reached_runs, run_start
from gridstar._core.workspace.search cimport Search


cdef struct Nearest:
    Id id
    double gap, g  # The cost of the walk on to a goal over an empty map, and the cost so far.


cdef struct Rings:
    Goals goals
    double floor  # No cell that is nearer than this can be reached.
    double gap  # That of the nearest cell which might be.
    Index widest  # The last ring for which the small flood has had its turn.
    bint flooding


cdef inline double _rounding(double distance) noexcept nogil:
    """Two gaps that differ by less than this are equal."""
    return 1e-9 + 1e-15 * distance


cdef inline int set_targets(KdTree* targets, const Lattice* lattice, Goals goals) except -1 nogil:
    cdef Index i
    targets.count = 0
    for i in range(goals.count):
        add_point(targets, box_of(lattice, from_user(lattice, goals.xy + 2 * i), 0))
    return build_tree(targets)


cdef inline void consider(
    Nearest* best, const Search* search, const KdTree* targets, Id id, double g
) noexcept nogil:
    """Keep a node if it is the nearest so far, or as near and cheaper."""
    cdef const Lattice* lattice = search.view.lattice
    cdef Box here = box_of(lattice, locate(lattice, cell_of(search, id)), 0)
    cdef double distance = nearest(targets, lattice.walk, &here, best.gap + 1)
    cdef double tie = _rounding(distance)
    if distance < best.gap - tie or (distance <= best.gap + tie and g < best.g):
        best[0] = Nearest(id, distance, g)


cdef inline int find_partial_path(
    Worker* worker, Goals goals, Outcome outcome, Route* route
) except -1 nogil:
    """Go on from a search for the goals, whose outcome is given."""
    cdef Search* search = &worker.search
    cdef Rings rings = Rings(goals, 0, 0, 0, False)
    cdef int64_t give_up = worker.expansions + partial_budget(search)
    cdef Nearest flooded
    set_targets(&worker.targets, search.view.lattice, goals)
    if flood_is_local(search, _start_gap(worker)):
        _flood(worker, &flooded)
        return _end_at(search, flooded.id, route)

    reset_sparse_nodes(&worker.enclosed, PAGED, search.view.lattice.size, False)
    while (outcome == ENCLOSED or outcome == REFUSED) and worker.expansions < give_up:
        if outcome == ENCLOSED:
            _note_enclosed(worker)
        outcome = _try_nearest_cells(worker, &rings, route)
    if outcome == FOUND:
        return 0
    _flood(worker, &flooded)
    rings.floor = flooded.gap
    if _try_nearest_cells(worker, &rings, route) == FOUND:
        return 0
    _flood(worker, &flooded)  # Rounding put those cells past the cost limit.
    return _end_at(search, flooded.id, route)


cdef inline Outcome _try_nearest_cells(
    Worker* worker, Rings* rings, Route* route
) except UNDECIDED nogil:
    cdef Outcome outcome = FOUND
    cdef Nearest flooded
    if _look_outwards(worker, rings):
        outcome = find_goals(worker, Goals(worker.ring.xy, worker.ring.count, 0, 0), route)
    else:
        _find_nearest(worker, &worker.flood, &flooded)
        _end_at(&worker.flood, flooded.id, route)
    route.complete = False
    return outcome


cdef inline int _end_at(Search* search, Id id, Route* route) except -1 nogil:
    reconstruct_path(search, id, route)
    route.complete = False
    return 0


cdef inline int _flood(Worker* worker, Nearest* best) except -1 nogil:
    run_dijkstra(worker)
    return _find_nearest(worker, &worker.search, best)


cdef inline int _find_nearest(Worker* worker, const Search* search, Nearest* best) except -1 nogil:
    cdef Runs runs = reached_runs(search)
    cdef Index run, id
    cdef double g
    best[0] = Nearest(0, INFINITY, INFINITY)
    for run in range(runs.first, runs.stop):
        for id in range(run_start(search, run), run_start(search, run) + PAGE_NODES):
            g = cost_of(search, id)
            if g < INFINITY:
                consider(best, search, &worker.targets, id, g)
        if run & 1023 == 1023:
            checkpoint(&worker.gil)
    return 0


cdef inline double _start_gap(const Worker* worker) noexcept nogil:
    cdef const Lattice* lattice = worker.search.view.lattice
    cdef Box here = box_of(lattice, locate(lattice, worker.search.problem.start), 0)
    return nearest(&worker.targets, lattice.walk, &here, INFINITY)


cdef inline int _note_enclosed(Worker* worker) except -1 nogil:
    cdef const Search* search = &worker.probe
    cdef Runs runs = reached_runs(search)
    cdef SparseNodes* enclosed = &worker.enclosed
    cdef Index run, id
    for run in range(runs.first, runs.stop):
        for id in range(run_start(search, run), run_start(search, run) + PAGE_NODES):
            if cost_of(search, id) < INFINITY:
                node_at(enclosed, claim(enclosed, cell_of(search, id))).mark = enclosed.generation
    return 0


cdef inline bint _look_outwards(Worker* worker, Rings* rings) except -1 nogil:
    """List in `ring` the open cells that are as near as any which might be reached.

    Return False, with no list, if the small flood ends first.
    """
    cdef const Lattice* lattice = worker.search.view.lattice
    cdef Index i, radius = 0, kept = 0
    cdef bint nearer_cells_may_follow = True
    cdef Box cell
    rings.gap, worker.ring.count = _start_gap(worker), 0
    to_user(locate(lattice, worker.search.problem.start), add_to(&worker.ring))
    while nearer_cells_may_follow:
        if radius > rings.widest and _advance_small_flood(worker, rings, radius):
            return False
        nearer_cells_may_follow = False
        for i in range(rings.goals.count):
            nearer_cells_may_follow |= _look_at_ring(worker, rings, rings.goals.xy + 2 * i, radius)
        radius += 1

    for i in range(worker.ring.count):
        cell = box_of(lattice, from_user(lattice, worker.ring.xy + 2 * i), 0)
        worker.ring.xy[2 * kept] = worker.ring.xy[2 * i]
        worker.ring.xy[2 * kept + 1] = worker.ring.xy[2 * i + 1]
        kept += _is_same_gap(nearest(&worker.targets, lattice.walk, &cell, INFINITY), rings.gap)
    worker.ring.count = kept
    return True


cdef inline bint _is_same_gap(double a, double b) noexcept nogil:
    return max(a, b) - min(a, b) <= _rounding(a)


cdef inline bint _look_at_ring(
    Worker* worker, Rings* rings, const int* xy, Index radius
) except -1 nogil:
    """Look at a square round a goal, or round the cell of the map that is nearest it.

    Return whether any of the square is near enough to matter.
    """
    cdef const Lattice* lattice = worker.search.view.lattice
    cdef Position goal = from_user(lattice, xy)
    cdef Index x = min(max(goal.x, 1), lattice.width), y = min(max(goal.y, 1), lattice.height)
    cdef Index left = x - radius, top = y - radius, right = x + radius, bottom = y + radius
    cdef Area[4] sides
    cdef Box target = box_of(lattice, goal, 0)
    cdef bint matters = False
    cdef int i
    sides[0], sides[1] = Area(left, top, right + 1, top + 1), Area(left, top + 1, left + 1, bottom)
    sides[2], sides[3] = Area(right, top + 1, right + 1, bottom), Area(
        left, bottom, right + 1, bottom + 1
    )
    for i in range(4 if radius else 1):
        matters |= _look_at_side(worker, rings, &target, widened(lattice, sides[i], 0, 0))
    return matters


cdef inline bint _look_at_side(
    Worker* worker, Rings* rings, const Box* target, Area side
) except -1 nogil:
    cdef const Lattice* lattice = worker.search.view.lattice
    cdef Box box = box_of(lattice, position_at(lattice, side.left, side.top), 0)
    cdef double distance, shift = 0.5 * lattice.is_hex
    cdef Index x, y, cell
    box.right += side.right - side.left - 1
    box.bottom += side.bottom - side.top - 1
    box = Box(box.left - shift, box.top - shift, box.right + shift, box.bottom + shift)
    if not cell_count(side) or gap(lattice.walk, &box, target) > rings.gap + _rounding(rings.gap):
        return False
    for y in range(side.top, side.bottom):
        for x in range(side.left, side.right):
            cell = y * lattice.stride + x
            if has(&worker.search.view.walls, cell):
                continue
            box = box_of(lattice, Position(cell, x, y), 0)
            distance = gap(lattice.walk, &box, target)
            if not rings.floor - _rounding(distance) <= distance <= rings.gap + _rounding(distance):
                continue
            to_user(Position(cell, x, y), add_to(&worker.ring))
            if may_reach(worker, cell) and reached_node(&worker.enclosed, cell) == NULL:
                rings.gap = min(rings.gap, distance)
    return True


cdef inline bint _advance_small_flood(Worker* worker, Rings* rings, Index radius) except -1 nogil:
    """Give it its share of the looking so far, and return whether it has finished."""
    cdef Search* flood = &worker.flood
    cdef int64_t budget = ring_flood_budget(rings.goals.count, radius)
    rings.widest = radius
    if not budget:
        return False
    if not rings.flooding:
        flood.view, flood.problem = worker.search.view, worker.search.problem
        flood.problem.goal.cell, flood.problem.goals = 0, NULL
        start_from(flood, flood.problem.start)
        flood.plan, rings.flooding = compact_plan(flood), True
        start(flood, False)
    checkpoint(&worker.gil)
    return advance_counted(worker, flood, budget - flood.statistics.expansions)
