# The C types of `_model/input/cells.py`.

cimport cython

cimport gridstar._core.model.pacing as pacing
from gridstar._core.model.map.geometry cimport Geometry, Index, unpack_cell

cdef double inf
cdef Index BYTES_PER_MEMBER


@cython.final
@cython.no_gc
cdef class CellSet:
    cdef Geometry geometry
    cdef readonly int[::1] xy
    cdef readonly Index count
    cdef bytearray mask, marks
    cdef Index x_step, y_step
    cdef set members

    @cython.locals(x=Index, y=Index)
    cpdef bint has(self, Index index) except -1

    @cython.locals(marks=bytearray, i=Index, work=Index)
    cdef bytearray _marks(self)

    cdef Index offset(self, Index x, Index y) noexcept

    @cython.locals(cells=CellSet, x=Index, y=Index)
    cpdef CellSet listed(self)

    cdef void add(self, Index x, Index y) noexcept

    @cython.locals(x=Index, y=Index)
    cpdef inline Index index_at(self, Index position) noexcept

    @cython.locals(cells=CellSet)
    cpdef indices(self)

    @cython.locals(cells=CellSet, i=Index)
    cpdef list points(self)

    cpdef CellSet single(self, Index position)

    @cython.locals(cells=CellSet, areas=list, i=Index, first=Index, work=Index)
    cpdef list areas(self)

    cpdef CellSet covered_from(self, Index size)

    @cython.locals(kept=CellSet, i=Index, index=Index, work=Index)
    cpdef CellSet without(self, Index first, Index second, CellSet others)

    @cython.locals(kept=CellSet, i=Index, work=Index)
    cdef CellSet _unmarked(self, Index first, Index second, CellSet others)

    @cython.locals(mask=bytearray)
    cdef CellSet _unmark(self, CellSet kept, Index index)


@cython.locals(items=list, found=CellSet, cell=tuple, x=Index, y=Index, work=Index, is_inside=bint)
cpdef CellSet read_cells(Geometry geometry, cells, name, int outside)

cpdef bint keeps_outside(Geometry geometry, tuple cell, name, int outside) except -1


@cython.locals(
    count=Index, is_wide=bint, is_inside=bint, wide="long long[::1]", found=CellSet,
    i=Index, x=Index, y=Index, work=Index,
)
cdef CellSet _read_array(Geometry geometry, cells, view, name, int outside)


@cython.locals(cells=CellSet)
cdef CellSet _read_mask(Geometry geometry, view, name)

cdef bint _lies_by_column(view) except -1
cdef bint _is_masked(values) except -1
cdef _check_shape(Geometry geometry, view, name)


@cython.final
cdef class CellAmounts:
    cdef readonly CellSet cells
    cdef readonly double[::1] amounts
    cdef readonly double absent, largest
    cdef dict table
    cdef Index stride, lines

    cpdef double get(self, Index index) except? -1

    @cython.locals(i=Index, index=Index, amount=double, work=Index)
    cpdef dict as_dict(self)

    @cython.locals(count=Index, work=Index, index=Index, result=CellAmounts)
    cpdef CellAmounts listed(self, Geometry geometry)

    cdef void add(self, Index index, double amount) noexcept
    cpdef CellSet holders(self, Geometry geometry)

    @cython.locals(
        amounts="double[::1]", i=Index, amount=double, most=double, largest=double, valid=bint
    )
    cpdef bint fit(self, double least, bint walls) except -1


cpdef CellAmounts room_for_amounts(Geometry geometry, Index count, double absent)


@cython.locals(cells=CellSet, result=CellAmounts, keys=list, values=list)
cpdef CellAmounts read_amounts(
    Geometry geometry, amounts, name, double least, double absent, int outside
)


@cython.locals(result=CellAmounts, index=Index, amount=double, work=Index)
cdef CellAmounts _read_amount_array(Geometry geometry, amounts, name, double least, double absent)


@cython.locals(
    result=CellAmounts, target="double[::1]", transposed=bint, x=Index, y=Index, first=Index,
    amount=double, work=Index,
)
cpdef CellAmounts scaled_amounts(
    Geometry geometry, const double[:, :] source, double factor, double absent
)


@cython.locals(
    items="double[::1]", transposed=bint, width=Index, height=Index, x=Index, y=Index, first=Index,
    work=Index,
)
cpdef by_rows(Geometry geometry, const double[::1] values)
