"""Finds the way back to a source from the costs in tiles, which have no parents.

A move *explains* a cell's g if the g at its other end and its own cost add up to no more. Which of
several is taken depends on settled costs only, and so not on the order of the work.
"""

from libc.math cimport INFINITY

from gridstar._core.map.geometry cimport Position, dx_of, dy_of, locate
from gridstar._core.map.moves cimport exits_among, portal_cost, step_cost_from
from gridstar._core.map.view cimport Amounts, MapView, amount_at
from gridstar._core.support.common cimport Index, lowest_bit, prefetch
from gridstar._core.support.hash_table cimport (
    HashTable, Item, add_item, clear_table, contains, first_item, free_table, next_item,
)
from gridstar._core.sweeps.frontier cimport tile_g
from gridstar._core.workspace.search cimport Search
from gridstar._core.workspace.tiles cimport g_at, walls_around

cdef enum:
    LOOKAHEAD = 8  # Cells. Their costs are fetched while the ones before are worked on.


cdef Index towards_source(const Search* search, Index cell) except -1 nogil:
    """Return the cell before a reached one on its cheapest walk, or itself at the source."""
    cdef Position here = locate(search.view.lattice, cell)
    cdef double g = g_at(&search.tiles, here.x, here.y)[0]
    return _step_down(search, here, g) or _portal_down(search, cell) or _cross_plateau(search, cell)


cdef Index step_all_down(
    const Search* search, int* cells, Index count, double level
) noexcept nogil:
    """Replace each cell with `towards_source`, as long as that is a step from a g below a level.

    Return how many were done. Nothing here waits for the cell before, so their reads overlap.
    """
    cdef Index i, target
    cdef Position here
    cdef double g
    for i in range(count):
        here = locate(search.view.lattice, cells[min(i + LOOKAHEAD, count - 1)])
        prefetch(g_at(&search.tiles, here.x, here.y))
        here = locate(search.view.lattice, cells[i])
        g = g_at(&search.tiles, here.x, here.y)[0]
        target = _step_down(search, here, g) if g < level else 0
        if not target:
            return i
        cells[i] = target
    return count


cdef inline Index _step_down(const Search* search, Position here, double g) noexcept nogil:
    """Return the cell itself if it is a source, or else the first step that explains it, or 0."""
    cdef const MapView* view = &search.view
    if _is_source(search, here.cell, g):
        return here.cell
    cdef unsigned steps = _explaining_steps(search, here, g, 0)
    if view.lattice.directions == 8:
        steps |= _explaining_steps(search, here, g, 4)
    if view.lattice.directions == 8 or view.barred != NULL:  # Walls have no g to explain with.
        steps &= exits_among(
            view, here.cell, walls_around(&search.tiles, here), not search.problem.backward
        )
    return here.cell + view.lattice.offsets[lowest_bit(steps)] if steps else 0


cdef Index _portal_down(const Search* search, Index cell) noexcept nogil:
    """Return where the first portal leads that explains a cell's g by a lower one, or 0."""
    cdef double g = tile_g(search, cell)
    cdef const Item* portal = _explaining_portal(search, cell, NULL)
    while portal != NULL and tile_g(search, portal.target) == g:
        portal = _explaining_portal(search, cell, portal)
    return 0 if portal == NULL else portal.target


cdef inline bint _is_source(const Search* search, Index cell, double g) noexcept nogil:
    cdef const Amounts* sources = search.problem.sources
    if sources == NULL:
        return cell == search.view.start
    return g <= sources.largest and amount_at(sources, cell, INFINITY) <= g


cdef inline unsigned _explaining_steps(
    const Search* search, Position here, double g, int first
) noexcept nogil:
    """Try four directions, legal or not. With no branch, their reads of memory overlap."""
    cdef unsigned steps = 0
    cdef int direction
    cdef double total
    for direction in range(first, first + 4):
        total = g_at(&search.tiles, here.x + dx_of(direction), here.y + dy_of(direction))[0]
        total += step_cost_from(&search.view, here.cell, direction, not search.problem.backward)
        steps |= (total <= g) << direction
    return steps


cdef const Item* _explaining_portal(
    const Search* search, Index cell, const Item* after
) noexcept nogil:
    """Return the first portal that explains a cell's g, or the one after another, or NULL."""
    cdef const MapView* view = &search.view
    if view.portals == NULL:
        return NULL
    cdef bint inward = not search.problem.backward
    cdef const HashTable* table = &view.portals.arrivals if inward else &view.portals.departures
    cdef const Item* portal = first_item(table, cell) if after == NULL else next_item(table, after)
    cdef double g = tile_g(search, cell)
    while portal != NULL:
        if tile_g(search, portal.target) + portal_cost(view, portal, inward) <= g:
            break
        portal = next_item(table, portal)
    return portal


cdef bint _has_way_down(const Search* search, Index cell) noexcept nogil:
    cdef Position here = locate(search.view.lattice, cell)
    return _step_down(search, here, tile_g(search, cell)) or _portal_down(search, cell)


cdef Index _cross_plateau(const Search* search, Index cell) except -1 nogil:
    """Return the first of the fewest free portals that lead to a cell with a way down.

    Portals that cost nothing join cells of equal g, and taking just any could go round in circles.
    """
    cdef HashTable seen = HashTable(NULL, NULL, 0, 0, 0, 0)  # Its items are also the queue.
    cdef const Item* portal
    cdef Item here
    cdef Index done = 0
    try:
        clear_table(&seen, 0)
        add_item(&seen, cell, 0, 0)
        while done < seen.count:
            done += 1
            here = seen.items[done]
            if here.target and _has_way_down(search, here.cell):
                return here.target
            portal = _explaining_portal(search, here.cell, NULL)
            while portal != NULL:
                if not contains(&seen, portal.target):
                    add_item(&seen, portal.target, here.target or portal.target, 0)
                portal = _explaining_portal(search, here.cell, portal)
    finally:
        free_table(&seen)
    with gil:
        raise SystemError("the costs of a search do not add up")
