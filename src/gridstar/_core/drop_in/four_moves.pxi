# The tutorials' search, with their very ties: the least `(f, a, b)` is expanded first.
#
# With four moves and the Manhattan distance, a step keeps f or raises it by 2. So the open cells
# are a set for this f, popped in the order of (a, b), and a plain list for the next f.
#
# Uses: drop_in/cells.pxi, drop_in/scratch.pxi, support/tuples.pxi

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport free

from gridstar._core.support.common cimport Index, bit_at, highest_bit, lowest_bit, zeros
from gridstar._core.support.vector cimport Vector, append, pop

cdef enum:
    # A cell's byte is 0 until it is read. Its low bits then give the side that its parent is on.
    SIDE = 3
    LATER = 4  # Waits at the next f, so a better parent may yet turn up.
    SETTLED = 8  # At this f or an earlier one, or a wall.


cdef struct Reads:
    bint transposed, is_array


@cython.final
@cython.no_gc
cdef class FourMoves:
    """One search at a time. The key of the point `(a, b)` is `(a + 1) << shift | (b + 1)`."""

    cdef Scratch scratch
    # The cells at this f. Each bit of a level says that a word of the level below is not 0.
    cdef uint64_t* leaves
    cdef uint64_t* branches
    cdef uint64_t* roots
    cdef size_t lowest_root, queued
    cdef Vector later

    def __cinit__(self, Index keys):
        init_scratch(&self.scratch, keys)
        self.leaves = <uint64_t*>zeros((keys >> 6) + 1, 8)
        self.branches = <uint64_t*>zeros((keys >> 12) + 1, 8)
        self.roots = <uint64_t*>zeros((keys >> 18) + 1, 8)

    def __dealloc__(self):
        free_scratch(&self.scratch)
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
        self.leaves[leaf] &= self.leaves[leaf] - 1
        self.branches[branch] &= self.branches[branch] - (self.leaves[leaf] == 0)
        self.roots[root] &= self.roots[root] - (self.branches[branch] == 0)
        self.queued -= 1
        return key

    cdef void raise_f(self) noexcept:
        cdef size_t key
        while self.later.count:
            key = pop(&self.later)
            if self.scratch.states[key] & LATER:
                self.scratch.states[key] ^= LATER | SETTLED
                self.push(key)

    cdef bint search(self, Cells cells, Ends ends, int shift, bint transposed) except -1:
        """Return whether the goal was reached. With constants, the compiler makes three copies."""
        if transposed:
            return self._search(cells, ends, shift, True, cells.values is not None)
        if cells.values is not None:
            return self._search(cells, ends, shift, False, True)
        return self._search(cells, ends, shift, False, False)

    cdef inline bint _search(
        self, Cells cells, Ends ends, int shift, bint transposed, bint is_array
    ) except -1:
        cdef size_t line = <size_t>1 << shift, expansions = 0
        cdef size_t key = (ends.x + 1) << shift | (ends.y + 1)
        cdef size_t target = (ends.goal_x + 1) << shift | (ends.goal_y + 1)
        cdef Index a, b
        cdef bint a_is_inside, b_is_inside
        cdef Reads reads = Reads(transposed, is_array)
        append(&self.scratch.touched, key)
        self.scratch.states[key] = SETTLED
        self.push(key)
        while self.queued:
            key = self.pop()
            if key == target:
                return True
            a, b = (key >> shift) - 1, (key & (line - 1)) - 1
            a_is_inside = <size_t>a < <size_t>ends.width
            b_is_inside = <size_t>b < <size_t>ends.height
            if b_is_inside and a + 1 < ends.width:
                self.look_at(cells, reads, key + line, a + 1, b, a < ends.goal_x, 0)
            if b_is_inside and a > 0:
                self.look_at(cells, reads, key - line, a - 1, b, a > ends.goal_x, 1)
            if a_is_inside and b + 1 < ends.height:
                self.look_at(cells, reads, key + 1, a, b + 1, b < ends.goal_y, 2)
            if a_is_inside and b > 0:
                self.look_at(cells, reads, key - 1, a, b - 1, b > ends.goal_y, 3)
            if not self.queued:
                self.raise_f()
            expansions += 1
            if not expansions & SIGNAL_MASK:
                PyErr_CheckSignals()
        return False

    cdef inline int look_at(
        self, Cells cells, Reads reads, size_t key, Index a, Index b, bint nearer, int side
    ) except -1:
        cdef uint8_t state = self.scratch.states[key]
        if state & (SETTLED if nearer else SETTLED | LATER):
            return 0
        if not state:
            append(&self.scratch.touched, key)
            if reads.transposed:
                a, b = b, a
            if not (cells.number_is_open(a, b) if reads.is_array else cells.object_is_open(a, b)):
                self.scratch.states[key] = SETTLED
                return 0
        if nearer:
            self.scratch.states[key] = SETTLED | side
            self.push(key)
        else:
            self.scratch.states[key] = LATER | side
            append(&self.later, key)
        return 0

    cdef list reconstruct_path(self, Ends ends, int shift):
        cdef Index line = <Index>1 << shift, source = (ends.x + 1) << shift | (ends.y + 1)
        cdef Index[4] back = [-line, line, -1, 1]
        cdef Index key = (ends.goal_x + 1) << shift | (ends.goal_y + 1)
        cdef list path = []
        while True:
            path.append(new_cell((key >> shift) - 1, (key & (line - 1)) - 1))
            if key == source:
                path.reverse()
                return path
            key += back[self.scratch.states[key] & SIDE]


cdef list spare_four_moves = []


cdef list search_four_moves(Cells cells, Ends ends, bint transposed):
    """The ends are in the user's coordinates, on which the ties depend."""
    cdef int shift = highest_bit(ends.height + 1) + 1
    cdef FourMoves searcher = take_spare(spare_four_moves)
    cdef list path = None
    if searcher is None or searcher.scratch.keys < (ends.width + 2) << shift:
        searcher = FourMoves((ends.width + 2) << shift)
    if searcher.search(cells, ends, shift, transposed):
        path = searcher.reconstruct_path(ends, shift)
    if wipe(&searcher.scratch, 1) and not spare_four_moves:
        while searcher.queued:
            searcher.pop()
        searcher.later.count = 0
        spare_four_moves.append(searcher)
    return path
