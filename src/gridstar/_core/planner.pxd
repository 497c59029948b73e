# Decides how to search. The conditions for the short cuts are here, with the constants that tune
# them.
#
# A plan depends on the map as it is and on the query, never on earlier queries or edits. So equal
# questions get equal paths. Unless a comment says otherwise, a constant was measured on the eight
# benchmark maps and the six generated ones. A `DIVISOR` of 8 stands for an eighth.
#
# Effort is counted and never timed. A unit of *work* takes about ten nanoseconds.

from libc.float cimport DBL_MAX
from libc.math cimport fabs
from libc.stdint cimport int64_t

from gridstar._core.heuristics.heuristic cimport (
    CHAINED_PORTALS, CHEAP_CELLS, CHEAP_STEPS, DISTANCE, LANDMARKS, ZERO,
)
from gridstar._core.heuristics.waypoints cimport MAX_CHAINED
from gridstar._core.map.cost_range cimport CostRange, has_usual_cost
from gridstar._core.map.features cimport (
    BOARDS, DEAD_ENDS, DIAGONALS, EXTRA_COST_ARRAY, EXTRA_COSTS, FENCES, HINDRANCES, OWN_WALLS,
    PORTALS, STEP_FACTORS, TERRAIN, THREATS, TURNS,
)
from gridstar._core.map.geometry cimport Lattice, box_of, locate
from gridstar._core.map.view cimport MapView
from gridstar._core.problem cimport has_goal
from gridstar._core.support.common cimport Index
from gridstar._core.support.kd_tree cimport Box, gap
from gridstar._core.workspace.plan cimport GENERAL, JUMP_POINT, SWEEPS, TURN_COST, Plan
from gridstar._core.workspace.search cimport Search

# The features that each short cut supports.
cdef enum:
    # Those that mark the cells they affect as special.
    MARKED = FENCES | PORTALS | EXTRA_COSTS | DEAD_ENDS | THREATS
    COSTS = TERRAIN | STEP_FACTORS  # Those that the range of costs and the breaks allow for.

    SWEEPS_SUPPORT = BOARDS | COSTS | OWN_WALLS | MARKED | EXTRA_COST_ARRAY
    JUMPS_SUPPORT = DIAGONALS | COSTS | OWN_WALLS | MARKED
    TURNING_JUMPS_SUPPORT = TURNS | COSTS | OWN_WALLS | MARKED
    TURN_COST_SUPPORTS = DIAGONALS | COSTS | HINDRANCES
    DIRECT_WALK_SUPPORTS = DIAGONALS | COSTS | HINDRANCES & ~TURNS
    FLOOD_SUPPORTS = SWEEPS_SUPPORT | TURNS
    # For those that use what is known of the map without options: its components and landmarks.
    MAP_FACTS_SUPPORT = BOARDS | COSTS | PORTALS | HINDRANCES
    # For those that leave out what is far away, by distance alone.
    LOCALITY_SUPPORTS = BOARDS | COSTS | HINDRANCES
    # Where every move can be made both ways, so that one component is a proof of a path.
    TWO_WAY = BOARDS | TERRAIN

cdef extern from * nogil:
    # Sums of the same costs in another order differ by about this share. That is no improvement.
    const double ROUNDING "1e-14"
    # In cheapest steps: past this cost, rounding starts to hide steps, so precision is needed.
    const double HUGE_COST "1e10"
    const double HUGE_MOVE "1e7"  # A thousand such moves would get there.
    const double TINY_COST "1e-200"  # Below this, the number of a bucket could overflow.

    const double JUMP_BUCKET "2.0"  # Bucket widths, in steps.
    const double STEP_BUCKET "0.5"
    const double LANDMARK_EFFORT "1.5"  # How many times longer an expansion takes with landmarks.

    # At 2 a diagonal ties with two straight steps, and each could be pruned for the other.
    const double MAX_JUMP_DIAGONAL "1.99"
    const double MAX_BREAK_SHARE "0.2"  # Of the cells. With more, jumps are too short to pay.
    # They are also too short among scattered walls: where this share of the cells are corners, and
    # there are this many corners for each straight piece of wall.
    const double NOISE_CORNERS "0.04"
    const double NOISE_CORNERS_PER_SIDE "1.3"

