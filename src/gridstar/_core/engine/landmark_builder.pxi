# `prepare`: places the landmarks, measures their distances and tries whether they help.
#
# Each region of the map gets landmarks of its own, which share the columns of one table. Each is
# put as far as it can be from those before it. A sample of the cells is enough to judge that by.
#
# Uses: engine/pool.pxi, engine/map_indexes.pxi

cimport cython
from libc.float cimport DBL_MAX
from libc.math cimport INFINITY, frexp, ldexp
from libc.stdint cimport int16_t, uint64_t
from libc.stdlib cimport free

from gridstar._core.engine.kernels cimport begin, cost_at, finish
from gridstar._core.engine.path_query cimport PathQuery, answer_path, between
from gridstar._core.engine.walk cimport Walk, clear_walk
from gridstar._core.engine.worker cimport Worker
from gridstar._core.map.bitmap cimport has
from gridstar._core.map.components cimport Components, component_of
from gridstar._core.map.features cimport FENCES
from gridstar._core.map.geometry cimport Position, locate, to_user
from gridstar._core.map.landmarks cimport MAX_DISTANCE, MAX_LANDMARKS, Landmarks
from gridstar._core.map.view cimport Amounts, MapView
from gridstar._core.model cimport GridMap, Query
from gridstar._core.planner cimport (
    LANDMARK_EFFORT, TINY_COST, TWO_WAY, suits_jumps, supports, sweep_plan,
)
from gridstar._core.problem cimport without_goal
from gridstar._core.support.common cimport Index, hash_bits, zeros
from gridstar._core.support.gil cimport checkpoint, retake
from gridstar._core.support.hash_table cimport add_item, clear_table
from gridstar._core.workspace.search cimport Search
from gridstar._core.workspace.tiles cimport SIDE, cell_in_tile, tile_at, tile_corner, tile_number

cdef enum:
    SAMPLE_SIZE = 4096
    SMALL_REGION = 64  # Cells. Searching fewer is quick anyway.
    TRIALS = 16  # Searches that are run with and without the landmarks.
    RECORD_SLICE = 1024  # The tiles between two checkpoints.
    CALL_WORK = 32  # What any search costs, beside its expansions.

cdef double EXACT = 1e-10  # Of a unit: no more than summing costs can add or lose.


