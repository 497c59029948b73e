# Keeps workers and overlays for reuse, and sets them up for a query's options.
#
# After an error they are dropped and not reused, so neither needs cleaning up.
#
# Uses: engine/map_indexes.pxi

cimport cython
from libc.float cimport DBL_MAX
from libc.stdint cimport uint8_t
from libc.string cimport memset

from gridstar._core.engine.worker cimport Avoided, Worker, free_worker
from gridstar._core.map.bitmap cimport copy_area, copy_bitmap
from gridstar._core.map.clearance cimport mend_clearance
from gridstar._core.map.geometry cimport Area, Lattice, area_of, locate, whole_area, widened
from gridstar._core.map.overlay cimport Overlay, free_overlay, hold, init_overlay, release_all
from gridstar._core.map.view cimport Amounts, MapView
from gridstar._core.model cimport CellAmounts, CellSet, Query
from gridstar._core.planner cimport SMALL_WASTE, suits_stops
from gridstar._core.support.common cimport Index
from gridstar._core.support.hash_table cimport HashTable, add_item, clear_table
from gridstar._core.workspace.dense_nodes cimport DenseNodes, free_dense_nodes, holds_memory
from gridstar._core.workspace.plan cimport DENSE, INTEGER, NodesKind, Plan
from gridstar._core.workspace.problem cimport Problem
from gridstar._core.workspace.search cimport Search, clear_dense_nodes

import os

cdef Index MAX_SPARE_WORKERS = (os.cpu_count() or 1) + 1
cdef Index MAX_SPARE_OVERLAYS = 16  # One for each size of unit, and for each thread.


@cython.final
@cython.no_gc
cdef class OwnedOverlay:
    cdef Overlay overlay
    cdef Index size  # Of the unit whose walls it has.
    cdef long long version  # Of the map that it was copied from, or -1.

    def __cinit__(self, MapIndexes indexes not None, Index size):
        self.size, self.version = size, -1
        init_overlay(&self.overlay, &indexes.lattice)

    def __dealloc__(self):
        free_overlay(&self.overlay)

    cdef int catch_up(self, MapIndexes indexes) except -1:
        cdef const Lattice* lattice = &indexes.lattice
        cdef tuple edited
        cdef Area area
        if self.version < indexes.stops_version:
            copy_bitmap(&self.overlay.walls.bitmap, &indexes.view.walls, lattice)
            copy_bitmap(&self.overlay.stops.bitmap, &indexes.view.stops, lattice)
            self._mend_clearance(indexes, whole_area(lattice))
        else:
            for edited in indexes.map.log.since(self.version):
                area = as_area(edited)
                copy_area(
                    &self.overlay.stops.bitmap, &indexes.view.stops, widened(lattice, area, 1, 1)
                )
                if self.size == 1:
                    copy_area(&self.overlay.walls.bitmap, &indexes.view.walls, area)
                self._mend_clearance(indexes, area)
        self.version = indexes.version
        return 0

    cdef int _mend_clearance(self, MapIndexes indexes, Area area) except -1:
        if self.size == 1:
            return 0
        return mend_clearance(
            &self.overlay.walls.bitmap, &indexes.lattice, &indexes.map.walls[0], self.size, area
        )


@cython.final
@cython.no_gc
cdef class OwnedWorker:
    cdef Worker worker
    cdef OwnedOverlay overlay
    cdef Query query  # It owns the arrays that the worker points into.

    def __dealloc__(self):
        free_worker(&self.worker)


