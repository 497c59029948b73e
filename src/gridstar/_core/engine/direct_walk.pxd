# The path that needs no search: straight at the goal, over cells of the map's least cost.

from gridstar._core.map.geometry cimport Position, direction_of, locate, to_user
from gridstar._core.map.view cimport MapView, entry_cost, exits_from
from gridstar._core.planner cimport SHORT_STEPS
from gridstar._core.search.reconstruct cimport Route, allocate_route
from gridstar._core.support.common cimport Index
from gridstar._core.workspace.search cimport Search


cdef inline bint walk_directly(const Search* search, Position goal, Route* route) except -1 nogil:
    """Give the walk that takes its diagonal or else vertical steps first, if it is a cheapest path.

    The planner's `suits_direct_walk` must hold.
    """
    cdef const MapView* view = &search.view
    cdef Position[SHORT_STEPS + 1] walk
    cdef Position here = locate(view.lattice, search.problem.start)
    cdef Index i, length = 1
    cdef int dx, dy, direction
    cdef double cost = 0
    walk[0] = here
    while here.cell != goal.cell:
        dx, dy = (here.x < goal.x) - (here.x > goal.x), (here.y < goal.y) - (here.y > goal.y)
        if dy and view.lattice.directions == 4:
            dx = 0
        direction = direction_of(dx, dy)
        if not exits_from(view, here.cell, False) >> direction & 1:
            return False
        here = Position(here.cell + view.lattice.offsets[direction], here.x + dx, here.y + dy)
        if entry_cost(view, here.cell) > view.cost_range.least:
            return False
        walk[length], length = here, length + 1
        cost += view.cost_range.least * view.lattice.factors[direction]
    if cost > search.problem.cost_limit:
        return False
    allocate_route(route, length)
    for i in range(length):
        to_user(walk[i], route.xy + 2 * i)
    route.cost, route.complete = cost, True
    return True
