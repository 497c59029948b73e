# Lower bounds on the cost from a place to the goal. None is ever too high.

cdef enum:
    MOST_BEACONS = 48  # The boxes round the goals, and then one for each of a few portals.
    LANDMARKS = 16
    FAR = 32767  # A landmark's distances stop here, so that their differences fit 16 bits.


@cython.final
@cython.no_gc
cdef class Blind:
    """No goal: A* becomes Dijkstra's algorithm."""

    cdef inline double at(self, Chart chart, Index cell) noexcept nogil:
        return 0


@cython.final
@cython.no_gc
cdef class Direct:
    """The walk to one goal over an empty board of the cheapest cost."""

    cdef Place goal
    cdef double cheapest
    cdef double sidestep  # On squares, what each cell of the shorter distance adds.

    cdef inline void aim(self, Chart chart, Place goal, double cheapest) noexcept nogil:
        self.goal, self.cheapest, self.sidestep = goal, cheapest, cheapest * chart.p

    cdef inline double at(self, Chart chart, Index cell) noexcept nogil:
        cdef Place place = chart.locate(cell)
        cdef double du, dv
        if unlikely(chart.is_hex):
            du, dv = chart.u(place) - chart.u(self.goal), chart.v(place) - chart.v(self.goal)
            return self.cheapest * chart.walk(fabs(du), fabs(dv))
        du, dv = fabs(<double>(place.x - self.goal.x)), fabs(<double>(place.y - self.goal.y))
        return self.cheapest * max(du, dv) + self.sidestep * min(du, dv)


cdef struct Beacon:
    double left, top, right, bottom, onward


@cython.final
@cython.no_gc
cdef class Beacons:
    """The best of several ways on, for many goals and for portals. See `Sites.beacons`."""

    cdef Beacon[MOST_BEACONS] beacons
    cdef Index count
    cdef double cheapest

    cdef int aim(self, list beacons, double cheapest) except -1:
        cdef Index i
        self.count, self.cheapest = len(beacons), cheapest
        if self.count > MOST_BEACONS:
            raise SystemError("too many beacons")
        for i in range(self.count):
            left, top, right, bottom, onward = beacons[i]
            self.beacons[i] = Beacon(left, top, right, bottom, onward)
        return 0

    cdef inline double at(self, Chart chart, Index cell) noexcept nogil:
        cdef Place place = chart.locate(cell)
        cdef double u = chart.u(place), v = chart.v(place), du, dv, least = INFINITY
        cdef const Beacon* box
        cdef Index i
        for i in range(self.count):
            box = &self.beacons[i]
            du = fabs(u - min(max(u, box.left), box.right))
            dv = fabs(v - min(max(v, box.top), box.bottom))
            least = min(least, self.cheapest * chart.walk(du, dv) + box.onward)
        return max(least, 0.0)


@cython.final
@cython.no_gc
cdef class Landmarks:
    """Each cell's distances from a few landmarks, side by side. `survey.pxi` measures them.

    No move changes such a distance by more than it costs, so the difference between two cells'
    distances is a lower bound. That stays true while edits make no move cheaper.
    """

    cdef int16_t[::1] distances
    cdef double unit
    cdef double margin  # What rounding to units may have added to a difference.
    cdef bint reversible  # Whether a walk costs the same both ways, but for its two end cells.

    def __cinit__(self, Index cells):
        cdef int16_t[::1] block = zeros((cells + 1) * LANDMARKS, sizeof(int16_t), "h")
        # Aligned, a cell's distances never straddle two cache lines.
        self.distances = block[(0 - <size_t>&block[0]) // sizeof(int16_t) % LANDMARKS:]


@cython.final
@cython.no_gc
cdef class Guided:
    """The best of the landmarks' bounds and the direct one."""

    cdef Direct direct
    cdef const int16_t* distances
    cdef int16_t[LANDMARKS] at_goal
    cdef const double* costs
    cdef Index cost_mask
    cdef Index count  # GCC vectorises a loop only if it cannot unroll it first.
    cdef double unit, margin, goal_term

    def __cinit__(self, Direct direct):
        self.direct, self.count = direct, LANDMARKS

    cdef inline void aim(
        self, Landmarks landmarks, const double* costs, Index cost_mask, Index goal
    ) noexcept nogil:
        self.distances = &landmarks.distances[0]
        memcpy(self.at_goal, &landmarks.distances[goal * LANDMARKS], sizeof(self.at_goal))
        self.unit, self.margin = landmarks.unit, landmarks.margin
        self.costs, self.cost_mask = costs, cost_mask
        self.goal_term = self.costs[goal & self.cost_mask] if landmarks.reversible else -INFINITY

    cdef inline double at(self, Chart chart, Index cell) noexcept nogil:
        cdef const int16_t* here = self.distances + cell * LANDMARKS
        cdef int16_t most = 0, least = 0, difference
        cdef Index i
        for i in range(self.count):
            difference = self.at_goal[i] - here[i]
            most, least = max(most, difference), min(least, difference)
        # The walk back from the goal pays for this cell in place of the goal.
        cdef double ends = self.goal_term - self.costs[cell & self.cost_mask]
        cdef double bound = max(most * self.unit, ends - least * self.unit) - self.margin
        return max(bound, self.direct.at(chart, cell))


ctypedef fused Estimate:
    Blind
    Direct
    Beacons
    Guided
