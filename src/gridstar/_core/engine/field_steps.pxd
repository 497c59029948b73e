# The quick way to the next cells of a crowd, which serves nearly all of a field in dense nodes.
#
# It has no branch on the costs, so one cell's reads of memory overlap with the next one's.

from libc.stdint cimport uint32_t

from gridstar._core.map.geometry cimport Lattice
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


cdef struct Prices:
    const double* costs
    Index cost_mask
    double unit  # Of an integer key.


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
    cdef const Lattice* lattice = view.lattice
    cdef Prices prices = Prices(view.costs, view.cost_mask, search.workspace.dense.unit)
    cdef double cost, diagonal = lattice.factors[4], limit = search.problem.cost_limit
    cdef Index i, cell, target, stride = lattice.stride
    cdef unsigned steps
    cdef bint is_set, has_diagonals = lattice.directions == 8
    for i in range(count):
        cell = cells[min(i + LOOKAHEAD, count - 1)]
        prefetch(keys + cell - stride)
        prefetch(keys + cell)
        prefetch(keys + cell + stride)
        cell = cells[i]
        cost = _cost(keys[cell], prices.unit)
        steps = (
            (_via(keys, prices, cell + 1, 1) <= cost)
            | (_via(keys, prices, cell + stride, 1) <= cost) << 1
            | (_via(keys, prices, cell - 1, 1) <= cost) << 2
            | (_via(keys, prices, cell - stride, 1) <= cost) << 3
        )
        if has_diagonals:
            steps |= (
                (_via(keys, prices, cell + stride + 1, diagonal) <= cost) << 4
                | (_via(keys, prices, cell + stride - 1, diagonal) <= cost) << 5
                | (_via(keys, prices, cell - stride - 1, diagonal) <= cost) << 6
                | (_via(keys, prices, cell - stride + 1, diagonal) <= cost) << 7
            )
        if has_diagonals or view.barred != NULL:  # A step into a wall bears out no cost.
            steps &= exits_from(view, cell, False)
        is_set = keys[cell] != 0 if Key is uint32_t else is_filled(&search.workspace.dense, cell)
        if not (steps and is_set and goal_cost < cost <= limit):
            return i
        target = cell + lattice.offsets[lowest_bit(steps)]
        if Key is double and not keys[target] < cost:  # Rounding hid the step.
            return i
        cells[i] = target
    return count


cdef inline double _via(Key* keys, Prices prices, Index target, double factor) noexcept nogil:
    """Return the cost to a goal by way of a step into a cell."""
    return _cost(keys[target], prices.unit) + prices.costs[target & prices.cost_mask] * factor


cdef inline double _cost(Key key, double unit) noexcept nogil:
    """A node that was not reached costs more than any that was."""
    if Key is uint32_t:
        return integer_f_of(key) * unit
    else:
        return key
