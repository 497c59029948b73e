# A field is Dijkstra's algorithm, run backward from the goals and paused until a read needs more.
#
# Uses: engine/pool.pxi, engine/map_indexes.pxi, support/rwlock.pxi

cimport cython
from cpython cimport array as arrays
from cpython.exc cimport PyErr_CheckSignals
from libc.float cimport DBL_MAX
from libc.math cimport INFINITY
from libc.string cimport memcpy

from gridstar._core.engine.field_repair cimport (
    Repair, clear_repair, forget_unsupported, free_repair, note_edit,
)
from gridstar._core.engine.kernels cimport advance, begin, cell_before, cost_at, finish
from gridstar._core.engine.worker cimport Worker, place_unit
from gridstar._core.map.geometry cimport Area, Position, locate, whole_area, widened
from gridstar._core.map.view cimport Amounts, amount_at
from gridstar._core.model cimport CellAmounts, Geometry, Query, UnitView
from gridstar._core.planner cimport (
    HUGE_COST, SWEEPS_SUPPORT, TILE_WORK, is_huge, precise_plan, slice_end, supports, sweep_plan,
)
from gridstar._core.problem cimport without_goal
from gridstar._core.support.common cimport Index
from gridstar._core.support.gil cimport checkpoint, retake
from gridstar._core.support.hash_table cimport HashTable, free_table
from gridstar._core.support.pages cimport clear_pages
from gridstar._core.sweeps.downhill cimport step_all_down
from gridstar._core.sweeps.frontier cimport least_key
from gridstar._core.workspace.search cimport Search
from gridstar._core.workspace.tiles cimport SIDE, g_at

from array import array

cdef enum:
    CROWD_SLICE = 1 << 16  # The cells to read between two looks for Ctrl-C.


cdef struct Paused:
    Search* search
    double level  # Every cost below this is settled. It is minus infinity until the search begins.


