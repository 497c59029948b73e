# Finds the path that ends as near as it can to goals that are out of reach.
#
# A cell's *gap* is the cost of the walk from it to a goal over an empty map. The plain way is to
# run Dijkstra's algorithm, and take the cell of least gap. It is mostly far quicker to look
# outwards from the goals, ring by ring, for the nearest cells that might be reached, and to search
# for those.
#
# How soon the right cells turn up depends on what the components know, and so on earlier queries.
# The path must not. So it comes from the plain way if the start's own region is small for that gap,
# and otherwise always from a search for every open cell of that gap.

from libc.float cimport DBL_MAX
from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from gridstar._core.engine.goals cimport may_reach
from gridstar._core.engine.kernels cimport (
    best_node, cell_in_slot, cost_at, run_dijkstra, slot_count, trace_path,
)
from gridstar._core.engine.shortest_path cimport ENCLOSED, EXHAUSTED, FOUND, Outcome, find_goals
from gridstar._core.engine.walk cimport Walk
from gridstar._core.engine.worker cimport Goals, Worker, add_to
from gridstar._core.map.bitmap cimport has
from gridstar._core.map.geometry cimport (
    Area, Lattice, Position, box_of, cell_count, from_user, locate, position_at, to_user, widened,
)
from gridstar._core.planner cimport FLOOD_SUPPORTS, MAX_SLICE, limit_is_near, supports
from gridstar._core.search.flood cimport advance_flood, is_finished
from gridstar._core.support.common cimport Index
from gridstar._core.support.gil cimport checkpoint
from gridstar._core.support.hash_table cimport contains
from gridstar._core.support.kd_tree cimport Box, KdTree, add_point, build_tree, gap, nearest

cdef enum:
    LOOKS_PER_WORK = 16  # The flood gets one work for each so many cells in the rings.


cdef struct Nearest:
    Index cell
    double gap, g


cdef struct Rings:
    Goals goals
    double floor  # No cell with a smaller gap can be reached.
    double gap  # That of the nearest cell which might be.
    bint is_enclosed  # Whether the cells that the probe reached last are cut off from the start.


cdef inline double _rounding(double distance) noexcept nogil:
    """Two gaps that differ by less than this are equal."""
    return 1e-9 + 1e-15 * distance


cdef inline int set_targets(KdTree* targets, const Lattice* lattice, Goals goals) except -1 nogil:
    cdef Index i
    targets.count = 0
    for i in range(goals.count):
        add_point(targets, box_of(lattice, from_user(lattice, goals.xy + 2 * i), 0))
    return build_tree(targets)


cdef inline double _gap_of(const Worker* worker, Index cell, double limit) noexcept nogil:
    cdef const Lattice* lattice = worker.search.view.lattice
    cdef Box here = box_of(lattice, locate(lattice, cell), 0)
    return nearest(&worker.targets, lattice.walk, &here, limit)


cdef inline void consider(Nearest* best, const Worker* worker, Index cell) noexcept nogil:
    """Keep a cell if it was reached and is the nearest so far, or as near and cheaper."""
    cdef double distance, g = cost_at(&worker.search, cell)
    if g < INFINITY and not contains(worker.barred_ends, cell):
        distance = _gap_of(worker, cell, best.gap + 1)
        if (g < best.g) if _is_same_gap(distance, best.gap) else (distance < best.gap):
            best[0] = Nearest(cell, distance, g)


cdef inline int find_partial_path(
    Worker* worker, Goals goals, Outcome outcome, Walk* walk
) except -1 nogil:
    """Go on from a search for the goals, whose outcome is given."""
    set_targets(&worker.targets, worker.search.view.lattice, goals)
    cdef double distance = _gap_of(worker, worker.search.view.start, INFINITY)
    if (
        limit_is_near(&worker.search.view, worker.cost_limit, distance)
        or not supports(FLOOD_SUPPORTS, &worker.search.view)
        or not _find_by_rings(worker, goals, outcome, walk)
    ):
        trace_path(worker, &worker.search, best_node(&worker.search, _nearest(worker).cell), walk)
    walk.complete = False
    return 0


