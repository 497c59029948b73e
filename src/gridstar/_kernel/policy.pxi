# Chooses the policies for a search. The conditions of every short cut are here.
#
# The choice depends on the map and the query alone, so equal questions get equal paths.

cdef Policy exact_policy(Run run) noexcept nogil:
    """Return heap-driven A*, which answers every query and reopens no node."""
    cdef EstimateKind estimate = DIRECT if run.goal.cell else BLIND
    return Policy(DETOURS, estimate if run.sites is None else BEACONS, 0, False)


cdef inline Policy fastest_policy(Run run, bint jumps) noexcept:
    cdef Policy policy = exact_policy(run)
    # Landmarks bound the walk to one cell. A query's options can only make that dearer.
    if run.goal.cell and run.landmarks is not None:
        policy.estimate = GUIDED
    if not suits_buckets(run):
        return policy

    policy.moves = JUMPS if jumps else stepwise_moves(run, policy.estimate)
    # Measured widths: 4 steps for jumps, which are long, and otherwise half a step. Without an
    # estimate a whole step will do, since no move then stays within a bucket.
    cdef double width = 4 if jumps else 1.0 if policy.estimate == BLIND else 0.5
    policy.bucket_scale = 1 / (width * run.cheapest)
    # Where f varies within a bucket, diving for the goal would reopen nodes over and over.
    cdef bint rounded = policy.estimate == GUIDED and run.landmarks.margin > 0
    policy.oldest_first = run.turn_cost > 0 or (rounded and not jumps)
    return policy


cdef inline bint suits_buckets(Run run) noexcept:
    """Return whether the cheapest step still changes any f that is likely."""
    return run.cheapest > 1e-200 and max(run.dearest, run.turn_cost) <= 1e9 * run.cheapest


cdef inline bint suits_jumps(Run run, Texture texture, double stops) noexcept:
    """Return whether jumps are right and quick, given stops on the cells that are not regular."""
    cdef double cells = run.chart.width * run.chart.height
    # Among many scattered walls, jumps are short and a search of steps finds its way directly.
    cdef bint noisy = texture.corners > 0.08 * cells and texture.corners > 1.3 * texture.sides
    return (
        run.cheapest == run.dearest
        and not (run.chart.is_hex or run.turn_cost)
        # At 2 a diagonal ties with two straight steps, and each could be pruned for the other.
        and run.chart.factors[4] < 1.99
        and not noisy
        and stops < 0.2 * cells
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
