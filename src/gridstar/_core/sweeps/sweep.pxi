# Finds the least g of every cell in a batch, by Zhao's fast sweeping.
#
# A sweep goes over the cells in reading order from one corner, and lets each take a step from the
# neighbours that came before it. One sweep follows any walk that keeps to its directions. It has no
# queue and no branch.
#
# Uses: sweeps/batch.pxi

from gridstar._core.map.geometry cimport (
    NORTH_EAST, NORTH_WEST, SOUTH_EAST, SOUTH_WEST, direction_of, dx_of, dy_of,
)
from gridstar._core.support.common cimport Index
from gridstar._core.support.lanes cimport (
    Lanes, add, differences, either, in_each_lane, lanes_any, minimum, multiply,
)
from gridstar._core.workspace.tiles cimport SIDE, SPAN


cdef struct Sweep:
    Lanes* g
    # The costs of its three kinds of step.
    const Lanes* across
    const Lanes* down
    const Lanes* diagonal
    const Lanes* factors
    Lanes changed


cdef inline void settle(Batch* batch, bint has_diagonals) noexcept nogil:
    """Sweep towards each corner in turn, until every step has been tried since the last change."""
    cdef unsigned untried = 0xFF
    while (
        _tries(batch, SOUTH_EAST, has_diagonals, &untried)
        and _tries(batch, NORTH_WEST, has_diagonals, &untried)
        and _tries(batch, SOUTH_WEST, has_diagonals, &untried)
        and _tries(batch, NORTH_EAST, has_diagonals, &untried)
        # With four moves, the opposite sweep tries all the steps that the last one did not.
        and (has_diagonals or _tries(batch, SOUTH_WEST, has_diagonals, &untried))
    ):
        pass


cdef inline bint _tries(
    Batch* batch, int heading, bint has_diagonals, unsigned* untried
) noexcept nogil:
    """Make one sweep, and return whether any direction is still untried."""
    if sweep(batch, heading, has_diagonals):
        untried[0] = 0xFF
    untried[0] &= ~(1 << heading | 1 << heading % 4 | 1 << (heading + 1) % 4)
    return untried[0] & (0xFF if has_diagonals else 0x0F) != 0


cdef inline bint sweep(Batch* batch, int heading, bint has_diagonals) noexcept nogil:
    """Return whether any g fell.

    Each cell must wait for the one before it, so two rows at a time keep the processor busier.
    """
    cdef Index dx = dx_of(heading), dy = dy_of(heading) * SPAN, i, _row, _column
    cdef Index first = (1 if dx > 0 else SIDE) + (1 if dy > 0 else SIDE) * SPAN
    cdef Lanes above, upper, lower, last_above, last_upper
    cdef Sweep it
    it.g, it.changed = batch.g, in_each_lane(0)
    it.across, it.down = batch.costs[direction_of(dx, 0)], batch.costs[direction_of(0, dy)]
    it.diagonal, it.factors = batch.costs[heading], batch.factors[heading]
    for _row in range(SIDE // 2):
        i = first
        above, upper, lower = it.g[i - dx - dy], it.g[i - dx], it.g[i - dx + dy]
        for _column in range(SIDE):
            last_above, last_upper, above = above, upper, it.g[i - dy]
            upper = relax_cell(&it, i, upper, above, last_above, has_diagonals)
            lower = relax_cell(&it, i + dy, lower, upper, last_upper, has_diagonals)
            i += dx
        first += 2 * dy
    return lanes_any(it.changed)


cdef inline Lanes relax_cell(
    Sweep* it, Index i, Lanes beside, Lanes above, Lanes aslant, bint has_diagonals
) noexcept nogil:
    """Return a cell's new g, given those of the three neighbours that the sweep comes from."""
    cdef Lanes old = it.g[i], g = minimum(old, add(above, it.down[i]))
    if has_diagonals:
        g = minimum(g, add(aslant, multiply(it.diagonal[i], it.factors[i])))
    g = minimum(g, add(beside, it.across[i]))
    it.g[i], it.changed = g, either(it.changed, differences(g, old))
    return g