@cython.final
cdef class Pool:
    """Any thread may use it, under the map's lock."""

    cdef MapIndexes indexes
    cdef list workers, overlays
    cdef DenseNodes spare_nodes  # Taken back from a result that is in sparse nodes.

    # Of the last query, for tests.
    cdef Plan last_plan
    cdef long long last_expansions

    def __cinit__(self, MapIndexes indexes not None):
        self.indexes, self.workers, self.overlays = indexes, [], []

    def __dealloc__(self):
        free_dense_nodes(&self.spare_nodes)

    cdef inline OwnedWorker take(self, Query query):
        """Return a worker whose problem has a query's options, and as yet no ends."""
        cdef OwnedWorker owned
        with cython.critical_section(self):
            owned = self.workers.pop() if self.workers else OwnedWorker.__new__(OwnedWorker)
            if holds_memory(&self.spare_nodes) and not holds_memory(dense_nodes(&owned.worker)):
                self._swap_dense_nodes(&owned.worker)
        cdef Problem* problem = &owned.worker.search.problem
        memset(problem, 0, sizeof(Problem))
        problem.cost_limit, problem.turn_cost = min(query.cost_limit, DBL_MAX), query.turn_cost
        if query.turn_cost:
            problem.axis_bits = 1 if self.indexes.lattice.axis_count == 2 else 2
        owned.query, owned.worker.size, owned.worker.is_partial = query, query.size, query.partial
        owned.worker.avoided = as_avoided(query.avoid)
        if query.extra_cost is not None:
            fill_table(&owned.worker.extra_costs, query.extra_cost.cells, query.extra_cost)
        if query.dead_ends is not None:
            fill_table(&owned.worker.dead_ends, query.dead_ends, None)
        return owned

    cdef inline int give_back(self, OwnedWorker owned) except -1:
        # Clearing now keeps a large search from slowing the small one after it.
        cdef Search* search = &owned.worker.search
        if search.workspace.edges_were_dropped and search.workspace.edge_limit:
            with nogil:
                clear_dense_nodes(search)
        elif search.workspace.edge_limit:
            clear_dense_nodes(search)
        owned.query = None
        with cython.critical_section(self):
            if len(self.workers) < MAX_SPARE_WORKERS:
                self.workers.append(owned)
        return 0

    cdef int shed(self, OwnedWorker owned) except -1:
        """Take the dense nodes from a worker that a result keeps, if the result is not in them."""
        cdef DenseNodes* dense = dense_nodes(&owned.worker)
        cdef NodesKind kind = owned.worker.search.plan.nodes
        if kind != DENSE and kind != INTEGER and holds_memory(dense):
            with cython.critical_section(self):
                self._swap_dense_nodes(&owned.worker)
            free_dense_nodes(dense)
        return 0

    cdef inline void _swap_dense_nodes(self, Worker* worker) noexcept:
        cdef DenseNodes* dense = dense_nodes(worker)
        cdef DenseNodes spare = self.spare_nodes
        self.spare_nodes = dense[0]
        dense[0] = spare

    cdef inline int bind(self, OwnedWorker owned, bint adds_stops) except -1:
        """Show a worker the map as it is now. The avoided cells are left for the recipe to hold."""
        cdef Worker* worker = &owned.worker
        cdef MapView* view = &worker.search.view
        cdef Query query = owned.query
        query.check(self.indexes.map)
        worker.components = self.indexes.show(view)
        worker.overlay, worker.expansions, worker.wasted = NULL, 0, 0
        if query.extra_cost is not None:
            view.extra_costs = as_amounts(query.extra_cost, &worker.extra_costs, view.lattice)
        if query.dead_ends is not None:
            view.dead_ends = &worker.dead_ends
        if adds_stops or query.size > 1 or query.avoid is not None:
            self._lend_overlay(owned)
        return 0

    cdef int _lend_overlay(self, OwnedWorker owned) except -1:
        cdef MapView* view = &owned.worker.search.view
        cdef OwnedOverlay overlay = None
        cdef list overlays = self.overlays
        cdef Index i
        with cython.critical_section(self):
            for i in range(len(overlays) - 1, -1, -1):
                if (<OwnedOverlay>overlays[i]).size == owned.worker.size:
                    overlay = overlays[i]
                    del overlays[i]
                    break
        if overlay is None:
            overlay = OwnedOverlay(self.indexes, owned.query.size)
        if overlay.version != self.indexes.version:
            overlay.catch_up(self.indexes)
        owned.overlay, owned.worker.overlay = overlay, &overlay.overlay
        view.walls, view.stops = overlay.overlay.walls.bitmap, overlay.overlay.stops.bitmap
        view.has_own_walls = overlay.size > 1 or owned.query.avoid is not None
        if overlay.size > 1:
            view.jump_index.planes = NULL
        owned.worker.option_stops, owned.worker.stops_before_goals = 0, view.stop_count
        return 0

    cdef inline int bind_for_short_cuts(self, OwnedWorker owned, bint has_goal_set) except -1:
        """Do as `bind` does, and put stops round the extra costs and the dead ends."""
        cdef Worker* worker = &owned.worker
        cdef MapView* view = &worker.search.view
        cdef Query query = owned.query
        cdef bint has_stops = query.extra_cost is not None or query.dead_ends is not None
        self.bind(owned, has_stops or has_goal_set)
        if has_stops:
            if view.extra_costs.array != NULL:
                view.stop_count = view.lattice.size
            add_stops(worker, view.extra_costs.table)
            add_stops(worker, view.dead_ends)
            worker.option_stops = worker.overlay.stops.held.count
            worker.stops_before_goals = view.stop_count
        return 0

    cdef inline int unbind(self, OwnedWorker owned) except -1:
        cdef Worker* worker = &owned.worker
        self.last_plan, self.last_expansions = worker.search.plan, worker.expansions
        if worker.overlay != NULL:
            release_all(worker.overlay)
            with cython.critical_section(self):
                self.overlays.append(owned.overlay)
                if len(self.overlays) > MAX_SPARE_OVERLAYS:
                    del self.overlays[0]
            owned.overlay, worker.overlay = None, NULL
        if worker.wasted and (worker.wasted > SMALL_WASTE or owned.query.is_default()):
            self.indexes.note_waste(worker.wasted)
        return 0


