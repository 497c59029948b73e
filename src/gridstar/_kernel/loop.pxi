# The one best-first loop. The compiler makes a copy for each mix of policies that is used.

cdef enum:
    SLICE = 4096  # Expansions between checks on the buckets' order.
    FIRST_SLICE = 32
    WIDEST_WAVE = 64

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
    """Expand at most so many states, and return whether the search is over.

    States of about equal f go through each stage together, as a wave. None of them waits for
    another's result, so the processor works on several at once.
    """
    cdef Id* wave  # Inside the queue, so it lasts until the next push.
    cdef Index count
    cdef int64_t stop = run.expansions + min(expansions, INT64_MAX // 2)
    while run.expansions < stop:
        count = min(<int64_t>(run.expansions * run.pace) + 1, stop - run.expansions, <int64_t>WIDEST_WAVE)
        count = queue.take(&wave, count, run.bound)
        if not count:
            return True
        count = close(run, moves, estimate, wave, count)
        if run.found and (not run.policy.bucket_scale or run.bound == 0):
            return True
        expand(run, moves, wave, count)
        enqueue(run, queue, moves, estimate)
        if Queue is Buckets and Moves is not Jumps:
            queue.oldest_first |= 32 * run.reopened > run.expansions + 256
    return False


cdef inline Index close(
    Run run, Moves moves, Estimate estimate, Id* wave, Index count
) noexcept nogil:
    """Close a wave's states, and keep those that are worth expanding."""
    cdef Index i, kept = 0, cell
    cdef Node* nodes = &run.nodes.items[0]
    cdef Id id
    cdef uint32_t mark
    cdef bint found = run.found != 0
    for i in range(count):
        id = wave[i]
        cell, mark = cell_of(run, moves, id), nodes[id].mark
        if unlikely(found) and nodes[id].g + estimate.at(run.chart, run.chart.locate(cell)) > run.bound:
            continue
        nodes[id].mark = mark | CLOSED
        if Moves is Detours or Estimate is Blind:
            run.lowest, run.highest = min(run.lowest, id), max(run.highest, id)
        if Moves is Detours:
            run.latest = run.latest if mark & CLOSED else id
        if unlikely(is_goal(run, estimate, cell)):
            # With buckets, the rest of this one may hold a better way.
            found, run.found, run.bound = True, id, nodes[id].g * (1 - 4 * ROUNDING)
            continue
        wave[kept] = id
        kept += not mark & CLOSED  # A node that was queued twice is expanded once.
    run.expansions += kept
    return kept


cdef inline int expand(Run run, Moves moves, const Id* wave, Index count) except -1 nogil:
    cdef Index i
    run.improved_count = 0
    if Moves is Steps:
        take_steps(run, wave, count)
    else:
        for i in range(count):
            if Moves is Jumps:
                take_jumps(run, wave[i])
            else:
                take_detours(run, wave[i])
    return 0


cdef inline int enqueue(Run run, Queue queue, Moves moves, Estimate estimate) except -1 nogil:
    cdef const Edge* edges = run.improved
    cdef Node* nodes = &run.nodes.items[0]
    cdef Node* node
    cdef Index i
    cdef double h
    cdef uint32_t reopened = 0
    for i in range(run.improved_count):
        node = nodes + edges[i].id
        reopened += node.mark & CLOSED
        node.parent, node.mark = edges[i].parent, node.mark & ~CLOSED
        h = estimate.at(run.chart, run.chart.locate(cell_of(run, moves, edges[i].id)))
        if node.g + h <= run.bound:
            queue.push(node.g + h, h, edges[i].id)
        elif Estimate is Blind:
            node.g = INFINITY  # Out of range.
    run.reopened += reopened // CLOSED
    return 0


cdef inline Index cell_of(Run run, Moves moves, Id id) noexcept nogil:
    return id if Moves is Steps else run.cell(id)


cdef inline bint is_goal(Run run, Estimate estimate, Index cell) noexcept nogil:
    if Estimate is Blind:
        return False
    elif Estimate is Beacons:
        return cell == run.goal.cell if run.goal.cell else run.sites.is_within(cell, run.within)
    else:
        return cell == run.goal.cell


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
    cdef Id id
    run.policy = policy
    run.nodes.begin()
    run.bound = DBL_MAX if run.exhaustive else run.limit
    run.found = run.latest = run.highest = 0
    run.lowest = UINT32_MAX
    run.expansions = run.reopened = run.wasted = 0
    if run.goal.cell:
        # A portal can beat the direct walk.
        run.direct.aim(run.chart, run.goal, run.cheapest if run.portals is None else 0)
        run.goal_by_column = run.goal.x * run.bitmap.column_length + run.goal.y
    if policy.estimate == GUIDED:
        run.guided.aim(run.landmarks, run.board, run.goal.cell)

    for i in range(run.seed_count):
        least = min(least, run.seeds[i].g + estimate_at(run, run.chart.locate(run.seeds[i].cell)))
    # A search that can head straight for the goal is quickest one state at a time.
    run.pace = 1 if policy.estimate == BLIND else (T_GPACE if policy.estimate == GUIDED else T_PACE) * run.cheapest / (least + run.cheapest)
    if policy.moves == JUMPS:
        run.pace = T_JPACE
    if policy.bucket_scale:
        run.buckets.reset(least, policy.bucket_scale)
        run.buckets.oldest_first = policy.estimate == GUIDED and run.landmarks.margin > 0 and policy.moves != JUMPS
    else:
        run.heap.reset()
    for i in range(run.seed_count):
        seed = run.seeds[i]
        h = estimate_at(run, run.chart.locate(seed.cell))
        for axis in range(axis_count(run)):
            id = run.nodes.claim(seed.cell << run.axis_bits | axis)
            run.nodes.items[id] = Node(seed.g, id, run.nodes.stamp | NO_DIRECTION)
            if policy.bucket_scale:
                run.buckets.push(seed.g + h, h, id)
            else:
                run.heap.push(seed.g + h, h, id)
    return 0


cdef bint run_slice(Run run) except -1 nogil:
    """Advance a search a little, and return whether it is over.

    A slice cuts a wave short, and so may change a tie: every caller must use the same slices.
    """
    cdef int64_t wasted = run.expansions
    # Costs that differ by less than a bucket can reopen nodes over and over.
    if 2 * run.reopened > run.expansions + SLICE:
        begin(run, exact_policy(run))
        run.wasted = wasted
    return advance(run, SLICE if run.expansions else FIRST_SLICE)


cdef int finish(Run run) except -1 nogil:
    while not run_slice(run):
        pass
    return 0


cdef int solve(Run run) except -1:
    """Run a whole search. Only one that turns out long is worth releasing the GIL for."""
    begin(run, run.plan)
    if not run_slice(run):
        with nogil:
            finish(run)
    return 0