cdef inline Nearest _nearest(Worker* worker) except * nogil:
    """Find the end of the path in the plain way."""
    cdef Nearest best = Nearest(0, INFINITY, INFINITY)
    cdef Index slot
    run_dijkstra(worker)
    for slot in range(slot_count(&worker.search)):
        consider(&best, worker, cell_in_slot(&worker.search, slot))
        if slot % MAX_SLICE == MAX_SLICE - 1:
            checkpoint(&worker.gil)
    return best


cdef inline bint _find_by_rings(
    Worker* worker, Goals goals, Outcome outcome, Walk* walk
) except -1 nogil:
    """Give the path, or return False to ask for the plain way.

    Each failure calls on something slower and surer: first the whole flood, which knows nothing of
    costs, and then Dijkstra's algorithm, which tells the gap for certain.
    """
    cdef Rings rings = Rings(goals, 0, 0, False)
    cdef int64_t patience = worker.work + worker.search.view.lattice.size // 64
    cdef bint has_flooded = worker.cost_limit < DBL_MAX, is_certain = False
    while not is_certain:
        rings.is_enclosed = outcome == ENCLOSED
        if outcome == EXHAUSTED or worker.work > patience:
            if has_flooded:
                rings.floor, is_certain = _nearest(worker).gap, True
            while not (has_flooded or is_finished(&worker.flood)):
                advance_flood(&worker.flood, &worker.search.view, worker.flood.work + MAX_SLICE)
                checkpoint(&worker.gil)
            has_flooded = True
        if not _look_outwards(worker, &rings):
            return False
        outcome = find_goals(
            worker, Goals(worker.ring.xy, worker.ring.count, 0, 0), worker.cost_limit, walk
        )
        if outcome == FOUND:
            return True
        rings.floor = rings.gap + 3 * _rounding(rings.gap)
    return False  # Rounding put those cells past the cost limit.


cdef inline bint _look_outwards(Worker* worker, Rings* rings) except -1 nogil:
    """List in `ring` the open cells that are as near as any which might be reached.

    Return False, with no list, if the start's own region proves smaller than the rings.
    """
    cdef const Lattice* lattice = worker.search.view.lattice
    cdef Index i, cell, radius = 0, kept = 0
    cdef bint nearer_cells_may_follow = True
    rings.gap, worker.ring.count = _gap_of(worker, worker.search.view.start, INFINITY), 0
    to_user(locate(lattice, worker.search.view.start), add_to(&worker.ring))
    while nearer_cells_may_follow:
        if _is_shut_in(worker, rings.goals.count * (2.0 * radius + 1) * (2.0 * radius + 1)):
            return False
        nearer_cells_may_follow = False
        for i in range(rings.goals.count):
            nearer_cells_may_follow |= _look_at_ring(worker, rings, rings.goals.xy + 2 * i, radius)
        worker.work += rings.goals.count * (2 * radius + 1)
        radius += 1

    for i in range(worker.ring.count):
        cell = from_user(lattice, worker.ring.xy + 2 * i).cell
        to_user(locate(lattice, cell), worker.ring.xy + 2 * kept)
        kept += _is_same_gap(_gap_of(worker, cell, INFINITY), rings.gap)
    worker.ring.count = kept
    return True


cdef inline bint _is_shut_in(Worker* worker, double looks) except -1 nogil:
    """Return whether the flood ends within its share. It may have been run further before."""
    cdef int64_t budget = <int64_t>min(looks / LOOKS_PER_WORK, 1e18)
    if budget < LOOKS_PER_WORK:
        return False
    checkpoint(&worker.gil)
    advance_flood(&worker.flood, &worker.search.view, budget)
    return is_finished(&worker.flood) and worker.flood.work < budget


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
    sides[0] = Area(left, top, right + 1, top + 1)
    sides[1] = Area(left, bottom, right + 1, bottom + 1)
    sides[2] = Area(left, top + 1, left + 1, bottom)
    sides[3] = Area(right, top + 1, right + 1, bottom)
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
            if has(&worker.search.view.walls, cell) or contains(worker.barred_ends, cell):
                continue
            box = box_of(lattice, Position(cell, x, y), 0)
            distance = gap(lattice.walk, &box, target)
            if not rings.floor - _rounding(distance) <= distance <= rings.gap + _rounding(distance):
                continue
            to_user(Position(cell, x, y), add_to(&worker.ring))
            if rings.is_enclosed and cost_at(&worker.probe, cell) < INFINITY:
                continue
            if may_reach(worker, cell):
                rings.gap = min(rings.gap, distance)
    return True
