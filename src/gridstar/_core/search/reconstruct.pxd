# Reads a path out of a search's nodes, by following their parents.

from libc.math cimport INFINITY
from libc.stdlib cimport free, malloc

from gridstar._core.map.geometry cimport NO_DIRECTION, Lattice, Position, locate, to_user
from gridstar._core.map.view cimport MapView, exits_from
from gridstar._core.support.common cimport Index, out_of_memory
from gridstar._core.support.hash_table cimport first_item
from gridstar._core.support.vector cimport Vector, append
from gridstar._core.workspace.dense_nodes cimport MARK_DIRECTION, DenseNodes, fill_round
from gridstar._core.workspace.plan cimport HASHED, PAGED, INTEGER
from gridstar._core.workspace.reached cimport cell_of, g_of
from gridstar._core.workspace.search cimport Search
from gridstar._core.workspace.sparse_nodes cimport DIRECTION, Id, Node, paged_node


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


cdef inline int reconstruct_path(Search* search, Id end, Route* route) except -1 nogil:
    """Give the unit's walk between a source and a node."""
    cdef Vector* cells = &search.workspace.walk
    cdef Index i, last
    if search.plan.nodes == HASHED:
        allocate_route(route, _fill_jumps(search, end, NULL))
        _fill_jumps(search, end, route.xy + 2 * route.length)
    else:
        _list_ancestors(search, end, cells)
        allocate_route(route, cells.count)
        last = cells.count - 1
        for i in range(cells.count):
            to_user(
                locate(
                    search.view.lattice, cells.items[i if search.problem.backward else last - i]
                ),
                route.xy + 2 * i,
            )
    route.cost, route.complete = g_of(search, end), True
    return 0


cdef inline int _list_ancestors(Search* search, Id id, Vector* cells) except -1 nogil:
    """List the cells of a node, its parent and so on. A dense search has one source, the start."""
    cdef const DenseNodes* dense = &search.workspace.dense
    cdef int axis = -1, direction
    cells.count = 0
    while True:
        append(cells, cell_of(search, id))
        if search.plan.nodes == PAGED:
            if paged_node(&search.workspace.paged, id).parent == id:
                return 0
            id = paged_node(&search.workspace.paged, id).parent
            continue
        if id == search.problem.start:
            return 0
        if search.plan.nodes == INTEGER:
            direction = ~dense.integer_keys[id] & 7
        elif search.problem.axis_bits:
            direction = _best_arrival(search, id, axis)
            axis = search.view.lattice.axes[0][direction]
        else:
            direction = dense.marks[id] & MARK_DIRECTION
        if direction == NO_DIRECTION:
            id = first_item(&dense.portal_parents, id).target
        else:
            id -= search.view.lattice.offsets[direction]


cdef inline int _best_arrival(Search* search, Index cell, int onward_axis) noexcept nogil:
    """Return the direction of the best step into a cell, for a unit that leaves along an axis."""
    cdef const MapView* view = &search.view
    cdef const Lattice* lattice = view.lattice
    cdef int direction, axis, best = 0
    cdef Index parent
    cdef double g, least = INFINITY
    fill_round(&search.workspace.dense, cell, lattice.stride, search.problem.axis_bits)
    for direction in range(lattice.directions):
        parent, axis = cell - lattice.offsets[direction], lattice.axes[0][direction]
        g = search.workspace.dense.g[parent << search.problem.axis_bits | axis]
        g += lattice.factors[direction] * view.costs[cell & view.cost_mask]
        g += search.problem.turn_cost * (0 <= onward_axis != axis)
        if g < least and exits_from(view, parent, False) >> direction & 1:
            best, least = direction, g
    return best


cdef inline Index _fill_jumps(const Search* search, Id id, int* xy) noexcept nogil:
    """Count the cells back to the source, and write them downwards from `xy` unless it is NULL."""
    cdef const Node* nodes = search.workspace.hashed.items
    cdef Position here = locate(search.view.lattice, cell_of(search, id)), before
    cdef Index length = 1, across, down, leading, straight
    cdef int dx, dy
    cdef bint ends_across, diagonals = search.view.lattice.directions == 8
    while nodes[id].parent != id:
        before = locate(search.view.lattice, cell_of(search, nodes[id].parent))
        if nodes[id].mark & DIRECTION == NO_DIRECTION:  # A portal.
            xy = _write_line(xy, &here, 0, 0, 1)
            length += 1
        else:  # A jump is some leading steps, and then some straight ones in its last direction.
            dx, dy = _sign(before.x - here.x), _sign(before.y - here.y)
            across, down = dx * (before.x - here.x), dy * (before.y - here.y)
            if diagonals:
                leading, straight = min(across, down), max(across, down) - min(across, down)
                ends_across = across > down
            else:
                ends_across = not nodes[id].mark & 1
                leading = down if ends_across else across
                straight = across + down - leading
            xy = _write_line(xy, &here, dx * ends_across, dy * (not ends_across), straight)
            dx, dy = dx * (diagonals or not ends_across), dy * (diagonals or ends_across)
            xy = _write_line(xy, &here, dx, dy, leading)
            length += straight + leading
        here, id = before, nodes[id].parent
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
