# Holds what is derived from a board, and sets up a run for each query.

cdef enum:
    SPARE_BITMAPS = 16
    SHARE = 256  # The most queries in one call of `paths`.
    SHARE_EXPANSIONS = 200_000  # A few milliseconds.

cdef Index MOST_SPARE_RUNS = (os.cpu_count() or 1) + 1


@cython.final
cdef class Engine:
    """Implements `_contract.Engine`."""

    cdef readonly Door reading, writing
    cdef Gate gate
    cdef bint sym
    cdef Board board
    cdef Chart chart
    cdef Jumps jumps
    cdef object path_type, moves, plain

    cdef Bitmap bitmap
    cdef Leads leads
    cdef Index corners  # Of walls: the more there are, the shorter the jumps.
    cdef Regions regions
    cdef Landmarks landmarks
    cdef tuple portal_tables  # Forward and backward; made by the first query after a change.
    cdef list spare_runs, spare_compact_runs, spare_bitmaps

    def __cinit__(self, Board board not None, path_type):
        self.gate = Gate()
        self.reading, self.writing = Door(self.gate, False), Door(self.gate, True)
        self.board, self.chart = board, Chart(board)
        self.jumps = Jumps(self.chart)
        self.path_type, self.moves, self.plain = path_type, board.layout.moves, Query(board)
        self.bitmap = Bitmap(board, 1)
        if not self.chart.is_hex:
            self.leads = Leads(self.bitmap, self.chart)
        self.corners = self.bitmap.corners(1, 1, board.width + 1, board.height + 1)
        self.regions = Regions(board, self.chart, self.bitmap)
        self.spare_runs, self.spare_compact_runs, self.spare_bitmaps = [], [], []

    # Edits

    def cells_changed(self, Index x, Index y, Index width, Index height):
        cdef Index left = x + 1, top = y + 1, right = left + width, bottom = top + height
        cdef Bitmap bitmap
        self._check_landmarks()
        self.corners -= self.bitmap.corners(left, top, right, bottom)
        self.bitmap.refresh(self.board, left, top, right, bottom)
        self.corners += self.bitmap.corners(left, top, right, bottom)
        if self.leads is not None:
            self.leads.refresh(left, top, right, bottom)
        # The edit is made. What there is no memory to mend is dropped, and made again when needed.
        try:
            for bitmap in self.spare_bitmaps:
                bitmap.refresh(self.board, left, top, right, bottom)
        except MemoryError:
            self.spare_bitmaps.clear()
        self._mend_regions(left, top, right, bottom)

    def links_changed(self, Index a, Index b):
        cdef Place place
        self._check_landmarks()
        self.portal_tables = None
        self.regions.doubtful = True
        for cell in (a, b):
            place = self.chart.locate(cell)
            self._mend_regions(place.x, place.y, place.x + 1, place.y + 1)

    cdef inline void _check_landmarks(self) noexcept:
        if self.board.baseline is None:
            self.landmarks = None

    cdef int _mend_regions(self, Index left, Index top, Index right, Index bottom) except -1:
        try:
            self.regions.note_edit(left, top, right, bottom)
        except MemoryError:
            self.regions.labelled = False
        return 0

    def prepare(self, Board baseline not None):
        cdef Landmarks landmarks = None
        if 1e-200 < baseline.census.cheapest < INFINITY:
            landmarks = Survey(Engine(baseline, self.path_type)).conduct()
        with self.writing:
            if self.board.baseline is baseline:
                self.regions.label_all()
                self.landmarks = landmarks

    # Setting up a run

    cdef Run equipped(self, query, bint compact=False):
        """Return a run that sees the board as a query does, walls apart, and has no question yet."""
        cdef Board board = self.board
        cdef Run run = take_spare(self.spare_compact_runs if compact else self.spare_runs)
        if run is None:
            run = Run(board, self.chart, self.jumps)
        run.bitmap, run.leads, run.landmarks = self.bitmap, self.leads, self.landmarks
        run.costs, run.cost_mask = &board.costs[0], board.cost_mask
        run.dearest = board.census.dearest or 1  # The census of a map of walls is empty.
        run.cheapest = min(board.census.cheapest, run.dearest)
        if run.cheapest == run.dearest:  # Costs left by undone edits need not be read.
            run.costs, run.cost_mask = &run.cheapest, 0
        run.portals = self._portal_table(False) if board.portals else None
        run.sym = self.sym
        run.backward = run.exhaustive = False
        run.compact = compact
        run.turn_cost, run.axis_bits, run.limit = 0, 0, DBL_MAX
        if query is not self.plain:
            run.limit, run.turn_cost = min(<double>query.limit, DBL_MAX), query.turn_cost
            if run.turn_cost:
                run.axis_bits = 1 if self.chart.axis_count == 2 else 2
            if query.extra_cost:
                run.extra_cost = table_of_costs(query.extra_cost)
        run.seed_count = run.goal.cell = 0
        return run

    cdef int keep(self, Run run) except -1:
        """Keep a finished run's memory for the next."""
        cdef list spares = self.spare_compact_runs if run.compact else self.spare_runs
        if len(spares) < MOST_SPARE_RUNS:
            run.landmarks = run.extra_cost = run.sites = None
            spares.append(run)
        return 0

    cdef Table _portal_table(self, bint backward):
        cdef tuple tables
        with cython.critical_section(self):
            tables = self.portal_tables
        if tables is None:
            moves = portal_moves(self.board)
            tables = (table_of_portals(moves, False), table_of_portals(moves, True))
            with cython.critical_section(self):
                self.portal_tables = tables
        return tables[backward]

    cdef int lend_bitmap(self, Run run, query) except -1:
        """Give a run walls of its own, if its query has a size or cells to avoid."""
        cdef Index size = query.size, i
        cdef Bitmap bitmap = None
        cdef frozenset avoid = query.avoid
        if size == 1 and not avoid:
            return 0
        with cython.critical_section(self.spare_bitmaps):
            for i in range(len(self.spare_bitmaps)):
                if (<Bitmap>self.spare_bitmaps[i]).size == size:
                    bitmap = self.spare_bitmaps[i]
                    del self.spare_bitmaps[i]
                    break
        if bitmap is None:
            bitmap = Bitmap(self.board, size)
        for cell in avoid:
            bitmap.avoid(self.chart.locate(cell))
        run.bitmap, run.leads = bitmap, None
        return 0

    cdef int take_bitmap_back(self, Run run) except -1:
        cdef Bitmap bitmap = run.bitmap
        if bitmap is not self.bitmap:
            run.bitmap = self.bitmap
            bitmap.restore(self.chart)
            with cython.critical_section(self.spare_bitmaps):
                if len(self.spare_bitmaps) == SPARE_BITMAPS:
                    del self.spare_bitmaps[0]
                self.spare_bitmaps.append(bitmap)
        return 0

    cdef int aim(self, Run run, Index start, list goals, Index within) except -1:
        """Put the question."""
        run.seed_count = 0
        run.add_seed(start, 0)
        run.within = within
        if len(goals) == 1 and not within:
            run.goal = self.chart.locate(goals[0])
        if not run.goal.cell or run.portals is not None or run.exhaustive:
            run.sites = Sites(self.board, goals)
            run.beacons.aim(run.sites.beacons(self.board, within, run.cheapest), run.cheapest)
        return 0

    cdef inline int choose_policy(self, Run run) except -1:
        run.plan = fastest_policy(run, self.corners, self.board.width * self.board.height)
        if run.plan.bucket_scale and run.buckets is None:
            run.buckets = Buckets()
        return run.use_nodes(run.compact or run.plan.moves == JUMPS)

    # Queries

    cdef inline bint _is_hopeless(self, Bitmap bitmap, Index start, Index goal) except -1:
        if start == goal:
            return False
        if bitmap.is_wall(goal):
            return True
        with cython.critical_section(self.regions):
            return self.regions.apart(start, goal)

    cdef int _note_failure(self, Index start, Index goal, int64_t expansions) except -1:
        with cython.critical_section(self.regions):
            return self.regions.note_failure(start, goal, expansions)

    cdef object path_to(self, Run run, Id end, bint complete):
        cdef Route route
        if not end:
            return None
        trace(run, end, &route)
        return self._path_from(&route, complete)

    cdef object _path_from(self, Route* route, bint complete):
        cdef Trail path
        try:
            path = Trail.__new__(self.path_type)
            path.adopt(route, complete, self.moves)
            return path
        finally:
            free(route.xy)
            route.xy = NULL

    def path(self, start, goal):
        cdef Index source = self.board.index(start, "start"), target = self.board.index(goal, "goal")
        cdef Route route = Route(NULL, 0, 0)
        cdef Run run
        self.gate.enter_to_read()
        try:
            if self.board.portals:
                return self.find(source, [target], self.plain)
            if self._is_hopeless(self.bitmap, source, target):
                return None
            run = self.equipped(self.plain)
            run.add_seed(source, 0)
            run.goal = self.chart.locate(target)
            self.choose_policy(run)
            solve(run)
            if run.found:
                trace(run, run.found, &route)
            else:
                self._note_failure(source, target, run.expansions)
            self.keep(run)
        finally:
            self.gate.leave_as_reader()
        return None if route.xy == NULL else self._path_from(&route, True)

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
                if routes[i].xy != NULL:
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
            hopeless[i] = self._is_hopeless(self.bitmap, ends[2 * i], ends[2 * i + 1])
        cdef Run run = self.equipped(self.plain)
        run.add_seed(ends[0], 0)
        run.goal = self.chart.locate(ends[1])
        self.choose_policy(run)
        with nogil:
            for i in range(count):
                if hopeless[i]:
                    continue
                run.seeds[0].cell, run.goal = ends[2 * i], self.chart.locate(ends[2 * i + 1])
                begin(run, run.plan)
                finish(run)
                failed, spent = not run.found, spent + run.expansions
                if run.found:
                    trace(run, run.found, &routes[i])
                if failed or spent > SHARE_EXPANSIONS or self.gate.edit_is_waiting():
                    break
        if failed:
            self._note_failure(ends[2 * i], ends[2 * i + 1], run.expansions)
        self.keep(run)
        return i + 1

    cpdef object find(self, Index start, list goals, query):
        cdef Run run = self.equipped(query)
        self.lend_bitmap(run, query)
        try:
            if self._attempt(run, start, goals, query) or not query.partial:
                path = self.path_to(run, run.found, True)
            else:
                path = self._nearest(run, start, goals)
        finally:
            self.take_bitmap_back(run)
        self.keep(run)
        return path

    cdef bint _attempt(self, Run run, Index start, list goals, query) except -1:
        """Search for any goal that is not ruled out, and return whether one was found."""
        cdef Index within = query.within
        run.found = run.expansions = 0
        if not within:
            goals = [goal for goal in goals if not self._is_hopeless(run.bitmap, start, goal)]
            if not goals:
                return False
        self.aim(run, start, goals, within)
        self.choose_policy(run)
        solve(run)
        if not (run.found or within) and run.bitmap is self.bitmap and run.limit == DBL_MAX:
            self._note_failure(start, goals[0], run.expansions)
        return run.found != 0

    cdef object _nearest(self, Run run, Index start, list goals):
        """Return the partial path."""
        run.seed_count = run.goal.cell = 0
        run.sites = None
        run.add_seed(start, 0)
        self.choose_policy(run)
        solve(run)
        return self.path_to(run, nearest_node(run, Sites(self.board, goals)), False)

    def connected(self, Index start, Index goal, query):
        cdef bint plain = query.size == 1 and not query.avoid, found
        if plain:
            with cython.critical_section(self.regions):
                if self.regions.is_sure():
                    return start == goal or not (
                        self.bitmap.is_wall(goal) or self.regions.apart(start, goal)
                    )
        cdef Run run = self.equipped(query)
        if run.cheapest != run.dearest and run.portals is None:  # Any path will do, so jump.
            run.cheapest = run.dearest = 1
            run.costs, run.cost_mask, run.landmarks = &run.cheapest, 0, None
        self.lend_bitmap(run, query)
        try:
            found = self._attempt(run, start, [goal], query)
        finally:
            self.take_bitmap_back(run)
        if plain:
            with cython.critical_section(self.regions):
                self.regions.note_effort(run.expansions)
        self.keep(run)
        return found

    def begin(self, Index start, Index goal, query):
        cdef Run run = self.equipped(query, True)
        run.exhaustive = True
        run.use_nodes(True)
        self.aim(run, start, [goal], query.within)
        self.lend_bitmap(run, query)
        if start != goal and run.bitmap.is_wall(goal) and not (query.within or query.partial):
            run.seed_count = 0
        self.take_bitmap_back(run)
        begin(run, exact_policy(run))
        return Tree(self, run, query)

    cpdef Tree flood(self, dict seeds, query, bint backward):
        cdef Run run = self.equipped(query, self._stays_small(seeds, query.limit))
        run.backward = backward
        if run.portals is not None:
            run.portals = self._portal_table(backward)
        self.lend_bitmap(run, query)
        try:
            for cell, g in seeds.items():
                if <double>g <= run.limit and not (backward and run.bitmap.is_wall(cell)):
                    run.add_seed(cell, g)
            self.choose_policy(run)
            solve(run)
        finally:
            self.take_bitmap_back(run)
        return Tree(self, run, query)

    cdef bint _stays_small(self, dict seeds, double limit) except -1:
        """Return whether a flood covers so little that it should not hold a whole map's nodes."""
        if not seeds or limit == INFINITY:
            return not seeds
        cdef double across = 2 * (limit - min(seeds.values())) / self.board.census.cheapest + 1
        return len(seeds) * across * across < max(1024, self.board.size // 16)

    def stats(self):
        cdef Run run = self.spare_runs[len(self.spare_runs) - 1]
        return run.expansions, run.reopened, run.wasted, run.policy.moves, run.c1,run.c2,run.c3,1.0*self.corners / (self.board.width * self.board.height)
