# A bit for each cell, by row and again by column, so that one load covers 56 cells either way.

cdef enum:
    MARGIN = 8  # Bytes at each end, which a load may run into.


cdef struct Area:
    Index left, top, right, bottom  # Places; the right and the bottom are outside.


@cython.final
@cython.no_gc
cdef class Bitmap:
    """A cell's bit in `rows` is its index, and in `columns` its `Chart.by_column`."""

    cdef uint8_t[::1] rows, columns
    cdef Chart chart
    cdef Index row_pitch, column_pitch  # Bytes from one line to the next.
    cdef Numbers held  # The cells that are set for the query in hand only.

    def __cinit__(self, Chart chart not None):
        self.chart, self.held = chart, Numbers()
        self.row_pitch, self.column_pitch = chart.stride // 8, chart.lines // 8
        self.rows = zeros(chart.size // 8 + 2 * MARGIN, 1, "B")
        self.columns = zeros(chart.size // 8 + 2 * MARGIN, 1, "B")

    cdef inline bint has(self, Index cell) noexcept nogil:
        return self.rows[MARGIN + (cell >> 3)] >> (cell & 7) & 1

    cdef inline unsigned around(self, Index cell) noexcept nogil:
        """Return the 3 x 3 block round a cell as nine bits."""
        cdef const uint8_t* middle = &self.rows[MARGIN + ((cell - 1) >> 3)]
        cdef int shift = (cell - 1) & 7
        return (
            load_word(middle - self.row_pitch) >> shift & 7
            | (load_word(middle) >> shift & 7) << 3
            | (load_word(middle + self.row_pitch) >> shift & 7) << 6
        )

    cdef inline void put(self, Index x, Index y, bint value) noexcept:
        if self.has(y * self.chart.stride + x) != value:
            self.rows[MARGIN + y * self.row_pitch + (x >> 3)] ^= 1 << (x & 7)
            self.columns[MARGIN + x * self.column_pitch + (y >> 3)] ^= 1 << (y & 7)

    cdef int hold(self, Index cell, Index before, Index after) except -1:
        """Set a square round a cell, until `release`."""
        cdef Place place = self.chart.locate(cell)
        cdef Area area = widened(self.chart, area_of(place), before, after)
        cdef Index x, y
        for y in range(area.top, area.bottom):
            for x in range(area.left, area.right):
                if not self.has(y * self.chart.stride + x):
                    self.held.append(y * self.chart.stride + x)
                    self.put(x, y, True)
        return 0

    cdef void release(self) noexcept:
        cdef Place place
        while self.held.count:
            place = self.chart.locate(self.held.pop())
            self.put(place.x, place.y, False)


cdef inline Area area_of(Place place) noexcept:
    return Area(place.x, place.y, place.x + 1, place.y + 1)


cdef inline Area whole_area(Chart chart) noexcept:
    return Area(1, 1, chart.width + 1, chart.height + 1)


cdef inline Area widened(Chart chart, Area area, Index before, Index after) noexcept:
    """Return an area with more places on each side, as far as the map goes."""
    return Area(
        max(area.left - before, 1), max(area.top - before, 1),
        min(area.right + after, chart.width + 1), min(area.bottom + after, chart.height + 1),
    )
