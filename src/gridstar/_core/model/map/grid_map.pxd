# The C types of `_model/map/grid_map.py`.

cimport cython

cimport gridstar._core.model.pacing as pacing
from gridstar._core.model.map.edit_log cimport EditLog
from gridstar._core.model.map.geometry cimport Geometry, Index
from gridstar._core.model.map.links cimport Fences, Portals
from gridstar._core.model.map.step_factors cimport StepFactors

cdef double inf


@cython.final
cdef class GridMap:
    cdef readonly Geometry geometry
    cdef readonly unsigned char[::1] walls
    cdef public double[::1] costs
    cdef readonly Index cost_mask
    cdef readonly Fences fences
    cdef readonly Portals portals
    cdef public StepFactors factors
    cdef readonly EditLog log
    cdef public GridMap baseline

    cpdef double cost(self, Index index) noexcept

    cpdef all_costs(self)

    @cython.locals(i=Index, items="double[::1]")
    cpdef costs_from(self, Index first, Index count)

    @cython.locals(index=Index)
    cpdef bint undercuts(self, GridMap other) except -1

    @cython.locals(index=Index, most=double)
    cpdef bint costs_are_valid(self) except -1

    cpdef spread_costs(self)

    @cython.locals(first=Index, index=Index, cost=double, least=double, most=double, opened=double)
    cpdef open_by_cost(self)

    @cython.locals(
        old=Geometry, new=Geometry, result=GridMap,
        y=Index, source=Index, first=Index, target=Index, work=Index,
    )
    cpdef GridMap transposed(self)

    @cython.locals(other=GridMap)
    cpdef GridMap copy(self)

    @cython.locals(other=GridMap)
    cdef GridMap copy_unfenced(self, Geometry geometry)

    cpdef take_cells(self, GridMap other)

    @cython.locals(changed=list, cheaper=bint, work=Index)
    cpdef paint(self, list areas, double cost)

    @cython.locals(
        left=Index, top=Index, width=Index, height=Index, y=Index, first=Index, index=Index,
        new=double, old=double,
    )
    cdef bint _would_change(self, tuple area, double cost, GridMap other, bint only_lower) except -1

    @cython.locals(
        left=Index, top=Index, width=Index, height=Index, y=Index, first=Index, index=Index
    )
    cpdef _fill(self, list areas, double cost)

    cdef inline void _put(self, Index index, double cost) noexcept

    @cython.locals(
        left=Index, top=Index, width=Index, height=Index, x=Index, y=Index,
        least_x=Index, least_y=Index, most_x=Index, most_y=Index,
        source=Index, target=Index, cost=double, cheaper=bint, uneven=bint, work=Index,
    )
    cdef tuple _compare(self, GridMap block, Index block_x, Index block_y, tuple area)

    @cython.locals(
        left=Index, top=Index, width=Index, height=Index, x=Index, y=Index,
        source=Index, target=Index,
    )
    cpdef _copy_in(self, GridMap block, Index block_x, Index block_y, tuple area)

    @cython.locals(
        left=Index, top=Index, width=Index, height=Index, y=Index, first=Index, index=Index,
        cost=double, changed=list, differs=bint, cheaper=bint, uneven=bint, work=Index,
    )
    cpdef paint_by_number(self, list areas, GridMap numbers, list prices, GridMap cover)

    @cython.locals(number=Index)
    cdef inline double _price(self, Index index, list prices, GridMap cover) except -1

    @cython.locals(
        left=Index, top=Index, width=Index, height=Index, y=Index, first=Index, index=Index
    )
    cpdef _fill_by_number(self, list areas, GridMap numbers, list prices, GridMap cover)

    cdef _set_fence(self, a, b, set steps)
    cpdef set_factors(self, StepFactors factors)
    cdef list _ends(self, Index a, Index b)
    cdef _commit(self, list areas, bint cheaper, change, tuple arguments)
    cdef _apply(self, long long version, list areas, bint cheaper, change, tuple arguments)
