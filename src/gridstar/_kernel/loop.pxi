# The one best-first loop. The compiler makes a copy for each mix of policies that is used.

cdef enum:
    SLICE = 4096  # Expansions between checks on the buckets' order.

ctypedef fused Moves:
    Steps
    Detours
    Jumps

cdef Steps BY_STEPS = Steps()
cdef Detours BY_DETOURS = Detours()
cdef Blind WITHOUT_GOAL = Blind()


cdef bint best_first(
    Run run, Queue queue, Moves moves, Estimate estimate, int64_t expansions
) except -1 nogil:
    """Expand at most so many states, and return whether the search is over."""
    cdef State state
    cdef Node* node
    cdef Place place
    while expansions:
        state = queue.pop(run.bound)
        if not state:
            return True
        if Moves is Detours:
            node, place = run.nodes.find(state), run.chart.locate(state >> run.axis_bits)
        else:
            node, place = &run.nodes.items[state], run.chart.locate(state)
        if node.mark & CLOSED:
            continue
        if run.found and node.g + estimate.at(run.chart, place) > run.bound:
            continue
        node.mark |= CLOSED
        expansions -= 1
        run.expansions += 1
        if Moves is Detours or Estimate is Blind:
            run.latest = state
            run.lowest, run.highest = min(run.lowest, state), max(run.highest, state)

        if is_goal(run, estimate, node, place):
            run.found = state
            if not run.policy.bucket_scale or node.g == 0:
                return True
            run.bound = node.g * (1 - 4 * ROUNDING)  # The rest of the bucket may hold better.
        elif Moves is Steps:
            take_steps(run, queue, estimate, place, node.g)
        elif Moves is Detours:
            take_detours(run, queue, estimate, state, place, node.g)
        elif Queue is Buckets:
            take_jumps(run, queue, estimate, place, node.g, node.mark & DIRECTION)
    return False


cdef inline bint is_goal(Run run, Estimate estimate, const Node* node, Place place) noexcept nogil:
    if Estimate is Blind:
        return False
    elif Estimate is Beacons:
        return node.mark & NEAR_GOAL and run.sites.is_within(place.cell, run.within)
    else:
        return place.cell == run.goal.cell


cdef bint advance(Run run, int64_t expansions) except -1 nogil:
    """Run the copy of the loop that the policy names."""
    if run.policy.estimate == DIRECT:
        return advance_by(run, run.direct, expansions)
    if run.policy.estimate == GUIDED:
        return advance_by(run, run.guided, expansions)
    if run.policy.estimate == BEACONS:
        return advance_by(run, run.beacons, expansions)
    return advance_by(run, WITHOUT_GOAL, expansions)


cdef bint advance_by(Run run, Estimate estimate, int64_t expansions) except -1 nogil:
    if Estimate is Direct or Estimate is Guided:
        if run.policy.moves == JUMPS:
            return best_first(run, run.buckets, run.jumps, estimate, expansions)
    if not run.policy.bucket_scale:
        return best_first(run, run.heap, BY_DETOURS, estimate, expansions)
    if run.policy.moves == STEPS:
        return best_first(run, run.buckets, BY_STEPS, estimate, expansions)
    return best_first(run, run.buckets, BY_DETOURS, estimate, expansions)


cdef inline double estimate_at(Run run, Place place) noexcept nogil:
    """Return an estimate that holds on a wall too, which a landmark's does not."""
    if run.policy.estimate == BLIND:
        return 0
    if run.policy.estimate == BEACONS:
        return run.beacons.at(run.chart, place)
    return run.direct.at(run.chart, place)


cdef int begin(Run run, Policy policy) except -1 nogil:
    """Queue the seeds."""
    cdef Index i
    cdef unsigned axis
    cdef double h, least = INFINITY
    cdef Seed seed
    cdef State state
    run.policy = policy
    run.nodes.begin()
    run.bound = DBL_MAX if run.exhaustive else run.limit
    run.found = run.latest = run.highest = 0
    run.lowest = UINT32_MAX
    run.expansions = run.reopened = run.wasted = 0
    if run.goal.cell:
        # A portal can beat the direct walk.
        run.direct.aim(run.chart, run.goal, run.cheapest if run.portals is None else 0)
    if policy.estimate == GUIDED:
        run.guided.aim(run.landmarks, run.board, run.goal.cell)

    for i in range(run.seed_count):
        least = min(least, run.seeds[i].g + estimate_at(run, run.chart.locate(run.seeds[i].cell)))
    if policy.bucket_scale:
        run.buckets.reset(least, policy.bucket_scale)
    else:
        run.heap.reset()
    for i in range(run.seed_count):
        seed = run.seeds[i]
        h = estimate_at(run, run.chart.locate(seed.cell))
        for axis in range(axis_count(run)):
            state = seed.cell << run.axis_bits | axis
            run.nodes.claim(state)[0] = Node(seed.g, state, run.nodes.stamp | NEAR_GOAL | NO_DIRECTION)
            if policy.bucket_scale:
                run.buckets.push(seed.g + h, h, state)
            else:
                run.heap.push(seed.g + h, h, state)
    return 0


cdef int finish(Run run) except -1 nogil:
    """Run a search to its end."""
    cdef int64_t wasted
    while not advance(run, SLICE - run.expansions % SLICE):
        # Costs that differ by less than a bucket can reopen states over and over.
        if 2 * run.reopened > run.expansions + SLICE:
            wasted = run.expansions
            begin(run, exact_policy(run))
            run.wasted = wasted
    return 0


cdef int solve(Run run) except -1:
    """Run a whole search. Only one that turns out long is worth releasing the GIL for."""
    begin(run, run.plan)
    if not advance(run, 32):
        with nogil:
            finish(run)
    return 0
