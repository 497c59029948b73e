# Jump point search (Harabor and Grastien), for ground of one cost.
#
# Of the many equally cheap paths, only the one that takes its *leading* steps as early as it can is
# searched: diagonal ones with 8 moves, vertical ones with 4. Such a path goes back from a straight
# run to leading steps only at the corner of a wall, so no other cell needs a node. A *sweep* walks
# in a leading direction, and from each of its cells *scans* two lines for those corners.
# In the paper's terms, a corner is a cell with a forced neighbour, and `land` makes a jump point.
#
# That holds where the ground is regular. A jump ends on any stop, such as a cell beside a fence or
# a swamp, and goes on from there by single moves.
#
# Uses: expanders/node_stores.pxi, expanders/general.pxi

cimport cython
from libc.stdint cimport uint8_t, uint64_t

from gridstar._core.expanders.jps.scans cimport Line, clear_run, scan
from gridstar._core.map.bitmap cimport Bitmap, around, has
from gridstar._core.map.geometry cimport (
    EAST, SOUTH, WEST, Lattice, Position, by_column, dx_of, dy_of, locate,
)
from gridstar._core.map.jump_index cimport useful_scans
from gridstar._core.map.view cimport MapView
from gridstar._core.support.common cimport Index, bit_at, load_word, lowest_bit, unlikely
from gridstar._core.workspace.sparse_nodes cimport DIRECTION, Id, SparseNodes, claim_hashed
from gridstar._core.workspace.search cimport Search, edge_to, relax

cdef enum:
    MAX_COLUMN_SWEEP = 55  # What one word holds.
    # A sweep goes this far past its steps towards the goal, and half a step more for each
    # expansion so far. So a short query on a large open map does little work.
    FIRST_OVERSHOOT = 3
    MAX_OVERSHOOT = 103


