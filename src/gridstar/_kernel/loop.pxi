# The one best-first loop. The compiler makes a copy for each mix of policies that `drive.pxi` uses.

ctypedef fused Moves:
    Detours
    Steps
    Turns
    Ripples
    Slides
    Jumps


cdef bint best_first(
    Run run, Queue queue, Moves moves, Estimate estimate, int64_t expansions
) except -1 nogil:
    """Expand about so many nodes, exactly so with the heap. Return whether the search is over.

    Nodes of about equal f go through each stage together, as a wave. None of them waits for
    another's result, so the processor works on several at once.
    """
    cdef Id* wave  # It lies inside the queue, so it lasts until the next push.
    cdef Index count
    cdef int64_t stop = run.expansions + min(expansions, INT64_MAX // 2)
    while run.expansions < stop:
        if Queue is Buckets:
            count = queue.take(&wave, wave_width(&run.pacer, queue, run.expansions), run.bound)
        else:
            count = queue.take(&wave, run.bound)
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
    """Close a wave's nodes, and keep in it those that are worth expanding."""
    cdef Node* nodes = &run.nodes.items[0]
    cdef Index i, cell, kept = 0
    cdef Id id, lowest = run.lowest, highest = run.highest
    cdef uint32_t mark
    cdef bint found = run.found != 0
    for i in range(count):
        id = wave[i]
        cell, mark = cell_of(run, moves, id), nodes[id].mark
        if unlikely(found) and nodes[id].g + estimate.at(run.chart, cell) > run.bound:
            continue
        nodes[id].mark = mark | CLOSED
        if Estimate is Blind:
            lowest, highest = min(lowest, id), max(highest, id)
        if Moves is Detours:
            run.latest = run.latest if mark & CLOSED else id
        if unlikely(is_goal(run, estimate, cell)):
            # With buckets, the rest of this one may hold a better way.
            found, run.found, run.bound = True, id, nodes[id].g * (1 - 4 * ROUNDING)
            continue
        wave[kept] = id
        kept += not mark & CLOSED  # A node that was queued twice is expanded once.
    run.lowest, run.highest = lowest, highest
    run.expansions += kept
    return kept


cdef inline int expand(Run run, Moves moves, const Id* wave, Index count) except -1 nogil:
    """Lower the g of each node that the wave has a better way to, and list it in `improved`."""
    cdef Index i
    run.improved_count = 0
    if Moves is Steps or Moves is Turns:
        take_steps(run, moves, wave, count)
    elif Moves is Slides:
        take_slides(run, wave, count)
    elif Moves is Ripples:
        take_ripples(run, wave, count)
    else:
        for i in range(count):
            if Moves is Jumps:
                take_jumps(run, wave[i])
            else:
                take_detours(run, wave[i])
    return 0


cdef inline int enqueue(Run run, Queue queue, Moves moves, Estimate estimate) except -1 nogil:
    """Open the improved nodes."""
    cdef const Edge* edges = run.improved
    cdef Node* nodes = &run.nodes.items[0]
    cdef Node* node
    cdef Index i
    cdef double h
    cdef int64_t reopened = 0
    for i in range(run.improved_count):
        node = nodes + edges[i].id
        reopened += node.mark & CLOSED
        node.parent, node.mark = edges[i].parent, node.mark & ~CLOSED
        h = estimate.at(run.chart, cell_of(run, moves, edges[i].id))
        if node.g + h <= run.bound:
            queue.push(node.g + h, h, edges[i].id)
            warm(run, moves, estimate, edges[i].id)
        elif Estimate is Blind:
            node.g = INFINITY  # Out of range.
    run.reopened += reopened // CLOSED
    return 0


cdef inline void warm(Run run, Moves moves, Estimate estimate, Index cell) noexcept nogil:
    """Fetch the rows above and below a queued cell, in the searches that would wait for them."""
    cdef Index above = cell - run.chart.stride, below = cell + run.chart.stride
    if Moves is Ripples or (Moves is Steps and Estimate is Guided):
        prefetch(&run.nodes.items[above])
        prefetch(&run.nodes.items[below])
    if Moves is Steps and Estimate is Guided:
        prefetch(run.costs + (above & run.cost_mask))
        prefetch(run.costs + (below & run.cost_mask))
        prefetch(estimate.distances + above * LANDMARKS)
        prefetch(estimate.distances + below * LANDMARKS)


cdef inline Index cell_of(Run run, Moves moves, Id id) noexcept nogil:
    return run.cell(id) if Moves is Detours or Moves is Jumps or Moves is Turns else id


cdef inline bint is_goal(Run run, Estimate estimate, Index cell) noexcept nogil:
    if Estimate is Blind:
        return False
    elif Estimate is Beacons:
        return cell == run.goal.cell if run.goal.cell else run.sites.is_within(cell, run.within)
    else:
        return cell == run.goal.cell
