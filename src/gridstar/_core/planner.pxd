# Decides how to search. The conditions for the short cuts are here, with the constants that tune
# them. Those that the loop itself reads are in `workspace/plan.pxd`, which is below it.
#
# A plan depends on the map as it is and on the query, never on earlier queries or edits. So equal
# questions get equal paths. Unless a comment says otherwise, a constant was measured on the eight
# benchmark maps and the six generated ones. A `DIVISOR` of 8 stands for an eighth.

from libc.float cimport DBL_MAX
from libc.math cimport fabs
from libc.stdint cimport int64_t

from gridstar._core.map.cost_range cimport CostRange, has_usual_cost
from gridstar._core.map.geometry cimport Lattice, Position, box_of, locate
from gridstar._core.map.view cimport MapView, has_amounts
from gridstar._core.support.common cimport Index
from gridstar._core.support.kd_tree cimport Box, gap
from gridstar._core.workspace.dense_nodes cimport MAX_INTEGER_F
from gridstar._core.workspace.plan cimport (
    DENSE, GENERAL, GRID_DISTANCE, HASHED, JUMP_POINT, LANDMARK, MAX_CHAINED_PORTALS, MULTI_GOAL,
    PAGED, TERRAIN, TURN_COST, INTEGER, INTEGER_COST, ZERO, ExpanderKind, Plan,
)
from gridstar._core.workspace.problem cimport has_goal
from gridstar._core.workspace.reached cimport g_of
from gridstar._core.workspace.search cimport Search
from gridstar._core.workspace.sparse_nodes cimport Id

cdef extern from * nogil:
    # Sums of the same costs in another order differ by about this share. That is no improvement.
    const double ROUNDING "1e-14"
    # In cheapest steps: past this cost, rounding starts to hide steps, so precision is needed.
    const double HUGE_COST "1e10"
    const double HUGE_MOVE "1e7"  # A thousand such moves would get there.
    const double TINY_COST "1e-200"  # Below this, the number of a bucket could overflow.

    # Bucket widths, in steps. Jumps are long. With no heuristic, no step stays within a bucket.
    const double JUMP_BUCKET "2.0"
    const double STEP_BUCKET "0.5"
    const double DIJKSTRA_BUCKET "1.0"

    # The time of an expansion with landmarks, as a multiple of one without: by jumps, by steps.
    const double LANDMARK_JUMP_EFFORT "1.5"
    const double LANDMARK_STEP_EFFORT "2.5"

    # At 2 a diagonal ties with two straight steps, and each could be pruned for the other.
    const double MAX_JUMP_DIAGONAL "1.99"
    const double MAX_STOP_SHARE "0.2"  # Of the cells. With more stops, jumps are too short to pay.
    # They are also too short among scattered walls: where this share of the cells are corners, and
    # there are this many corners for each straight piece of wall.
    const double NOISE_CORNERS "0.04"
    const double NOISE_CORNERS_PER_SIDE "1.3"

