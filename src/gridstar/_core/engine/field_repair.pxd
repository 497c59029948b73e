# Makes a field's tiles follow edits, much as Ramalingam and Reps do for any graph.
#
# A cell's cost is the least, over its moves, of the move's cost and the cost where it leads. That
# has one solution, so a repaired field is the same as a new one to the last bit.
#
# A cost that is too high only needs its tile opened. One that is too low, since the move that
# *supported* it has gone, must be forgotten, along with every cost that it supported in turn.

from libc.math cimport INFINITY
from libc.stdlib cimport free

from gridstar._core.map.bitmap cimport has
from gridstar._core.map.geometry cimport Area, Position, cell_count, locate, widened
from gridstar._core.map.moves cimport Moves, moves_from, next_move
from gridstar._core.map.view cimport amount_at
from gridstar._core.planner cimport FORGETTING_EFFORT, MAX_SLICE
from gridstar._core.support.common cimport Index
from gridstar._core.support.gil cimport Gil, checkpoint
from gridstar._core.support.vector cimport Vector, append, pop
from gridstar._core.sweeps.frontier cimport lower_cell, tile_g
from gridstar._core.workspace.search cimport Search
from gridstar._core.workspace.tiles cimport SIDE, Tile, g_at, read_window, tile_at, tile_number


cdef struct Repair:
    Vector suspects  # The cells whose cost may have lost its support.
    double least_suspect  # The least of their costs. Every cost below it still holds.
    Vector forgotten


cdef inline void free_repair(Repair* repair) noexcept nogil:
    free(repair.suspects.items)
    free(repair.forgotten.items)


cdef inline void clear_repair(Repair* repair) noexcept nogil:
    repair.suspects.count, repair.least_suspect, repair.forgotten.count = 0, INFINITY, 0


cdef inline bint is_worth_repairing(const Search* search, Index cells) noexcept nogil:
    """Return whether to look at so many cells is quicker than to search the field again."""
    return cells <= search.tiles.pages.numbers.count * (SIDE * SIDE // FORGETTING_EFFORT) + 256


cdef inline bint note_edit(Search* search, Repair* repair, Area area) except -1 nogil:
    """Look at an area whose cells' moves were edited. Return False to ask for a new search."""
    cdef Index y, cell, stride = search.view.lattice.stride
    cdef double g, least
    if not is_worth_repairing(search, repair.suspects.count + cell_count(area)):
        return False
    _read_walls_again(search, widened(search.view.lattice, area, 1, 1))
    for y in range(area.top, area.bottom):
        for cell in range(y * stride + area.left, y * stride + area.right):
            g = tile_g(search, cell)
            least = _least_cost(search, cell, g)
            if least > g:
                append(&repair.suspects, cell)
                repair.least_suspect = min(repair.least_suspect, g)
            lower_cell(search, cell, least)
    return True


cdef inline void _read_walls_again(Search* search, Area area) noexcept nogil:
    cdef Index x, y
    cdef Tile* tile
    for y in range(area.top & ~7, area.bottom, 8):
        for x in range(area.left & ~7, area.right, 8):
            tile = tile_at(&search.tiles, tile_number(&search.tiles, x, y))
            if tile != search.tiles.pages.blank:
                read_window(&search.view.walls, search.view.lattice, Position(0, x, y), tile.walls)


cdef inline bint forget_unsupported(Search* search, Repair* repair, Gil* gil) except -1 nogil:
    """Forget what the suspects lead to. Return False, part of the way, to ask for a new search."""
    cdef Index cell
    cdef Position here
    cdef double g
    while repair.suspects.count:
        cell = pop(&repair.suspects)
        g = tile_g(search, cell)
        if g == INFINITY or _least_cost(search, cell, g) <= g:
            continue
        here = locate(search.view.lattice, cell)
        g_at(&search.tiles, here.x, here.y)[0] = INFINITY
        append(&repair.forgotten, cell)
        _suspect_dependants(search, repair, cell, g)
        if not is_worth_repairing(search, repair.forgotten.count):
            return False
        if repair.forgotten.count % (MAX_SLICE // 8) == 0:
            checkpoint(gil)
    # A forgotten cell may have another move to one that kept its cost. Sweeps do the rest.
    for cell in repair.forgotten.items[:repair.forgotten.count]:
        lower_cell(search, cell, _least_cost(search, cell, INFINITY))
    clear_repair(repair)
    return True


cdef inline double _least_cost(const Search* search, Index cell, double below) noexcept nogil:
    """Return the best of a cell's starting value and its moves to cells that cost under `below`.

    Two cells of equal cost must not support each other.
    """
    if has(&search.view.walls, cell):
        return INFINITY
    cdef double g, least = amount_at(search.problem.sources, cell, INFINITY)
    cdef Moves moves = moves_from(&search.view, cell, False)
    while next_move(&moves):
        g = tile_g(search, moves.target)
        least = min(least, g + moves.cost if g < below else INFINITY)
    return least


cdef inline int _suspect_dependants(
    const Search* search, Repair* repair, Index cell, double g
) except -1 nogil:
    cdef Moves moves = moves_from(&search.view, cell, True)
    while next_move(&moves):
        if g + moves.cost <= tile_g(search, moves.target) < INFINITY:
            append(&repair.suspects, moves.target)
    return 0
