# The C types of `_model/map/step_factors.py`.

cimport cython

cimport gridstar._core.model.pacing as pacing
from gridstar._core.model.map.geometry cimport Geometry, Index

cdef double inf, MAX_COST
cdef int LEFT, RIGHT, TOP, BOTTOM


@cython.final
cdef class StepFactors:
    cdef Geometry geometry
    cdef int directions
    cdef Index mask, count
    cdef object cheap
    cdef double[::1] values, rows
    cdef unsigned char[::1] marks
    cdef double least, most

    cdef _release(self)
    cdef reserve(self)

    cdef inline double at(self, Index cell, int direction) noexcept
    cdef inline bint has(self, Index cell) noexcept

    @cython.locals(found=int, direction=int, source=Index)
    cdef int barred(self, Index cell, bint inward) noexcept

    @cython.locals(steps=list, work=Index, cell=Index, direction=int)
    cpdef list barred_steps(self)

    @cython.locals(y=Index, first=Index, cell=Index, i=Index)
    cdef cheap_steps(self, Index most)

    @cython.locals(i=Index)
    cdef bint undercuts(self, StepFactors other) except -1

    @cython.locals(outside=int, parity=Index)
    cdef inline int _steps_from(self, Index x, Index y) noexcept

    @cython.locals(
        left=Index, top=Index, width=Index, height=Index, x=Index, y=Index, first=Index,
        source_mask=Index, work=Index, found=bint, new=double, old=double,
    )
    cdef bint would_change(
        self, tuple area, int direction, const double[::1] source, bint only_lower
    ) except -1

    @cython.locals(
        left=Index, top=Index, width=Index, height=Index, x=Index, y=Index, first=Index,
        source_mask=Index, rows=set,
    )
    cdef put(self, list areas, int direction, const double[::1] source)

    cdef inline void _put(self, Index cell, int direction, double factor) noexcept

    @cython.locals(
        least=double, most=double, lowest=double, highest=double, finite=double,
        factor=double, count=Index, first=Index, cell=Index, i=Index,
    )
    cdef void _summarise_row(self, Index y) noexcept

    @cython.locals(least=double, most=double, count=double, i=Index)
    cdef _summarise(self)

    @cython.locals(
        geometry=Geometry, work=Index, x=Index, y=Index, first=Index, cell=Index, count=int,
        values="double[::1]", height=double,
        steps=int, direction=int, diagonal_run=double, climb=double, slope=double, factor=double,
    )
    cpdef fill_from_slopes(
        self, const double[::1] heights, double uphill, double downhill, double rise, double drop
    )

    @cython.locals(items="double[::1]", at=Index, work=Index, cell=Index, direction=int)
    cpdef records(self)

    @cython.locals(
        geometry=Geometry, length=Index, work=Index, record=Index, at=Index, x=Index, y=Index,
        cell=Index, steps=int, direction=int, factor=double, is_valid=bint,
    )
    cpdef read_records(self, const double[::1] items)
