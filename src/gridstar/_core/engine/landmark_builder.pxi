# `prepare`: places the landmarks, measures their distances and tries whether they help.
#
# Uses: engine/pool.pxi, engine/map_indexes.pxi

cimport cython
from libc.math cimport INFINITY, frexp, ldexp
from libc.stdint cimport int16_t, uint32_t, uint64_t
from libc.stdlib cimport free

from gridstar._core.engine.path_query cimport PathQuery, answer_path, between
from gridstar._core.engine.worker cimport Worker, run_dijkstra
from gridstar._core.map.components cimport component_of
from gridstar._core.map.geometry cimport locate, to_user
from gridstar._core.map.landmarks cimport LANDMARKS, MAX_DISTANCE, Landmarks, end_share
from gridstar._core.map.view cimport MapView
from gridstar._core.model cimport GridMap, Query
from gridstar._core.planner cimport (
    LANDMARK_SAMPLES, MIN_LANDMARK_COMPONENT, TINY_COST, landmark_effort,
)
from gridstar._core.search.reconstruct cimport Route, clear_route
from gridstar._core.support.common cimport Index, hash_bits, highest_bit, zeros
from gridstar._core.support.gil cimport retake
from gridstar._core.workspace.problem cimport add_source
from gridstar._core.workspace.reached cimport g_of
from gridstar._core.workspace.search cimport Search

cdef double EXACT = 1e-10  # Of a unit: no more than summing costs can add or lose.


