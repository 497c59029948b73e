# The quick way to the next cells of a crowd, which serves nearly all of a field in dense nodes.
#
# It has no branch on the costs, so one cell's reads of memory overlap with the next one's.

from libc.stdint cimport uint32_t

from gridstar._core.map.view cimport MapView, exits_from, has_amounts
from gridstar._core.support.common cimport Index, lowest_bit, prefetch
from gridstar._core.workspace.dense_nodes cimport integer_f_of, is_filled
from gridstar._core.workspace.plan cimport DENSE, INTEGER
from gridstar._core.workspace.search cimport Search

cdef enum:
    LOOKAHEAD = 8  # Cells. Their nodes are fetched while the ones before are worked on.

ctypedef fused Key:
    uint32_t
    double


cdef inline Index take_quick_steps(
    const Search* search, const MapView* view, double goal_cost, int* cells, Index count
) noexcept nogil:
    """Replace each cell with its first step down that bears out its cost, as `best_move` would.

    Return how many were done before one that has no such step, or may be a goal as it costs
    `goal_cost` or less. The view has the unit's walls.
    """
    if has_amounts(&search.view.extra_costs):
        return 0
    if search.plan.nodes == INTEGER:
        return _take_steps(
            search.workspace.dense.integer_keys, search, view, goal_cost, cells, count
        )
    if search.plan.nodes == DENSE:
        return _take_steps(search.workspace.dense.g, search, view, goal_cost, cells, count)
    return 0


cdef inline Index _take_steps(
    Key* keys, const Search* search, const MapView* view, double goal_cost, int* cells, Index count
) noexcept nogil:
    cdef const double* costs = search.view.costs
    cdef const double* factors = &view.lattice.factors[0]
    cdef double cost, total, unit = search.workspace.dense.unit
    cdef Index i, cell, target, cost_mask = search.view.cost_mask, stride = view.lattice.stride
    cdef unsigned steps
    cdef int direction
    cdef bint is_set
    for i in range(count):
        cell = cells[min(i + LOOKAHEAD, count - 1)]
        prefetch(keys + cell - stride)
        prefetch(keys + cell)
        prefetch(keys + cell + stride)
        cell, steps = cells[i], 0
        cost = _cost(keys[cell], unit)
        for direction in range(view.lattice.directions - 1, -1, -1):
            target = cell + view.lattice.offsets[direction]
            total = _cost(keys[target], unit) + costs[target & cost_mask] * factors[direction]
            steps = 2 * steps + (total <= cost)
        steps &= exits_from(view, cell, False)
        is_set = keys[cell] != 0 if Key is uint32_t else is_filled(&search.workspace.dense, cell)
        if not (steps and is_set and goal_cost < cost <= search.problem.cost_limit):
            return i
        target = cell + view.lattice.offsets[lowest_bit(steps)]
        if not _cost(keys[target], unit) < cost:
            return i
        cells[i] = target
    return count


cdef inline double _cost(Key key, double unit) noexcept nogil:
    """A node that was not reached costs more than any that was."""
    if Key is uint32_t:
        return integer_f_of(key) * unit
    else:
        return key