cdef inline DenseNodes* dense_nodes(Worker* worker) noexcept:
    return &worker.search.workspace.dense


cdef inline Avoided as_avoided(CellSet cells) noexcept:
    if cells is None or not (cells.count or cells.mask is not None):
        return Avoided(NULL, 0, NULL, 0, 0)
    if cells.mask is None:
        return Avoided(&cells.xy[0], cells.count, NULL, 0, 0)
    return Avoided(NULL, 0, <const uint8_t*><char*>cells.mask, cells.x_step, cells.y_step)


cdef inline Amounts as_amounts(
    CellAmounts amounts, const HashTable* table, const Lattice* lattice
) noexcept:
    if amounts.cells is not None:
        return Amounts(NULL, NULL, table, amounts.largest)
    if not amounts.lines:
        lattice = NULL
    return Amounts(&amounts.amounts[0], lattice, NULL, amounts.largest)


cdef int fill_table(HashTable* table, CellSet cells, CellAmounts amounts) except -1:
    cdef Index i
    if cells is not None:
        clear_table(table, cells.count)
        for i in range(cells.count):
            add_item(table, cells.index_at(i), 0, 0 if amounts is None else amounts.amounts[i])
    return 0


cdef int add_stops(Worker* worker, const HashTable* cells) except -1:
    """Make stops of some cells and those round them or, if they are many, of the whole map."""
    cdef MapView* view = &worker.search.view
    cdef Index i, before = worker.overlay.stops.held.count
    if cells == NULL or view.stop_count >= view.lattice.size:
        return 0
    if not suits_stops(view.lattice, cells.count):
        view.stop_count = view.lattice.size
        return 0
    for i in range(1, cells.count + 1):
        hold(
            worker.overlay, &worker.overlay.stops,
            widened(view.lattice, area_of(locate(view.lattice, cells.items[i].cell)), 1, 1),
        )
    view.stop_count += worker.overlay.stops.held.count - before
    return 0