@cython.final
cdef class LandmarkBuilder:
    """Works on a map that never changes, so it holds up no edit."""

    cdef Pool pool
    cdef OwnedWorker owned
    cdef Search* search
    cdef Index size
    cdef Landmarks landmarks
    cdef uint32_t* labels  # Each open cell's component, and 0 on walls.
    cdef uint32_t* component_sizes
    cdef uint32_t* remotest  # Each component's cell that is farthest from a landmark.
    cdef Index label_count
    cdef int16_t* remoteness  # Each cell's distance from the nearest landmark so far.

    def __cinit__(self, GridMap grid_map not None):
        cdef MapIndexes indexes = MapIndexes(grid_map)
        cdef Index cell
        indexes.label()
        self.pool, self.size = Pool(indexes), indexes.lattice.size
        self.owned = self.pool.take(Query(grid_map.geometry))
        self.search = &self.owned.worker.search
        self.labels, self.label_count = indexes.components.labels, indexes.components.parents.count
        self.component_sizes = <uint32_t*>zeros(self.label_count, sizeof(uint32_t))
        self.remotest = <uint32_t*>zeros(self.label_count, sizeof(uint32_t))
        self.remoteness = <int16_t*>zeros(self.size, sizeof(int16_t))
        for cell in range(self.size):
            self.labels[cell] = component_of(indexes.components, cell)
            self.component_sizes[self.labels[cell]] += self.labels[cell] != 0

        self.landmarks.block = zeros((self.size + 1) * LANDMARKS, sizeof(int16_t))
        self.landmarks.distances = <int16_t*>self.landmarks.block
        self.landmarks.distances += (
            0 - <size_t>self.landmarks.block
        ) // sizeof(int16_t) % LANDMARKS
        steps = grid_map.fences.steps
        two_way = all([(b, a) in steps for a, b in steps])
        self.landmarks.reversible = two_way and not grid_map.portals.departures

    def __dealloc__(self):
        free(self.landmarks.block)
        free(self.component_sizes)
        free(self.remotest)
        free(self.remoteness)

    cdef int build(self) except -1:
        """Make `landmarks`, or leave them with no block if searches are quicker without."""
        cdef bint pays = False
        self.pool.bind(self.owned, False)
        if self._pick_sources() and self.search.view.cost_range.least >= TINY_COST:
            self._measure_all()
            pays = self._pays()
        if not pays:
            free(self.landmarks.block)
            self.landmarks.block = NULL
        return 0

    cdef int _measure_all(self) except -1:
        cdef int column
        self.search.problem.symmetrised = (
            self.landmarks.reversible and self.search.view.cost_mask
            and self.search.view.lattice.factors[4] > 1
        )
        for column in range(-1, LANDMARKS):  # The first flood only finds a far end to start from.
            self._flood()
            if column <= 0:
                self.landmarks.unit, self.landmarks.margin = self._unit(), 0
            with nogil:
                self._record(max(column, 0), column <= 0)
                self._pick_sources()
        self.search.problem.symmetrised = False
        return 0

    cdef int _flood(self) except -1 nogil:
        try:
            return run_dijkstra(&self.owned.worker)
        finally:
            retake(&self.owned.worker.gil)

    cdef Index _pick_sources(self) except -1 nogil:
        """Start from the remotest cell of each sizeable component. Return how many there are."""
        cdef uint32_t* best = self.remotest
        cdef Index cell, label
        for cell in range(self.size):
            label = self.labels[cell]
            if not best[label] or self.remoteness[cell] > self.remoteness[best[label]]:
                best[label] = cell
        self.search.workspace.sources.count = 0
        for label in range(self.label_count):
            if self.component_sizes[label] >= MIN_LANDMARK_COMPONENT:
                add_source(&self.search.workspace.sources, best[label], 0)
            best[label] = 0
        return self.search.workspace.sources.count

    cdef void _record(self, int column, bint first) noexcept nogil:
        cdef Index cell
        cdef int16_t units
        cdef const MapView* view = &self.search.view
        cdef double g, exact, error = 0
        cdef double scale = 1 / self.landmarks.unit, share = end_share(&self.landmarks)
        for cell in range(self.size):
            if not self.labels[cell]:
                continue
            g = g_of(self.search, cell)
            exact = g - share * (view.costs[cell & view.cost_mask] - view.cost_range.least)
            exact = min(max(exact, 0.0) * scale, <double>MAX_DISTANCE)
            self.landmarks.distances[cell * LANDMARKS + column] = units = <int16_t>(exact + EXACT)
            error = max(error, exact - units)
            if first or units < self.remoteness[cell]:
                self.remoteness[cell] = units if g < INFINITY else 0
        if error > EXACT or self.landmarks.unit > view.cost_range.least:
            self.landmarks.margin = 1.01 * self.landmarks.unit

    cdef double _unit(self) except -1:
        """Fit nearly all distances into the range. A power of two keeps whole costs exact."""
        cdef double g, step = self.search.view.cost_range.least
        cdef Index cell
        cdef int exponent, shift = 32 - highest_bit(self.size // 4096 + 2)
        cdef list sample = []
        for cell in range(self.size):
            if not hash_bits(cell, shift):
                g = g_of(self.search, cell)
                if g < INFINITY:
                    sample.append(g / step)
        sample.sort()
        frexp(1.25 * sample[len(sample) * 49 // 50] if sample else 1, &exponent)
        return ldexp(step, max(exponent, 1) - 15)

    cdef bint _pays(self) except -1:
        """Compare some searches. By counts and never by time: the answer decides which ties win."""
        cdef double without = 0, guided = 0
        cdef Index attempt, source, goal, samples = 0
        for attempt in range(1, 4096 * LANDMARK_SAMPLES):
            source = hash_bits(attempt, 0) * <uint64_t>self.size >> 32
            goal = hash_bits(attempt * attempt, 0) * <uint64_t>self.size >> 32
            if self.labels[source] != self.labels[goal]:
                continue
            if self.component_sizes[self.labels[goal]] >= MIN_LANDMARK_COMPONENT:
                without += self._effort(NULL, source, goal)
                guided += self._effort(&self.landmarks, source, goal)
                samples += 1
            if samples == LANDMARK_SAMPLES:
                break
        return guided < without

    cdef double _effort(self, const Landmarks* landmarks, Index source, Index goal) except -1:
        cdef Worker* worker = &self.owned.worker
        cdef Route route = Route(NULL, 0, 0, False)
        cdef int[2] xy
        cdef PathQuery query = between(source, &xy[0])
        to_user(locate(self.search.view.lattice, goal), xy)
        self.search.view.landmarks, worker.expansions = landmarks, 0
        try:
            answer_path(worker, &query, &route)
        finally:
            clear_route(&route)
        return landmark_effort(self.search, worker.expansions)
