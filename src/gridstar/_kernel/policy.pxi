# Chooses the policies for a search. The conditions of every short cut are here.
#
# The choice depends on the map and the query alone, so equal questions get equal paths.

cdef double T_STEP = float(os.environ.get("T_STEP", 2))
cdef double T_PACE = float(os.environ.get("T_PACE", 4))
cdef double T_GPACE = float(os.environ.get("T_GPACE", 1))
cdef double T_JPACE = float(os.environ.get("T_JPACE", 20))
cdef double T_JUMP = float(os.environ.get("T_JUMP", .25))
cdef double T_NOISE = float(os.environ.get("T_NOISE", 0.15))
cdef int T_BF = int(os.environ.get("T_BF", 0))


cdef Policy exact_policy(Run run) noexcept nogil:
    """Return heap-driven A*, which answers every query and reopens no node."""
    cdef EstimateKind estimate = DIRECT if run.goal.cell else BLIND
    return Policy(DETOURS, estimate if run.sites is None else BEACONS, 0, False, 0)


cdef inline Policy fastest_policy(Run run, bint jumps) noexcept:
    cdef Policy policy = exact_policy(run)
    # Landmarks bound the walk to one cell. A query's options can only make that dearer.
    if run.goal.cell and run.landmarks is not None:
        policy.estimate = GUIDED
    if not suits_buckets(run):
        return policy

    if jumps:
        return Policy(JUMPS, policy.estimate, T_JUMP / run.cheapest, False, T_JPACE)
    if policy.estimate == BLIND:  # No step stays within a bucket, so the order is exact.
        policy.bucket_scale, policy.pace, policy.oldest_first = 1 / run.cheapest, WIDEST_WAVE, T_BF
    else:
        policy.bucket_scale = T_STEP / run.cheapest
        policy.pace = T_GPACE if policy.estimate == GUIDED else T_PACE
        # Where f varies within a bucket, diving for the goal would reopen nodes over and over.
        policy.oldest_first = run.turn_cost or policy.estimate == GUIDED and run.landmarks.margin
    policy.moves = stepwise_moves(run, policy.estimate)
    if policy.moves == SLIDES:
        policy.pace = 0
    return policy


cdef inline bint suits_buckets(Run run) noexcept:
    """Return whether the cheapest step still changes any f that is likely."""
    return run.cheapest > 1e-200 and max(run.dearest, run.turn_cost) <= 1e9 * run.cheapest


cdef inline bint suits_jumps(Run run, Index clutter) noexcept:
    """Return whether jumps are right and quick, given a stop on each cell that is not regular."""
    return (
        run.cheapest == run.dearest
        and not (run.chart.is_hex or run.turn_cost)
        # At 2 a diagonal ties with two straight steps, and each could be pruned for the other.
        and run.chart.factors[4] < 1.99
        and clutter < T_NOISE * run.chart.width * run.chart.height
    )


cdef inline MovesKind stepwise_moves(Run run, EstimateKind estimate) noexcept:
    if run.compact or run.evened or run.extra_cost is not None or run.portals is not None:
        return DETOURS
    if run.turn_cost:
        return DETOURS if run.chart.is_hex or estimate == BLIND else TURNS
    if run.cheapest == run.dearest and run.chart.factors[4] == 1:
        if estimate == DIRECT and run.chart.directions == 4:
            return SLIDES
        if estimate == BLIND and seeds_are_level(run):
            return RIPPLES
    return STEPS


cdef bint seeds_are_level(Run run) noexcept:
    cdef Index i
    for i in range(1, run.seed_count):
        if run.seeds[i].g != run.seeds[0].g:
            return False
    return True