cdef enum:
    STEP_WORK = 4  # That of one expansion: by single moves, by jumps, of a tile.
    JUMP_WORK = 8
    TILE_WORK = 16

    FIRST_SLICE = 256  # Work. A search that needs no more is not worth releasing the GIL for.
    MAX_SLICE = 32768  # The work between two looks at how a search is going.

    SHORT_STEPS = 16  # For a goal this near, the direct walk is worth a try.
    NEAR_STEPS = 64
    DIVE = 2  # The expansions that a dive may take, for each step to the goal.
    TURNING_DIVE = 6

    # The probe from the goal's side does this share of the work. For a near goal that is overdue,
    # it does half as much as the search, up to a budget that settles a small room.
    PROBE_DIVISOR = 128
    MAX_EAGER_PROBE = 2048
    FLOOD_SHARE = 2  # The flood's work, for each of a search that is long overdue.

    # From these numbers on, it pays to heed only the goals and the avoided cells that are near.
    MANY_GOALS = 32
    MANY_AVOIDED = 64
    NEAR_MARGIN = 16  # Cells.
    WINDOW_DIVISOR = 8  # The window that avoided cells are near in must be this small a share.
    MAX_LANDMARK_ENDS = 512  # Landmarks bound the way to a set of goals only if it is small.

    # To forget one cost of a field takes as long as to sweep this many cells.
    FORGETTING_EFFORT = 32

    # Components are labelled once the work of failed searches comes to this share of the cells.
    LABELLING_DIVISOR = 4
    SMALL_WASTE = 2048  # With options, which labels know nothing of, a smaller failure is ignored.


cdef inline bint supports(unsigned supported, const MapView* view) noexcept nogil:
    return not view.features & ~supported


cdef inline Plan general_plan(const Search* search) noexcept nogil:
    """Return A* by single moves with the binary heap, which serves every problem."""
    cdef const MapView* view = &search.view
    cdef Plan plan = Plan(
        kernel=GENERAL, heuristic=ZERO, tolerance=0, f_limit=search.problem.cost_limit, budget=0,
        bucket_width=0, oldest_first=False, precise=False, symmetric=False,
    )
    # With no tolerance, a cost is the same however it was found, so a field can be repaired.
    if has_goal(&search.problem):
        plan.heuristic, plan.tolerance = DISTANCE, ROUNDING
        if view.portals != NULL and search.problem.backward:
            plan.heuristic = ZERO
        elif view.portals != NULL and view.portals.departures.count <= MAX_CHAINED:
            plan.heuristic = CHAINED_PORTALS if steps_to_goal(search) > SHORT_STEPS else DISTANCE
    return plan


cdef inline Plan precise_plan(const Search* search) noexcept nogil:
    cdef Plan plan = general_plan(search)
    plan.precise = True
    return plan


cdef inline Plan sweep_plan(const Search* search) noexcept nogil:
    cdef Plan plan = general_plan(search)
    plan.kernel = SWEEPS
    return plan


cdef inline Plan sliced_plan(const Search* search) noexcept nogil:
    """Return the plan for a search that users step through. It cannot start again to be precise."""
    cdef Plan plan = general_plan(search)
    plan.precise, plan.f_limit = has_huge_moves(search), DBL_MAX
    return plan


cdef inline Plan single_plan(const Search* search) noexcept nogil:
    """Return a plan that never needs revising, for a probe or a search that has no goal."""
    cdef Plan plan = general_plan(search)
    if has_huge_moves(search):
        return precise_plan(search)
    if supports(SWEEPS_SUPPORT, &search.view):
        # A backward sweep never enters a wall, so it could not arrive at a start on one.
        if not (search.problem.backward and search.view.starts_on_wall):
            return sweep_plan(search)
    if search.problem.sources == NULL:
        _use_buckets(search, &plan)
    return plan


