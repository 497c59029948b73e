# The contract's side of the core: locks, runs to reuse, and results as Python objects.

cdef enum:
    SHARE = 256  # The most queries in one call of `paths`.
    SHARE_EXPANSIONS = 200_000  # A few milliseconds.

cdef Index MOST_SPARE_RUNS = (os.cpu_count() or 1) + 1


@cython.final
cdef class Engine:
    """Implements `_contract.Engine`."""

    cdef Gate gate
    cdef Board board
    cdef Atlas atlas
    cdef object path_type, moves, plain
    cdef list spare_runs, spare_compact_runs

    def __cinit__(self, Board board not None, path_type):
        self.gate = Gate()
        self.board, self.atlas = board, Atlas(board)
        self.path_type, self.moves, self.plain = path_type, board.layout.moves, Query(board)
        self.spare_runs, self.spare_compact_runs = [], []

    @property
    def reading(self):
        return visit(self.gate, False)

    @property
    def writing(self):
        return visit(self.gate, True)

    def cells_changed(self, Index x, Index y, Index width, Index height):
        self.atlas.follow_cells(Area(x + 1, y + 1, x + 1 + width, y + 1 + height))

    def links_changed(self, Index a, Index b):
        self.atlas.follow_link(a)
        self.atlas.follow_link(b)

    def prepare(self, Board baseline not None):
        cdef Landmarks landmarks = Survey(baseline).conduct()
        with self.writing:
            if self.board.baseline is baseline:
                self.atlas.regions.label_all()
                self.atlas.landmarks = landmarks

    def path(self, start, goal):
        cdef int[2] ends
        cdef Route route = Route(NULL, 0, 0)
        ends[0], ends[1] = self.board.index(start, "start"), self.board.index(goal, "goal")
        cdef Run run
        self.gate.enter_to_read()
        try:
            if self.board.portals:
                return self.find(ends[0], [ends[1]], self.plain)
            if not self.atlas.rules_out(self.atlas.walls, ends[0], ends[1]):
                run = self._plain_run(ends)
                solve(run)
                if run.found:
                    trace(run, run.found, &route)
                else:
                    self.atlas.note_failure(ends[0], ends[1], run.expansions)
                self.keep(run)
        finally:
            self.gate.leave_as_reader()
        return self._path_from(&route, True)

    def paths(self, const int[::1] ends not None, list found not None, Index first, Index stop):
        cdef Route[SHARE] routes
        cdef Index i, count = min(stop - first, SHARE)
        memset(routes, 0, count * sizeof(Route))
        try:
            with self.reading:
                if self.board.portals:
                    found[first] = self.find(ends[2 * first], [ends[2 * first + 1]], self.plain)
                    return first + 1
                stop = first + self._solve_share(&ends[2 * first], routes, count)
            for i in range(stop - first):
                found[first + i] = self._path_from(&routes[i], True)
            return stop
        finally:
            for i in range(count):
                free(routes[i].xy)

    cdef Index _solve_share(self, const int* ends, Route* routes, Index count) except -1:
        """Answer some plain queries in one stretch without the GIL, and return how many."""
        cdef bint[SHARE] hopeless
        cdef Index i = 0
        cdef int64_t spent = 0
        cdef bint failed = False
        for i in range(count):
            hopeless[i] = self.atlas.rules_out(self.atlas.walls, ends[2 * i], ends[2 * i + 1])
        cdef Run run = self._plain_run(ends)
        with nogil:
            for i in range(count):
                if hopeless[i]:
                    continue
                run.seeds[0].cell, run.goal = ends[2 * i], run.chart.locate(ends[2 * i + 1])
                begin(run, run.plan)
                finish(run)
                failed, spent = not run.found, spent + run.expansions
                if run.found:
                    trace(run, run.found, &routes[i])
                if failed or spent > SHARE_EXPANSIONS or self.gate.edit_is_waiting():
                    break
        if failed:
            self.atlas.note_failure(ends[2 * i], ends[2 * i + 1], run.expansions)
        self.keep(run)
        return i + 1

    cpdef object find(self, Index start, list goals, query):
        cdef Run run = self._take_run(False)
        apply_options(run, self.atlas, query)
        if seek(run, self.atlas, start, goals, query.within) or not query.partial:
            path = self.path_to(run, run.found, True)
        else:
            path = self.path_to(run, seek_nearest(run, self.atlas, start, goals), False)
        self.atlas.take_back(run.walls, query)
        self.keep(run)
        return path

    def connected(self, Index start, Index goal, query):
        cdef Regions regions = self.atlas.regions
        cdef bint plain = query.size == 1 and not query.avoid, sure, found
        with cython.critical_section(regions):
            sure = plain and regions.is_sure()
        if sure:
            return not self.atlas.rules_out(self.atlas.walls, start, goal)

        cdef Run run = self._take_run(False)
        apply_options(run, self.atlas, query)
        if run.cost_mask:  # Any path will do, so let every cell cost the same, and jump.
            run.dearest, run.landmarks = run.cheapest, None
            run.costs, run.cost_mask = &run.cheapest, 0
        found = seek(run, self.atlas, start, [goal], 0)
        if plain:
            with cython.critical_section(regions):
                regions.note_effort(run.expansions * (8 if run.nodes is run.sparse_nodes else 1))
        self.atlas.take_back(run.walls, query)
        self.keep(run)
        return found

    def begin(self, Index start, Index goal, query):
        cdef Run run = self._take_run(True)
        apply_options(run, self.atlas, query)
        run.exhaustive = True
        aim(run, start, [goal], query.within)
        if start != goal and run.walls.has(goal) and not (query.within or query.partial):
            run.seed_count = 0
        self.atlas.take_back(run.walls, query)
        run.adopt(exact_policy(run))
        begin(run, run.plan)
        return Tree(self, run, query)

    def flood(self, dict seeds, query, bint backward):
        cdef Run run = self._take_run(self._stays_small(seeds, query.limit))
        apply_options(run, self.atlas, query)
        flood(run, self.atlas, seeds, backward)
        self.atlas.take_back(run.walls, query)
        return Tree(self, run, query)

    cdef bint _stays_small(self, dict seeds, double limit) except -1:
        """Return whether a flood covers so little that it should not hold a whole map's nodes."""
        if not seeds or limit == INFINITY:
            return not seeds
        cdef double across = 2 * (limit - <double>min(seeds.values())) / self.board.census.cheapest
        return len(seeds) * (across + 1) * (across + 1) < max(1024, self.board.size // 16)

    # After an error, a run and its walls are dropped and not reused, so neither needs cleaning up.

    cdef inline Run _take_run(self, bint compact):
        cdef Run run = take_spare(self.spare_compact_runs if compact else self.spare_runs)
        if run is None:
            run = Run(self.board, self.atlas.chart, self.atlas.jumps)
            run.compact = compact
        equip(run, self.atlas)
        return run

    cdef inline Run _plain_run(self, const int* ends):
        cdef Run run = self._take_run(False)
        run.add_seed(ends[0], 0)
        run.goal = run.chart.locate(ends[1])
        plan_for_one_goal(run, self.atlas)
        return run

    cdef inline int keep(self, Run run) except -1:
        cdef list spares = self.spare_compact_runs if run.compact else self.spare_runs
        if len(spares) < MOST_SPARE_RUNS:
            run.landmarks = run.extra_cost = None
            spares.append(run)
        return 0

    cdef object path_to(self, Run run, Id end, bint complete):
        cdef Route route = Route(NULL, 0, 0)
        if end:
            trace(run, end, &route)
        return self._path_from(&route, complete)

    cdef inline object _path_from(self, Route* route, bint complete):
        cdef Trail path
        if route.xy == NULL:
            return None
        try:
            path = Trail.__new__(self.path_type)
        except BaseException:
            free(route.xy)
            route.xy = NULL
            raise
        path.adopt(route, complete, self.moves)
        return path
