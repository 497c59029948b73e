# Computes a field, and repairs it after edits (as Ramalingam and Reps do for any graph).
#
# A cell's cost is the least, over its moves, of the move's cost and the cost where it leads. That
# has one solution, so a repaired field is the same as a new one to the last bit.

from libc.math cimport INFINITY
from libc.stdlib cimport free

from gridstar._core.engine.worker cimport Worker, advance_counted, run_dijkstra
from gridstar._core.map.bitmap cimport has
from gridstar._core.map.geometry cimport Area, Lattice, cell_count
from gridstar._core.map.view cimport Amounts, MapView, amount_at, entry_cost, exits_from
from gridstar._core.planner cimport (
    MANY_SOURCES_DIVISOR, REPAIR_DIVISOR, needs_precision, repair_plan, slice_size,
)
from gridstar._core.search.astar cimport start
from gridstar._core.support.common cimport Index, lowest_bit
from gridstar._core.support.gil cimport checkpoint
from gridstar._core.support.hash_table cimport HashTable, Item, first_item, free_table, next_item
from gridstar._core.support.vector cimport Vector, append, pop
from gridstar._core.workspace.sparse_nodes cimport low_part, node_at
from gridstar._core.workspace.plan cimport INTEGER
from gridstar._core.workspace.precise cimport PreciseCost, precise_sum
from gridstar._core.workspace.problem cimport add_source
from gridstar._core.workspace.reached cimport cost_of, forget, widen_keys
from gridstar._core.workspace.search cimport Search


cdef struct Field:
    Amounts values  # The goals' starting values.
    HashTable table  # What `values` reads, if the goals are listed.
    Vector suspects  # The cells whose cost may have lost its support.
    Vector touched  # The cells whose cost must be worked out again.


cdef struct Choice:
    Index target  # 0 if there is no move.
    PreciseCost total


cdef inline void free_field(Field* field) noexcept nogil:
    free_table(&field.table)
    free(field.suspects.items)
    free(field.touched.items)


cdef inline PreciseCost cost_at(const Search* search, Index cell) noexcept nogil:
    cdef PreciseCost cost = PreciseCost(cost_of(search, cell), 0)
    if search.plan.precise and cost.high < INFINITY:
        cost.low = low_part(node_at(search.workspace.sparse, cell))[0]
    return cost


cdef inline bint is_less(PreciseCost a, PreciseCost b) noexcept nogil:
    return a.high < b.high or (a.high == b.high and a.low < b.low)


cdef inline PreciseCost plus(const Search* search, PreciseCost cost, double amount) noexcept nogil:
    """Add as the search does."""
    if search.plan.precise and amount < INFINITY:
        return precise_sum(precise_sum(cost, amount), 0)
    return PreciseCost(cost.high + amount, 0)


cdef inline Choice best_move(
    const Search* search, Index cell, unsigned exits, PreciseCost below
) noexcept nogil:
    """Return the best move to a cell whose cost is below some cost. Straight steps win ties."""
    cdef const MapView* view = &search.view
    cdef Choice best = Choice(0, PreciseCost(INFINITY, 0))
    cdef const Item* portal = NULL
    cdef Index target
    cdef int direction
    while exits:
        direction, exits = lowest_bit(exits), exits & (exits - 1)
        target = cell + view.lattice.offsets[direction]
        _offer(
            search, &best, target, entry_cost(view, target) * view.lattice.factors[direction], below
        )
    if view.portals != NULL:
        portal = first_item(&view.portals.departures, cell)
    while portal != NULL:
        _offer(search, &best, portal.target, portal.cost, below)
        portal = next_item(&view.portals.departures, portal)
    return best


cdef inline void _offer(
    const Search* search, Choice* best, Index target, double move_cost, PreciseCost below
) noexcept nogil:
    cdef PreciseCost cost = cost_at(search, target)
    if is_less(cost, below):
        cost = plus(search, cost, move_cost)
        if is_less(cost, best.total):
            best[0] = Choice(target, cost)


cdef inline int compute_field(Worker* worker, const Field* field) except -1 nogil:
    cdef Search* search = &worker.search
    cdef Index i
    search.workspace.sources.count = 0
    if field.values.table != NULL:
        for i in range(1, field.table.count + 1):
            _add_goal(search, field, field.table.items[i].cell, field.table.items[i].cost)
    else:
        for i in range(search.view.lattice.size):
            _add_goal(search, field, i, field.values.array[i])
    return run_dijkstra(worker)


