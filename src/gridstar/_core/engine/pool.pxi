# Keeps workers and overlays for reuse, and sets them up for a query's options.
#
# After an error they are dropped and not reused, so neither needs cleaning up.
#
# Uses: engine/map_indexes.pxi

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.float cimport DBL_MAX
from libc.stdint cimport uint8_t

from gridstar._core.engine.path_query cimport PathQuery
from gridstar._core.engine.worker cimport Avoided, ExpandTiles, Goals, Worker, free_worker
from gridstar._core.map.bitmap cimport copy_area, copy_bitmap
from gridstar._core.map.clearance cimport mend_clearance
from gridstar._core.map.features cimport (
    AVOIDED, BIG_UNIT, DEAD_ENDS, EXTRA_COST_ARRAY, EXTRA_COSTS, OWN_WALLS, THREATS, TURNS,
)
from gridstar._core.map.geometry cimport Area, Lattice, area_of, locate, whole_area, widened
from gridstar._core.map.overlay cimport Overlay, free_overlay, hold, init_overlay, release_all
from gridstar._core.map.view cimport Amounts, MapView
from gridstar._core.model cimport CellAmounts, CellSet, GridMap, Query, allowed_ends
from gridstar._core.planner cimport MAP_FACTS_SUPPORT, MAX_SLICE, SMALL_WASTE, supports
from gridstar._core.support.common cimport Index
from gridstar._core.support.hash_table cimport HashTable, add_item, clear_table
from gridstar._core.support.pages cimport Chunks, move_chunks
from gridstar._core.workspace.plan cimport Plan

import os
from array import array

cdef Index MAX_SPARE_WORKERS = (os.cpu_count() or 1) + 1
cdef Index MAX_SPARE_OVERLAYS = 16  # One for each size of unit, and for each thread.
cdef ExpandTiles expand_tiles = NULL


def use_sweeps(build):
    """Make later searches use one of the modules in `sweeps/`."""
    global expand_tiles
    expand_tiles = <ExpandTiles>PyCapsule_GetPointer(build.EXPAND_TILES, "expand_tiles")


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
        cdef const MapView* view = &indexes.view
        cdef Overlay* overlay = &self.overlay
        cdef tuple edited
        cdef Area area
        if self.version < indexes.breaks_version:
            copy_bitmap(&overlay.walls.bitmap, &view.walls, view.lattice)
            copy_bitmap(&overlay.special.bitmap, &view.special, view.lattice)
            copy_bitmap(&overlay.breaks.bitmap, &view.breaks, view.lattice)
            self._mend_clearance(indexes, whole_area(view.lattice))
        else:
            for edited in indexes.map.log.since(self.version):
                area = as_area(edited)
                copy_area(&overlay.special.bitmap, &view.special, area)
                copy_area(&overlay.breaks.bitmap, &view.breaks, widened(view.lattice, area, 1, 1))
                if self.size == 1:
                    copy_area(&overlay.walls.bitmap, &view.walls, area)
                self._mend_clearance(indexes, area)
        self.version = indexes.version
        return 0

    cdef int _mend_clearance(self, MapIndexes indexes, Area area) except -1:
        if self.size == 1:
            return 0
        return mend_clearance(
            &self.overlay.walls.bitmap, &indexes.lattice, &indexes.map.walls[0],
            indexes.view.barred, self.size, area,
        )


@cython.final
@cython.no_gc
cdef class OwnedWorker:
    """A field or a sliced search has one of its own, which holds no memory of other queries."""

    cdef Worker worker
    cdef OwnedOverlay overlay
    # These own the arrays that the worker points into.
    cdef GridMap map
    cdef Query query
    cdef CellSet ends

    def __dealloc__(self):
        free_worker(&self.worker)

    cdef inline int read_options(self, GridMap grid_map, Query query) except -1:
        cdef Worker* worker = &self.worker
        self.map, self.query, worker.avoided = grid_map, query, as_avoided(query.avoid)
        worker.size, worker.cost_limit = query.size, min(query.cost_limit, DBL_MAX)
        if query.extra_cost is not None:
            fill_table(&worker.extra_costs, query.extra_cost.cells, query.extra_cost)
        if query.dead_ends is not None:
            fill_table(&worker.dead_ends, query.dead_ends, None)
        worker.barred_ends = NULL
        if query.barred_ends is not None:
            worker.barred_ends = &worker.barred_table
            fill_table(&worker.barred_table, query.barred_ends, None)
        if query.threats is not None:
            fill_table(&worker.threats, query.threats, None)
        return 0

    cdef inline int apply_options(self, MapView* view) except -1:
        cdef Query query = self.query
        view.features |= BIG_UNIT * (query.size > 1) | AVOIDED * (query.avoid is not None)
        if query.extra_cost is not None:
            view.extra_costs = as_amounts(query.extra_cost, &self.worker.extra_costs, view.lattice)
            view.features |= EXTRA_COSTS if view.extra_costs.array == NULL else EXTRA_COST_ARRAY
        if query.dead_ends is not None:
            view.dead_ends, view.features = &self.worker.dead_ends, view.features | DEAD_ENDS
        if query.threats is not None:
            view.threats, view.features = &self.worker.threats, view.features | THREATS
        if query.turn_cost:
            view.turn_cost, view.features = query.turn_cost, view.features | TURNS
            view.axis_bits = 1 if view.lattice.axis_count == 2 else 2
        return 0

    cdef inline PathQuery path_query(self, Index start, const int* goals, Index count) noexcept:
        cdef Query query = self.query
        cdef PathQuery question = PathQuery(
            start, Goals(goals, count, query.within, (query.size - 1) * (query.within > 0)),
            query.partial and count, NULL, <void*>self,
        )
        if query.limits_ends():
            question.allowed_ends = list_allowed_ends
        return question


