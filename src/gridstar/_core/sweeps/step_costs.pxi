# Fills in what each step of a batch costs. This is the one place where the rules of a map and the
# options of a query enter the sweeps. The sums are those of `step_cost`, to the last bit.
#
# Uses: sweeps/batch.pxi

from libc.float cimport DBL_MAX
from libc.math cimport INFINITY
from libc.stdint cimport uint16_t, uint64_t

from gridstar._core.map.bitmap cimport has, load_block
from gridstar._core.map.geometry cimport (
    SOUTH_EAST, SOUTH_WEST, Lattice, Position, dx_of, dy_of, parity_of,
)
from gridstar._core.map.moves cimport exits_from, step_cost_from
from gridstar._core.map.view cimport MapView
from gridstar._core.support.common cimport Index, lowest_bit
from gridstar._core.support.lanes cimport (
    LANES, Lanes, add, gather_two, in_each_lane, maximum, minimum, multiply, set_lane, subtract,
)
from gridstar._core.workspace.search cimport Search
from gridstar._core.workspace.tiles cimport SPAN, read_window


cdef inline void load_step_costs(Batch* batch, const Search* search) noexcept nogil:
    cdef const MapView* view = &search.view
    cdef bint backward = search.problem.backward, are_separate = False
    cdef int direction
    _load_entry_costs(batch, view)
    if view.lattice.axis_count == 4:
        _load_corners(batch, view.lattice)
    # As a rule, all directions share these planes.
    for direction in range(view.lattice.directions):
        batch.costs[direction] = batch.entry.cells - offset_of(direction) * backward
        batch.factors[direction] = batch.corner[view.lattice.is_hex & direction].cells
        batch.factors[direction] -= (dy_of(direction) > 0) * SPAN + (dx_of(direction) > 0)

    if view.step_factors.values != NULL and _has_breaks(batch, view):
        _load_step_factors(batch, view, backward)
        _separate_directions(batch, view.lattice, True)
        are_separate = True
    if view.break_count:
        are_separate = _load_special_cells(batch, view, backward, are_separate)
    if search.plan.symmetric:
        if not are_separate:
            _separate_directions(batch, view.lattice, False)
        _symmetrise(batch)