@cython.final
@cython.no_gc
cdef class JumpPoint(InHashedNodes):
    """Follows each direction that pruning leaves, as far as the next jump point."""

    cdef Bitmap stops  # Where there are none, the walls stand in, since a scan reads those anyway.
    cdef bint has_stops
    cdef Index goal_by_column
    cdef double step

    cdef inline void start(self, Search* search) noexcept nogil:
        self.has_stops, self.step = search.view.stop_count != 0, search.view.cost_range.usual
        self.stops = search.view.stops if self.has_stops else search.view.walls
        self.goal_by_column = by_column(search.view.lattice, search.problem.goal)

    cdef inline int expand(self, Search* search, Id* batch, Index count) except -1 nogil:
        cdef Index i
        for i in range(count):
            if self._is_stop(self.cell(search, batch[i])):
                expand_each(search, batch + i, 1)
            else:
                self._jump_from(search, batch[i])
        return 0

    cdef inline bint _is_stop(self, Index cell) noexcept nogil:
        return self.has_stops and has(&self.stops, cell)

    cdef inline int _jump_from(self, Search* search, Id id) except -1 nogil:
        cdef const MapView* view = &search.view
        cdef Position here = locate(view.lattice, self.cell(search, id))
        cdef double g = self.g(search, id)
        cdef int direction, arrival = search.workspace.hashed.items[id].mark & DIRECTION
        cdef unsigned successors = view.pruning.successors[arrival][around(&view.walls, here.cell)]
        while successors:
            direction = lowest_bit(successors)
            successors &= successors - 1
            if direction >= 4:
                self._sweep_diagonal(search, here, g, id, direction)
            elif not direction & 1:
                self._scan_row(search, here.cell, g, id, direction)
            elif view.lattice.directions == 4:
                self._sweep_column(search, here, g, id, direction)
            else:
                self._scan_column(
                    search, here.cell, by_column(view.lattice, here), g, id, direction
                )
        return 0

    cdef int _sweep_column(
        self, Search* search, Position here, double g, Id parent, int direction
    ) except -1 nogil:
        """Sweep up to a word of cells at once, and scan from those where that is useful."""
        cdef const MapView* view = &search.view
        cdef Position goal = search.problem.goal
        cdef Index dy = 2 - direction, to_row = (goal.y - here.y) * dy, stride = view.lattice.stride
        cdef Index bit = by_column(view.lattice, here), down
        cdef Index most = to_row if here.x == goal.x and to_row > 0 else sweep_limit(search, to_row)
        most = min(most, MAX_COLUMN_SWEEP)
        if self.has_stops:
            most = min(most, 1 + clear_run(&self.stops, bit, direction, most))
        cdef Index steps = clear_run(&view.walls, bit, direction, most)
        cdef Index top = 1 if direction == SOUTH else -steps

        cdef uint64_t east = bit_at(steps) - 1, west = east, unindexed = 0
        if view.jump_index.planes != NULL:
            if unlikely(view.changed_rows != NULL):
                unindexed = line_bits(view.changed_rows, here.y + top)
            if unlikely(0 < to_row <= steps):
                unindexed |= bit_at(to_row * dy - top)
            east &= useful_scans(&view.jump_index, EAST, bit + top) | unindexed
            west &= useful_scans(&view.jump_index, WEST, bit + top) | unindexed
        cdef double step = dy * self.step
        while east:
            down, east = top + lowest_bit(east), east & (east - 1)
            self._scan_row(search, here.cell + down * stride, g + down * step, parent, EAST)
        while west:
            down, west = top + lowest_bit(west), west & (west - 1)
            self._scan_row(search, here.cell + down * stride, g + down * step, parent, WEST)
        if steps == most:
            land(search, here.cell + steps * dy * stride, g + steps * self.step, parent, direction)
        return 0

    cdef int _sweep_diagonal(
        self, Search* search, Position here, double g, Id parent, int direction
    ) except -1 nogil:
        cdef const MapView* view = &search.view
        cdef const Lattice* lattice = view.lattice
        cdef Position goal = search.problem.goal
        cdef Index dx = dx_of(direction), dy = dy_of(direction), steps = 0
        cdef int across = 1 - dx, down = 2 - dy  # The two straight directions.
        cdef Index to_column = (goal.x - here.x) * dx, to_row = (goal.y - here.y) * dy
        cdef Index towards = min(to_column, to_row)
        cdef Index most = towards if to_row == to_column > 0 else sweep_limit(search, towards)
        cdef Index cell = here.cell, cell_step = lattice.offsets[direction]
        cdef Index bit = by_column(lattice, here), bit_step = dx * lattice.lines + dy
        cdef double step = self.step * lattice.factors[direction]
        cdef unsigned successors, forced = ~view.pruning.natural[direction]
        cdef bint scans_row, scans_column
        while True:
            steps, cell, bit = steps + 1, cell + cell_step, bit + bit_step
            successors = view.pruning.successors[direction][around(&view.walls, cell)]
            if steps == most or successors & forced or self._is_stop(cell):
                return land(search, cell, g + steps * step, parent, direction)
            scans_row = scans_column = view.jump_index.planes == NULL
            if unlikely(view.changed_rows != NULL):
                scans_row |= line_bits(view.changed_rows, here.y + steps * dy) & 1
                scans_column |= line_bits(view.changed_columns, here.x + steps * dx) & 1
            if scans_row or steps == to_row or useful_scans(&view.jump_index, across, bit) & 1:
                self._scan_row(search, cell, g + steps * step, parent, across)
            if scans_column or steps == to_column or useful_scans(&view.jump_index, down, cell) & 1:
                self._scan_column(search, cell, bit, g + steps * step, parent, down)
            if not successors >> direction & 1:
                return 0

    cdef inline int _scan_row(
        self, Search* search, Index cell, double g, Id parent, int direction
    ) except -1 nogil:
        cdef const Bitmap* walls = &search.view.walls
        cdef Line line = Line(
            walls.rows, self.stops.rows, walls.row_pitch, cell, search.problem.goal.cell
        )
        cdef Index steps = scan(line, direction, search.view.lattice.cuts_corners)
        cell += steps * (1 - direction)
        return land(search, cell, g + steps * self.step, parent, direction) if steps else 0

    cdef inline int _scan_column(
        self, Search* search, Index cell, Index bit, double g, Id parent, int direction
    ) except -1 nogil:
        cdef const Bitmap* walls = &search.view.walls
        cdef Line line = Line(
            walls.columns, self.stops.columns, walls.column_pitch, bit, self.goal_by_column
        )
        cdef Index steps = scan(line, direction, search.view.lattice.cuts_corners)
        cell += steps * search.view.lattice.offsets[direction]
        return land(search, cell, g + steps * self.step, parent, direction) if steps else 0


cdef inline Index sweep_limit(Search* search, Index towards_goal) noexcept nogil:
    """Steps towards the goal keep f. After some others, the rest of a sweep can wait its turn."""
    return max(towards_goal, 0) + min(
        FIRST_OVERSHOOT + (search.statistics.expansions >> 1), MAX_OVERSHOOT
    )


cdef inline uint64_t line_bits(const uint8_t* lines, Index first) noexcept nogil:
    return load_word(lines + (first >> 3)) >> (first & 7)


cdef inline int land(
    Search* search, Index cell, double g, Id parent, int direction
) except -1 nogil:
    cdef SparseNodes* nodes = &search.workspace.hashed
    cdef Id id = claim_hashed(nodes, cell)
    return relax(search, nodes.items + id, edge_to(id, parent), g, direction)