cdef int list_allowed_ends(void* context, Goals* goals) except -1 with gil:
    cdef OwnedWorker owned = <OwnedWorker>context
    xy = array("i", (<char*>goals.xy)[:2 * goals.count * sizeof(int)] if goals.count else b"")
    owned.ends = allowed_ends(owned.map, owned.query, CellSet(owned.map.geometry, xy, goals.count))
    goals[0] = Goals(xy_of(owned.ends), owned.ends.count, 0, 0)
    return 0


@cython.final
cdef class Pool:
    """Any thread may use it, under the map's lock."""

    cdef MapIndexes indexes
    cdef list workers, overlays

    # Of the last query, for tests.
    cdef Plan last_plan
    cdef long long last_work

    def __cinit__(self, MapIndexes indexes not None):
        self.indexes, self.workers, self.overlays = indexes, [], []

    cdef inline OwnedWorker take(self):
        with cython.critical_section(self):
            return self.workers.pop() if self.workers else OwnedWorker.__new__(OwnedWorker)

    cdef inline OwnedWorker take_for(self, Query query, bint needs_overlay):
        """Return a worker that is ready for a query. The avoided cells are left to `place_unit`."""
        cdef OwnedWorker owned = self.take()
        owned.read_options(self.indexes.map, query)
        self.bind(owned, needs_overlay)
        self.mark_special_cells(owned)
        return owned

    cdef inline int give_back(self, OwnedWorker owned) except -1:
        if owned.query is not None:
            self.unbind(owned)
        owned.query = owned.ends = None
        with cython.critical_section(self):
            if len(self.workers) < MAX_SPARE_WORKERS:
                self.workers.append(owned)
        return 0

    cdef int recycle(self, Chunks* chunks) except -1:
        """Top up a pooled worker's spare chunks to the number that a dead field had."""
        cdef OwnedWorker heir = self.take()
        move_chunks(chunks, &heir.worker.spare, max(chunks.count - heir.worker.spare.count, 0))
        return self.give_back(heir)

    cdef inline int bind(self, OwnedWorker owned, bint needs_overlay) except -1:
        """Show a worker the map as it is now, until `unbind`."""
        cdef Worker* worker = &owned.worker
        cdef MapView* view = &worker.search.view
        worker.components = self.indexes.show(view)
        worker.expand_tiles, worker.overlay, worker.work, worker.wasted = expand_tiles, NULL, 0, 0
        owned.apply_options(view)
        if not supports(MAP_FACTS_SUPPORT, view):
            worker.components = NULL
        if needs_overlay or view.features & OWN_WALLS:
            self._lend_overlay(owned)
        return 0

    cdef inline int mark_special_cells(self, OwnedWorker owned) except -1:
        """Tell the short cuts which cells the query's options list."""
        cdef Worker* worker = &owned.worker
        cdef MapView* view = &worker.search.view
        if view.features & (EXTRA_COSTS | DEAD_ENDS | THREATS):
            if worker.overlay == NULL:
                self._lend_overlay(owned)
            hold_special(worker.overlay, view.extra_costs.table)
            hold_special(worker.overlay, view.dead_ends)
            hold_special(worker.overlay, view.threats)
            worker.option_breaks = worker.overlay.breaks.held.count
            view.break_count = worker.breaks_before_goals = view.break_count + worker.option_breaks
        return 0

    cdef int _lend_overlay(self, OwnedWorker owned) except -1:
        cdef MapView* view = &owned.worker.search.view
        cdef OwnedOverlay lent = None
        cdef list overlays = self.overlays
        cdef Index i
        with cython.critical_section(self):
            for i in range(len(overlays) - 1, -1, -1):
                if (<OwnedOverlay>overlays[i]).size == owned.worker.size:
                    lent = overlays[i]
                    del overlays[i]
                    break
        if lent is None:
            lent = OwnedOverlay(self.indexes, owned.query.size)
        if lent.version != self.indexes.version:
            lent.catch_up(self.indexes)
        owned.overlay, owned.worker.overlay = lent, &lent.overlay
        view.walls, view.special = lent.overlay.walls.bitmap, lent.overlay.special.bitmap
        view.breaks, view.changed = lent.overlay.breaks.bitmap, &lent.overlay.changed
        if lent.size > 1:
            view.jump_index.planes = NULL
        owned.worker.option_breaks, owned.worker.breaks_before_goals = 0, view.break_count
        return 0

    cdef inline int unbind(self, OwnedWorker owned) except -1:
        cdef Worker* worker = &owned.worker
        self.last_plan, self.last_work = worker.search.plan, worker.work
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


cdef inline const int* xy_of(CellSet cells) noexcept:
    return &cells.xy[0] if cells.count else NULL


cdef inline Avoided as_avoided(CellSet cells) noexcept:
    if cells is None:
        return Avoided(NULL, 0, NULL, 0, 0)
    if cells.mask is None:
        return Avoided(xy_of(cells), cells.count, NULL, 0, 0)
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
            if i % MAX_SLICE == MAX_SLICE - 1:
                PyErr_CheckSignals()
    return 0


cdef int hold_special(Overlay* overlay, const HashTable* cells) except -1:
    cdef Index i
    cdef Area area
    if cells != NULL:
        for i in range(1, cells.count + 1):
            area = area_of(locate(overlay.lattice, cells.items[i].cell))
            hold(overlay, &overlay.special, widened(overlay.lattice, area, 0, 0))
            hold(overlay, &overlay.breaks, widened(overlay.lattice, area, 1, 1))
    return 0