cdef inline Plan first_plan(const Search* search) noexcept nogil:
    """Return the plan to try first. `revise_plan` says whether to go on to another."""
    cdef const CostRange* costs = &search.view.cost_range
    cdef Plan plan = fastest_plan(search, True)
    if plan.kernel == JUMP_POINT or plan.precise or not has_usual_cost(costs):
        return plan
    # Over open ground of one cost, the heap dives straight for the goal. That beats sweeps if the
    # goal is near. It beats buckets if the goal is far, as they cannot tell small turn costs apart.
    cdef double steps = steps_to_goal(search)
    cdef bint beats_sweeps = plan.kernel == SWEEPS and steps <= NEAR_STEPS
    if beats_sweeps or (0 < search.view.turn_cost < costs.least and steps > NEAR_STEPS):
        plan = general_plan(search)
        plan.budget = <int64_t>((TURNING_DIVE if search.view.turn_cost else DIVE) * steps) + 1
    return plan


cdef inline bint revise_plan(Search* search, bint finished, double cost) noexcept nogil:
    """Change a plan that has proved unfit, and return whether to start again.

    The search has come to some cost so far.
    """
    if is_huge(&search.view, cost) and not search.plan.precise:
        search.plan = precise_plan(search)
    elif finished:
        return False
    elif search.plan.budget and search.expansions >= search.plan.budget:
        search.plan = fastest_plan(search, True)
    elif search.plan.bucket_width and 2 * search.reopened > search.expansions + MAX_SLICE // 8:
        # The landmarks' rounding, or else the buckets' order, is too rough for this map.
        if search.plan.heuristic == LANDMARKS:
            search.plan = fastest_plan(search, False)
        else:
            search.plan = general_plan(search)
    else:
        return False
    return True


cdef inline Plan fastest_plan(const Search* search, bint tries_landmarks) noexcept nogil:
    cdef const MapView* view = &search.view
    cdef Plan plan = general_plan(search)
    if view.cost_range.least < TINY_COST:
        return precise_plan(search)
    cdef bint knows_ends = search.problem.goals == NULL or search.problem.goals.ends != NULL
    if tries_landmarks and knows_ends and has_landmarks(view):
        plan.heuristic = LANDMARKS
    elif view.cheap_cells != NULL and supports(LOCALITY_SUPPORTS, view):
        plan.heuristic = CHEAP_CELLS
    elif view.step_factors.cheap_count and supports(LOCALITY_SUPPORTS, view):
        plan.heuristic = CHEAP_STEPS

    if suits_jumps(view, 0) and (search.problem.goals == NULL or search.problem.goals.are_breaks):
        plan.kernel = JUMP_POINT
    elif supports(SWEEPS_SUPPORT, view):
        plan.kernel = SWEEPS
        return plan
    elif supports(TURN_COST_SUPPORTS, view):
        plan.kernel = TURN_COST
    _use_buckets(search, &plan)
    return plan


cdef inline bint has_landmarks(const MapView* view) noexcept nogil:
    return view.landmarks != NULL and supports(MAP_FACTS_SUPPORT, view)


cdef inline bint suits_jumps(const MapView* view, double more_breaks) noexcept nogil:
    """Return whether jumps are right and quick, if the query adds so many breaks."""
    cdef double cells = cells_of(view.lattice), corners = view.obstacles.corners
    return (
        (supports(JUMPS_SUPPORT, view) or supports(TURNING_JUMPS_SUPPORT, view))
        and has_usual_cost(&view.cost_range)
        and view.lattice.factors[4] < MAX_JUMP_DIAGONAL
        and view.break_count + more_breaks < MAX_BREAK_SHARE * cells
        and corners <= max(NOISE_CORNERS * cells, NOISE_CORNERS_PER_SIDE * view.obstacles.sides)
    )


cdef inline void _use_buckets(const Search* search, Plan* plan) noexcept nogil:
    cdef const MapView* view = &search.view
    cdef bint jumps = plan.kernel == JUMP_POINT
    # A few cheap cells must not narrow every bucket.
    cdef bint is_even = jumps or view.cheap_cells != NULL
    cdef double step = view.cost_range.usual if is_even else view.cost_range.least
    plan.bucket_width = (JUMP_BUCKET if jumps else STEP_BUCKET) * step
    # Where f varies within a bucket, diving for the goal would reopen nodes over and over.
    plan.oldest_first = not jumps
    if jumps and view.turn_cost:  # Many ways differ only in their turns.
        plan.bucket_width = min(plan.bucket_width, max(view.turn_cost, ROUNDING * step))