cdef enum:
    FIRST_SLICE = 32  # Expansions. A search that needs no more is not worth releasing the GIL for.
    MAX_SLICE = 4096  # Expansions between two looks at how a search is going.

    NEAR_STEPS = 64  # A goal that is no farther than this is a local question.
    # For one this near, the direct walk is worth a try, and chaining portals is not.
    SHORT_STEPS = 16

    # Dijkstra's algorithm first tries to finish in paged nodes, which cost nothing for each cell
    # of the map. It has this share of the cells: if it has a cost limit, and if not.
    LIMITED_TRIAL_DIVISOR = 16
    OPEN_TRIAL_DIVISOR = 256
    TRIAL_EXPANSIONS = 1024  # The least budget with a limit, and the greatest without.
    DIVE_PER_STEP = 6  # The budget for a dive with a turn cost, for each step to the goal.

    # The probe from the goal's side gets one expansion for each so many of the main search. A near
    # goal that takes far too long gets one for two, up to a budget that settles a small room.
    PROBE_DIVISOR = 128
    MIN_PROBE = 8
    MAX_EAGER_PROBE = 512

    # From these numbers on, it pays to heed only the goals and the avoided cells that are near.
    MANY_GOALS = 32
    MANY_AVOIDED = 64
    MAX_OWN_STOPS_DIVISOR = 32  # Of the cells. With more extra costs, stops would be everywhere.
    WINDOW_MARGIN = 16  # Cells round the ends, in which avoided cells are near.
    WINDOW_DIVISOR = 8  # A window must be less than this share of the map.

    PARTIAL_DIVISOR = 8  # Of the cells: the expansions after which a partial path floods the map.
    RING_DIVISOR = 32  # Cells looked at round the goals, for each expansion of the small flood.

    REPAIR_DIVISOR = 6  # Of the cells. To repair more takes longer than a new field.
    MANY_SOURCES_DIVISOR = 16  # Of the cells. With more goals, it pays to drop the useless ones.

    MIN_LANDMARK_COMPONENT = 64  # Cells. Searching fewer is quick anyway.
    LANDMARK_SAMPLES = 16  # Searches that `prepare` runs with and without its landmarks.

    # Components are labelled once failed searches have expanded this share of the cells.
    LABELLING_DIVISOR = 4
    JUMP_WORK = 8  # Expansions by single moves that take as long as one by jumps.
    SMALL_WASTE = 2048  # With options, which labels know nothing of, a smaller failure is ignored.


cdef inline bint suits_direct_walk(const Search* search, Position goal) noexcept nogil:
    """Return whether a near goal's grid distance bounds every path, and counts all their costs."""
    cdef const MapView* view = &search.view
    cdef Position start = locate(view.lattice, search.problem.start)
    if view.lattice.is_hex or view.portals != NULL or view.dead_ends != NULL:
        return False
    cdef Index dx = goal.x - start.x, dy = goal.y - start.y, steps = max(dx, -dx) + max(dy, -dy)
    return goal.cell != 0 and steps <= SHORT_STEPS and not search.problem.turn_cost


cdef inline bint suits_near_goals(const Search* search, Index goals) noexcept nogil:
    return goals >= MANY_GOALS and search.view.portals == NULL


cdef inline bint suits_window(const Lattice* lattice, Index cells) noexcept nogil:
    return WINDOW_DIVISOR * cells < lattice.size


cdef inline bint suits_stops(const Lattice* lattice, Index cells) noexcept nogil:
    return MAX_OWN_STOPS_DIVISOR * cells <= lattice.size


cdef inline Plan heap_plan(const Search* search) noexcept nogil:
    """Return A* by single moves with the binary heap, which serves every problem."""
    cdef const MapView* view = &search.view
    cdef Plan plan = Plan(
        expander=GENERAL, heuristic=ZERO, nodes=PAGED, bucket_width=0,
        oldest_first=False, adapts_order=False, checks_stops=False, stops_everywhere=False,
        chains_portals=False, uses_cheap_cells=False, prefers_straight=False, tolerance=0,
        precise=False, f_limit=search.problem.cost_limit, budget=0,
    )
    if not has_goal(&search.problem):
        # With no tolerance, a cost is the same however it was found, so a field can be repaired.
        plan.prefers_straight = view.lattice.may_stray and search.problem.keeps_parents
        return plan
    plan.heuristic, plan.tolerance = GRID_DISTANCE, ROUNDING
    if search.problem.goals != NULL or (view.portals != NULL and not search.problem.backward):
        plan.heuristic = MULTI_GOAL
        if view.portals != NULL and view.portals.departures.count <= MAX_CHAINED_PORTALS:
            plan.chains_portals = steps_to_goal(search) > SHORT_STEPS
    return plan


cdef inline Plan sliced_plan(const Search* search) noexcept nogil:
    """Return the plan for a search that users step through. It cannot start again to be precise."""
    cdef Plan plan = heap_plan(search)
    plan.precise, plan.f_limit = has_huge_moves(search), DBL_MAX
    return plan


cdef inline Plan compact_plan(const Search* search) noexcept nogil:
    """Return the quickest plan whose memory follows the cells that it reaches."""
    cdef Plan plan = heap_plan(search)
    plan.precise = has_huge_moves(search)
    if not plan.precise:
        _use_buckets(search, &plan)
    return plan


