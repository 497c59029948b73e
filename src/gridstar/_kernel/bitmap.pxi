# The walls as bits, by row and again by column, so that one load covers 56 cells either way.

cdef enum:
    MARGIN = 8  # Bytes at each end, which a load may run into.

cdef uint64_t LOW_BITS = 0x0101010101010101ULL


cdef inline int count_bits(uint64_t word) noexcept nogil:
    word -= (word >> 1) & 0x5555555555555555ULL
    word = (word & 0x3333333333333333ULL) + ((word >> 2) & 0x3333333333333333ULL)
    return (((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * LOW_BITS) >> 56


@cython.final
@cython.no_gc
cdef class Bitmap:
    """A set bit for each cell on which a unit of one size does not fit."""

    cdef uint8_t[::1] rows, columns
    cdef Index row_length, column_length, size
    cdef Numbers avoided  # The cells that are walls for the query in hand only.

    def __cinit__(self, Board board not None, Index size):
        self.row_length, self.column_length = board.stride, board.size // board.stride
        self.size = size
        self.rows = zeros(board.size // 8 + 2 * MARGIN, 1, "B")
        self.columns = zeros(board.size // 8 + 2 * MARGIN, 1, "B")
        self.avoided = Numbers()
        self._pack(board, 0, 0, self.row_length, self.column_length)
        if size > 1:
            self._erode(board, 1, 1, board.width + 1, board.height + 1)

    cdef inline bint is_wall(self, Index cell) noexcept nogil:
        return self.rows[MARGIN + (cell >> 3)] >> (cell & 7) & 1

    cdef inline unsigned walls_around(self, Index cell) noexcept nogil:
        """Return the 3 x 3 block round a cell as nine bits."""
        cdef const uint8_t* middle = &self.rows[MARGIN + ((cell - 1) >> 3)]
        cdef Index pitch = self.row_length >> 3
        cdef int shift = (cell - 1) & 7
        return (
            load_word(middle - pitch) >> shift & 7
            | (load_word(middle) >> shift & 7) << 3
            | (load_word(middle + pitch) >> shift & 7) << 6
        )

    cdef int refresh(self, Board board, Index left, Index top, Index right, Index bottom) except -1:
        """Follow an edit to the places from (left, top) up to (right, bottom)."""
        if self.size == 1:
            self._pack(board, left, top, right, bottom)
            return 0
        left, top = max(left - self.size + 1, 1), max(top - self.size + 1, 1)
        return self._erode(board, left, top, right, bottom)

    cdef void _pack(self, Board board, Index left, Index top, Index right, Index bottom) noexcept:
        """Copy whole blocks of 8 x 8 cells."""
        cdef uint8_t* rows = &self.rows[MARGIN]
        cdef uint8_t* columns = &self.columns[MARGIN]
        cdef Index x, y, i, cell
        cdef uint64_t walls, transposed
        for y in range(top & ~7, bottom, 8):
            for x in range(left & ~7, right, 8):
                transposed = 0
                for i in range(8):
                    cell = (y + i) * self.row_length + x
                    walls = load_word(&board.walls[cell]) & LOW_BITS
                    rows[cell >> 3] = (walls * 0x0102040810204080ULL) >> 56  # Gathers the bits.
                    transposed |= walls << i
                for i in range(8):
                    columns[((x + i) * self.column_length + y) >> 3] = transposed >> (8 * i) & 255

    cdef int _erode(self, Board board, Index left, Index top, Index right, Index bottom) except -1:
        """Find where the square fits, in constant time a cell, from the far corner backwards."""
        cdef Index x, y, wide, size = self.size
        cdef Index* tall = <Index*>calloc(right - left, sizeof(Index))  # Rows that are wide enough.
        if tall == NULL:
            raise MemoryError
        for y in range(min(bottom + size - 2, board.height), top - 1, -1):
            wide = 0
            for x in range(min(right + size - 2, board.width), left - 1, -1):
                wide = 0 if board.walls[y * self.row_length + x] else wide + 1
                if x < right:
                    tall[x - left] = tall[x - left] + 1 if wide >= size else 0
                    if y < bottom and self.is_wall(y * self.row_length + x) != (tall[x - left] < size):
                        self._flip(x, y)
        free(tall)
        return 0

    cdef inline void _flip(self, Index x, Index y) noexcept:
        self.rows[MARGIN + ((y * self.row_length + x) >> 3)] ^= 1 << (x & 7)
        self.columns[MARGIN + ((x * self.column_length + y) >> 3)] ^= 1 << (y & 7)

    cdef int avoid(self, Place place) except -1:
        """Make a place a wall, until `restore`."""
        cdef Index x, y
        for y in range(max(place.y - self.size + 1, 1), place.y + 1):
            for x in range(max(place.x - self.size + 1, 1), place.x + 1):
                if not self.is_wall(y * self.row_length + x):
                    self.avoided.append(y * self.row_length + x)
                    self._flip(x, y)
        return 0

    cdef void restore(self, Chart chart) noexcept:
        cdef Place place
        while self.avoided.count:
            place = chart.locate(self.avoided.pop())
            self._flip(place.x, place.y)

    cdef Index corners(self, Index left, Index top, Index right, Index bottom) noexcept:
        """Count the 2 x 2 blocks that have a single wall and touch some places."""
        cdef Index x, y, count = 0
        cdef const uint8_t* first
        cdef uint64_t above, below, single
        for y in range(top - 1, bottom):
            for x in range(left - 1, right, 56):
                first = &self.rows[MARGIN + ((y * self.row_length + x) >> 3)]
                above = load_word(first) >> (x & 7)
                below = load_word(first + (self.row_length >> 3)) >> (x & 7)
                single = (above ^ above >> 1) & ~(below | below >> 1)
                single |= (below ^ below >> 1) & ~(above | above >> 1)
                count += count_bits(single & (bit_at(min(right - x, 56)) - 1))
        return count
