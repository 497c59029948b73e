# The C types of `_model/map/clearance.py`.

cimport cython
from libc cimport math

cimport gridstar._core.model.pacing as pacing
from gridstar._core.model.map.geometry cimport Geometry, Index
from gridstar._core.model.map.grid_map cimport GridMap
from gridstar._core.model.map.world cimport World

cdef double inf


@cython.locals(
    geometry=Geometry, transform=DistanceTransform, distances="double[::1]",
    x=Index, y=Index, first=Index,
)
cpdef clearance(GridMap grid_map, World world)


@cython.locals(
    geometry=Geometry, transform=DistanceTransform, target=GridMap, reach=double,
    x=Index, y=Index, first=Index,
)
cpdef GridMap inflated(GridMap source, World world, double radius)


@cython.final
cdef class DistanceTransform:
    cdef GridMap map
    cdef Geometry geometry
    cdef Index work
    cdef double aspect
    cdef double[::1] squares, above, below, positions, heights, starts

    @cython.locals(
        geometry=Geometry, stride=Index, first=Index, lowest=Index, x=Index,
        position=double, across=double,
    )
    cdef measure_row(self, Index y)

    @cython.locals(
        geometry=Geometry, count=Index, column=Index, x=Index, shift=double, rows=double,
        position=double, height=double, start=double, before=double, rise=double,
    )
    cdef _find_envelope(self, double line)

    @cython.locals(geometry=Geometry, x=Index, is_shifted=bint, row=Index, first=Index)
    cdef void _pass_wall(self, Index column) except *
