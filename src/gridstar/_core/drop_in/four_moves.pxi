# A* with four moves, which breaks ties as the tutorials' heap does: the least `(f, x, y)` is first.
#
# With the Manhattan distance, a step towards the goal keeps f and any other step raises it by 2. So
# there is no g and no heap. The open cells are an ordered set for this f, and a list for the next.
#
# Uses: reading/cells.pxi, drop_in/scratch.pxi, support/tuples.pxi

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport free

from gridstar._core.map.geometry cimport EAST, NORTH, SOUTH, WEST, dx_of, dy_of
from gridstar._core.support.common cimport Index, bit_at, highest_bit, lowest_bit, zeros
from gridstar._core.support.vector cimport Vector, append, pop

cdef enum:
    # A cell's state is 0 until it is read. Then it is one of these two, plus a `DIRECTION`.
    LATER = 4  # Open at the next f. A better parent may yet turn up.
    SETTLED = 8  # At this f or an earlier one, so its parent is final. Walls are settled too.
    DIRECTION = 3  # The mask for that of the step from its parent.


@cython.final
@cython.no_gc
cdef class FourMoves(Scratch):
    """One search at a time. Cells have keys from `key_at`, which sort as `(x, y)` does."""

    # The open cells at this f, as a tree of 64-bit words. `leaves` has a bit for each key,
    # `branches` a bit for each leaf that is not 0, and `roots` a bit for each such branch.
    cdef uint64_t* leaves
    cdef uint64_t* branches
    cdef uint64_t* roots
    cdef size_t lowest_root, queued
    cdef Vector later

    def __cinit__(self, Index size):
        self.leaves = <uint64_t*>zeros((size >> 6) + 1, sizeof(uint64_t))
        self.branches = <uint64_t*>zeros((size >> 12) + 1, sizeof(uint64_t))
        self.roots = <uint64_t*>zeros((size >> 18) + 1, sizeof(uint64_t))

    def __dealloc__(self):
        free(self.leaves)
        free(self.branches)
        free(self.roots)
        free(self.later.items)

    cdef inline void push(self, size_t key) noexcept:
        self.leaves[key >> 6] |= bit_at(key)
        self.branches[key >> 12] |= bit_at(key >> 6)
        self.roots[key >> 18] |= bit_at(key >> 12)
        self.lowest_root = min(self.lowest_root, key >> 18) if self.queued else key >> 18
        self.queued += 1

    cdef inline size_t pop(self) noexcept:
        """Remove and return the least key."""
        while not self.roots[self.lowest_root]:
            self.lowest_root += 1
        cdef size_t root = self.lowest_root
        cdef size_t branch = root << 6 | lowest_bit(self.roots[root])
        cdef size_t leaf = branch << 6 | lowest_bit(self.branches[branch])
        cdef size_t key = leaf << 6 | lowest_bit(self.leaves[leaf])
        # `word & (word - 1)` clears the lowest bit. A level loses it once the word below is 0.
        self.leaves[leaf] &= self.leaves[leaf] - 1
        self.branches[branch] &= self.branches[branch] - (self.leaves[leaf] == 0)
        self.roots[root] &= self.roots[root] - (self.branches[branch] == 0)
        self.queued -= 1
        return key

    cdef void raise_f(self) noexcept:
        cdef size_t key
        while self.later.count:
            key = pop(&self.later)
            if self.states[key] & LATER:
                self.states[key] = SETTLED | (self.states[key] & DIRECTION)
                self.push(key)

    cdef bint search(self, Cells cells, Ends ends, int shift, bint transposed) except -1:
        """Return whether the goal was reached."""
        cdef size_t column = <size_t>1 << shift, expansions = 0
        cdef size_t key = key_at(ends.x, ends.y, shift)
        cdef size_t goal = key_at(ends.goal_x, ends.goal_y, shift)
        cdef Index x, y
        cdef bint x_on_map, y_on_map  # Only the start can be off it.
        append(&self.touched, key)
        self.states[key] = SETTLED
        self.push(key)
        while self.queued:
            key = self.pop()
            if key == goal:
                return True
            x, y = (key >> shift) - 1, (key & (column - 1)) - 1
            x_on_map, y_on_map = <size_t>x < <size_t>ends.width, <size_t>y < <size_t>ends.height
            if y_on_map and x + 1 < ends.width:
                self.relax(cells, transposed, key + column, x + 1, y, x < ends.goal_x, EAST)
            if y_on_map and x > 0:
                self.relax(cells, transposed, key - column, x - 1, y, x > ends.goal_x, WEST)
            if x_on_map and y + 1 < ends.height:
                self.relax(cells, transposed, key + 1, x, y + 1, y < ends.goal_y, SOUTH)
            if x_on_map and y > 0:
                self.relax(cells, transposed, key - 1, x, y - 1, y > ends.goal_y, NORTH)
            if not self.queued:
                self.raise_f()
            expansions += 1
            if expansions % SIGNAL_INTERVAL == 0:
                PyErr_CheckSignals()
        return False

    cdef inline int relax(
        self, Cells cells, bint transposed, size_t key, Index x, Index y, bint nearer, int direction
    ) except -1:
        """Try the step into a cell. `nearer` says that it leads towards the goal."""
        cdef uint8_t state = self.states[key]
        if state & (SETTLED if nearer else SETTLED | LATER):
            return 0
        if not state:
            append(&self.touched, key)
            if not (cells.is_open(y, x) if transposed else cells.is_open(x, y)):
                self.states[key] = SETTLED
                return 0
        if nearer:
            self.states[key] = SETTLED | direction
            self.push(key)
        else:
            self.states[key] = LATER | direction
            append(&self.later, key)
        return 0

    cdef list reconstruct_path(self, Ends ends, int shift):
        cdef Index x = ends.goal_x, y = ends.goal_y
        cdef int direction
        cdef list path = [new_cell(x, y)]
        while x != ends.x or y != ends.y:
            direction = self.states[key_at(x, y, shift)] & DIRECTION
            x, y = x - dx_of(direction), y - dy_of(direction)
            path.append(new_cell(x, y))
        path.reverse()
        return path


cdef inline size_t key_at(Index x, Index y, int shift) noexcept:
    return (x + 1) << shift | (y + 1)


cdef list spare_four_moves = []


cdef list search_four_moves(Cells cells, Ends ends, bint transposed):
    """Search in the user's own coordinates, since the ties depend on which comes first."""
    cdef int shift = highest_bit(ends.height + 1) + 1
    cdef FourMoves searcher = take_scratch(spare_four_moves, FourMoves, (ends.width + 2) << shift)
    cdef list path = None
    if searcher.search(cells, ends, shift, transposed):
        path = searcher.reconstruct_path(ends, shift)
    if wipe(searcher, 1) and not spare_four_moves:
        while searcher.queued:
            searcher.pop()
        searcher.later.count = 0
        spare_four_moves.append(searcher)
    return path
