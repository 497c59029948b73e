cimport cython
from libc.math cimport fabs

from gridstar._core.map.geometry cimport Lattice, Position, box_of, locate
from gridstar._core.support.common cimport Index, unlikely
from gridstar._core.support.kd_tree cimport Box, span
from gridstar._core.workspace.search cimport Search


@cython.final
@cython.no_gc
cdef class GridDistance:
    """The walk to one goal over an empty map of the least cost: Manhattan, octile or hex."""

    cdef Position goal
    cdef Box goal_box
    cdef double scale
    cdef double sidestep  # On squares, what each cell of the shorter distance adds.

    cdef inline void start(self, Search* search) noexcept nogil:
        self.goal = search.problem.goal
        self.goal_box = box_of(search.view.lattice, self.goal, 0)
        # A portal can beat any walk.
        self.scale = search.view.cost_range.least if search.view.portals == NULL else 0
        self.sidestep = self.scale * search.view.lattice.walk.p

    cdef inline double estimate(self, Search* search, Index cell) noexcept nogil:
        cdef const Lattice* lattice = search.view.lattice
        cdef Position here = locate(lattice, cell)
        cdef Box box
        cdef double du, dv
        if unlikely(lattice.is_hex):
            box = box_of(lattice, here, 0)
            du, dv = fabs(box.left - self.goal_box.left), fabs(box.top - self.goal_box.top)
            return self.scale * span(lattice.walk, du, dv)
        du, dv = fabs(<double>(here.x - self.goal.x)), fabs(<double>(here.y - self.goal.y))
        return self.scale * max(du, dv) + self.sidestep * min(du, dv)

    cdef inline void prefetch(self, Search* search, Index cell) noexcept nogil:
        pass