@cython.final
cdef class FieldTree:
    """Implements `contract.FieldTree`.

    Its tiles keep only costs, and the next cell is worked out from those, so ties do not depend on
    the order of reads and repairs. Where costs are so huge that a double hides steps, a precise
    search by cells shows the way. That one starts again after any edit.

    Each method runs in a critical section, which lapses while a thread searches without the GIL.
    For that time `version` is -1, which sends other threads to wait at the lock.
    """

    cdef Pool pool
    cdef Query query
    cdef CellAmounts goals
    cdef UnitView unit
    cdef HashTable table
    cdef Amounts values  # The goals' starting values. They point into `goals` or `table`.
    cdef OwnedWorker owned
    cdef Paused swept, precise
    cdef Paused* main  # The one that gives the costs.
    cdef Repair repair
    cdef long long version  # Of the map that the searches have caught up with, or -1.
    cdef ReadWriteLock lock

    def __cinit__(self, Pool pool not None, CellAmounts goals not None, Query query not None):
        self.pool, self.goals, self.query, self.version = pool, goals, query, -1
        self.unit, self.lock = UnitView(pool.indexes.map, query), ReadWriteLock()
        fill_table(&self.table, goals.cells, goals)
        self.values = as_amounts(goals, &self.table, &pool.indexes.lattice)
        self.owned = OwnedWorker()
        self.owned.read_options(pool.indexes.map, query)
        self.swept.search, self.precise.search = &self.owned.worker.search, &self.owned.worker.probe

    def __del__(self):
        if self.version >= 0:
            self.version = -1  # Another finalizer may yet read it.
            clear_pages(&self.swept.search.tiles.pages)
            self.pool.recycle(&self.owned.worker.spare)

    def __dealloc__(self):
        free_table(&self.table)
        free_repair(&self.repair)

    def cost(self, Index cell, double limit):
        with cython.critical_section(self):
            return self._cost(cell, limit)

    cpdef Index next(self, Index cell) except -1:
        with cython.critical_section(self):
            return self._next(cell)

    def next_many(self, int[::1] cells not None):
        cdef Index i = 0, stop = 0
        with cython.critical_section(self):
            while i < cells.shape[0]:
                if i == stop:
                    PyErr_CheckSignals()
                    stop = min(i + CROWD_SLICE, cells.shape[0])
                cells[i] = self._next(cells[i])
                i += 1
                if i < stop and self._has_plain_steps():
                    i += step_all_down(self.swept.search, &cells[i], stop - i, self._plain_level())

    cdef inline bint _has_plain_steps(self) noexcept:
        """Return whether the tiles are up to date, and are all that there is to the next cell."""
        is_current = self.version == self.pool.indexes.version
        return is_current and self.main == &self.swept and not self.query.safe_beyond_goals

    cdef inline double _plain_level(self) noexcept:
        """Return the cost below which the tiles are settled, within the limit and not huge."""
        cdef const Search* search = self.swept.search
        cdef double huge = HUGE_COST * search.view.cost_range.least
        return min(self.swept.level, search.problem.cost_limit, huge)

    def walk(self, Index cell):
        cdef arrays.array cells = array("i")
        cdef Index count = 0, last = 0
        with cython.critical_section(self):
            while cell != last and cell:
                arrays.resize_smart(cells, count + 1)
                cells.data.as_ints[count], count = cell, count + 1
                last, cell = cell, self._next(cell)
        return cells

    def costs(self):
        cdef Geometry geometry = self.pool.indexes.map.geometry
        cdef arrays.array costs = arrays.clone(array("d"), geometry.width * geometry.height, False)
        with cython.critical_section(self):
            while self.version != self.pool.indexes.version or self.main.level < INFINITY:
                self._resume(0, INFINITY, False)
            copy_costs(self.main.search, self.main == &self.swept, geometry, costs.data.as_doubles)
        return memoryview(costs).cast("B").cast("d", geometry.shape)

    cdef inline double _cost(self, Index cell, double limit) except? -1:
        """Return a cell's cost, or infinity if that is above a limit."""
        cdef double cost
        while True:
            if self.version == self.pool.indexes.version:
                cost = cost_at(self.main.search, cell)
                if min(cost, limit) < self.main.level or self.main.level == INFINITY:
                    return cost if cost <= limit else INFINITY
                if self.unit.is_wall(cell):  # No search would ever come to it.
                    return INFINITY
            self._resume(cell, limit, False)

    cdef inline Index _next(self, Index cell) except -1:
        cdef double cost = self._cost(cell, INFINITY)
        if cost == INFINITY:
            return 0
        if self.query.safe_beyond_goals and amount_at(&self.values, cell, INFINITY) == INFINITY:
            return cell
        if not is_huge(&self.main.search.view, cost):
            return cell_before(self.main.search, cell)
        while self.version != self.pool.indexes.version or not is_settled(&self.precise, cell):
            self._resume(cell, INFINITY, True)
        return cell_before(self.precise.search, cell)

    cdef int _resume(self, Index cell, double limit, bint precisely) except -1:
        """Catch up with edits, and search until a cell is settled or known to be past a limit."""
        cdef Worker* worker = &self.owned.worker
        cdef OwnedWorker lender
        self.lock.enter_to_write()
        try:
            version, self.version = self.version, -1  # An error leaves the search half changed.
            # A fresh page costs more than sweeping it does, so borrow some that were used before.
            lender = self.pool.take()
            worker.spare, lender.worker.spare = lender.worker.spare, worker.spare
            self.pool.bind(self.owned, False)
            self.pool.mark_special_cells(self.owned)
            place_unit(worker, 0, whole_area(worker.search.view.lattice))
            if version != self.pool.indexes.version:
                self._catch_up(version)
            if cell and self.unit.is_wall(cell):
                limit = -INFINITY
            self._search(&self.precise if precisely else self.main, cell, limit)
            self.pool.unbind(self.owned)
            worker.spare, lender.worker.spare = lender.worker.spare, worker.spare
            self.pool.give_back(lender)
            self.version = self.pool.indexes.version
        finally:
            self.lock.leave_as_writer()
        return 0

    cdef int _catch_up(self, long long version) except -1:
        cdef Search* search = self.swept.search
        cdef bint repairs = version >= 0 and self.swept.level > -INFINITY
        cdef Area area
        self.precise.level, self.main = -INFINITY, &self.swept
        if is_huge(&search.view, self.values.largest) or not supports(SWEEPS_SUPPORT, &search.view):
            self.main, repairs = &self.precise, False
        elif repairs:
            for edited in self.pool.indexes.map.log.since(version):
                area = widened(search.view.lattice, as_area(edited), self.query.size, 1)
                repairs = repairs and note_edit(search, &self.repair, area)
        self.swept.level = self._swept_level() if repairs else -INFINITY
        return 0

    cdef int _search(self, Paused* paused, Index cell, double limit) except -1 nogil:
        cdef Worker* worker = &self.owned.worker
        try:
            if paused == &self.swept:
                return self._sweep(worker, cell, limit)
            return search_precisely(worker, paused, &self.values, cell, limit)
        finally:
            retake(&worker.gil)

    cdef int _sweep(self, Worker* worker, Index cell, double limit) except -1 nogil:
        cdef Search* search = &worker.search
        cdef bint is_new = self.swept.level == -INFINITY
        if not is_new:
            if min(cost_at(search, cell), limit) < self.swept.level:
                return 0
            is_new = not forget_unsupported(search, &self.repair, &worker.gil)
        if is_new:
            search.problem = without_goal(&self.values, True, worker.cost_limit)
            search.plan = sweep_plan(search)
            clear_repair(&self.repair)
            begin(worker, search)
        search.problem.goal, search.expansions = locate(search.view.lattice, cell), 0
        search.bound = min(cost_at(search, cell), limit, DBL_MAX)
        finish(worker, search)
        # Each resume marks the query's avoided cells and extra costs again. Searching ahead for as
        # long as that took keeps resumes rare.
        search.problem.goal, search.bound = Position(0, 0, 0), DBL_MAX
        advance(worker, search, holding_work(worker) // TILE_WORK)
        self.swept.level = self._swept_level()
        return 0

    cdef inline double _swept_level(self) noexcept nogil:
        return min(least_key(self.swept.search), self.repair.least_suspect)


cdef inline Index holding_work(const Worker* worker) noexcept nogil:
    if worker.overlay == NULL:
        return 0
    cdef Index scanned = 0 if worker.avoided.mask == NULL else worker.overlay.lattice.size // 8
    return scanned + worker.overlay.walls.held.count + worker.overlay.breaks.held.count


cdef inline bint is_settled(const Paused* paused, Index cell) noexcept nogil:
    if paused.level == -INFINITY:
        return False
    return paused.level == INFINITY or cost_at(paused.search, cell) < paused.level


cdef int search_precisely(
    Worker* worker, Paused* paused, const Amounts* goals, Index cell, double limit
) except -1 nogil:
    cdef Search* search = paused.search
    cdef bint finished = paused.level == INFINITY
    search.view = worker.search.view
    if paused.level == -INFINITY:
        search.problem = without_goal(goals, True, worker.cost_limit)
        search.plan = precise_plan(search)
        begin(worker, search)
    while True:
        finished = finished or advance(worker, search, slice_end(search))
        paused.level = INFINITY if finished else search.last.f
        if is_settled(paused, cell) or limit < paused.level:
            return 0
        checkpoint(&worker.gil)


cdef int copy_costs(
    const Search* search, bint has_tiles, Geometry geometry, double* costs
) except -1:
    cdef Index x, y, first, across = geometry.height if geometry.transposed else 1
    cdef Index down = 1 if geometry.transposed else geometry.width
    cdef const double* g
    cdef double cost, limit = search.problem.cost_limit
    for y in range(1, geometry.height + 1):
        PyErr_CheckSignals()
        if not has_tiles:
            for x in range(1, geometry.width + 1):
                costs[(y - 1) * down + (x - 1) * across] = cost_at(search, y * geometry.stride + x)
            continue
        for first in range(0, geometry.width + 1, 8):
            g = g_at(&search.tiles, first, y)
            if across == 1 and 0 < first <= geometry.width - SIDE and limit == DBL_MAX:
                memcpy(costs + (y - 1) * down + first - 1, g, SIDE * sizeof(double))
                continue
            for x in range(max(first, 1), min(first + SIDE, geometry.width + 1)):
                cost = g[x - first]
                costs[(y - 1) * down + (x - 1) * across] = cost if cost <= limit else INFINITY
    return 0
