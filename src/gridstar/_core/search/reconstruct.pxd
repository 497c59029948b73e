# Reads a path out of a search's nodes, by following their parents.

from libc.stdlib cimport free, malloc

from gridstar._core.map.geometry cimport NO_DIRECTION, Position, locate, to_user
from gridstar._core.support.common cimport Index, out_of_memory
from gridstar._core.workspace.nodes cimport DIRECTION, Id, Node, Nodes, node_at, state_of
from gridstar._core.workspace.plan cimport JUMP_POINT
from gridstar._core.workspace.search cimport Search


cdef struct Route:
    int* xy  # The user's x and y of each cell in turn; NULL when there is no path.
    Index length
    double cost
    bint complete


cdef inline void clear_route(Route* route) noexcept nogil:
    free(route.xy)
    route.xy = NULL


cdef inline int allocate_route(Route* route, Index length) except -1 nogil:
    clear_route(route)
    route.xy, route.length = <int*>malloc(2 * length * sizeof(int)), length
    return out_of_memory() if route.xy == NULL else 0


cdef inline Index cell_of(const Search* search, Id id) noexcept nogil:
    return state_of(search.workspace.nodes, id) >> search.problem.axis_bits


cdef inline int reconstruct_path(const Search* search, Id end, Route* route) except -1 nogil:
    """Give the unit's walk between a source and a node, with the cells of each jump filled in."""
    cdef Index i, last
    allocate_route(route, _walk_back(search, end, NULL))
    _walk_back(search, end, route.xy + 2 * route.length)
    route.cost, route.complete = node_at(search.workspace.nodes, end).g, True
    for i in range(0, route.length if search.problem.backward else 0, 2):
        last = 2 * route.length - 2 - i
        route.xy[i], route.xy[last] = route.xy[last], route.xy[i]
        route.xy[i + 1], route.xy[last + 1] = route.xy[last + 1], route.xy[i + 1]
    return 0


cdef inline Index _walk_back(const Search* search, Id id, int* xy) noexcept nogil:
    """Count the cells back to the source, and write them downwards from `xy` unless it is NULL."""
    cdef const Nodes* nodes = search.workspace.nodes
    cdef const Node* node = node_at(nodes, id)
    cdef Position here = locate(search.view.lattice, cell_of(search, id)), before
    cdef Index length = 1, across, down, leading, straight
    cdef int dx, dy
    cdef bint diagonals = search.view.lattice.directions == 8
    while node.parent != id:
        id = node.parent
        before = locate(search.view.lattice, cell_of(search, id))
        if search.plan.expander == JUMP_POINT and node.mark & DIRECTION != NO_DIRECTION:
            # A jump is some leading steps and then some straight ones.
            dx, dy = _sign(before.x - here.x), _sign(before.y - here.y)
            across, down = dx * (before.x - here.x), dy * (before.y - here.y)
            leading = min(across, down) if diagonals else down
            straight = max(across, down) - leading if diagonals else across
            if across > down or not diagonals:
                xy = _write_line(xy, &here, dx, 0, straight)
            else:
                xy = _write_line(xy, &here, 0, dy, straight)
            xy = _write_line(xy, &here, dx * diagonals, dy, leading)
            length += straight + leading
        else:
            xy = _write_line(xy, &here, 0, 0, 1)
            length += 1
        here, node = before, node_at(nodes, id)
    _write_line(xy, &here, 0, 0, 1)
    return length


cdef inline int _sign(Index number) noexcept nogil:
    return (number > 0) - (number < 0)


cdef inline int* _write_line(int* xy, Position* here, int dx, int dy, Index count) noexcept nogil:
    cdef Position at = here[0]
    cdef Index _
    if xy == NULL:
        return NULL
    for _ in range(count):
        xy -= 2
        to_user(at, xy)
        at.x, at.y = at.x + dx, at.y + dy
    here[0] = at
    return xy
