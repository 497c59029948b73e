# The path that needs no search: straight at a near goal, over cells of the map's least cost.

from gridstar._core.engine.walk cimport Walk, allocate_walk
from gridstar._core.map.geometry cimport Position, direction_of, locate, to_user
from gridstar._core.map.moves cimport exits_from, step_cost
from gridstar._core.map.view cimport MapView
from gridstar._core.planner cimport DIRECT_WALK_SUPPORTS, SHORT_STEPS, supports
from gridstar._core.support.common cimport Index


cdef inline bint walk_directly(
    const MapView* view, Position goal, double cost_limit, Walk* walk
) except -1 nogil:
    """Give the walk that takes its diagonal or else vertical steps first, if it is cheapest."""
    cdef Position[SHORT_STEPS + 1] cells
    cdef Position here = locate(view.lattice, view.start)
    cdef Index i, target, length = 1
    cdef int dx, dy, direction
    cdef double step, cost = 0
    if not (goal.cell and supports(DIRECT_WALK_SUPPORTS, view)):
        return False
    if max(goal.x - here.x, here.x - goal.x) + max(goal.y - here.y, here.y - goal.y) > SHORT_STEPS:
        return False
    cells[0] = here
    while here.cell != goal.cell:
        dx, dy = (here.x < goal.x) - (here.x > goal.x), (here.y < goal.y) - (here.y > goal.y)
        if dy and view.lattice.directions == 4:
            dx = 0
        direction = direction_of(dx, dy)
        target = here.cell + view.lattice.offsets[direction]
        step = step_cost(view, here.cell, target, direction)
        if step > view.cost_range.least * view.lattice.factors[direction]:
            return False
        if not exits_from(view, here.cell, False) >> direction & 1:
            return False
        here = cells[length] = Position(target, here.x + dx, here.y + dy)
        length, cost = length + 1, cost + step
    if cost > cost_limit:
        return False
    allocate_walk(walk, length, cost)
    for i in range(length):
        to_user(cells[i], walk.xy + 2 * i)
    return True
