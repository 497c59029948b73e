# Everything that the core derives from a board, and how it follows edits.

cdef enum:
    SPARE_WALLS = 16


@cython.final
cdef class Atlas:
    """Searches share it. What they may add to it, they add in a critical section."""

    cdef Board board
    cdef Chart chart
    cdef Jumps jumps
    cdef Bitmap walls
    cdef Texture texture
    cdef Bitmap stops  # The cells near a fence or on a portal, which jumps must not pass.
    cdef Leads leads
    cdef Regions regions
    cdef Landmarks landmarks
    cdef tuple portal_tables  # Forward and backward; made by the first query after a change.
    cdef list spare_walls  # Pairs of a unit's size and a bitmap that a query may borrow.

    def __cinit__(self, Board board not None):
        self.board, self.chart = board, Chart(board)
        self.walls, self.stops = walls_for(board, self.chart, 1), Bitmap(self.chart)
        add_texture(&self.texture, self.walls, whole_area(self.chart), 1)
        for end in {*board.portals, *[end for fence in board.fences for end in fence]}:
            self._mend_stops(end)
        if not self.chart.is_hex:
            self.jumps, self.leads = Jumps(self.chart), Leads(self.walls, self.stops)
        self.regions = Regions(board, self.walls)
        self.spare_walls = []

    cdef int follow_cells(self, Area edited) except -1:
        add_texture(&self.texture, self.walls, edited, -1)
        pack_walls(self.walls, self.board, edited)
        add_texture(&self.texture, self.walls, edited, 1)
        try:
            for size, walls in self.spare_walls:
                mend_walls(walls, self.board, size, edited)
        except MemoryError:  # The edit is made, so drop what cannot follow it.
            self.spare_walls.clear()
        return self._follow(edited)

    cdef int follow_link(self, Index end) except -1:
        self.portal_tables = None
        self.regions.doubtful = True
        return self._follow(self._mend_stops(end))

    cdef Area _mend_stops(self, Index end) except *:
        """Mend the stops round one end of a fence or a portal, and return their area."""
        cdef Area near = widened(self.chart, area_of(self.chart.locate(end)), 2, 2)
        cdef Index x, y
        for y in range(near.top, near.bottom):
            for x in range(near.left, near.right):
                self.stops.put(x, y, self._is_irregular(y * self.chart.stride + x))
        return near

    cdef bint _is_irregular(self, Index cell) except -1:
        """Return whether a cell has a portal, or a fence bars a side of a cell next to it."""
        cdef unsigned barred = 0
        cdef int direction
        for direction in range(8 if self.board.fence_mask else 0):
            barred |= self.board.barred[cell + self.chart.offsets[direction]]
        return barred & 0x0F0F or cell in self.board.portals

    cdef int _follow(self, Area edited) except -1:
        if self.board.baseline is None:
            self.landmarks = None
        if self.leads is not None:
            self.leads.mend(edited)
        try:
            self.regions.note_edit(edited)
        except MemoryError:
            self.regions.labelled = False
        return 0

    cdef Table portal_table(self, bint backward):
        cdef tuple tables
        with cython.critical_section(self):
            tables = self.portal_tables
        if tables is None:
            moves = portal_moves(self.board)
            tables = (table_of_portals(moves, False), table_of_portals(moves, True))
            with cython.critical_section(self):
                self.portal_tables = tables
        return tables[backward]

    cdef Bitmap lend_walls(self, query):
        """Return the walls as a query sees them: its own copy, if it has a size or avoids cells."""
        cdef Index size = query.size, i
        cdef frozenset avoid = query.avoid
        cdef list spares = self.spare_walls
        cdef Bitmap walls = None
        if size == 1 and not avoid:
            return self.walls
        with cython.critical_section(spares):
            for i in range(len(spares)):
                if <Index>(<tuple>spares[i])[0] == size:
                    walls = (<tuple>spares[i])[1]
                    del spares[i]
                    break
        if walls is None:
            walls = walls_for(self.board, self.chart, size)
        for cell in avoid:
            walls.hold(cell, size - 1, 0)
        return walls

    cdef int take_back(self, Bitmap walls, query) except -1:
        cdef list spares = self.spare_walls
        if walls is not self.walls:
            walls.release()
            spare = (query.size, walls)
            with cython.critical_section(spares):
                spares.append(spare)
                if len(spares) > SPARE_WALLS:
                    del spares[0]
        return 0

    cdef inline bint rules_out(self, Bitmap walls, Index start, Index goal) except -1:
        """Return whether there is certainly no path."""
        if start == goal or walls.has(goal):
            return start != goal
        with cython.critical_section(self.regions):
            return self.regions.apart(start, goal)

    cdef int note_failure(self, Index start, Index goal, int64_t expansions) except -1:
        with cython.critical_section(self.regions):
            return self.regions.note_failure(start, goal, expansions)