cdef inline int _add_goal(
    Search* search, const Field* field, Index cell, double value
) except -1 nogil:
    cdef const MapView* view = &search.view
    cdef Index target
    cdef unsigned exits
    if value > search.problem.cost_limit or has(&view.walls, cell):
        return 0
    # Where most cells are goals, few are better than a step to the next. Only those need queueing.
    if field.values.table == NULL or MANY_SOURCES_DIVISOR * field.table.count > view.lattice.size:
        exits = exits_from(view, cell, False) & 15
        while exits:
            target, exits = cell + view.lattice.offsets[lowest_bit(exits)], exits & (exits - 1)
            if amount_at(&field.values, target, INFINITY) + entry_cost(view, target) < value:
                return 0
    return add_source(&search.workspace.sources, cell, value)


cdef inline bint suspect_area(const Search* search, Field* field, Area area) except -1 nogil:
    """Note that the moves of an area's cells were edited. Return whether a repair may still pay."""
    cdef const Lattice* lattice = search.view.lattice
    cdef Index y, cell
    if _is_too_much(search, field.touched.count + cell_count(area)):
        return False
    for y in range(area.top, area.bottom):
        for cell in range(y * lattice.stride + area.left, y * lattice.stride + area.right):
            append(&field.suspects, cell)
            append(&field.touched, cell)
    return True


cdef inline bint _is_too_much(const Search* search, Index cells) noexcept nogil:
    return REPAIR_DIVISOR * cells > search.view.lattice.size + 1024


cdef inline bint repair_field(Worker* worker, Field* field) except -1 nogil:
    """Return False, with the nodes spoilt, if computing the field afresh is the better way."""
    cdef Search* search = &worker.search
    if search.plan.nodes == INTEGER:
        widen_keys(search)
    if search.plan.precise or not _forget_unsupported(worker, field):
        return False
    _list_improvements(search, field)
    search.plan = repair_plan(search)
    if search.plan.precise:
        return False
    start(search, True)
    while not advance_counted(worker, search, slice_size(search)):
        if search.plan.budget and search.statistics.expansions >= search.plan.budget:
            return False
        checkpoint(&worker.gil)
    return not needs_precision(search)


cdef inline bint _forget_unsupported(Worker* worker, Field* field) except -1 nogil:
    """Forget each cost that no move to a cheaper cell, and no starting value, still bears out."""
    cdef Search* search = &worker.search
    cdef Index cell
    cdef PreciseCost cost
    while field.suspects.count:
        cell = pop(&field.suspects)
        cost = cost_at(search, cell)
        if cost.high == INFINITY or _least_cost(search, field, cell, cost) <= cost.high:
            continue
        forget(search, cell)
        append(&field.touched, cell)
        _suspect_dependants(search, field, cell, cost.high)
        if field.touched.count & 1023 == 0:
            if _is_too_much(search, field.touched.count):
                return False
            checkpoint(&worker.gil)
    return True


cdef inline double _least_cost(
    const Search* search, const Field* field, Index cell, PreciseCost below
) noexcept nogil:
    if has(&search.view.walls, cell):
        return INFINITY
    cdef Choice best = best_move(search, cell, exits_from(&search.view, cell, False), below)
    return min(best.total.high, amount_at(&field.values, cell, INFINITY))


cdef inline int _suspect_dependants(
    const Search* search, Field* field, Index cell, double cost
) except -1 nogil:
    """List the cells whose cost a move to this one bore out."""
    cdef const MapView* view = &search.view
    cdef const Item* portal = NULL
    cdef double total, entry = entry_cost(view, cell)
    cdef Index source
    cdef int direction
    for direction in range(view.lattice.directions):
        source = cell + view.lattice.offsets[direction]
        total = cost + entry * view.lattice.factors[direction]
        if total <= cost_at(search, source).high < INFINITY:
            append(&field.suspects, source)
    if view.portals != NULL:
        portal = first_item(&view.portals.arrivals, cell)
    while portal != NULL:
        append(&field.suspects, portal.target)
        portal = next_item(&view.portals.arrivals, portal)
    return 0


cdef inline int _list_improvements(Search* search, Field* field) except -1 nogil:
    """Make a source of each touched cell that has a better way than its cost says."""
    cdef Index cell
    cdef double least
    search.workspace.sources.count = 0
    while field.touched.count:
        cell = pop(&field.touched)
        least = _least_cost(search, field, cell, PreciseCost(INFINITY, 0))
        if least < cost_at(search, cell).high and least <= search.problem.cost_limit:
            add_source(&search.workspace.sources, cell, least)
    return 0
