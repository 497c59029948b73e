# Chooses the policies for a search. Every short cut's conditions are stated here.
#
# The choice depends on the map and the query alone, so equal questions get equal paths.

import os
cdef double T_STEP = float(os.environ.get("T_STEP", 2))
cdef double T_PACE = float(os.environ.get("T_PACE", 4))
cdef double T_JPACE = float(os.environ.get("T_JPACE", .2))
cdef int T_SYM = int(os.environ.get("T_SYM", 1))
cdef int64_t T_SLACK = int(os.environ.get("T_SLACK", 100))
cdef double T_GPACE = float(os.environ.get("T_GPACE", 1))
cdef double T_JUMP = float(os.environ.get("T_JUMP", .25))
cdef double T_NOISE = float(os.environ.get("T_NOISE", 0.15))


cdef Policy fastest_policy(Run run, Index corners, Index cells) noexcept:
    cdef Policy policy = exact_policy(run)
    if run.goal.cell and run.landmarks is not None:
        policy.estimate = GUIDED
    # Buckets need an f that the cheapest step still changes.
    if run.cheapest < 1e-200 or run.dearest > 1e9 * run.cheapest:
        return policy

    policy.bucket_scale = (1 if policy.estimate == BLIND else T_STEP) / run.cheapest
    if run.turn_cost:
        # Turns must fall into different buckets, or states would be reopened all the time.
        if run.turn_cost < 1e-9 * run.dearest:
            policy.bucket_scale = 0
        elif run.turn_cost * policy.bucket_scale < 1:
            policy.bucket_scale = 0
    elif not (run.sym or run.compact or run.extra_cost is not None or run.portals is not None):
        policy.moves = STEPS
        if can_jump(run) and corners < T_NOISE * cells:
            policy.moves, policy.bucket_scale = JUMPS, T_JUMP / run.cheapest
    return policy


cdef inline bint can_jump(Run run) noexcept:
    return (
        run.goal.cell
        and run.cheapest == run.dearest
        and not (run.chart.is_hex or run.board.fence_mask)
        # At 2, a diagonal ties with two straight steps, and pruning could drop both.
        and run.chart.factors[4] < 1.99
    )


cdef Policy exact_policy(Run run) noexcept nogil:
    """Return heap-driven A*, which answers every query and never reopens a state."""
    if run.sites is not None:
        return Policy(DETOURS, BEACONS, 0)
    return Policy(DETOURS, DIRECT if run.goal.cell else BLIND, 0)
