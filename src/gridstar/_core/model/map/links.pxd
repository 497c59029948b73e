# The C types of `_model/map/links.py`.

cimport cython

from gridstar._core.model.map.geometry cimport Geometry, Index

cdef double inf


@cython.final
cdef class Fences:
    cdef Geometry geometry
    cdef readonly set steps
    cdef unsigned short[::1] barred
    cdef Index mask

    cdef inline int at(self, Index cell) noexcept
    cdef bint parts(self, Index cell, int direction) noexcept
    cdef bar(self, Index a, Index b, int direction)

    @cython.locals(
        across=Index, down=Index, target=Index, steps=set, out=int, back=int,
        fenced=bint, by_row=bint, by_column=bint, strict=bint,
    )
    cdef _mend(self, Index source, int direction)


@cython.final
cdef class Portals:
    cdef Geometry geometry
    cdef readonly dict departures, arrivals
    cdef readonly long long changes, gains


cdef _put(dict table, key, end, cost)
