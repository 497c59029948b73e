# A* with eight moves over a user's own rows.
#
# Of the equally cheap ways to a cell, it follows only the one that jump point search would, so most
# cells are reached once. This is Sturtevant and Rabin's canonical A* with bounded jumps. Long jumps
# would read many cells that A* never does, and reading the user's cells is the slow part.
#
# The open list is a ring of buckets, each for a narrow range of f.
#
# Uses: reading/cells.pxi, drop_in/scratch.pxi, support/tuples.pxi

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.object cimport PyObject
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free

from gridstar._core.map.geometry cimport NO_DIRECTION, dx_of, dy_of
from gridstar._core.map.jump_index cimport PruningRules, init_pruning
from gridstar._core.support.common cimport Index, bit_at, load_word, lowest_bit, zeros
from gridstar._core.support.vector cimport Vector, append, pop, room_for

cdef enum:
    # A cell's state is 0 until it is read.
    IS_WALL = 1
    IS_READ = 2
    IS_REACHED = 4
    IS_CLOSED = 8
    ARRIVAL_SHIFT = 4  # The bits above the flags hold the direction of the step from its parent.

    BORDER = 2  # Cells round the map: one for a start that is off it, and one for its neighbours.
    CHUNK = 8  # So many cells of a row are read together. Their states fill one 64-bit word.
    BUCKETS = 64  # One for each bit of `occupied`.
    BUCKETS_PER_STEP = 5
    MAX_JUMP = BUCKETS // (2 * BUCKETS_PER_STEP)  # A step raises f by up to 2, and the ring ends.
    EXPANSIONS_PER_JUMP_STEP = 4  # Jumps start short and grow, so a short search reads few cells.


@cython.final
@cython.no_gc
cdef class DiagonalRules:
    """The `MoveRules` for eight moves, in C."""

    cdef PruningRules pruning
    cdef double diagonal
    cdef int walls_beside

    def __cinit__(self, rules):
        # Sums of multiples of 2**-32 are exact, so equally cheap paths really tie. The cost is also
        # kept below 2, since pruning relies on a diagonal step beating two straight ones.
        cdef double unit = 2.0**-32
        self.diagonal = min(round(rules.diagonal / unit) * unit, 2 - unit)
        self.walls_beside = rules.walls_beside
        init_pruning(&self.pruning, rules.exits, 8, self.walls_beside > 0)


