# Starts a run, and drives the copy of the loop that its policy names.

cdef enum:
    FIRST_SLICE = 32  # Expansions; a search that needs no more is not worth releasing the GIL for.
    SLICE = 4096

# These have no state. They exist to pick a copy of the loop by their type.
cdef Detours BY_DETOURS = Detours()
cdef Steps BY_STEPS = Steps()
cdef Turns BY_TURNS = Turns()
cdef Ripples BY_RIPPLES = Ripples()
cdef Slides BY_SLIDES = Slides()
cdef Blind WITHOUT_GOAL = Blind()


cdef int solve(Run run) except -1:
    """Run a whole search."""
    begin(run, run.plan)
    if not run_slice(run):
        with nogil:
            finish(run)
    return 0


cdef int finish(Run run) except -1 nogil:
    while not run_slice(run):
        pass
    return 0


cdef bint run_slice(Run run) except -1 nogil:
    """Advance a search a little, and return whether it is over."""
    if 2 * run.reopened > run.expansions + SLICE:  # The buckets' order is too rough for this map.
        begin(run, exact_policy(run))
    return advance(run, SLICE if run.expansions else FIRST_SLICE)


cdef bint advance(Run run, int64_t expansions) except -1 nogil:
    if run.policy.estimate == DIRECT:
        return advance_by(run, run.direct, expansions)
    if run.policy.estimate == GUIDED:
        return advance_by(run, run.guided, expansions)
    if run.policy.estimate == BEACONS:
        return advance_by(run, run.beacons, expansions)
    return advance_by(run, WITHOUT_GOAL, expansions)


cdef bint advance_by(Run run, Estimate estimate, int64_t expansions) except -1 nogil:
    cdef MovesKind moves = run.policy.moves
    if not run.policy.bucket_scale:
        return best_first(run, run.heap, BY_DETOURS, estimate, expansions)
    if Estimate is Blind:
        if moves == RIPPLES:
            return best_first(run, run.buckets, BY_RIPPLES, estimate, expansions)
    else:
        if moves == JUMPS:
            return best_first(run, run.buckets, run.jumps, estimate, expansions)
        if moves == TURNS:
            return best_first(run, run.buckets, BY_TURNS, estimate, expansions)
    if Estimate is Direct:
        if moves == SLIDES:
            return best_first(run, run.buckets, BY_SLIDES, estimate, expansions)
    if moves == STEPS:
        return best_first(run, run.buckets, BY_STEPS, estimate, expansions)
    return best_first(run, run.buckets, BY_DETOURS, estimate, expansions)


cdef int begin(Run run, Policy policy) except -1 nogil:
    """Forget any earlier search, and queue the seeds."""
    cdef Index i
    cdef double origin, least = INFINITY
    run.policy = policy
    run.nodes.begin()
    run.bound = DBL_MAX if run.exhaustive else run.limit
    run.found = run.latest = run.highest = 0
    run.lowest = UINT32_MAX
    run.expansions = run.reopened = 0
    run.goal_by_column = run.chart.by_column(run.goal)
    # A portal can beat the direct walk.
    run.direct.aim(run.chart, run.goal, run.cheapest if run.portals is None else 0)
    if policy.estimate == GUIDED:
        run.guided.aim(run.landmarks, run.costs, run.cost_mask, run.goal.cell)

    for i in range(run.seed_count):
        least = min(least, run.seeds[i].g + estimate_at(run, run.seeds[i].cell))
    if policy.bucket_scale:
        # Ripples reopen nothing, so each must fall mid-bucket, where rounding cannot merge two.
        origin = least - run.cheapest / 2 if policy.moves == RIPPLES else least
        run.buckets.reset(origin, policy.bucket_scale, policy.oldest_first)
    else:
        run.heap.reset()
    # A dive that takes longer than the steps to the goal is not going straight, and widens.
    run.pacer = Pacer(0, 0, 0, WIDEST_WAVE)
    if policy.estimate != BLIND:
        run.pacer.growth = 0.4 * run.cheapest / (least + run.cheapest)
    for i in range(run.seed_count):
        plant(run, run.seeds[i])
    return 0


cdef inline int plant(Run run, Seed seed) except -1 nogil:
    cdef double h = estimate_at(run, seed.cell)
    cdef unsigned axis
    cdef Id id
    for axis in range(run.axis_count()):
        id = run.nodes.claim(seed.cell << run.axis_bits | axis)
        run.nodes.items[id] = Node(seed.g, id, run.nodes.stamp | NO_DIRECTION)
        if run.policy.bucket_scale:
            run.buckets.push(seed.g + h, h, id)
        else:
            run.heap.push(seed.g + h, h, id)
    return 0


cdef inline double estimate_at(Run run, Index cell) noexcept nogil:
    """Return an estimate that holds on a wall too, which a landmark's does not."""
    if run.sites is not None:
        return run.beacons.at(run.chart, cell)
    return run.direct.at(run.chart, cell) if run.goal.cell else 0
