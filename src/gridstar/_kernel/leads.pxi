# Tells a jump search which scans lead anywhere. Most would only run into a wall.

cdef enum:
    STRIP = 6  # Bytes. That leaves one at each end of a word, for the cells beside a scan.


@cython.final
@cython.no_gc
cdef class Leads:
    """For each straight direction, a bit for each cell from which a scan meets a corner or a stop.

    The bits for east and west lie by column, and those for south and north by row. So one word
    serves a strip of parallel scans, and follows from the word that is one step along them.
    """

    cdef Chart chart
    cdef Bitmap walls, stops
    cdef uint8_t[::1] planes
    cdef Index plane_size

    def __cinit__(self, Bitmap walls not None, Bitmap stops not None):
        self.chart, self.walls, self.stops = walls.chart, walls, stops
        self.plane_size = walls.rows.shape[0]
        self.planes = zeros(4 * self.plane_size, 1, "B")
        self.mend(whole_area(self.chart))

    cdef inline uint64_t at(self, int direction, Index bit) noexcept nogil:
        """Return the leads of 57 cells, from a bit in the order that the direction uses."""
        cdef Index byte = direction * self.plane_size + MARGIN + (bit >> 3)
        return load_word(&self.planes[byte]) >> (bit & 7)

    cdef void mend(self, Area edited) noexcept:
        cdef Index byte
        for byte in range((edited.top - 1) >> 3, (edited.bottom >> 3) + 1, STRIP):
            self._mend_strip(EAST, byte, edited.left, edited.right)
            self._mend_strip(WEST, byte, edited.left, edited.right)
        if self.chart.directions == 8:
            for byte in range((edited.left - 1) >> 3, (edited.right >> 3) + 1, STRIP):
                self._mend_strip(SOUTH, byte, edited.top, edited.bottom)
                self._mend_strip(NORTH, byte, edited.top, edited.bottom)

    cdef void _mend_strip(self, int direction, Index byte, Index first, Index stop) noexcept:
        """Work against the direction through the edited lines, and on while any bit changes."""
        cdef bint by_row = direction & 1
        cdef Index pitch = self.walls.row_pitch if by_row else self.walls.column_pitch
        cdef Index last = self.chart.height if by_row else self.chart.width, at = MARGIN + byte - 1
        cdef const uint8_t* walls = &self.walls.rows[at] if by_row else &self.walls.columns[at]
        cdef const uint8_t* stops = &self.stops.rows[at] if by_row else &self.stops.columns[at]
        cdef uint8_t* leads = &self.planes[direction * self.plane_size + at]
        cdef uint64_t own = (bit_at(8 * min(pitch - byte, STRIP)) - 1) << 8

        cdef Index ahead = -1 if direction & 2 else 1, beside
        cdef Index line = max(first - 2, 1) if direction & 2 else min(stop + 1, last)
        cdef Index affected = stop - first + 4  # An edit makes corners up to two lines away.
        cdef uint64_t ended, old, new = load_word(leads + (line + ahead) * pitch)
        while 1 <= line <= last:
            beside, ended = line + ahead * self.chart.cuts_corners, 0
            if 1 <= beside <= last:
                ended = load_word(walls + beside * pitch)
                ended &= ~load_word(walls + (beside + ahead) * pitch)
            new |= ended << 1 | ended >> 1 | load_word(stops + (line + ahead) * pitch)
            new &= ~load_word(walls + (line + ahead) * pitch)
            old = load_word(leads + line * pitch)
            if affected <= 0 and not (old ^ new) & own:
                break
            store_word(leads + line * pitch, old ^ ((old ^ new) & own))
            line, affected = line - ahead, affected - 1