cdef inline void load_hexes(Batch* batch, const Lattice* lattice) noexcept nogil:
    """Allow just one diagonal across each corner. That is the same for every tile."""
    cdef Index i
    cdef int way, parity
    for i in range(WINDOW):
        for way in range(SOUTH_EAST, SOUTH_WEST + 1):
            parity = parity_of(lattice, Position(0, i % SPAN - 1 + (way & 1), i // SPAN - 1))
            batch.corner[way & 1].cells[i] = in_each_lane(
                1 if lattice.exit_table[parity << 9] >> way & 1 else INFINITY
            )


cdef inline void _load_entry_costs(Batch* batch, const MapView* view) noexcept nogil:
    cdef Lanes[WINDOW] extra
    cdef Lanes* entry = batch.entry.cells
    cdef Lanes cost = in_each_lane(view.costs[0])
    cdef Index i, row, column
    if view.cost_mask:
        _load_plane(entry, batch, view.lattice, view.costs, False)
    for row in range(SPAN):
        for column in range(SPAN):
            i = row * SPAN + column
            entry[i] = maximum(
                entry[i] if view.cost_mask else cost, HIGHEST[lanes_at(batch.walls[row], column)]
            )
    if view.extra_costs.array != NULL:
        _load_plane(
            extra, batch, view.lattice, view.extra_costs.array, view.extra_costs.transposes != NULL
        )
        for i in range(WINDOW):
            entry[i] = add(entry[i], extra[i])


cdef inline void _load_plane(
    Lanes* plane, const Batch* batch, const Lattice* lattice, const double* values, bint by_column
) noexcept nogil:
    """Copy the windows out of an array that has a value for every cell."""
    cdef const double* starts[LANES]
    cdef Index length = lattice.lines if by_column else lattice.stride
    cdef Index last = lattice.width if by_column else lattice.height
    cdef Index along = SPAN if by_column else 1, across = 1 if by_column else SPAN
    cdef Index line, lane, i, number, first
    for line in range(SPAN):
        for lane in range(LANES):
            number, first = batch.corners[lane].y, batch.corners[lane].x
            if by_column:
                number, first = first, number
            # A line that is off the map is all wall, so any values will do for it.
            starts[lane] = values + min(max(number + line - 1, 1), last) * length + first - 1
        for i in range(0, SPAN, 2):
            gather_two(starts, i, plane + i * along, plane + (i + 1) * along)
        plane += across


cdef inline void _load_corners(Batch* batch, const Lattice* lattice) noexcept nogil:
    """Bar the corners that have too many walls among their four cells."""
    cdef Lanes diagonal = in_each_lane(lattice.factors[SOUTH_EAST])
    cdef uint64_t a, b, c, d, barred = 0
    cdef Index row, column
    for row in range(SPAN):
        a, c = batch.walls[row], batch.walls[min(row + 1, SPAN - 1)]
        b, d = a >> LANES, c >> LANES
        if lattice.walls_beside == 0:
            barred = a | b | c | d
        elif lattice.walls_beside == 1:
            barred = a & d | b & c
        for column in range(SPAN):
            batch.corner[0].cells[row * SPAN + column] = maximum(
                diagonal, HIGHEST[lanes_at(barred, column)]
            )


cdef void _separate_directions(
    Batch* batch, const Lattice* lattice, bint has_factors
) noexcept nogil:
    """Give each direction a plane of its own, so that single steps can be changed.

    `has_factors` says that those planes hold step factors, which are to be multiplied in.
    """
    cdef int direction
    cdef Index i, offset
    cdef Lanes cost
    cdef Lanes* steps
    cdef const Lanes* costs
    cdef const Lanes* factors
    for i in range(WINDOW):
        batch.ones.cells[i] = in_each_lane(1)
    for direction in range(lattice.directions):
        steps, offset = batch.steps[direction].cells, offset_of(direction)
        costs = batch.costs[direction]
        factors = batch.factors[direction] if direction >= SOUTH_EAST else batch.ones.cells
        for i in range(max(offset, 0), WINDOW + min(offset, 0)):
            cost = multiply(costs[i], factors[i])
            steps[i] = multiply(cost, steps[i]) if has_factors else cost
        batch.costs[direction], batch.factors[direction] = steps, batch.ones.cells


cdef bint _has_breaks(const Batch* batch, const MapView* view) noexcept nogil:
    """A tile without one has no step factor, even on its border."""
    cdef int lane
    for lane in range(batch.count):
        if load_block(&view.breaks, batch.corners[lane].x, batch.corners[lane].y):
            return True
    return False


cdef void _load_step_factors(Batch* batch, const MapView* view, bint backward) noexcept nogil:
    """Put each step's factor in `steps`. Steps that leave the window land in unused items."""
    cdef (const double*)[SPAN][LANES] starts
    cdef (Lanes*)[8] planes
    cdef Index row, column, lane, line, direction, i, count = view.lattice.directions
    for direction in range(count):
        planes[direction] = batch.steps[direction].cells + offset_of(direction)
        if backward:  # The search takes the step the other way, and arrives where it leaves.
            planes[direction] = batch.steps[direction ^ 2].cells
    for row in range(SPAN):
        for lane in range(LANES):
            line = min(max(batch.corners[lane].y + row - 1, 1), view.lattice.height)
            i = line * view.lattice.stride + batch.corners[lane].x - 1
            starts[row][lane] = view.step_factors.values + i * count
    # The first pass reads a little of every cell, so that all the waits for memory overlap.
    for direction in range(0, count, 2):
        for row in range(SPAN):
            for column in range(SPAN):
                i = row * SPAN + column
                gather_two(
                    starts[row], column * count + direction,
                    planes[direction] + i, planes[direction + 1] + i,
                )


cdef bint _load_special_cells(
    Batch* batch, const MapView* view, bint backward, bint are_separate
) noexcept nogil:
    """Ask the general rules about the special cells. Return whether the planes are now separate."""
    cdef uint16_t[SPAN] rows
    cdef Index row, column, cell
    cdef int lane
    for lane in range(LANES):
        read_window(&view.special, view.lattice, batch.corners[lane], rows)
        for row in range(SPAN):
            while rows[row]:
                if not are_separate:
                    _separate_directions(batch, view.lattice, False)
                column, rows[row] = lowest_bit(rows[row]), rows[row] & rows[row] - 1
                are_separate = True
                cell = batch.corners[lane].cell + (row - 1) * view.lattice.stride + column - 1
                _load_moves(batch, view, lane, row * SPAN + column, cell, False, backward)
                _load_moves(batch, view, lane, row * SPAN + column, cell, True, backward)
    return are_separate


cdef inline void _load_moves(
    Batch* batch, const MapView* view, int lane, Index i, Index cell, bint inward, bint backward
) noexcept nogil:
    """Set the costs of the steps out of a cell, or of those into it."""
    cdef unsigned exits = 0 if inward and has(&view.walls, cell) else exits_from(view, cell, inward)
    cdef int direction
    cdef double cost
    for direction in range(view.lattice.directions):
        cost = step_cost_from(view, cell, direction, inward) if exits >> direction & 1 else INFINITY
        if inward != backward:  # The search takes this step towards the cell.
            set_lane(&batch.steps[direction ^ 2].cells[i], lane, cost)
        elif 0 <= i + offset_of(direction) < WINDOW:
            set_lane(&batch.steps[direction].cells[i + offset_of(direction)], lane, cost)


cdef void _symmetrise(Batch* batch) noexcept nogil:
    """Make diagonal steps just cheap enough that a walk costs the same both ways, but for its ends.

    The two ways of a straight step already differ by just what their two cells' costs do.
    """
    cdef const Lanes* entry = batch.entry.cells
    cdef Lanes* steps
    cdef Lanes back, left
    cdef int direction
    cdef Index i, offset
    for direction in range(SOUTH_EAST, 8):
        steps, offset = batch.steps[direction].cells, offset_of(direction)
        for i in range(max(offset, 0), WINDOW + min(offset, 0)):
            back = add(batch.steps[direction ^ 2].cells[i - offset], entry[i])
            left = minimum(entry[i - offset], in_each_lane(DBL_MAX))  # Infinity would make a NaN.
            steps[i] = minimum(steps[i], subtract(back, left))