@cython.final
cdef class LandmarkBuilder:
    """Works on a map that never changes, so it holds up no edit."""

    cdef Pool pool
    cdef OwnedWorker owned
    cdef Search* search
    cdef Landmarks landmarks
    cdef list regions  # The sampled cells of each that is not small.

    def __cinit__(self, GridMap grid_map not None):
        self.pool = Pool(MapIndexes(grid_map))
        self.pool.indexes.label()
        self.owned = self.pool.take_for(Query(grid_map.geometry), False)
        self.search = &self.owned.worker.search
        self.regions = self._sample_regions()
        self.pool.indexes.forget_components()
        self.owned.worker.components = NULL

        steps = grid_map.fences.steps
        if supports(TWO_WAY | FENCES, &self.search.view):
            self.landmarks.end_share = 0.5 * all([(b, a) in steps for a, b in steps])
        # Sweeps cover a wide band of cells anyway, so they gain little from a closer bound.
        self.landmarks.count = MAX_LANDMARKS if suits_jumps(&self.search.view, 0) else 8

    def __dealloc__(self):
        free(self.landmarks.block)

    cdef list _sample_regions(self):
        cdef const Components* components = self.pool.indexes.components
        cdef Index i, cell, size = self.search.view.lattice.size, count = min(size, SAMPLE_SIZE)
        cdef dict regions = {}
        for i in range(count):
            cell = i if count == size else hash_bits(i, 0) * <uint64_t>size >> 32
            if not has(&self.search.view.walls, cell):
                regions.setdefault(component_of(components, cell), []).append(cell)
        least = max(SMALL_REGION * count // size, 2)
        return [cells for cells in regions.values() if len(cells) >= least]

    cdef int build(self) except -1:
        """Make `landmarks`, or leave them with no block if searches are quicker without."""
        cdef const MapView* view = &self.search.view
        cdef Index count = self.landmarks.count
        if not (self.regions and view.cost_range.least >= TINY_COST):
            return 0
        self.landmarks.block = zeros(view.lattice.size + 1, count * sizeof(int16_t))
        self.landmarks.distances = <int16_t*>self.landmarks.block
        # Start at an address that is a multiple of the size of one cell's distances.
        self.landmarks.distances += (0 - <size_t>self.landmarks.block) // sizeof(int16_t) % count
        self._measure_all()
        if self._effort(NULL) <= self._effort(&self.landmarks) * LANDMARK_EFFORT:
            free(self.landmarks.block)
            self.landmarks.block = NULL
        return 0

    cdef int _measure_all(self) except -1:
        cdef int column
        self._measure_from([cells[0] for cells in self.regions])  # This only finds a far end.
        remoteness = [self._distances(cells, None) for cells in self.regions]
        for column in range(self.landmarks.count):
            self._measure_from([
                cells[distances.index(max(distances))]
                for cells, distances in zip(self.regions, remoteness)
            ])
            remoteness = [
                self._distances(cells, distances if column else None)
                for cells, distances in zip(self.regions, remoteness)
            ]
            if not column:
                self.landmarks.unit = self._unit(sorted([g for each in remoteness for g in each]))
            self._store_column(column)
        return 0

    cdef list _distances(self, list cells, list earlier):
        """Return each cell's distance from its nearest landmark, or 0 if one-way moves bar it."""
        cdef Index i
        cdef double g
        cdef list distances = []
        for i in range(len(cells)):
            g = cost_at(self.search, cells[i])
            distances.append(min(g if g < INFINITY else 0, earlier[i] if earlier else INFINITY))
        return distances

    cdef int _measure_from(self, list sources) except -1:
        cdef Worker* worker = &self.owned.worker
        cdef const MapView* view = &self.search.view
        clear_table(&worker.ends, len(sources))
        for cell in sources:
            add_item(&worker.ends, cell, 0, 0)
        worker.end_values = Amounts(NULL, NULL, &worker.ends, 0)
        self.search.problem = without_goal(&worker.end_values, False, DBL_MAX)
        self.search.plan = sweep_plan(self.search)
        if self.landmarks.end_share and view.cost_mask and view.lattice.factors[4] > 1:
            self.search.plan.symmetric = True
        return search_everywhere(worker)

    cdef double _unit(self, list distances) except -1:
        """Fit nearly all distances into the range. A power of two keeps whole costs exact."""
        cdef double step = self.search.view.cost_range.least
        cdef int exponent
        frexp(1.25 * distances[len(distances) * 49 // 50] / step, &exponent)
        return ldexp(step, max(exponent, 1) - 15)

    cdef int _store_column(self, int column) except -1 nogil:
        try:
            return self._record(column)
        finally:
            retake(&self.owned.worker.gil)

    cdef int _record(self, int column) except -1 nogil:
        cdef const Search* search = self.search
        cdef const MapView* view = &search.view
        cdef Landmarks table = self.landmarks
        cdef Index number, i, cell, first = tile_number(&search.tiles, 0, 0)
        cdef Position corner
        cdef const double* g
        cdef double exact, left_out, error = 0, scale = 1 / table.unit, most = MAX_DISTANCE
        cdef int16_t units
        for number in range(first, first + view.lattice.size // (SIDE * SIDE)):
            if number % RECORD_SLICE == 0:
                checkpoint(&self.owned.worker.gil)
            corner, g = tile_corner(&search.tiles, number), tile_at(&search.tiles, number).g
            for i in range(SIDE * SIDE):
                cell = cell_in_tile(&search.tiles, corner, i).cell
                if has(&view.walls, cell):
                    continue
                left_out = view.costs[cell & view.cost_mask] - view.cost_range.least
                exact = min(max(g[i] - table.end_share * left_out, 0.0) * scale, most)
                table.distances[cell * table.count + column] = units = <int16_t>(exact + EXACT)
                error = max(error, exact - units)
        if error > EXACT or table.unit > view.cost_range.least:
            self.landmarks.margin = 1.01 * table.unit
        return 0

    cdef double _effort(self, const Landmarks* landmarks) except -1:
        """Return the work of some searches.

        Landmarks change which of equal paths is found. So this is counted and not timed, and
        `prepare` always decides alike.
        """
        cdef Worker* worker = &self.owned.worker
        cdef Walk walk = Walk(NULL, 0, 0, False)
        cdef int[2] xy
        cdef PathQuery query
        cdef list cells = max(self.regions, key=len)
        cdef Index trial, goal
        self.search.view.landmarks, worker.work = landmarks, 0
        try:
            for trial in range(1, TRIALS + 1):
                query = between(cells[hash_bits(trial, 8) % len(cells)], &xy[0])
                goal = cells[hash_bits(trial * trial + TRIALS, 8) % len(cells)]
                to_user(locate(self.search.view.lattice, goal), xy)
                answer_path(worker, &query, &walk)
        finally:
            clear_walk(&walk)
        return worker.work + TRIALS * CALL_WORK


cdef int search_everywhere(Worker* worker) except -1 nogil:
    try:
        begin(worker, &worker.search)
        return finish(worker, &worker.search)
    finally:
        retake(&worker.gil)
