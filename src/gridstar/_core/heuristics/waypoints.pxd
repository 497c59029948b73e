# A lower bound from distance alone: the least, over a few boxes, of the walk to the box over an
# empty map and the cost of going on from it.
#
# With one goal there is one box, and this is the Manhattan, octile or hex distance. More boxes hold
# more goals, and then whatever can beat walking: portals, or a few cheap cells.

from libc.math cimport INFINITY, fabs

from gridstar._core.map.cost_range cimport MAX_CHEAP_CELLS
from gridstar._core.map.geometry cimport Lattice, box_of, locate
from gridstar._core.map.portals cimport MAX_BOXES, PortalIndex
from gridstar._core.map.view cimport MapView
from gridstar._core.problem cimport GoalSet
from gridstar._core.support.common cimport Index
from gridstar._core.support.hash_table cimport Item
from gridstar._core.support.kd_tree cimport Box, Metric, cover, gap, nearest, span

cdef enum:
    MAX_CHAINED = 32  # Portals or cheap cells. Chaining them takes quadratic time.


cdef struct Waypoint:
    Box box
    double onward  # A lower bound on the cost from there to a goal.


cdef struct Waypoints:
    Index count
    double scale  # The cost of a straight step.
    Metric metric
    Waypoint[MAX_BOXES + MAX_CHAINED] items


cdef struct ShortCut:
    Box entrance, exit
    double cost  # For a cheap cell, it is negative: what entering it saves on the usual cost.
    double onward  # From its exit.


cdef inline double distance_bound(const Waypoints* ways, Box point) noexcept nogil:
    cdef double u = point.left, v = point.top, du, dv, least = INFINITY
    cdef const Waypoint* way
    cdef Index i
    for i in range(ways.count):
        way = &ways.items[i]
        du = fabs(u - min(max(u, way.box.left), way.box.right))
        dv = fabs(v - min(max(v, way.box.top), way.box.bottom))
        least = min(least, ways.scale * span(ways.metric, du, dv) + way.onward)
    return max(least, 0.0)


cdef inline void add_waypoint(Waypoints* ways, Box box, double onward) noexcept nogil:
    ways.items[ways.count] = Waypoint(box, onward)
    ways.count += 1


cdef inline void add_goals(
    Waypoints* ways, const Lattice* lattice, const GoalSet* goals
) noexcept nogil:
    cdef Box[MAX_BOXES] boxes
    cdef Box box
    cdef Index i
    # With eight moves, the cells in range make a box too. Otherwise each step saves its cost.
    cdef double margin = goals.within if lattice.axis_count == 4 else 0
    cdef double before = margin + goals.extent
    for i in range(cover(&goals.tree, boxes, MAX_BOXES)):
        box = boxes[i]
        box = Box(box.left - before, box.top - before, box.right + margin, box.bottom + margin)
        add_waypoint(ways, box, ways.scale * (margin - goals.within))


cdef inline void add_portals(Waypoints* ways, const PortalIndex* portals) noexcept nogil:
    """Bound any number of them, as if each were the cheapest and led to the best far end."""
    cdef double walk, onward = INFINITY
    cdef Index i
    for i in range(ways.count):
        walk = nearest(&portals.far_ends, ways.metric, &ways.items[i].box, INFINITY)
        onward = min(onward, ways.scale * walk + ways.items[i].onward)
    for i in range(portals.box_count):
        add_waypoint(ways, portals.near_boxes[i], portals.costs.least + max(onward, 0.0))


cdef inline void chain_portals(Waypoints* ways, const MapView* view) noexcept nogil:
    cdef ShortCut[MAX_CHAINED] cuts
    cdef const Item* portal
    cdef Index i, count = view.portals.departures.count
    for i in range(count):
        portal = &view.portals.departures.items[i + 1]
        cuts[i] = _short_cut(ways, view.lattice, portal.cell, portal.target, portal.cost)
    _chain(ways, cuts, count)


cdef inline void chain_cheap_cells(Waypoints* ways, const MapView* view) noexcept nogil:
    """The scale must be the usual cost."""
    cdef ShortCut[MAX_CHEAP_CELLS] cuts
    cdef Index i, cell
    cdef double saving
    for i in range(view.cheap_cells.count):
        cell = view.cheap_cells.cells[i]
        saving = (ways.scale - view.costs[cell]) * view.lattice.factors[4]
        cuts[i] = _short_cut(ways, view.lattice, cell, cell, -saving)
    _chain(ways, cuts, view.cheap_cells.count)


cdef inline ShortCut _short_cut(
    const Waypoints* ways, const Lattice* lattice, Index entrance, Index exit, double cost
) noexcept nogil:
    cdef Box far = box_of(lattice, locate(lattice, exit), 0)
    cdef Box near = box_of(lattice, locate(lattice, entrance), 0)
    return ShortCut(near, far, cost, distance_bound(ways, far))


cdef inline void _chain(Waypoints* ways, ShortCut* cuts, Index count) noexcept nogil:
    """Run Dijkstra's algorithm over some short cuts, since one may lead to another."""
    cdef Index i, best
    cdef ShortCut cut
    cdef double by_cut
    while count:
        best = 0
        for i in range(count):
            if _rank(&cuts[i]) < _rank(&cuts[best]):
                best = i
        cut, count = cuts[best], count - 1
        cuts[best] = cuts[count]
        if cut.cost >= 0 and cut.cost + cut.onward >= distance_bound(ways, cut.entrance):
            continue  # Walking on from its entrance costs no more.
        add_waypoint(ways, cut.entrance, cut.cost + cut.onward)
        for i in range(count):
            by_cut = ways.scale * gap(ways.metric, &cuts[i].exit, &cut.entrance) + cut.cost
            cuts[i].onward = min(cuts[i].onward, cut.onward + max(by_cut, 0.0))


cdef inline double _rank(const ShortCut* cut) noexcept nogil:
    """A saving does not count, since it is less than the step that must come before it."""
    return cut.onward + max(cut.cost, 0.0)
