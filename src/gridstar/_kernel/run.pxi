# A search's workspace: what it was asked, the policies that it uses and how far it has got.

cdef enum MovesKind:
    DETOURS
    STEPS
    TURNS
    RIPPLES
    SLIDES
    JUMPS

cdef enum EstimateKind:
    BLIND
    DIRECT
    BEACONS
    GUIDED


cdef struct Policy:
    MovesKind moves
    EstimateKind estimate
    double bucket_scale  # Buckets for each unit of f; 0 asks for the heap.
    bint oldest_first


cdef struct Seed:
    Index cell
    double g


cdef struct Edge:
    Id id, parent


@cython.final
@cython.no_gc
cdef class Run:
    """One search at a time. An engine keeps its runs, and reuses their memory."""

    # The map, as this query sees it.
    cdef Board board
    cdef Chart chart
    cdef Bitmap walls
    cdef Bitmap stops  # For jumps. Where there are none, it is `walls`.
    cdef Bitmap own_stops
    cdef Leads leads  # None where the query has walls or stops of its own.
    cdef const double* costs
    cdef Index cost_mask
    cdef double cheapest, dearest
    cdef Table extra_cost, portals
    cdef Landmarks landmarks
    cdef bint backward  # Whether it follows moves against their direction, as a field does.
    cdef bint evened  # See `evened_cost`.
    cdef double turn_cost
    cdef int axis_bits

    # The question. It ends at `goal`, or else within some steps of `sites`, or else never.
    cdef Seed* seeds
    cdef Index seed_count, seed_capacity
    cdef Place goal
    cdef Index goal_by_column
    cdef Sites sites
    cdef double within, limit
    cdef bint exhaustive  # Whether it must reach all the cells in the limit, however hopeless.
    cdef bint compact  # Whether it outlives the query, and should hold no more than it reaches.

    # The policies. `plan` is the first choice, and `policy` the one in use.
    cdef Policy plan, policy
    cdef Heap heap
    cdef Buckets buckets
    cdef Jumps jumps
    cdef Direct direct
    cdef Beacons beacons
    cdef Guided guided
    cdef Nodes nodes, dense_nodes, sparse_nodes

    # Progress.
    cdef Edge* improved  # The better ways that the last wave found.
    cdef Index improved_count, improved_capacity
    cdef Pacer pacer
    cdef double bound  # No node with a higher f matters.
    cdef Id found, latest, lowest, highest
    cdef int64_t expansions, reopened

    def __cinit__(self, Board board, Chart chart, Jumps jumps):
        self.board, self.chart, self.jumps = board, chart, jumps
        self.heap, self.direct, self.beacons = Heap(), Direct(), Beacons()
        self.guided = Guided(self.direct)

    def __dealloc__(self):
        free(self.seeds)
        free(self.improved)

    cdef inline int add_seed(self, Index cell, double g) except -1 nogil:
        if self.seed_count == self.seed_capacity:
            self.seeds = <Seed*>doubled(self.seeds, &self.seed_capacity, sizeof(Seed))
        self.seeds[self.seed_count] = Seed(cell, g)
        self.seed_count += 1
        return 0

    cdef inline int adopt(self, Policy plan) except -1:
        """Make the queue and the nodes that a plan needs."""
        cdef Index states = self.chart.size << self.axis_bits
        self.plan = plan
        if plan.bucket_scale and self.buckets is None:
            self.buckets = Buckets()
        if self.compact or plan.moves == JUMPS:
            if self.sparse_nodes is None:
                self.sparse_nodes = Nodes(0)
            self.nodes = self.sparse_nodes
        else:
            if self.dense_nodes is None or self.dense_nodes.items.shape[0] < states:
                self.dense_nodes = Nodes(states)
            self.nodes = self.dense_nodes
        return 0

    cdef inline Index cell(self, Id id) noexcept nogil:
        return self.nodes.state(id) >> self.axis_bits

    cdef inline unsigned axis_count(self) noexcept nogil:
        return self.chart.axis_count if self.axis_bits else 1

    cdef inline unsigned exits(self, Index cell) noexcept nogil:
        """Return the directions in which the search may leave a cell."""
        cdef unsigned exits = self.chart.exits(cell, self.walls.around(cell))
        if self.board.fence_mask:
            exits &= ~(self.board.barred[cell] >> (8 * self.backward))
        return exits

    cdef inline Edge* room_for(self, Index edges) except NULL nogil:
        """Return the end of `improved`, past which so many more can be written."""
        while unlikely(self.improved_count + edges > self.improved_capacity):
            self.improved = <Edge*>doubled(self.improved, &self.improved_capacity, sizeof(Edge))
        return self.improved + self.improved_count

    cdef inline int offer(self, Id id, double g, Id parent, int direction) except -1 nogil:
        """Record a way to a node, if it is the best so far."""
        cdef Node* node = &self.nodes.items[id]
        cdef uint32_t stamp = self.nodes.stamp
        if node.mark < stamp or g + fabs(g) * ROUNDING < node.g:
            node.g, node.mark = g, max(node.mark, stamp) & ~DIRECTION | direction
            self.room_for(1)[0] = Edge(id, parent)
            self.improved_count += 1
        return 0