cdef inline int64_t work_of(const Plan* plan) noexcept nogil:
    """Return the work of one expansion."""
    if plan.kernel == SWEEPS:
        return TILE_WORK
    return JUMP_WORK if plan.kernel == JUMP_POINT else STEP_WORK


cdef inline int64_t slice_end(const Search* search) noexcept nogil:
    """Return after how many expansions to look at a search again. Its slices double in length."""
    cdef int64_t each = work_of(&search.plan)
    cdef int64_t end = search.expansions + min(
        max(search.expansions, FIRST_SLICE // each), MAX_SLICE // each
    )
    return min(end, search.plan.budget) if search.plan.budget else end


cdef inline double overdue_work(const Search* search) noexcept nogil:
    """Return how much more a search has done than one for so near a goal usually does."""
    cdef double steps = steps_to_goal(search)
    # That is a few jumps for each step, or else all of a disc.
    cdef double usual = 2 * steps * steps
    if search.plan.kernel == JUMP_POINT:
        usual = 4 * steps
    elif search.plan.kernel == SWEEPS:
        usual = usual / 32 + steps
    return (search.expansions - usual) * work_of(&search.plan)


cdef inline int64_t probe_budget(const Search* search) noexcept nogil:
    """Return how much work in all the probe may have done by now."""
    cdef int64_t done = search.expansions * work_of(&search.plan), budget = done // PROBE_DIVISOR
    if steps_to_goal(search) <= NEAR_STEPS and overdue_work(search) > 0:
        budget = max(budget, min(done // 2, MAX_EAGER_PROBE))
    return budget if budget >= 4 * TILE_WORK else 0


cdef inline int64_t flood_budget(const Search* search) noexcept nogil:
    """Return the same for the flood. Jumps cross a map about as quickly as it does."""
    if search.plan.kernel == JUMP_POINT or not supports(FLOOD_SUPPORTS, &search.view):
        return 0
    cdef double steps = steps_to_goal(search)
    cdef double overdue = overdue_work(search) - 4 * steps * steps - MAX_EAGER_PROBE
    return <int64_t>max(FLOOD_SHARE * overdue, 0.0)


cdef inline bint limit_is_near(const MapView* view, double limit, double distance) noexcept nogil:
    """Return whether a cost limit keeps a search about as near as a goal that is so far away."""
    cdef const CostRange* costs = &view.cost_range
    return limit <= 2 * (distance + 4) * (costs.usual if has_usual_cost(costs) else costs.most)


cdef inline double steps_to_goal(const Search* search) noexcept nogil:
    """Return the fewest steps from the start to the goal, or to the box round the goals."""
    cdef const Lattice* lattice = search.view.lattice
    cdef Box here = box_of(lattice, locate(lattice, search.view.start), 0)
    cdef Box goal = box_of(lattice, search.problem.goal, 0)
    if search.problem.goals == NULL:
        return gap(lattice.steps, &here, &goal)
    goal = search.problem.goals.tree.branches[0].box
    return max(gap(lattice.steps, &here, &goal) - search.problem.goals.within, 0.0)


cdef inline bint is_huge(const MapView* view, double cost) noexcept nogil:
    return fabs(cost) > HUGE_COST * view.cost_range.least


cdef inline bint has_huge_moves(const Search* search) noexcept nogil:
    """Return whether a search may come to a huge cost."""
    cdef const MapView* view = &search.view
    cdef double most = max(view.cost_range.most, view.extra_costs.largest, view.turn_cost)
    if view.portals != NULL:
        most = max(most, view.portals.costs.most)
    most = min(most, search.problem.cost_limit)
    return most > HUGE_MOVE * view.cost_range.least or view.cost_range.least < TINY_COST


cdef inline Index cells_of(const Lattice* lattice) noexcept nogil:
    return lattice.width * lattice.height
