# Labels the connected regions, so that an unreachable goal costs no search.
#
# Cells that a move joins, in either direction, always share a region, so "apart" is always true.
# The converse may fail: a new wall splits a region only if a small flood proves that it does, and
# otherwise the split waits for a search to fail. The first search that fails makes the labels.

cdef enum:
    EDIT_BUDGET = 128  # The cells that one flood may visit for an edit.


@cython.final
cdef class Regions:
    """Call each method in a critical section: searches read and mend the labels side by side."""

    cdef Board board
    cdef Chart chart
    cdef Bitmap walls
    cdef bint labelled
    cdef bint doubtful  # Whether a region may have split unnoticed.
    cdef int64_t effort  # Spent on searches that sure labels would have saved.
    cdef uint32_t[::1] labels  # 0 on walls.
    cdef Numbers merged  # For each label, one of the same region that is nearer its root.
    cdef Numbers frontier, seeds, around

    def __cinit__(self, Board board not None, Bitmap walls not None):
        self.board, self.chart, self.walls = board, walls.chart, walls
        self.merged, self.seeds, self.around = Numbers(), Numbers(), Numbers()
        self.frontier = Numbers()

    cdef inline bint apart(self, Index start, Index goal) except -1:
        """Return whether there is certainly no path to an open goal from another cell."""
        if not self.labelled:
            return False
        cdef uint32_t region = self.region(goal)
        if self.labels[start]:
            return self.region(start) != region
        self._list_neighbours(start, self.around)
        while self.around.count:
            if self.region(self.around.pop()) == region:
                return False
        return True

    cdef inline bint is_sure(self) noexcept:
        """Return whether there is a path between any two cells that are not apart."""
        return self.labelled and not (self.doubtful or has_links(self.board))

    cdef inline uint32_t region(self, Index cell) noexcept:
        cdef uint32_t* merged = self.merged.items
        cdef uint32_t label = self.labels[cell]
        while merged[label] != label:
            merged[label] = merged[merged[label]]
            label = merged[label]
        return label

    cdef int label_all(self) except -1:
        cdef Index cell
        self.labelled = self.doubtful = False
        self.labels = zeros(self.chart.size, sizeof(uint32_t), "I")
        self.effort = self.merged.count = self.seeds.count = 0
        self._new_label()
        for cell in range(self.chart.size):
            if not self.board.walls[cell] and not self.labels[cell]:
                self._flood(cell, self._new_label(), PY_SSIZE_T_MAX, False)
        self.labelled = True
        return 0

    cdef int note_effort(self, int64_t expansions) except -1:
        """Relabel once searching for connections has cost as much as that would."""
        self.effort += expansions
        if 4 * self.effort > self.chart.size and not has_links(self.board):
            self.label_all()
        return 0

    cdef int note_failure(self, Index start, Index goal, int64_t expansions) except -1:
        """Learn from a search that found no path, in time proportional to the smaller side."""
        if not self.labelled:
            return self.label_all()
        # One-way moves can fail a search within a region, which no flood would split.
        cdef Index budget, most = 4 * expansions if has_links(self.board) else self.chart.size
        cdef Numbers sources = Numbers()
        if self.labels[start]:
            sources.append(start)
        else:
            self._list_neighbours(start, sources)
        while sources.count:
            start, budget = sources.pop(), EDIT_BUDGET
            while self.labelled and not self.apart(start, goal):
                self.seeds.count = 0
                self.seeds.append(start)
                self.seeds.append(goal)
                if self._separate(budget) or budget > most:
                    break
                budget *= 4
        return 0

    cdef int note_edit(self, Area area) except -1:
        cdef Index x, y, cell, closed = 0, last_closed = 0
        if not self.labelled:
            return 0
        self.labelled = False  # In case memory runs out part of the way through.
        # Beside a fence, opening a cell can allow a diagonal between two others.
        if self.board.fence_mask:
            area = widened(self.chart, area, 1, 1)
        for y in range(area.top, area.bottom):
            for x in range(area.left, area.right):
                cell = y * self.chart.stride + x
                if not self.board.walls[cell]:
                    self._join_neighbours(cell)
                elif self.labels[cell]:
                    self.labels[cell] = 0
                    closed, last_closed = closed + 1, cell
        self.labelled = not self._is_cluttered()
        if closed == 1:
            self._list_neighbours(last_closed, self.seeds)
            self.doubtful |= not self._separate(EDIT_BUDGET)
        self.doubtful |= closed > 1
        return 0

    cdef bint _separate(self, Index budget) except -1:
        """Split off each seed's side of a region if it is small. Return whether that settles it."""
        cdef Index seed, unfinished = 0
        cdef uint32_t old, fresh
        cdef bint labelled = self.labelled
        self.labelled = False
        while self.seeds.count > (0 if unfinished else 1):
            seed = self.seeds.pop()
            old, fresh = self.region(seed), self._new_label()
            if not self._flood(seed, fresh, budget, not unfinished):
                self.merged.items[fresh] = old
                unfinished += 1
            self._drop_seeds(fresh)
        self.labelled = labelled and not self._is_cluttered()
        return unfinished < 2

    cdef bint _flood(self, Index seed, uint32_t label, Index budget, bint until_met) except -1:
        """Spread a label breadth first, and return whether it covered all that it could reach."""
        cdef Numbers frontier = self.frontier, around = self.around
        cdef Index cell, done = 0
        frontier.count = 0
        frontier.append(seed)
        self.labels[seed] = label
        while done < frontier.count:
            while until_met and self.seeds.count:
                if self.labels[self.seeds.items[self.seeds.count - 1]] != label:
                    break
                self.seeds.pop()
            if not budget or (until_met and not self.seeds.count):
                return False
            self._list_neighbours(frontier.items[done], around)
            done, budget = done + 1, budget - 1
            while around.count:
                cell = around.pop()
                if self.labels[cell] != label:
                    self.labels[cell] = label
                    frontier.append(cell)
            if done > 4096 and 2 * done > frontier.count:  # Keeps the memory to the frontier's.
                frontier.count -= done
                memmove(frontier.items, frontier.items + done, frontier.count * sizeof(uint32_t))
                done = 0
        return True

    cdef void _drop_seeds(self, uint32_t label) noexcept:
        cdef Index i, kept = 0
        for i in range(self.seeds.count):
            self.seeds.items[kept] = self.seeds.items[i]
            kept += self.labels[self.seeds.items[i]] != label
        self.seeds.count = kept

    cdef int _join_neighbours(self, Index cell) except -1:
        cdef uint32_t other
        self._list_neighbours(cell, self.around)
        while self.around.count:
            other = self.region(self.around.pop())
            if not self.labels[cell]:
                self.labels[cell] = other
            elif other:
                self.merged.items[self.region(cell)] = other
        if not self.labels[cell]:
            self.labels[cell] = self._new_label()
        return 0

    cdef inline int _list_neighbours(self, Index cell, Numbers cells) except -1:
        """List the open cells that a move joins to this one, in either direction."""
        cdef unsigned barred = self.board.barred[cell & self.board.fence_mask]
        cdef unsigned exits = self.chart.exits(cell, self.walls.around(cell))
        exits &= ~(barred & barred >> 8)
        cells.count = 0
        while exits:
            cells.append(cell + self.chart.offsets[lowest_bit(exits)])
            exits &= exits - 1
        if self.board.portals:
            for portals in (self.board.portals, self.board.arrivals):
                for end in portals.get(cell, ()):
                    if not self.walls.has(end):
                        cells.append(end)
        return 0

    cdef uint32_t _new_label(self) except? 0:
        self.merged.append(self.merged.count)
        return self.merged.count - 1

    cdef inline bint _is_cluttered(self) noexcept:
        """Return whether edits have made so many labels that starting again costs less."""
        return self.merged.count > self.chart.size
