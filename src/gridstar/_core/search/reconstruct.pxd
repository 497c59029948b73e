# Reads a path out of the nodes of A* over cells, from its end back to its source.

from libc.math cimport INFINITY

from gridstar._core.map.geometry cimport NO_DIRECTION, Position, locate, to_user
from gridstar._core.map.moves cimport Moves, moves_from, next_move
from gridstar._core.map.view cimport MapView
from gridstar._core.support.common cimport Index
from gridstar._core.support.vector cimport Vector, append
from gridstar._core.workspace.nodes cimport Id, Node, Nodes, paged_node
from gridstar._core.workspace.search cimport Search


cdef inline int follow_parents(
    const Nodes* nodes, int axis_bits, Id id, Vector* cells
) except -1 nogil:
    """List the cells of a paged node, its parent and so on."""
    append(cells, id >> axis_bits)
    while paged_node(nodes, id).parent != id:
        id = paged_node(nodes, id).parent
        append(cells, id >> axis_bits)
    return 0


cdef inline int follow_turns(const Search* search, Index cell, Vector* cells) except -1 nogil:
    """Do the same for the turn cost expander, by taking the best step into each cell."""
    cdef const MapView* view = &search.view
    cdef int axis, best_axis = -1, onward_axis
    cdef double g, least
    cdef Moves moves
    append(cells, cell)
    while cell != view.start:
        moves, least, onward_axis = moves_from(view, cell, True), INFINITY, best_axis
        while next_move(&moves):
            axis = view.lattice.axes[0][moves.direction]
            g = paged_node(&search.nodes, moves.target << view.axis_bits | axis).g + moves.cost
            g += view.turn_cost * (0 <= onward_axis != axis)
            if g < least:
                cell, best_axis, least = moves.target, axis, g
        append(cells, cell)
    return 0


cdef inline Index follow_jumps(const Search* search, Id id, int* xy) noexcept nogil:
    """Count the cells back to the source, and write them downwards from `xy` unless it is NULL."""
    cdef const Node* nodes = search.nodes.items
    cdef Position here = locate(search.view.lattice, _cell_of(search, id)), before
    cdef Index length = 1, across, down, leading, straight
    cdef int dx, dy
    cdef bint ends_across, diagonals = search.view.lattice.directions == 8
    while nodes[id].parent != id:
        before = locate(search.view.lattice, _cell_of(search, nodes[id].parent))
        if nodes[id].direction == NO_DIRECTION:  # A portal.
            xy = _write_line(xy, &here, 0, 0, 1)
            length += 1
        else:  # A jump is some leading steps, and then some straight ones in its last direction.
            dx, dy = _sign(before.x - here.x), _sign(before.y - here.y)
            across, down = dx * (before.x - here.x), dy * (before.y - here.y)
            if diagonals:
                leading, straight = min(across, down), max(across, down) - min(across, down)
                ends_across = across > down
            else:
                ends_across = not nodes[id].direction & 1
                leading = down if ends_across else across
                straight = across + down - leading
            xy = _write_line(xy, &here, dx * ends_across, dy * (not ends_across), straight)
            dx, dy = dx * (diagonals or not ends_across), dy * (diagonals or ends_across)
            xy = _write_line(xy, &here, dx, dy, leading)
            length += straight + leading
        here, id = before, nodes[id].parent
    _write_line(xy, &here, 0, 0, 1)
    return length


cdef inline Index _cell_of(const Search* search, Id id) noexcept nogil:
    return search.nodes.states.items[id] >> search.view.axis_bits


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
