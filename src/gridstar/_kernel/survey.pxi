# `prepare`: places the landmarks, measures their distances and tries whether they help.

cdef enum:
    SMALL_REGION = 64  # Cells; searching fewer is quick anyway.
    TRIALS = 16

cdef double EXACT = 1e-10  # Of a unit: no more than summing costs can add or lose.


@cython.final
cdef class Survey:
    """Works on a board that never changes, so it holds up no edit."""

    cdef Board board
    cdef Atlas atlas
    cdef Run run
    cdef Landmarks landmarks
    cdef uint32_t[::1] labels, region_sizes
    cdef int16_t[::1] remoteness  # Each cell's distance from the nearest landmark so far.

    def __cinit__(self, Board board not None):
        cdef Index cell
        self.board, self.atlas = board, Atlas(board)
        self.run = Run(board, self.atlas.chart, self.atlas.jumps)
        self.atlas.regions.label_all()
        self.labels = self.atlas.regions.labels
        self.region_sizes = zeros(self.atlas.regions.merged.count, sizeof(uint32_t), "I")
        for cell in range(board.size):
            self.region_sizes[self.labels[cell]] += not board.walls[cell]
        self.remoteness = zeros(board.size, sizeof(int16_t), "h")
        self.landmarks = Landmarks(board.size)
        two_way = all([(b, a) in board.fences for a, b in board.fences])
        self.landmarks.reversible = two_way and not board.portals

    cdef Landmarks conduct(self):
        """Return the landmarks, or None if searches are quicker without."""
        cdef int column
        if not self._remotest() or self.board.census.cheapest < 1e-200:
            return None
        self._measure(0, True)  # From anywhere, only to find a far end to start from.
        for column in range(LANDMARKS):
            self._measure(column, column == 0)
        return self.landmarks if self._pays() else None

    cdef dict _remotest(self):
        """Return, as seeds, the cell of each sizeable region that is farthest from a landmark."""
        cdef uint32_t[::1] best = zeros(self.region_sizes.shape[0], sizeof(uint32_t), "I")
        cdef Index cell, label
        with nogil:
            for cell in range(self.board.size):
                label = self.labels[cell]
                if not best[label] or self.remoteness[cell] > self.remoteness[best[label]]:
                    best[label] = cell
        return {
            best[label]: 0.0
            for label in range(best.shape[0])
            if self.region_sizes[label] >= SMALL_REGION
        }

    cdef int _measure(self, int column, bint first) except -1:
        cdef Run run = self.run
        cdef Landmarks landmarks = self.landmarks
        PyErr_CheckSignals()
        equip(run, self.atlas)
        run.evened = landmarks.reversible and run.cost_mask and run.chart.factors[4] > 1
        flood(run, self.atlas, self._remotest(), False)
        if first:
            landmarks.unit, landmarks.margin = self._unit(), 0

        cdef Index cell
        cdef int16_t units
        cdef double g, exact, error = 0, scale = 1 / landmarks.unit
        with nogil:
            for cell in range(self.board.size):
                if self.board.walls[cell]:
                    continue
                g = run.nodes.cost(cell)
                exact = min(g * scale, <double>FAR)
                landmarks.distances[cell * LANDMARKS + column] = units = <int16_t>(exact + EXACT)
                error = max(error, exact - units)
                if first or units < self.remoteness[cell]:
                    self.remoteness[cell] = units if g < INFINITY else 0
        if error > EXACT or landmarks.unit > run.cheapest:
            landmarks.margin = 1.01 * landmarks.unit
        return 0

    cdef double _unit(self) except -1:
        """Fit nearly all distances into the range. A power of two keeps whole costs exact."""
        cdef Nodes nodes = self.run.nodes
        cdef Index cell
        cdef int exponent, shift = 32 - highest_bit(self.board.size // 4096 + 2)
        cdef list sample = sorted([
            nodes.items[cell].g / self.run.cheapest
            for cell in range(self.board.size)
            if not scatter(cell, shift) and nodes.is_reached(cell)
        ])
        frexp(1.25 * sample[len(sample) * 49 // 50] if sample else 1, &exponent)
        return ldexp(self.run.cheapest, max(exponent, 1) - 15)

    cdef bint _pays(self) except -1:
        """Compare some searches. By counts and never by time: the answer decides which ties win."""
        cdef double without = 0, guided = 0
        for start, goal in self._sample_pairs():
            PyErr_CheckSignals()
            without += self._effort(None, start, goal)
            guided += self._effort(self.landmarks, start, goal)
        return guided < without

    cdef list _sample_pairs(self):
        """Pick ends that share a sizeable region, all at once: a search that fails may relabel."""
        cdef uint64_t size = self.board.size
        cdef Index attempt, start, goal
        cdef list pairs = []
        for attempt in range(1, 4096 * TRIALS):
            start = scatter(attempt, 0) * size >> 32
            goal = scatter(attempt * attempt, 0) * size >> 32
            if self.labels[start] != self.labels[goal]:
                continue
            if self.region_sizes[self.labels[goal]] >= SMALL_REGION:
                pairs.append((start, goal))
            if len(pairs) == TRIALS:
                break
        return pairs

    cdef double _effort(self, Landmarks landmarks, Index start, Index goal) except -1:
        """Return the expansions of a search, weighed by how dear its policies make them."""
        cdef Run run = self.run
        self.atlas.landmarks = landmarks
        equip(run, self.atlas)
        seek(run, self.atlas, start, [goal], 0)
        if landmarks is None:
            return run.expansions
        if run.policy.estimate != GUIDED:  # It gave up on them.
            return 4.0 * run.expansions
        return (run.expansions + 4) * (1.5 if run.policy.moves == JUMPS else 2.5)