cdef inline Plan first_plan(const Search* search) noexcept nogil:
    """Return the plan to try first. `revise_plan` says whether to go on to another."""
    cdef Plan plan
    cdef int64_t budget = _trial_budget(search)
    if not budget:
        return fastest_plan(search, True)
    plan = heap_plan(search) if has_goal(&search.problem) else compact_plan(search)
    plan.budget = budget
    return plan


cdef inline bint revise_plan(Search* search, bint finished) noexcept nogil:
    """Change the plan if the search so far shows it to be unfit. Return whether to start again."""
    cdef int64_t expansions = search.statistics.expansions
    cdef bint uses_landmarks = search.plan.heuristic == LANDMARK
    if needs_precision(search):
        search.plan = heap_plan(search)
        search.plan.precise = True
    elif finished:
        return False
    elif search.plan.budget and expansions >= search.plan.budget:
        search.plan = fastest_plan(search, True)
    elif search.plan.bucket_width and 2 * search.statistics.reopened > expansions + MAX_SLICE:
        # The landmarks' rounding, or else the buckets' order, is too rough for this map.
        search.plan = fastest_plan(search, False) if uses_landmarks else heap_plan(search)
    elif search.plan.nodes == INTEGER and search.workspace.pacer.current > MAX_INTEGER_F // 2:
        search.plan = fastest_plan(search, False)  # Integer keys would soon run out.
        _use_expander(search, &search.plan, TERRAIN)
    else:
        return False
    return True


cdef inline int64_t slice_size(const Search* search) noexcept nogil:
    cdef int64_t done = search.statistics.expansions, size = min(max(done, FIRST_SLICE), MAX_SLICE)
    return min(size, search.plan.budget - done) if search.plan.budget else size


cdef inline Plan fastest_plan(const Search* search, bint tries_landmarks) noexcept nogil:
    cdef const MapView* view = &search.view
    cdef Plan plan = heap_plan(search)
    if view.cost_range.least < TINY_COST or _is_huge(search, search.problem.largest_source):
        plan.precise = True
        return plan
    # Landmarks bound the walk to one cell. A query's options can only make that dearer.
    if tries_landmarks and search.problem.goal.cell and view.landmarks != NULL:
        plan.heuristic, plan.chains_portals = LANDMARK, False
    elif has_goal(&search.problem) and view.cheap_cells != NULL and view.portals == NULL:
        plan.heuristic, plan.uses_cheap_cells = MULTI_GOAL, True
    plan.checks_stops = (
        view.portals != NULL or view.dead_ends != NULL or has_amounts(&view.extra_costs)
    )
    _use_expander(search, &plan, _expander(search, &plan))
    return plan


