# Places the landmarks, measures their distances and tries whether they help.

cdef enum:
    SMALL_REGION = 64  # Cells; searching fewer is quick anyway.
    TRIALS = 24


@cython.final
cdef class Survey:
    """Works on an engine of its own, whose board never changes, so it blocks no edit."""

    cdef Engine engine
    cdef Board board
    cdef dict seeds
    cdef Landmarks landmarks
    cdef uint32_t[::1] region_sizes
    cdef int16_t[::1] remoteness  # Each cell's distance from the nearest landmark so far.

    def __cinit__(self, Engine engine not None):
        cdef Index cell
        cdef Board board = engine.board
        self.engine, self.board = engine, board
        engine.regions.label_all()
        self.region_sizes = zeros(engine.regions.merged.count, sizeof(uint32_t), "I")
        for cell in range(board.size):
            self.region_sizes[engine.regions.labels[cell]] += not board.walls[cell]
        self.remoteness = zeros(board.size, sizeof(int16_t), "h")
        self.landmarks = Landmarks()
        self.landmarks.distances = zeros(board.size * LANDMARKS, sizeof(int16_t), "h")
        self.landmarks.reversible = (
            (T_SYM or engine.chart.factors[4] == 1 or board.census.cheapest == board.census.dearest)
            and not board.portals
            and all([(b, a) in board.fences for a, b in board.fences])
        )

    cdef Landmarks conduct(self):
        """Return the landmarks, or None if searches are quicker without."""
        cdef int column
        if not self._remotest():
            return None
        # The first sweep is from anywhere, and only finds a far end to start from.
        self._measure(0, True)
        for column in range(LANDMARKS):
            self._measure(column, column == 0)
        return self.landmarks if self._pays() else None

    cdef dict _remotest(self):
        """Return, as seeds, the cell of each sizeable region that is farthest from its landmarks."""
        cdef uint32_t[::1] labels = self.engine.regions.labels
        cdef uint32_t[::1] best = zeros(self.region_sizes.shape[0], sizeof(uint32_t), "I")
        cdef Index cell, label
        for cell in range(self.board.size):
            label = labels[cell]
            if not best[label] or self.remoteness[cell] > self.remoteness[best[label]]:
                best[label] = cell
        return {
            best[label]: 0.0
            for label in range(best.shape[0])
            if self.region_sizes[label] >= SMALL_REGION
        }

    cdef int _measure(self, int column, bint first) except -1:
        PyErr_CheckSignals()
        # Where the way back costs something else, half of the landmarks measure that.
        cdef bint backward = column % 2 and not self.landmarks.reversible
        if not backward:
            self.seeds = self._remotest()
        self.engine.sym = T_SYM
        cdef Tree tree = self.engine.flood(self.seeds, self.engine.plain, backward)
        self.engine.sym = False
        cdef Nodes nodes = tree.run.nodes
        cdef Landmarks landmarks = self.landmarks
        if first:
            landmarks.unit, landmarks.margin = self._unit_for(nodes), 0
        cdef Index cell
        cdef int16_t units
        cdef double exact, error = 0, scale = 1 / landmarks.unit
        cdef bint reached
        with nogil:
            for cell in range(self.board.size):
                if self.board.walls[cell]:
                    continue
                reached = nodes.is_reached(cell)
                exact = min(nodes.items[cell].g * scale, <double>FAR) if reached else FAR
                units = <int16_t>(exact + 1e-10)
                error = max(error, exact - units)
                landmarks.distances[cell * LANDMARKS + column] = FAR - units if backward else units
                if first or units < self.remoteness[cell]:
                    self.remoteness[cell] = units * reached
        if error > 1e-10 or landmarks.unit > self.board.census.cheapest:
            landmarks.margin = 1.01 * landmarks.unit
        return 0

    cdef double _unit_for(self, Nodes nodes) except -1:
        """Fit nearly all distances into the range. A power of two keeps whole costs exact."""
        cdef double cheapest = self.board.census.cheapest
        cdef Index cell
        cdef list sample = sorted([
            nodes.items[cell].g
            for cell in range(self.board.size)
            if not scatter(cell, 32 - highest_bit(self.board.size // 4096 + 2))
            and nodes.is_reached(cell)
        ])
        cdef int exponent
        frexp(1.25 * sample[len(sample) * 49 // 50] / cheapest if sample else 1, &exponent)
        return ldexp(cheapest, max(exponent, 1) - 15)

    cdef bint _pays(self) except -1:
        """Compare some searches, by counts and never by time: the answer decides which ties win."""
        cdef uint32_t[::1] labels = self.engine.regions.labels
        cdef int64_t attempt, trials = 0, without = 0, guided = 0
        cdef Index start, goal
        for attempt in range(1, 4096 * TRIALS):
            start = scatter(attempt, 0) * <uint64_t>self.board.size >> 32
            goal = scatter(attempt * attempt, 0) * <uint64_t>self.board.size >> 32
            if labels[start] == labels[goal] and self.region_sizes[labels[goal]] >= SMALL_REGION:
                PyErr_CheckSignals()
                without += self._expansions(None, start, goal)
                guided += self._expansions(self.landmarks, start, goal)
                trials += 1
                if trials == TRIALS:
                    break
        return 3 * guided + 16 * trials < 2 * without

    cdef int64_t _expansions(self, Landmarks landmarks, Index start, Index goal) except -1:
        self.engine.landmarks = landmarks
        cdef Run run = self.engine.equipped(self.engine.plain)
        self.engine.aim(run, start, [goal], 0)
        self.engine.choose_policy(run)
        solve(run)
        self.engine.keep(run)
        return run.expansions + run.wasted
