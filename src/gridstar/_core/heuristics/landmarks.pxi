# Uses: heuristics/distance.pxi

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int16_t
from libc.string cimport memcpy

from gridstar._core.map.landmarks cimport LANDMARKS, Landmarks
from gridstar._core.support.common cimport Index, prefetch
from gridstar._core.workspace.plan cimport TERRAIN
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
    cdef int16_t[LANDMARKS] at_goal
    cdef Index count  # GCC vectorises a loop only if it cannot unroll it first.
    cdef double unit, margin, goal_cost

    def __cinit__(self, GridDistance distance):
        self.distance, self.count = distance, LANDMARKS

    cdef inline void start(self, Search* search) noexcept nogil:
        cdef const Landmarks* landmarks = search.view.landmarks
        cdef Index goal = search.problem.goal.cell
        self.distances = landmarks.distances
        self.unit, self.margin = landmarks.unit, landmarks.margin
        memcpy(self.at_goal, self.distances + goal * LANDMARKS, sizeof(self.at_goal))
        self.goal_cost = -INFINITY
        if landmarks.reversible:
            self.goal_cost = search.view.costs[goal & search.view.cost_mask]

    cdef inline double estimate(self, Search* search, Index cell) noexcept nogil:
        cdef const int16_t* here = self.distances + cell * LANDMARKS
        cdef int16_t most = 0, least = 0, change
        cdef Index i
        for i in range(self.count):
            change = self.at_goal[i] - here[i]
            most, least = max(most, change), min(least, change)
        # The walk back from the goal pays for this cell in place of the goal.
        cdef double ends = self.goal_cost - search.view.costs[cell & search.view.cost_mask]
        cdef double bound = max(most * self.unit, ends - least * self.unit) - self.margin
        return max(bound, self.distance.estimate(search, cell))

    cdef inline void prefetch(self, Search* search, Index cell) noexcept nogil:
        """The few nodes that are left form a narrow front, which would wait for each new row."""
        cdef Index row, stride = search.view.lattice.stride
        if search.plan.expander == TERRAIN:
            for row in range(-1, 2, 2):
                prefetch(search.workspace.dense.g + cell + row * stride)
                prefetch(search.view.costs + (cell + row * stride & search.view.cost_mask))
                prefetch(self.distances + (cell + row * stride) * LANDMARKS)