cdef inline Plan repair_plan(const Search* search) noexcept nogil:
    """Return the plan that carries on in a field's nodes, where costs may fall as well as rise."""
    cdef Plan plan = fastest_plan(search, True)
    _use_expander(search, &plan, GENERAL if search.plan.nodes == PAGED else TERRAIN)
    if plan.nodes == PAGED:
        plan.budget = max(_cells(search.view.lattice) // LIMITED_TRIAL_DIVISOR, TRIAL_EXPANSIONS)
    return plan


cdef inline ExpanderKind _expander(const Search* search, const Plan* plan) noexcept nogil:
    cdef const MapView* view = &search.view
    cdef const Lattice* lattice = view.lattice
    if has_goal(&search.problem) and suits_jumps(search, 0):
        return JUMP_POINT
    if search.problem.turn_cost:
        if lattice.is_hex or plan.checks_stops or plan.heuristic == ZERO:
            return GENERAL
        return TURN_COST
    if lattice.axis_count < 4 and not plan.checks_stops and _has_integer_costs(search, plan):
        return INTEGER_COST
    return GENERAL if plan.prefers_straight else TERRAIN


cdef inline bint _has_integer_costs(const Search* search, const Plan* plan) noexcept nogil:
    cdef const MapView* view = &search.view
    if plan.heuristic == GRID_DISTANCE:
        return view.cost_range.are_small or not view.cost_mask
    # A field's costs must be the very sums that a repair would find.
    cdef bint from_zero = plan.heuristic == ZERO and not search.problem.largest_source
    return from_zero and view.cost_range.are_small


cdef inline void _use_expander(const Search* search, Plan* plan, ExpanderKind kind) noexcept nogil:
    cdef const MapView* view = &search.view
    plan.expander = kind
    if kind == INTEGER_COST:
        plan.nodes = INTEGER
        return
    plan.nodes = HASHED if kind == JUMP_POINT else PAGED if kind == GENERAL else DENSE
    plan.stops_everywhere = search.problem.symmetrised or view.stop_count >= view.lattice.size
    plan.checks_stops |= search.problem.symmetrised
    _use_buckets(search, plan)


cdef inline bint suits_jumps(const Search* search, double more_stops) noexcept nogil:
    """Return whether jumps are right and quick, if the query adds so many stops."""
    cdef const MapView* view = &search.view
    cdef double cells = _cells(view.lattice), corners = view.obstacles.corners
    return (
        has_usual_cost(&view.cost_range)
        and not view.lattice.is_hex
        and not (search.problem.turn_cost and view.lattice.directions == 8)
        and view.lattice.factors[4] < MAX_JUMP_DIAGONAL
        and view.stop_count + more_stops < MAX_STOP_SHARE * cells
        and corners <= max(NOISE_CORNERS * cells, NOISE_CORNERS_PER_SIDE * view.obstacles.sides)
        and not (search.problem.goals != NULL and not search.problem.goals.are_stops)
    )


cdef inline void _use_buckets(const Search* search, Plan* plan) noexcept nogil:
    cdef const CostRange* costs = &search.view.cost_range
    cdef bint jumps = plan.expander == JUMP_POINT
    cdef double steps = DIJKSTRA_BUCKET if plan.heuristic == ZERO else STEP_BUCKET
    # A few cheap cells must not narrow every bucket.
    cdef double step = costs.usual if jumps or search.view.cheap_cells != NULL else costs.least
    plan.bucket_width = (JUMP_BUCKET if jumps else steps) * step
    # Where f varies within a bucket, diving for the goal would reopen nodes over and over.
    cdef bint rounded = plan.heuristic == LANDMARK and search.view.landmarks.margin > 0
    plan.oldest_first = (search.problem.turn_cost > 0 or rounded) and not jumps
    if jumps and search.problem.turn_cost:  # Many ways differ only in their turns.
        plan.bucket_width = min(plan.bucket_width, max(search.problem.turn_cost, ROUNDING * step))
    plan.adapts_order = not jumps


cdef inline int64_t _trial_budget(const Search* search) noexcept nogil:
    """Return the expansions for a plan that is much the best if it finishes in so few, or 0."""
    cdef const CostRange* costs = &search.view.cost_range
    cdef double steps
    if not has_goal(&search.problem):
        return _dijkstra_trial_budget(search)
    # Buckets cannot tell small turn costs apart, so they flood open ground that the heap crosses.
    if 0 < search.problem.turn_cost < costs.least and has_usual_cost(costs):
        steps = 0 if suits_jumps(search, 0) else steps_to_goal(search)
        return <int64_t>(DIVE_PER_STEP * steps) if steps > NEAR_STEPS else 0
    return 0


cdef inline int64_t _dijkstra_trial_budget(const Search* search) noexcept nogil:
    cdef Index i, cells = _cells(search.view.lattice), count = search.workspace.sources.count
    cdef int64_t budget = max(cells // LIMITED_TRIAL_DIVISOR, TRIAL_EXPANSIONS)
    cdef double across, covered = 0, step = _typical_cost(&search.view.cost_range)
    if search.problem.cost_limit < DBL_MAX:
        for i in range(count):
            across = 2 * (
                search.problem.cost_limit - search.workspace.sources.items[i].g
            ) / step + 1
            covered += across * across
        if covered < budget:
            return budget
    budget = min(cells // OPEN_TRIAL_DIVISOR, TRIAL_EXPANSIONS)
    return budget if budget > max(count, FIRST_SLICE) else 0


cdef inline int64_t probe_budget(const Search* search) noexcept nogil:
    """Return how many expansions in all the probe may have made by now."""
    cdef int64_t done = search.statistics.expansions, budget = done // PROBE_DIVISOR
    cdef double steps = steps_to_goal(search)
    # What a search for so near a goal may take: a few jumps for each step, or else a disc.
    cdef double usual = 4 * steps if search.plan.expander == JUMP_POINT else 2 * steps * steps
    if steps <= NEAR_STEPS and done > usual + FIRST_SLICE:
        budget = max(budget, min(done // 2, MAX_EAGER_PROBE))
    return budget if budget >= MIN_PROBE else 0


cdef inline double landmark_effort(const Search* search, int64_t expansions) noexcept nogil:
    """Return the time of a search that `prepare` tried, in expansions without landmarks."""
    if search.view.landmarks == NULL:
        return expansions
    cdef bint jumps = search.plan.expander == JUMP_POINT
    return (expansions + 4) * (LANDMARK_JUMP_EFFORT if jumps else LANDMARK_STEP_EFFORT)


cdef inline int64_t work_of(const Plan* plan, int64_t expansions) noexcept nogil:
    """Return how many expansions by single moves take as long as so many by a plan."""
    return expansions * (JUMP_WORK if plan.expander == JUMP_POINT else 1)


cdef inline double first_goal_radius(double nearest) noexcept nogil:
    """Return how many steps away to look first for one of many goals."""
    return 3 * nearest + 8


cdef inline int64_t partial_budget(const Search* search) noexcept nogil:
    return max(_cells(search.view.lattice) // PARTIAL_DIVISOR, MAX_SLICE)


cdef inline int64_t ring_flood_budget(Index goals, Index radius) noexcept nogil:
    cdef double budget = goals * (2.0 * radius + 1) * (2.0 * radius + 1) / RING_DIVISOR
    return <int64_t>min(budget, 1e18) if budget >= FIRST_SLICE else 0


cdef inline bint flood_is_local(const Search* search, double distance) noexcept nogil:
    """Return whether the cost limit keeps a flood about as near as a goal that is so far away."""
    return search.problem.cost_limit <= 2 * (distance + 4) * _typical_cost(&search.view.cost_range)


cdef inline double _typical_cost(const CostRange* costs) noexcept nogil:
    return costs.usual if has_usual_cost(costs) else costs.most


cdef inline double steps_to_goal(const Search* search) noexcept nogil:
    """Return the fewest steps from the start to the goal, or to the box round the goals."""
    cdef const Lattice* lattice = search.view.lattice
    cdef Position start = locate(lattice, search.problem.start)
    cdef Box here = box_of(lattice, start, 0), goal = box_of(lattice, search.problem.goal, 0)
    if search.problem.goals == NULL:
        return gap(lattice.steps, &here, &goal)
    goal = search.problem.goals.tree.branches[0].box
    return max(gap(lattice.steps, &here, &goal) - search.problem.goals.within, 0.0)


cdef inline bint needs_precision(const Search* search) noexcept nogil:
    """Return whether a search that is not precise has come to a huge cost."""
    cdef Id id = search.workspace.found or search.workspace.latest
    if search.plan.precise or not id:
        return False
    return _is_huge(search, g_of(search, id))


cdef inline bint _is_huge(const Search* search, double cost) noexcept nogil:
    return fabs(cost) > HUGE_COST * search.view.cost_range.least


cdef inline bint has_huge_moves(const Search* search) noexcept nogil:
    """Return whether a search may come to a huge cost."""
    cdef const MapView* view = &search.view
    cdef double most = max(view.cost_range.most, view.extra_costs.largest, search.problem.turn_cost)
    if view.portals != NULL:
        most = max(most, view.portals.most_cost)
    most = max(min(most, search.problem.cost_limit), search.problem.largest_source)
    return most > HUGE_MOVE * view.cost_range.least or view.cost_range.least < TINY_COST


cdef inline Index _cells(const Lattice* lattice) noexcept nogil:
    return lattice.width * lattice.height
