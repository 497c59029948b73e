# Runs a search by its plan, and reads its results. The rest of the engine need not know whether the
# nodes are cells or tiles.

from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from gridstar._core.engine.walk cimport Walk, allocate_walk, walk_along
from gridstar._core.engine.worker cimport Worker
from gridstar._core.heuristics.heuristic cimport aim
from gridstar._core.map.bitmap cimport has
from gridstar._core.map.moves cimport Moves, moves_from, next_move
from gridstar._core.map.view cimport Amounts, amount_at, axis_count
from gridstar._core.planner cimport single_plan, slice_end, work_of
from gridstar._core.problem cimport without_goal
from gridstar._core.search.astar cimport clear_cell_search, expand_cells, open_source
from gridstar._core.search.reconstruct cimport follow_jumps, follow_parents, follow_turns
from gridstar._core.support.common cimport Index
from gridstar._core.support.gil cimport checkpoint
from gridstar._core.support.vector cimport append
from gridstar._core.sweeps.downhill cimport towards_source
from gridstar._core.sweeps.frontier cimport (
    add_tile_source, clear_tile_search, open_source_tiles, tile_g,
)
from gridstar._core.workspace.nodes cimport PAGE_BITS, PAGE_NODES, Id, node_at, paged_node, state_of
from gridstar._core.workspace.plan cimport JUMP_POINT, SWEEPS, TURN_COST
from gridstar._core.workspace.search cimport Search
from gridstar._core.workspace.tiles cimport SIDE, cell_in_tile, tile_corner

cdef enum:
    SOURCE_SLICE = 1 << 14  # The sources to open between two checkpoints.


cdef inline int begin(Worker* worker, Search* search) except -1 nogil:
    """Forget the last search, and open the sources of the problem that it now has."""
    search.bound, search.found, search.latest, search.expansions = search.plan.f_limit, 0, 0, 0
    search.spare = &worker.spare
    aim(&search.heuristic, search.plan.heuristic, &search.view, &search.problem)
    if search.plan.kernel == SWEEPS:
        clear_tile_search(search)
    else:
        clear_cell_search(search)
    if search.problem.sources == NULL:
        _add_start(search)
    else:
        _add_sources(worker, search, search.problem.sources)
    return open_source_tiles(search) if search.plan.kernel == SWEEPS else 0


cdef inline int _add_start(Search* search) except -1 nogil:
    cdef Moves moves
    _add_source(search, search.view.start, 0)
    # Sweeps count a wall against the diagonal steps that leave it, so those are taken here.
    if search.view.starts_on_wall and search.plan.kernel == SWEEPS:
        moves = moves_from(&search.view, search.view.start, False)
        while next_move(&moves):
            _add_source(search, moves.target, moves.cost)
    return 0


cdef inline int _add_sources(Worker* worker, Search* search, const Amounts* values) except -1 nogil:
    cdef Index i, cell
    cdef double g
    for i in range(1, search.view.lattice.size if values.table == NULL else values.table.count + 1):
        cell = i if values.table == NULL else values.table.items[i].cell
        g = amount_at(values, cell, INFINITY)
        if g <= search.problem.cost_limit and not has(&search.view.walls, cell):
            _add_source(search, cell, g)
        if i % SOURCE_SLICE == 0:
            checkpoint(&worker.gil)
    return 0


cdef inline int _add_source(Search* search, Index cell, double g) except -1 nogil:
    if search.plan.kernel == SWEEPS:
        return add_tile_source(search, cell, g)
    return open_source(search, cell, g)


cdef inline bint advance(Worker* worker, Search* search, int64_t stop) except -1 nogil:
    """Go on until the search has made about so many expansions. Return whether it is over."""
    cdef int64_t before = search.expansions
    cdef bint finished
    if search.plan.kernel == SWEEPS:
        finished = worker.expand_tiles(search, stop)
    else:
        finished = expand_cells(search, stop)
    worker.work += (search.expansions - before) * work_of(&search.plan)
    return finished


