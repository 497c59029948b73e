# Keeps a bitmap of the cells on which a unit does not fit.

cdef uint64_t LOW_BITS = 0x0101010101010101ULL


cdef Bitmap walls_for(Board board, Chart chart, Index size):
    cdef Bitmap walls = Bitmap(chart)
    pack_walls(walls, board, Area(0, 0, chart.stride, chart.lines))
    if size > 1:
        mend_walls(walls, board, size, whole_area(chart))
    return walls


cdef int mend_walls(Bitmap walls, Board board, Index size, Area edited) except -1:
    if size == 1:
        pack_walls(walls, board, edited)
        return 0
    return fit_squares(walls, board, size, widened(walls.chart, edited, size - 1, 0))


cdef void pack_walls(Bitmap walls, Board board, Area area) noexcept:
    """Copy whole blocks of 8 x 8 cells."""
    cdef uint8_t* rows = &walls.rows[MARGIN]
    cdef uint8_t* columns = &walls.columns[MARGIN]
    cdef Index x, y, i, cell, stride = board.stride, column_pitch = walls.column_pitch
    cdef uint64_t eight, transposed
    for y in range(area.top & ~7, area.bottom, 8):
        for x in range(area.left & ~7, area.right, 8):
            transposed = 0
            for i in range(8):
                cell = (y + i) * stride + x
                eight = load_word(&board.walls[cell]) & LOW_BITS
                rows[cell >> 3] = (eight * 0x0102040810204080ULL) >> 56  # Gathers the low bits.
                transposed |= eight << i
            for i in range(8):
                columns[(x + i) * column_pitch + (y >> 3)] = transposed >> (8 * i) & 255


cdef int fit_squares(Bitmap walls, Board board, Index size, Area area) except -1:
    """Find where a big unit fits, in constant time a cell, from the far corner backwards."""
    cdef Area covered = widened(walls.chart, area, 0, size - 1)
    cdef Index x, y, wide
    # For each column, how many rows from here down are open for `size` cells to the right.
    cdef Index* tall = <Index*>calloc(area.right - area.left, sizeof(Index))
    if tall == NULL:
        raise MemoryError
    for y in range(covered.bottom - 1, area.top - 1, -1):
        wide = 0
        for x in range(covered.right - 1, area.left - 1, -1):
            wide = 0 if board.walls[y * board.stride + x] else wide + 1
            if x < area.right:
                tall[x - area.left] = tall[x - area.left] + 1 if wide >= size else 0
                if y < area.bottom:
                    walls.put(x, y, tall[x - area.left] < size)
    free(tall)
    return 0


cdef struct Texture:
    Index corners, sides  # The 2 x 2 blocks that have a single wall, and two walls side by side.


cdef void add_texture(Texture* texture, Bitmap walls, Area area, Index sign) noexcept:
    """Count the blocks that touch an area in or out."""
    cdef Index x, y
    cdef const uint8_t* first
    cdef uint64_t above, below, split_above, split_below, inside, corners, sides
    for y in range(area.top - 1, area.bottom):
        for x in range(area.left - 1, area.right, 56):
            first = &walls.rows[MARGIN + y * walls.row_pitch + (x >> 3)]
            above = load_word(first) >> (x & 7)
            below = load_word(first + walls.row_pitch) >> (x & 7)
            split_above, split_below = above ^ above >> 1, below ^ below >> 1
            corners = (split_above & ~split_below & ~below) | (split_below & ~split_above & ~above)
            sides = ~(split_above ^ split_below) & (split_above ^ above ^ below)
            inside = bit_at(min(area.right - x, 56)) - 1
            texture.corners += sign * count_bits(corners & inside)
            texture.sides += sign * count_bits(sides & inside)


cdef inline int count_bits(uint64_t word) noexcept:
    word -= (word >> 1) & 0x5555555555555555ULL
    word = (word & 0x3333333333333333ULL) + ((word >> 2) & 0x3333333333333333ULL)
    return (((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * LOW_BITS) >> 56
