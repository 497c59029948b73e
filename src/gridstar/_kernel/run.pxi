# A search's workspace: what it was asked, the policies that it uses and how far it has got.

cdef enum MovesKind:
    STEPS
    DETOURS
    JUMPS

cdef enum EstimateKind:
    BLIND
    DIRECT
    BEACONS
    GUIDED


cdef struct Seed:
    Index cell
    double g


cdef struct Policy:
    MovesKind moves
    EstimateKind estimate
    double bucket_scale  # Buckets for each unit of f; 0 asks for the heap.


@cython.final
@cython.no_gc
cdef class Run:
    """One search at a time. An engine keeps its dense runs, and reuses them."""

    # The map, as this query sees it.
    cdef Board board
    cdef Chart chart
    cdef Bitmap bitmap
    cdef const double* costs
    cdef Index cost_mask
    cdef double cheapest, dearest
    cdef Table extra_cost, portals
    cdef Landmarks landmarks
    cdef bint backward  # Whether it follows moves against their direction, as a field does.
    cdef double turn_cost
    cdef int axis_bits

    # The question. It ends at `goal`, or within some steps of `sites`, or with neither never.
    cdef Seed* seeds
    cdef Index seed_count, seed_capacity
    cdef Place goal
    cdef Sites sites
    cdef double within, limit
    cdef bint exhaustive  # Whether it must reach all cells in the limit, however hopeless.

    # The policies. `plan` is the first choice, and `policy` the one in use.
    cdef Policy plan, policy
    cdef Heap heap
    cdef Buckets buckets
    cdef Jumps jumps
    cdef Direct direct
    cdef Beacons beacons
    cdef Guided guided

    # Progress.
    cdef Nodes nodes
    cdef double bound  # No state with a higher f matters.
    cdef State found, latest, lowest, highest
    cdef int64_t expansions, reopened
    cdef int64_t wasted  # The expansions of a first try that was given up.

    def __cinit__(self, Board board, Chart chart, Jumps jumps, bint sparse):
        self.board, self.chart, self.jumps = board, chart, jumps
        self.nodes, self.heap = Nodes(sparse), Heap()
        self.direct, self.beacons = Direct(), Beacons()
        self.guided = Guided(self.direct)

    def __dealloc__(self):
        free(self.seeds)

    cdef inline int add_seed(self, Index cell, double g) except -1 nogil:
        if self.seed_count == self.seed_capacity:
            self.seeds = <Seed*>doubled(self.seeds, &self.seed_capacity, sizeof(Seed))
        self.seeds[self.seed_count] = Seed(cell, g)
        self.seed_count += 1
        return 0

    cdef inline unsigned exits(self, Place place) noexcept nogil:
        """Return the directions in which the search may leave a place."""
        cdef unsigned barred = self.board.barred[place.cell & self.board.fence_mask]
        cdef unsigned walls = self.bitmap.walls_around(place.cell)
        return self.chart.exits(place, walls) & ~(barred >> (8 * self.backward))

    cdef inline bint improves(self, const Node* node, double g) noexcept nogil:
        return (node.mark < self.nodes.stamp) | (g + fabs(g) * ROUNDING < node.g)


cdef inline int reach(
    Run run, Queue queue, Estimate estimate,
    Node* node, State state, Place place, double g, State parent, unsigned direction,
) except -1 nogil:
    """Record a better way to a state, and queue it."""
    cdef double h = estimate.at(run.chart, place)
    if g + h > run.bound:
        return 0
    if Estimate is Beacons:
        direction |= NEAR_GOAL * (2 * h <= run.cheapest)
    if Queue is Buckets:
        run.reopened += run.nodes.is_closed(node)
    node.g, node.parent, node.mark = g, parent, run.nodes.stamp | direction
    return queue.push(g + h, h, state)
