# The open list of A* over tiles.
#
# A tile is open if a cell in it has a better way than its g says, or a new g that its neighbours
# have not seen. Its key is the least f of those cells. So a cell whose f is below every key is
# settled: its g will not change.

from libc.math cimport INFINITY, fabs

from gridstar._core.heuristics.heuristic cimport estimate
from gridstar._core.map.geometry cimport Position, locate
from gridstar._core.support.common cimport Index
from gridstar._core.support.heap cimport Entry, as_tie, pop_entry, push_entry
from gridstar._core.workspace.search cimport Search
from gridstar._core.workspace.tiles cimport (
    Tile, claim_tile, clear_tiles, g_at, tile_at, tile_number,
)


cdef inline int clear_tile_search(Search* search) except -1 nogil:
    search.heap.count, search.last = 0, Entry(-INFINITY, 0, 0)
    return clear_tiles(&search.tiles, search.view.lattice, search.spare)


cdef inline double tile_g(const Search* search, Index cell) noexcept nogil:
    cdef Position here = locate(search.view.lattice, cell)
    return g_at(&search.tiles, here.x, here.y)[0]


cdef inline int open_tile(Search* search, Index number, double f, double h) except -1 nogil:
    if f > search.problem.cost_limit:
        return 0
    # If rounding alone set equal keys apart, h could not break their tie.
    if fabs(f - search.last.f) <= f * search.plan.tolerance:
        f = search.last.f
    cdef Tile* tile = claim_tile(&search.tiles, &search.view.walls, number)
    if f < tile.key:
        tile.key = f
        push_entry(&search.heap, Entry(f, as_tie(h), number))
    return 0


cdef inline double least_key(Search* search) noexcept nogil:
    """Return the key on top of the heap, after dropping the entries that are out of date."""
    cdef const Entry* top
    while search.heap.count:
        top = &search.heap.entries[1]
        if top.f == tile_at(&search.tiles, top.id).key:
            return top.f
        pop_entry(&search.heap)
    return INFINITY


cdef inline int lower_cell(Search* search, Index cell, double g) except -1 nogil:
    """Give one cell a better way than its g says, if this is one, and open its tile."""
    cdef Position here = locate(search.view.lattice, cell)
    cdef double h
    if _lowers(search, here, g):
        h = estimate(&search.heuristic, &search.view, here)
        open_tile(search, tile_number(&search.tiles, here.x, here.y), g + h, h)
    return 0


cdef inline int add_tile_source(Search* search, Index cell, double g) except -1 nogil:
    """Do as `lower_cell` does, but leave the heap to `open_source_tiles`. A tile may have many."""
    cdef Position here = locate(search.view.lattice, cell)
    cdef Tile* tile
    if _lowers(search, here, g):
        tile = tile_at(&search.tiles, tile_number(&search.tiles, here.x, here.y))
        tile.key = min(tile.key, g + estimate(&search.heuristic, &search.view, here))
    return 0


cdef inline int open_source_tiles(Search* search) except -1 nogil:
    cdef Index i, number
    for i in range(search.tiles.pages.numbers.count):
        number = search.tiles.pages.numbers.items[i]
        push_entry(&search.heap, Entry(tile_at(&search.tiles, number).key, 0, number))
    return 0


cdef inline bint _lowers(Search* search, Position here, double g) except -1 nogil:
    if g >= g_at(&search.tiles, here.x, here.y)[0] or g > search.problem.cost_limit:
        return False
    claim_tile(&search.tiles, &search.view.walls, tile_number(&search.tiles, here.x, here.y))
    g_at(&search.tiles, here.x, here.y)[0] = g
    return True
