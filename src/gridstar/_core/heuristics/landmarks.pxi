# Uses: heuristics/distance.pxi

cimport cython
from libc.stdint cimport int16_t

from gridstar._core.map.landmarks cimport LANDMARKS, MAX_DISTANCE, Landmarks, end_share
from gridstar._core.support.common cimport Index, prefetch
from gridstar._core.workspace.search cimport Search


@cython.final
@cython.no_gc
cdef class Landmark:
    """ALT (Goldberg and Harrelson): the best of the landmarks' bounds and the grid distance.

    No move changes a cell's distance from a landmark by more than the move costs. So the
    difference between two cells' distances is a lower bound, while edits make no move cheaper.
    """

    cdef GridDistance distance
    cdef const int16_t* distances
    # The goal's distances, twice. Without a way back, no cell counts as being beyond the goal.
    cdef int16_t[LANDMARKS] before, beyond
    cdef Index count  # GCC vectorises a loop only if it cannot unroll it first.
    cdef double unit, end_share, at_goal

    def __cinit__(self, GridDistance distance):
        self.distance, self.count = distance, LANDMARKS

    cdef inline void start(self, Search* search) noexcept nogil:
        cdef const Landmarks* landmarks = search.view.landmarks
        cdef Index i, goal = search.problem.goal.cell
        self.distances, self.unit = landmarks.distances, landmarks.unit
        for i in range(LANDMARKS):
            self.before[i] = self.distances[goal * LANDMARKS + i]
            self.beyond[i] = self.before[i] if landmarks.reversible else MAX_DISTANCE
        self.end_share = end_share(landmarks)
        self.at_goal = self.end_share * search.view.costs[goal & search.view.cost_mask]
        self.at_goal -= landmarks.margin

    cdef inline double estimate(self, Search* search, Index cell) noexcept nogil:
        cdef const int16_t* here = self.distances + cell * LANDMARKS
        cdef int16_t most = 0, before, beyond
        cdef Index i
        for i in range(self.count & LANDMARKS):
            before, beyond = self.before[i] - here[i], here[i] - self.beyond[i]
            most = max(most, max(before, beyond))
        cdef double cost = search.view.costs[cell & search.view.cost_mask]
        cdef double bound = most * self.unit + (self.at_goal - self.end_share * cost)
        return max(bound, self.distance.estimate(search, cell))

    cdef inline void prefetch(self, Search* search, Index cell) noexcept nogil:
        """The few nodes that are left form a narrow front, which would wait for each new row."""
        cdef Index stride = search.view.lattice.stride
        prefetch(self.distances + (cell - stride) * LANDMARKS)
        prefetch(self.distances + (cell + stride) * LANDMARKS)
