# A* with eight moves over a user's own rows.
#
# It follows only the directions that jump point search would (Sturtevant and Rabin's canonical
# A*), so most cells are reached once. Its jumps are short, so it reads few cells that A* would not.
#
# Uses: drop_in/cells.pxi, drop_in/scratch.pxi, support/tuples.pxi

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.object cimport PyObject
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from gridstar._core.map.geometry cimport NO_DIRECTION, dx_of, dy_of
from gridstar._core.map.jump_index cimport PruningRules, init_pruning
from gridstar._core.planner cimport MAX_JUMP_DIAGONAL, ROUNDING
from gridstar._core.support.common cimport Index, bit_at, load_word, lowest_bit, zeros
from gridstar._core.support.vector cimport Vector, append, pop, room_for

cdef enum:
    # A cell's byte is 0 until it is read.
    IS_WALL = 1
    IS_READ = 2
    IS_REACHED = 4
    IS_CLOSED = 8
    ARRIVAL_SHIFT = 4  # Above this is the direction of the step that arrived.

    BORDER = 2  # Cells round the map: one for a start that is off it, and one for its neighbours.
    CHUNK = 8  # Cells of a row that are read together, where that runs none of the user's code.
    BUCKETS = 64
    BUCKETS_PER_STEP = 5
    MAX_JUMP = 6  # A step raises f by at most 2, and a jump must stay inside the ring.


@cython.final
@cython.no_gc
cdef class DiagonalRules:
    cdef PruningRules pruning
    cdef double diagonal
    cdef int walls_beside

    def __cinit__(self, rules):
        cdef int arrival
        self.diagonal, self.walls_beside = rules.diagonal, rules.walls_beside
        init_pruning(&self.pruning, rules.exits, 8, self.walls_beside > 0)
        for arrival in range(8 if self.diagonal >= MAX_JUMP_DIAGONAL else 0):
            memcpy(self.pruning.successors[arrival], self.pruning.successors[NO_DIRECTION], 512)