@cython.final
@cython.no_gc
cdef class EightMoves(Scratch):
    """One search at a time. A key is a cell's index in the map with its border."""

    cdef double* g  # Valid only where a cell is reached.
    cdef Vector[BUCKETS] buckets  # Each holds the x and the y of its cells in turn.
    cdef Ends ends
    cdef Index stride, max_jump

    def __cinit__(self, Index size):
        self.g = <double*>zeros(size, sizeof(double))

    def __dealloc__(self):
        cdef Index i
        free(self.g)
        for i in range(BUCKETS):
            free(self.buckets[i].items)

    cdef inline Index key_of(self, Index x, Index y) noexcept:
        """The left border is a whole chunk wide, so that a row's chunks begin at x = 0."""
        return (y + BORDER) * self.stride + x + CHUNK

    cdef bint search(self, Cells cells, DiagonalRules rules) except -1:
        """Return whether the goal was reached."""
        cdef Ends ends = self.ends
        cdef uint8_t* states = self.states
        cdef double* g = self.g
        cdef double surcharge = rules.diagonal - 1, f, bound = INFINITY
        cdef Index x = ends.x, y = ends.y, key = self.key_of(x, y), steps, to_x, to_y, slot
        cdef Index goal = self.key_of(ends.goal_x, ends.goal_y)
        cdef uint64_t current = <int64_t>(octile(&ends, x, y, surcharge) * BUCKETS_PER_STEP)
        cdef uint64_t occupied = 0  # A bit for each bucket that may have cells.
        cdef size_t expansions = 0
        cdef unsigned successors, direction
        cdef Vector* bucket
        self._walls_around(cells, key, x, y)  # Read the start before it is marked.
        g[key] = 0
        states[key] |= IS_REACHED | NO_DIRECTION << ARRIVAL_SHIFT
        while True:
            # Expand the cell at `key`.
            states[key] |= IS_CLOSED
            self.max_jump = min(expansions // EXPANSIONS_PER_JUMP_STEP, <size_t>MAX_JUMP)
            if key == goal:
                bound = g[key]  # A bucket is not sorted, so this one may still hold a lower f.
            successors = rules.pruning.successors[states[key] >> ARRIVAL_SHIFT][
                self._walls_around(cells, key, x, y)
            ]
            while successors:
                direction, successors = lowest_bit(successors), successors & (successors - 1)
                steps = self._jump(cells, rules, key, x, y, direction, goal)
                if steps:
                    to_x, to_y = x + steps * dx_of(direction), y + steps * dy_of(direction)
                    f = g[self.key_of(to_x, to_y)] + octile(&ends, to_x, to_y, surcharge)
                    slot = max(<uint64_t><int64_t>(f * BUCKETS_PER_STEP), current) % BUCKETS
                    push_cell(&self.buckets[slot], to_x, to_y)
                    occupied |= bit_at(slot)

            # Pop the next cell that is worth expanding.
            while True:
                bucket = &self.buckets[current % BUCKETS]
                if not bucket.count:
                    occupied &= ~bit_at(current)
                    if not occupied or bound < INFINITY:
                        return bound < INFINITY
                    current += lowest_bit(rotate_right(occupied, current))
                    continue
                y = pop(bucket)
                x = pop(bucket)
                key = self.key_of(x, y)
                if not states[key] & IS_CLOSED and (
                    bound == INFINITY or g[key] + octile(&ends, x, y, surcharge) < bound
                ):
                    break
            expansions += 1
            if expansions % SIGNAL_INTERVAL == 0:
                PyErr_CheckSignals()

    cdef inline Index _jump(
        self, Cells cells, DiagonalRules rules, Index key, Index x, Index y, int direction,
        Index goal,
    ) except -1:
        """Take a step, and if it is straight, go on for as long as that is the only successor.

        Each cell on the way gets its g and its parent. Return the number of steps to the cell
        that should be opened, or 0 at a dead end or at a cell that was reached as cheaply before.
        """
        cdef uint8_t* states = self.states
        cdef double* g = self.g
        cdef Index dx = dx_of(direction), dy = dy_of(direction), steps = 0
        cdef Index offset = dy * self.stride + dx
        cdef bint is_straight = direction < 4
        cdef double cost = g[key] + (1 if is_straight else rules.diagonal)
        cdef unsigned successors
        while True:
            key, x, y, steps = key + offset, x + dx, y + dy, steps + 1
            if states[key] & IS_REACHED and cost >= g[key]:
                return 0
            g[key], states[key] = cost, IS_READ | IS_REACHED | direction << ARRIVAL_SHIFT
            if not is_straight or steps >= self.max_jump or key == goal:
                return steps
            successors = rules.pruning.successors[direction][self._walls_around(cells, key, x, y)]
            if successors != 1u << direction:
                return steps if successors else 0
            cost += 1

    cdef inline unsigned _walls_around(self, Cells cells, Index key, Index x, Index y) except? 0:
        """Return the walls in a cell's 3 x 3 block as nine bits, and read any that are new."""
        cdef const uint8_t* left = self.states + key - 1
        cdef uint64_t above = load_word(left - self.stride), level = load_word(left)
        cdef uint64_t below = load_word(left + self.stride)
        cdef unsigned walls = block_bits(above, level, below, IS_WALL)
        cdef unsigned unread = block_bits(~above, ~level, ~below, IS_READ), bit
        while unread:
            bit, unread = lowest_bit(unread), unread & (unread - 1)
            walls |= self._read(cells, x + bit % 3 - 1, y + bit // 3 - 1) << bit
        return walls

    cdef inline bint _read(self, Cells cells, Index x, Index y) except -1:
        """Return whether a cell is a wall, and note that in its state."""
        cdef Index key = self.key_of(x, y), first = key & -CHUNK
        cdef uint8_t* states = self.states
        if not load_word(states + first):  # Nothing in its chunk has been read.
            append(&self.touched, first)
            if 0 <= x and (x & -CHUNK) + CHUNK <= self.ends.width and 0 <= y < self.ends.height:
                read_chunk(cells, x & -CHUNK, y, states + first)
        if not states[key]:
            states[key] = IS_READ | is_wall(cells, &self.ends, x, y)
        return states[key] & IS_WALL

    cdef list reconstruct_path(self, bint transposed):
        cdef Index x = self.ends.goal_x, y = self.ends.goal_y
        cdef int direction
        cdef list path = []
        while True:
            path.append(new_cell(y, x) if transposed else new_cell(x, y))
            direction = self.states[self.key_of(x, y)] >> ARRIVAL_SHIFT
            if direction == NO_DIRECTION:
                path.reverse()
                return path
            x, y = x - dx_of(direction), y - dy_of(direction)


cdef inline void read_chunk(Cells cells, Index x, Index y, uint8_t* states) noexcept:
    """Read those cells of a chunk that their addresses settle, which runs no Python code."""
    cdef PyObject** items = peek_at_cells(cells.rows, x, y, CHUNK)
    cdef PyObject* floor = <PyObject*>cells.open_value
    cdef PyObject* wall = <PyObject*>cells.wall_value
    cdef Index i
    if items != NULL:
        for i in range(CHUNK):
            states[i] = IS_READ * (items[i] == floor) | (IS_READ | IS_WALL) * (items[i] == wall)


cdef inline unsigned block_bits(uint64_t above, uint64_t level, uint64_t below, int flag) noexcept:
    """Return one flag of the first three states in each word, as nine bits."""
    return row_bits(above // flag) | row_bits(level // flag) << 3 | row_bits(below // flag) << 6


cdef inline unsigned row_bits(uint64_t word) noexcept:
    """Return bits 0, 8 and 16 of a word as bits 0, 1 and 2."""
    cdef uint32_t bits = word & (1 | 1 << 8 | 1 << 16)
    # The product is the sum of three shifted copies, which put those bits at 16, 17 and 18.
    return bits * (1 << 16 | 1 << 9 | 1 << 2) >> 16 & 7


cdef inline uint64_t rotate_right(uint64_t word, uint64_t bits) noexcept:
    return word >> (bits % 64) | word << (-bits % 64)


cdef inline double octile(const Ends* ends, Index x, Index y, double surcharge) noexcept:
    """Return the heuristic. `surcharge` is what a diagonal step costs beyond 1."""
    cdef Index across = abs(x - ends.goal_x), down = abs(y - ends.goal_y)
    return max(across, down) + surcharge * min(across, down)


cdef inline int push_cell(Vector* bucket, Index x, Index y) except -1:
    cdef uint32_t* end = room_for(bucket, 2)
    end[0], end[1] = x, y
    bucket.count += 2
    return 0


cdef inline bint is_wall(Cells cells, const Ends* ends, Index x, Index y) except -1:
    return not (
        <size_t>x < <size_t>ends.width and <size_t>y < <size_t>ends.height and cells.is_open(x, y)
    )


cdef list direct_walk(Cells cells, const Ends* ends, int walls_beside, bint transposed):
    """Return the diagonal steps and then the straight ones, if nothing is in their way.

    That is a cheapest path, and one that stays inside the rectangle of its ends.
    """
    cdef Index x = ends.x, y = ends.y, dx, dy
    cdef list path = [new_cell(y, x) if transposed else new_cell(x, y)]
    while x != ends.goal_x or y != ends.goal_y:
        dx, dy = (x < ends.goal_x) - (x > ends.goal_x), (y < ends.goal_y) - (y > ends.goal_y)
        if is_wall(cells, ends, x + dx, y + dy):
            return None
        if dx and dy and walls_beside < 2:
            if is_wall(cells, ends, x + dx, y) + is_wall(cells, ends, x, y + dy) > walls_beside:
                return None
        x, y = x + dx, y + dy
        path.append(new_cell(y, x) if transposed else new_cell(x, y))
    return path


cdef list spare_eight_moves = []


cdef list search_eight_moves(Cells cells, Ends ends, DiagonalRules rules, bint transposed):
    """Take ends that are columns and rows, and return a path in the user's coordinates."""
    cdef list path = direct_walk(cells, &ends, rules.walls_beside, transposed)
    if path is not None:
        return path
    # A row has one chunk for its left border, and enough for its cells and its right border.
    cdef Index i, stride = (1 + (ends.width + BORDER + CHUNK - 1) // CHUNK) * CHUNK
    cdef Index size = (ends.height + 2 * BORDER) * stride + CHUNK  # `load_word` reads ahead.
    cdef EightMoves searcher = take_scratch(spare_eight_moves, EightMoves, size)
    searcher.ends, searcher.stride = ends, stride
    if searcher.search(cells, rules):
        path = searcher.reconstruct_path(transposed)
    if wipe(searcher, CHUNK) and not spare_eight_moves:
        for i in range(BUCKETS):
            searcher.buckets[i].count = 0
        spare_eight_moves.append(searcher)
    return path
