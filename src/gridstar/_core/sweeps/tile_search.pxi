# A* whose nodes are tiles of 8 x 8 cells. `docs/internals.md` has a picture.
#
#     while some open tile may lead to a cheaper path:             expand_tiles
#         take the four tiles of least key                             pop_tiles
#         copy them, and what their steps cost, into a batch           load_g, load_step_costs
#         find the least g of each of their cells                      settle
#         open each neighbouring tile that they can improve            open_neighbour
#
# In the end, each g is the least sum of step costs over all walks to its cell. That does not depend
# on the order of the work. There are no parents: `downhill.pyx` finds the way back from the costs.

from cpython.pycapsule cimport PyCapsule_New
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint64_t

from gridstar._core.map.bitmap cimport load_block
from gridstar._core.map.geometry cimport (
    EAST, NORTH, NORTH_EAST, NORTH_WEST, SOUTH, SOUTH_EAST, SOUTH_WEST, WEST, Position, box_of,
)
from gridstar._core.map.moves cimport Moves, next_move, portals_from
from gridstar._core.problem cimport is_goal, is_in_range
from gridstar._core.support.common cimport Index, lowest_bit
from gridstar._core.support.heap cimport Entry, pop_entry
from gridstar._core.support.kd_tree cimport Box
from gridstar._core.support.lanes cimport LANES
from gridstar._core.sweeps.frontier cimport least_key, lower_cell
from gridstar._core.workspace.search cimport Search, note_goal
from gridstar._core.workspace.tiles cimport SIDE, cell_in_tile, g_at, tile_at, tile_corner

include "batch.pxi"
include "step_costs.pxi"
include "sweep.pxi"
include "border.pxi"

# The engine calls whichever build of this file suits the processor.
EXPAND_TILES = PyCapsule_New(<void*>expand_tiles, "expand_tiles", NULL)


cdef bint expand_tiles(Search* search, int64_t stop) except -1 nogil:
    """Expand tiles until about so many have been. Return whether the search is over."""
    cdef Batch batch
    cdef int lane
    if search.view.lattice.is_hex:
        load_hexes(&batch, search.view.lattice)
    while least_key(search) <= search.bound:
        if search.expansions >= stop:
            return False
        pop_tiles(&batch, search)
        load_walls(&batch)
        load_g(&batch, &search.tiles, search.problem.backward)
        load_step_costs(&batch, search)
        # The compiler makes a lean copy of inlined code for each constant that it is given.
        if search.view.lattice.directions == 8:
            expand_batch(&batch, search, True)
        else:
            expand_batch(&batch, search, False)
        for lane in range(batch.count):
            if search.view.portals != NULL:
                take_portals(search, batch.corners[lane], batch.tiles[lane].g)
            if search.problem.goals != NULL:
                look_for_goals(search, batch.corners[lane], batch.tiles[lane].g)
        if search.problem.goal.cell:
            look_at_goal(search, search.problem.goal)
        search.expansions += batch.count
    return True


cdef inline void pop_tiles(Batch* batch, Search* search) noexcept nogil:
    """Fill every lane, even with tiles that are past the bound. An idle lane saves no time."""
    cdef int lane
    cdef Entry entry
    search.last, batch.count = search.heap.entries[1], 0
    for lane in range(LANES):
        entry = search.last
        if least_key(search) < INFINITY:
            entry = pop_entry(&search.heap)
            batch.count += 1
        batch.numbers[lane], batch.tiles[lane] = entry.id, tile_at(&search.tiles, entry.id)
        batch.corners[lane], batch.tiles[lane].key = tile_corner(&search.tiles, entry.id), INFINITY


cdef inline int expand_batch(Batch* batch, Search* search, bint has_diagonals) except -1 nogil:
    settle(batch, has_diagonals)
    store_g(batch, search.problem.backward)
    if has_neighbours(batch):  # Each must see the other's new g, or they would reopen each other.
        load_g(batch, &search.tiles, search.problem.backward)
    open_neighbour(batch, search, EAST, has_diagonals)
    open_neighbour(batch, search, SOUTH, has_diagonals)
    open_neighbour(batch, search, WEST, has_diagonals)
    open_neighbour(batch, search, NORTH, has_diagonals)
    if has_diagonals:
        open_neighbour(batch, search, SOUTH_EAST, True)
        open_neighbour(batch, search, SOUTH_WEST, True)
        open_neighbour(batch, search, NORTH_WEST, True)
        open_neighbour(batch, search, NORTH_EAST, True)
    return 0


cdef inline bint has_neighbours(const Batch* batch) noexcept nogil:
    cdef int a, b
    cdef Index dx, dy
    cdef bint found = False
    for a in range(LANES):
        for b in range(a):
            dx = batch.corners[a].x - batch.corners[b].x
            dy = batch.corners[a].y - batch.corners[b].y
            found |= max(dx, -dx, dy, -dy) == SIDE
    return found


cdef int take_portals(Search* search, Position corner, const double* g) except -1 nogil:
    cdef uint64_t cells = load_block(&search.view.special, corner.x, corner.y)
    cdef Moves moves
    cdef int i
    while cells:
        i, cells = lowest_bit(cells), cells & (cells - 1)
        moves = portals_from(
            &search.view, cell_in_tile(&search.tiles, corner, i).cell, search.problem.backward
        )
        while next_move(&moves):
            lower_cell(search, moves.target, g[i] + moves.cost)
    return 0


cdef inline void look_at_goal(Search* search, Position goal) noexcept nogil:
    note_goal(search, goal.cell, g_at(&search.tiles, goal.x, goal.y)[0])


cdef void look_for_goals(Search* search, Position corner, const double* g) noexcept nogil:
    cdef Box box = box_of(search.view.lattice, corner, SIDE - 1)
    cdef Index i, cell
    box = Box(box.left - 0.5, box.top - 0.5, box.right + 0.5, box.bottom + 0.5)  # Hexes shift.
    if not is_in_range(search.problem.goals, search.view.lattice, box):
        return
    for i in range(SIDE * SIDE):
        cell = cell_in_tile(&search.tiles, corner, i).cell
        if g[i] <= search.bound and is_goal(&search.problem, search.view.lattice, cell):
            note_goal(search, cell, g[i])