cdef inline int finish(Worker* worker, Search* search) except -1 nogil:
    while not advance(worker, search, slice_end(search)):
        checkpoint(&worker.gil)
    return 0


cdef inline int run_dijkstra(Worker* worker) except -1 nogil:
    """Reach all that the unit can."""
    worker.search.problem = without_goal(NULL, False, worker.cost_limit)
    worker.search.plan = single_plan(&worker.search)
    begin(worker, &worker.search)
    return finish(worker, &worker.search)


# Reading. Jumps pass over most cells, so a search by jumps can only be read by `Id`.

cdef inline double g_of(const Search* search, Id id) noexcept nogil:
    if search.plan.kernel == SWEEPS:
        return tile_g(search, id)
    if search.plan.kernel == TURN_COST:
        id = best_node(search, cell_of(search, id))
    return node_at(&search.nodes, id).g


cdef inline Index cell_of(const Search* search, Id id) noexcept nogil:
    if search.plan.kernel == SWEEPS:
        return id
    return state_of(&search.nodes, id) >> search.view.axis_bits


cdef inline Id best_node(const Search* search, Index cell) noexcept nogil:
    """Return a cell's node or, with a turn cost, that of its cheapest axis."""
    cdef Id id, best = cell << search.view.axis_bits
    for id in range(best + 1, best + axis_count(&search.view)):
        if paged_node(&search.nodes, id).g < paged_node(&search.nodes, best).g:
            best = id
    return best


cdef inline double cost_at(const Search* search, Index cell) noexcept nogil:
    """Return the least cost known for a cell if that is within the limit, or else infinity."""
    cdef double g = g_of(search, best_node(search, cell))
    return g if g <= search.problem.cost_limit else INFINITY


cdef inline Index cell_before(const Search* search, Index cell) except -1 nogil:
    """Return where the best way to a reached cell comes from, in a search with no turn cost."""
    if search.plan.kernel == SWEEPS:
        return towards_source(search, cell)
    return paged_node(&search.nodes, cell).parent


cdef inline Index slot_count(const Search* search) noexcept nogil:
    """Return how many cells the search's pages have room for. Every reached cell has a slot."""
    if search.plan.kernel == SWEEPS:
        return search.tiles.pages.numbers.count * SIDE * SIDE
    return search.nodes.pages.numbers.count * (PAGE_NODES >> search.view.axis_bits)


cdef inline Index cell_in_slot(const Search* search, Index slot) noexcept nogil:
    cdef Index page, bits = PAGE_BITS - search.view.axis_bits
    if search.plan.kernel == SWEEPS:
        page = search.tiles.pages.numbers.items[slot >> 6]
        return cell_in_tile(&search.tiles, tile_corner(&search.tiles, page), slot & 63).cell
    page = search.nodes.pages.numbers.items[slot >> bits]
    return page << bits | slot & (1 << bits) - 1


cdef inline int trace_path(
    Worker* worker, const Search* search, Id end, Walk* walk
) except -1 nogil:
    """Give the unit's walk between a source and a node."""
    cdef Index last = 0, cell = cell_of(search, end)
    worker.trail.count = 0
    if search.plan.kernel == JUMP_POINT:
        allocate_walk(walk, follow_jumps(search, end, NULL), g_of(search, end))
        follow_jumps(search, end, walk.xy + 2 * walk.length)
        return 0
    if search.plan.kernel == SWEEPS:
        while cell != last:
            append(&worker.trail, cell)
            last, cell = cell, towards_source(search, cell)
    elif search.plan.kernel == TURN_COST:
        follow_turns(search, cell, &worker.trail)
    else:
        follow_parents(&search.nodes, search.view.axis_bits, end, &worker.trail)
    return walk_along(
        walk, search.view.lattice, &worker.trail, not search.problem.backward, g_of(search, end)
    )
