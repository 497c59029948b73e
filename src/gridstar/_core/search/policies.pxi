# Uses: search/open_list.pxi, heuristics/heuristic.pxi, expanders/expander.pxi

cimport cython

from gridstar._core.support.common cimport Index
from gridstar._core.workspace.plan cimport LANDMARK, MULTI_GOAL
from gridstar._core.workspace.search cimport Search


@cython.final
@cython.no_gc
cdef class Policies:
    """One of each open list, heuristic and expander, for one search at a time."""

    cdef BinaryHeap heap
    cdef BucketQueue buckets
    cdef DialQueue dial

    cdef Zero zero
    cdef GridDistance distance
    cdef MultiGoal multi_goal
    cdef Landmark landmark

    cdef General general
    cdef Terrain terrain
    cdef TurnCost turn_cost
    cdef IntegerCost integer_cost
    cdef JumpPoint jump_point

    def __cinit__(self):
        self.heap, self.buckets, self.dial = BinaryHeap(), BucketQueue(), DialQueue()
        self.zero, self.distance, self.multi_goal = Zero(), GridDistance(), MultiGoal()
        self.landmark = Landmark(self.distance)
        self.general, self.terrain, self.turn_cost = General(), Terrain(), TurnCost()
        self.integer_cost, self.jump_point = IntegerCost(), JumpPoint()

    cdef inline void start_heuristic(self, Search* search) noexcept nogil:
        self.distance.start(search)  # Others build on it, and `estimate` falls back on it.
        if search.plan.heuristic == MULTI_GOAL:
            self.multi_goal.start(search)
        elif search.plan.heuristic == LANDMARK:
            self.landmark.start(search)

    cdef inline double estimate(self, Search* search, Index cell) noexcept nogil:
        """Return an estimate that holds on a wall too, which that of the landmarks does not."""
        if search.plan.heuristic == MULTI_GOAL:
            return self.multi_goal.estimate(search, cell)
        return self.distance.estimate(search, cell) if search.problem.goal.cell else 0