@cython.final
@cython.no_gc
cdef class EightMoves:
    """One search at a time. A key is a cell's index in the map with its border."""

    cdef Scratch scratch
    cdef double* g  # Right only where a cell is reached.
    cdef Vector[BUCKETS] buckets  # Each holds the x and the y of its cells in turn.
    cdef Ends ends
    cdef Index stride
    cdef Index max_jump  # It grows as the search does, so that a short one reads few cells.

    def __cinit__(self, Index keys):
        init_scratch(&self.scratch, keys)
        self.g = <double*>zeros(keys, sizeof(double))

    def __dealloc__(self):
        cdef Index i
        free_scratch(&self.scratch)
        free(self.g)
        for i in range(BUCKETS):
            free(self.buckets[i].items)

    cdef inline Index key_of(self, Index x, Index y) noexcept:
        return (y + BORDER) * self.stride + x + CHUNK

    cdef bint search(self, Cells cells, DiagonalRules rules) except -1:
        """Return whether the goal was reached."""
        cdef Ends ends = self.ends
        cdef uint8_t* states = self.scratch.states
        cdef double* g = self.g
        cdef double surcharge = rules.diagonal - 1, f, bound = INFINITY
        cdef Index x = ends.x, y = ends.y, key = self.key_of(x, y), steps, to_x, to_y, slot
        cdef Index goal = self.key_of(ends.goal_x, ends.goal_y)
        cdef int64_t current = <int64_t>(octile(&ends, x, y, surcharge) * BUCKETS_PER_STEP)
        cdef uint64_t occupied = 0
        cdef Index expansions = 0
        cdef unsigned successors, direction
        cdef Vector* bucket
        self._walls_around(cells, key, x, y)
        g[key] = 0
        states[key] |= IS_REACHED | NO_DIRECTION << ARRIVAL_SHIFT
        while True:
            states[key] |= IS_CLOSED
            self.max_jump = min(expansions // 4, MAX_JUMP)
            if key == goal:
                bound = g[key] * (1 - 4 * ROUNDING)  # This bucket may hold a better way.
            successors = rules.pruning.successors[states[key] >> ARRIVAL_SHIFT][
                self._walls_around(cells, key, x, y)
            ]
            while successors:
                direction, successors = lowest_bit(successors), successors & (successors - 1)
                steps = self._jump(cells, rules, key, x, y, direction, goal)
                if steps:
                    to_x, to_y = x + steps * dx_of(direction), y + steps * dy_of(direction)
                    f = g[self.key_of(to_x, to_y)] + octile(&ends, to_x, to_y, surcharge)
                    slot = max(<int64_t>(f * BUCKETS_PER_STEP), current) & (BUCKETS - 1)
                    push_cell(&self.buckets[slot], to_x, to_y)
                    occupied |= bit_at(slot)

            while True:
                bucket = &self.buckets[current & (BUCKETS - 1)]
                if not bucket.count:
                    occupied &= ~bit_at(current)
                    if not occupied or bound < INFINITY:
                        return bound < INFINITY
                    current += lowest_bit(occupied >> (current & 63) | occupied << (-current & 63))
                    continue
                y = pop(bucket)
                x = pop(bucket)
                key = self.key_of(x, y)
                if not states[key] & IS_CLOSED and (
                    bound == INFINITY or g[key] + octile(&ends, x, y, surcharge) <= bound
                ):
                    break
            expansions += 1
            if not expansions & SIGNAL_MASK:
                PyErr_CheckSignals()

    cdef inline Index _jump(
        self, Cells cells, DiagonalRules rules, Index key, Index x, Index y, int direction,
        Index goal,
    ) except -1:
        """Go on while there is no other way. Return the steps to the cell to queue, or 0."""
        cdef uint8_t* states = self.scratch.states
        cdef double* g = self.g
        cdef Index dx = dx_of(direction), dy = dy_of(direction), steps = 0
        cdef Index offset = dy * self.stride + dx
        cdef double cost = g[key] + (1 if direction < 4 else rules.diagonal)
        cdef unsigned successors
        while True:
            key, x, y, steps = key + offset, x + dx, y + dy, steps + 1
            if states[key] & IS_REACHED and cost * (1 + ROUNDING) >= g[key]:
                return 0
            successors = 255
            if direction < 4 and steps < self.max_jump and key != goal:
                successors = rules.pruning.successors[direction][
                    self._walls_around(cells, key, x, y)
                ]
            g[key], states[key] = cost, IS_READ | IS_REACHED | direction << ARRIVAL_SHIFT
            if successors != 1u << direction:
                return steps if successors else 0
            cost += 1

    cdef inline unsigned _walls_around(self, Cells cells, Index key, Index x, Index y) except? 0:
        """Return the walls in a cell's 3 x 3 block as nine bits, and read any that are new."""
        cdef const uint8_t* middle = self.scratch.states + key - 1
        cdef uint64_t above = load_word(middle - self.stride), level = load_word(middle)
        cdef uint64_t below = load_word(middle + self.stride), unread
        cdef int bit
        cdef unsigned walls = gather(above) | gather(level) << 3 | gather(below) << 6
        unread = 511 ^ (gather(above >> 1) | gather(level >> 1) << 3 | gather(below >> 1) << 6)
        while unread:
            bit, unread = lowest_bit(unread), unread & (unread - 1)
            walls |= self._read(cells, x + bit % 3 - 1, y + bit // 3 - 1) << bit
        return walls

    cdef inline bint _read(self, Cells cells, Index x, Index y) except -1:
        cdef Index key = self.key_of(x, y), first = key & -CHUNK, i
        cdef uint8_t* states = self.scratch.states
        cdef PyObject** items
        cdef PyObject* floor = <PyObject*>cells.open_value
        cdef PyObject* wall = <PyObject*>cells.wall_value
        if not load_word(states + first):
            append(&self.scratch.touched, first)
            items = NULL
            if 0 <= x and x | (CHUNK - 1) < self.ends.width and 0 <= y < self.ends.height:
                items = known_items(cells.rows, x & -CHUNK, y, CHUNK)
            for i in range(0 if items == NULL else CHUNK):
                states[first + i] = IS_READ * (items[i] == floor)
                states[first + i] |= (IS_READ | IS_WALL) * (items[i] == wall)
        if not states[key]:
            states[key] = IS_READ | is_wall(cells, &self.ends, x, y)
        return states[key] & IS_WALL

    cdef list reconstruct_path(self, bint transposed):
        cdef Index x = self.ends.goal_x, y = self.ends.goal_y
        cdef int direction
        cdef list path = []
        while True:
            path.append(new_cell(y, x) if transposed else new_cell(x, y))
            direction = self.scratch.states[self.key_of(x, y)] >> ARRIVAL_SHIFT
            if direction == NO_DIRECTION:
                path.reverse()
                return path
            x, y = x - dx_of(direction), y - dy_of(direction)


cdef inline unsigned gather(uint64_t three_bytes) noexcept:
    """Return the lowest bit of each."""
    return <uint32_t>((three_bytes & 0x010101) * 0x010204) >> 16 & 7


cdef inline double octile(const Ends* ends, Index x, Index y, double surcharge) noexcept:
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
    """The ends are columns and rows, and the path is in the user's coordinates."""
    cdef list path = direct_walk(cells, &ends, rules.walls_beside, transposed)
    if path is not None:
        return path
    # An odd number of chunks spreads the rows over the cache.
    cdef Index i, stride = ((ends.width + BORDER) // CHUNK + 2 | 1) * CHUNK
    cdef Index keys = (ends.height + 2 * BORDER) * stride + CHUNK
    cdef EightMoves searcher = take_spare(spare_eight_moves)
    if searcher is None or searcher.scratch.keys < keys:
        searcher = EightMoves(keys)
    searcher.ends, searcher.stride = ends, stride
    if searcher.search(cells, rules):
        path = searcher.reconstruct_path(transposed)
    if wipe(&searcher.scratch, CHUNK) and not spare_eight_moves:
        for i in range(BUCKETS):
            searcher.buckets[i].count = 0
        spare_eight_moves.append(searcher)
    return path
