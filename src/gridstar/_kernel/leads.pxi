# Tells a jump search which scans lead anywhere. Most would only run into a wall.

@cython.final
@cython.no_gc
cdef class Leads:
    """For each straight direction, a bit for each cell from which a scan meets a wall's corner.

    The bits for east and west lie by column, and those for south and north by row. So one word
    serves 48 parallel scans, and follows from the word of the next line along them.
    """

    cdef Bitmap bitmap
    cdef uint8_t[::1] planes
    cdef Index plane_size
    cdef bint cuts_corners, vertical_too

    def __cinit__(self, Bitmap bitmap not None, Chart chart not None):
        self.bitmap, self.plane_size = bitmap, bitmap.rows.shape[0]
        self.cuts_corners, self.vertical_too = chart.cuts_corners, chart.directions == 8
        self.planes = zeros(4 * self.plane_size, 1, "B")
        self.refresh(1, 1, bitmap.row_length - 1, bitmap.column_length - 1)

    cdef inline uint64_t at(self, int direction, Index bit) noexcept nogil:
        """Return the bits of 57 cells, from one whose place is given in its plane's order."""
        return load_word(&self.planes[direction * self.plane_size + MARGIN + (bit >> 3)]) >> (bit & 7)

    cdef void refresh(self, Index left, Index top, Index right, Index bottom) noexcept:
        """Follow an edit to the places from (left, top) up to (right, bottom)."""
        cdef Index byte
        for byte in range((top - 1) >> 3, (bottom >> 3) + 1, 6):
            self._trace_back(EAST, byte, left, right)
            self._trace_back(WEST, byte, left, right)
        for byte in range((left - 1) >> 3, (right >> 3) + 1 if self.vertical_too else 0, 6):
            self._trace_back(SOUTH, byte, top, bottom)
            self._trace_back(NORTH, byte, top, bottom)

    cdef void _trace_back(self, int direction, Index byte, Index first, Index stop) noexcept:
        """Mend six bytes of the lines from `first` up to `stop`, and beyond while any bit changes."""
        cdef Bitmap bitmap = self.bitmap
        cdef bint vertical = direction & 1
        cdef Index pitch = (bitmap.row_length if vertical else bitmap.column_length) >> 3
        cdef Index last = (bitmap.column_length if vertical else bitmap.row_length) - 2
        # Each word has a byte to spare at each end, for the cells beside a scan.
        cdef const uint8_t* walls = &bitmap.rows[0] if vertical else &bitmap.columns[0]
        cdef uint8_t* leads = &self.planes[direction * self.plane_size + MARGIN + byte - 1]
        walls += MARGIN + byte - 1
        cdef uint64_t own = (bit_at(8 * min(pitch - byte, 6)) - 1) << 8
        cdef Index ahead = -1 if direction & 2 else 1
        cdef Index line = max(first - 2, 1) if direction & 2 else min(stop + 1, last)
        cdef Index side, edited = stop - first + 5
        cdef uint64_t ended, old, new = load_word(leads + (line + ahead) * pitch)
        while 1 <= line <= last:
            side = line + ahead * self.cuts_corners
            ended = 0
            if 1 <= side <= last:
                ended = load_word(walls + side * pitch) & ~load_word(walls + (side + ahead) * pitch)
            new = (new | ended << 1 | ended >> 1) & ~load_word(walls + (line + ahead) * pitch)
            old = load_word(leads + line * pitch)
            if edited <= 0 and not (old ^ new) & own:
                break
            store_word(leads + line * pitch, old ^ ((old ^ new) & own))
            line, edited = line - ahead, edited - 1
