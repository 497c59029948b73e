# The C types of `_model/crowd/floor.py`.

cimport cython

from gridstar._core.model.crowd.guide cimport Guide, Terrain
from gridstar._core.model.map.geometry cimport Geometry, Index


@cython.final
cdef class Unit:
    cdef readonly object key
    cdef readonly Index cell, size
    cdef readonly Guide guide
    cdef readonly Terrain terrain
    cdef readonly bint settled
    cdef Index number, ticket, waited, tries, seen_in, ready_in, led_in, searched_in, best, target
    cdef bint gathered, may_stay, among_mates
    cdef tuple detour, saved, saved_gathering
    cdef list options
    cdef Unit pusher, partner

    cdef bint goes_before(self, Unit other) noexcept
    cdef bint is_resting(self) noexcept
    cdef save(self)
    cdef restore(self)


@cython.final
cdef class Floor:
    cdef Geometry geometry
    cdef Index stride
    cdef list units, spare_numbers
    cdef int[::1] numbers
    cdef unsigned char[::1] claimed
    cdef dict awake

    cpdef enter(self, Unit unit)
    cpdef leave(self, Unit unit)

    @cython.locals(down=Index, first=Index, cell=Index, other=Unit)
    cdef wake_around(self, Unit unit)

    cpdef Unit at(self, Index cell)
    cdef Index part(self, Index cell, Index size, Index i) noexcept

    @cython.locals(i=Index)
    cdef void cover(self, Unit unit, Index number) noexcept

    @cython.locals(i=Index)
    cdef void set_claim(self, Unit unit, bint claimed) noexcept

    @cython.locals(i=Index, other=Unit)
    cpdef Unit other_under(self, Unit unit, Index cell)

    @cython.locals(dx=Index, dy=Index, width=Index, height=Index)
    cdef Index overlap(self, Index a, Index a_size, Index b, Index b_size) noexcept

    @cython.locals(
        i=Index, cell=Index, other=Unit, stays=bint, down=Index, across=Index, a=Index, b=Index
    )
    cdef bint conflicts(self, Unit unit, Index target) except -1

    @cython.locals(unit=Unit)
    cdef bint _is_moving(self, Index cell, Index target) except -1
