cimport cython
from libc.math cimport INFINITY, fabs

from gridstar._core.map.cost_range cimport MAX_CHEAP_CELLS
from gridstar._core.map.geometry cimport Lattice, box_of, locate
from gridstar._core.map.portals cimport MAX_BOXES, PortalIndex
from gridstar._core.map.view cimport MapView
from gridstar._core.support.common cimport Index
from gridstar._core.support.hash_table cimport Item
from gridstar._core.support.kd_tree cimport Box, Metric, cover, gap, nearest, span
from gridstar._core.workspace.plan cimport MAX_CHAINED_PORTALS
from gridstar._core.workspace.problem cimport GoalSet
from gridstar._core.workspace.search cimport Search


cdef struct Waypoint:
    Box box
    double onward  # A lower bound on the cost from there to a goal.


@cython.final
@cython.no_gc
cdef class MultiGoal:
    """The least, over a few boxes, of the walk to the box and the cost of going on from it.

    The boxes hold the goals, and then whatever can beat walking: portals, or a few cheap cells.
    """

    cdef Waypoint[MAX_BOXES + MAX_CHAINED_PORTALS] waypoints
    cdef Index count
    cdef double scale
    cdef Metric metric

    cdef void start(self, Search* search) noexcept nogil:
        cdef const Lattice* lattice = search.view.lattice
        self.count, self.metric = 0, lattice.walk
        self.scale = search.view.cost_range.least
        if search.plan.uses_cheap_cells:
            self.scale = search.view.cost_range.usual
        if search.problem.goals == NULL:
            self._add(box_of(lattice, search.problem.goal, 0), 0)
        else:
            self._add_goals(lattice, search.problem.goals)

        if search.plan.uses_cheap_cells:
            self._chain_cheap_cells(&search.view)
        elif search.plan.chains_portals:
            self._chain_portals(lattice, search.view.portals)
        elif search.view.portals != NULL:
            self._add_portals(search.view.portals)

    cdef inline double estimate(self, Search* search, Index cell) noexcept nogil:
        return self._bound(
            box_of(search.view.lattice, locate(search.view.lattice, cell), 0), self.count
        )

    cdef inline void prefetch(self, Search* search, Index cell) noexcept nogil:
        pass

    cdef inline double _bound(self, Box point, Index count) noexcept nogil:
        """Return the estimate that the first so many waypoints give."""
        cdef double u = point.left, v = point.top, du, dv, least = INFINITY
        cdef const Waypoint* way
        cdef Index i
        for i in range(count):
            way = &self.waypoints[i]
            if way.onward >= least:
                continue
            du = fabs(u - min(max(u, way.box.left), way.box.right))
            dv = fabs(v - min(max(v, way.box.top), way.box.bottom))
            least = min(least, self.scale * span(self.metric, du, dv) + way.onward)
        return max(least, 0.0)

    cdef inline void _add(self, Box box, double onward) noexcept nogil:
        self.waypoints[self.count] = Waypoint(box, onward)
        self.count += 1

    cdef void _add_goals(self, const Lattice* lattice, const GoalSet* goals) noexcept nogil:
        cdef Box[MAX_BOXES] boxes
        cdef Box box
        cdef Index i
        # With eight moves, the cells in range make a box too. Otherwise each step saves its cost.
        cdef double margin = goals.within if lattice.axis_count == 4 else 0
        cdef double before = margin + goals.extent
        for i in range(cover(&goals.tree, boxes, MAX_BOXES)):
            box = boxes[i]
            box = Box(box.left - before, box.top - before, box.right + margin, box.bottom + margin)
            self._add(box, self.scale * (margin - goals.within))

    cdef void _chain_cheap_cells(self, const MapView* view) noexcept nogil:
        """Run Dijkstra's algorithm over them. Entering one saves a little on the usual cost."""
        cdef Box[MAX_CHEAP_CELLS] boxes
        cdef double[MAX_CHEAP_CELLS] onward, saving
        cdef Index i, best, cell, count = view.cheap_cells.count
        cdef double steps, cost
        cdef Waypoint* added
        for i in range(count):
            cell = view.cheap_cells.cells[i]
            boxes[i] = box_of(view.lattice, locate(view.lattice, cell), 0)
            onward[i] = self._bound(boxes[i], self.count)
            saving[i] = (self.scale - view.costs[cell]) * view.lattice.factors[4]
        while count:
            best, count = _least(onward, count), count - 1
            added, cost = &self.waypoints[self.count], onward[best]
            self._add(boxes[best], cost - saving[best])
            boxes[best], onward[best], saving[best] = boxes[count], onward[count], saving[count]
            for i in range(count):
                steps = gap(self.metric, &boxes[i], &added.box)
                onward[i] = min(onward[i], max(self.scale * steps + added.onward, cost))

    cdef void _add_portals(self, const PortalIndex* portals) noexcept nogil:
        """Bound them as if each were the cheapest, and led to the far end nearest a goal."""
        cdef double walk, onward = INFINITY
        cdef Index i
        for i in range(self.count):
            walk = nearest(&portals.far_ends, self.metric, &self.waypoints[i].box, INFINITY)
            onward = min(onward, self.scale * walk + self.waypoints[i].onward)
        for i in range(portals.box_count):
            self._add(portals.near_boxes[i], portals.least_cost + max(onward, 0.0))

    cdef void _chain_portals(self, const Lattice* lattice, const PortalIndex* index) noexcept nogil:
        """Run Dijkstra's algorithm over a few portals, since one may lead to another."""
        cdef const Item* portals = index.departures.items + 1
        cdef Box[MAX_CHAINED_PORTALS] far_ends
        cdef double[MAX_CHAINED_PORTALS] onward  # Infinite once a portal is done with.
        cdef Index i, best, _, count = index.departures.count, goal_count = self.count
        cdef double least, walk
        cdef Box near_end
        for i in range(count):
            far_ends[i] = box_of(lattice, locate(lattice, portals[i].target), 0)
            onward[i] = portals[i].cost + self._bound(far_ends[i], goal_count)
        for _ in range(count):
            best = _least(onward, count)
            least, onward[best] = onward[best], INFINITY
            near_end = box_of(lattice, locate(lattice, portals[best].cell), 0)
            if least >= self._bound(near_end, goal_count):
                continue  # Walking on is no dearer.
            self._add(near_end, least)
            for i in range(count):
                if onward[i] < INFINITY:
                    walk = self.scale * gap(self.metric, &far_ends[i], &near_end)
                    onward[i] = min(onward[i], portals[i].cost + walk + least)


cdef inline Index _least(const double* values, Index count) noexcept nogil:
    """Return the position of the least value."""
    cdef Index i, best = 0
    for i in range(count):
        best = i if values[i] < values[best] else best
    return best
