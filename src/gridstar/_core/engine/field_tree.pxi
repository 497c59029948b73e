# Uses: engine/pool.pxi, engine/map_indexes.pxi, support/rwlock.pxi

cimport cython
from cpython cimport array as arrays
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY
from libc.stdlib cimport free

from gridstar._core.engine.field_repair cimport (
    Choice, Field, best_move, compute_field, cost_at, free_field, is_less, plus, repair_field,
    suspect_area,
)
from gridstar._core.engine.field_steps cimport take_quick_steps
from gridstar._core.engine.worker cimport Worker, hold_avoided
from gridstar._core.map.geometry cimport Lattice, open_exits, whole_area, widened
from gridstar._core.map.view cimport MapView, amount_at, exits_from, unfenced
from gridstar._core.model cimport CellAmounts, Geometry, Query, UnitView
from gridstar._core.support.common cimport Index
from gridstar._core.support.gil cimport retake
from gridstar._core.support.vector cimport Vector, append
from gridstar._core.workspace.precise cimport PreciseCost
from gridstar._core.workspace.reached cimport copy_costs
from gridstar._core.workspace.search cimport Search

from array import array

cdef enum:
    CROWD_SLICE = 1 << 16  # The cells to steer between two looks for Ctrl-C.


@cython.final
cdef class FieldTree:
    """Implements `contract.FieldTree`.

    It keeps only costs. The next cell is worked out from them when it is asked for, so that ties
    do not depend on the order of repairs.
    """

    cdef Pool pool
    cdef Query query
    cdef CellAmounts goals
    cdef OwnedWorker owned
    cdef Search* search
    cdef Field field
    cdef UnitView unit
    cdef long long version  # Of the map that the costs are right for, or -1.
    cdef ReadWriteLock repairing  # Of the threads that find it stale, one repairs it.

    def __cinit__(self, Pool pool not None, CellAmounts goals not None, Query query not None):
        self.pool, self.goals, self.query, self.version = pool, goals, query, -1
        self.repairing = ReadWriteLock()
        fill_table(&self.field.table, goals.cells, goals)
        self.field.values = as_amounts(goals, &self.field.table, &pool.indexes.lattice)
        self._catch_up()

    def __del__(self):
        if self.owned is not None and self.version >= 0:
            self.pool.give_back(self.owned)

    def __dealloc__(self):
        free_field(&self.field)

    def cost(self, Index cell):
        self._ensure_current()
        return cost_at(self.search, cell).high

    cpdef Index next(self, Index cell) except -1:
        self._ensure_current()
        return self._next(cell)

    def next_many(self, int[::1] cells not None):
        cdef const MapView* view = &self.pool.indexes.view
        cdef double goal_cost = self.goals.largest
        cdef Index i = 0, stop
        self._ensure_current()
        while i < cells.shape[0]:
            PyErr_CheckSignals()
            stop = min(i + CROWD_SLICE, cells.shape[0])
            while i < stop:
                if self._has_plain_walls():
                    i += take_quick_steps(self.search, view, goal_cost, &cells[i], stop - i)
                if i < stop:
                    cells[i] = self._next(cells[i])
                    i += 1

    def walk(self, Index cell):
        cdef Vector cells = Vector(NULL, 0, 0)
        cdef Index last = 0
        self._ensure_current()
        try:
            while cell != last:
                append(&cells, cell)
                last, cell = cell, self._next(cell)
            return array("i", (<char*>cells.items)[:cells.count * sizeof(int)])
        finally:
            free(cells.items)

    def costs(self):
        self._ensure_current()
        cdef Geometry geometry = self.pool.indexes.map.geometry
        cdef arrays.array costs = arrays.clone(array("d"), geometry.width * geometry.height, False)
        cdef double* items = costs.data.as_doubles
        cdef Index y, row, across = geometry.height if geometry.transposed else 1
        cdef Index down = 1 if geometry.transposed else geometry.width
        cdef Index first = geometry.index_of(0, 0)
        with nogil:
            for y in range(geometry.height):
                row = first + y * geometry.stride
                copy_costs(self.search, row, geometry.width, items + y * down, across)
        return memoryview(costs).cast("B").cast("d", geometry.shape)

    # Following edits

    cdef inline int _ensure_current(self) except -1:
        with cython.critical_section(self):
            if self.version == self.pool.indexes.version:
                return 0
        self.repairing.enter_to_write()
        try:
            return 0 if self.version == self.pool.indexes.version else self._catch_up()
        finally:
            self.repairing.leave_as_writer()

    cdef int _catch_up(self) except -1:
        cdef Pool pool = self.pool
        cdef bint repairs = self.version >= 0
        cdef list areas = pool.indexes.map.log.since(self.version) if repairs else []
        self.unit = UnitView(pool.indexes.map, self.query)
        self.version = -1  # An error leaves the nodes half changed.
        if not repairs:
            self.owned = pool.take(self.query)
            self.search = &self.owned.worker.search
            self.search.problem.backward = True
            self.search.problem.largest_source = self.goals.largest
        pool.bind_for_short_cuts(self.owned, False)
        self.field.suspects.count = self.field.touched.count = 0
        for area in areas:
            repairs = repairs and suspect_area(
                self.search, &self.field, widened(
                    self.search.view.lattice, as_area(area), self.query.size, 1
                )
            )
        update_field(&self.owned.worker, &self.field, repairs)
        pool.unbind(self.owned)
        pool.shed(self.owned)
        with cython.critical_section(self):
            self.version = pool.indexes.version
        return 0

    # Choosing the way

    cdef inline Index _next(self, Index cell) except -1:
        cdef Index target = self._next_downhill(cell)
        return target if target >= 0 else self._cross_plateau(cell)

    cdef inline Index _next_downhill(self, Index cell) except -2:
        """Return what `next` does, or -1 if the best move is to a cell of the same cost."""
        cdef PreciseCost cost = cost_at(self.search, cell)
        if cost.high == INFINITY:
            return 0
        if not is_less(cost, PreciseCost(amount_at(&self.field.values, cell, INFINITY), 0)):
            return cell
        cdef Choice best = best_move(self.search, cell, self._exits(cell), cost)
        return -1 if is_less(cost, best.total) else best.target

    cdef inline bint _has_plain_walls(self) noexcept:
        return self.query.size == 1 and self.query.avoid is None

    cdef inline unsigned _exits(self, Index cell) except? 0:
        """The unit's own walls were only borrowed, but a cell that has a cost is no wall."""
        cdef const Lattice* lattice = self.search.view.lattice
        cdef unsigned bit, walls = 0
        cdef Index other
        if self._has_plain_walls():
            return exits_from(&self.pool.indexes.view, cell, False)
        for bit in range(1, 9, 2):  # Only the cells beside a diagonal step matter.
            other = cell + (<Index>bit // 3 - 1) * lattice.stride + <Index>bit % 3 - 1
            if cost_at(self.search, other).high == INFINITY and self.unit.is_wall(other):
                walls |= 1 << bit
        return unfenced(&self.search.view, cell, open_exits(lattice, cell, walls), False)

    cdef Index _cross_plateau(self, Index cell) except -1:
        """Return the first of the fewest free moves that lead to a cell with a way down."""
        cdef PreciseCost level = cost_at(self.search, cell), cost
        cdef dict first_moves = {cell: 0}
        cdef list queue = [cell]
        for here in queue:
            for target, move_cost in self.unit.moves(here).items():
                cost = cost_at(self.search, target)
                if target in first_moves or is_less(level, plus(self.search, cost, move_cost)):
                    continue
                if cost.high < INFINITY:
                    first_moves[target] = first_moves[here] or target
                    if self._next_downhill(target) >= 0:
                        return first_moves[target]
                    queue.append(target)
        raise SystemError("a field's costs do not add up")


cdef int update_field(Worker* worker, Field* field, bint repairs) except -1 nogil:
    try:
        hold_avoided(worker, whole_area(worker.search.view.lattice))
        return 0 if repairs and repair_field(worker, field) else compute_field(worker, field)
    finally:
        retake(&worker.gil)
