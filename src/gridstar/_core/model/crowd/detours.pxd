# The C types of `_model/crowd/detours.py`.

cimport cython

from gridstar._core.model.crowd.choices cimport is_kept_from
from gridstar._core.model.crowd.floor cimport Floor, Unit
from gridstar._core.model.crowd.guide cimport Guide
from gridstar._core.model.map.geometry cimport Index

cdef double inf
cdef Index SEARCHED_CELLS, MOST_TRIES


@cython.locals(margin=double, way=list)
cpdef list detour_or_settle(Floor floor, Unit unit)


@cython.locals(
    guide=Guide, other=Unit, cost_here=double, best=Index, target=Index, touches=bint,
    is_shut_out=bint, is_wedged=bint,
)
cdef bint _has_joined(Floor floor, Unit unit) except -1


@cython.locals(other=Unit)
cdef Py_ssize_t _patience(Floor floor, Unit unit) except -1


@cython.locals(
    guide=Guide, other=Unit, cost_here=double, cost=double, parents=dict, queue=list,
    is_in_line=bint, is_free=bint, cell=Index, target=Index,
)
cdef list _search(Floor floor, Unit unit, Index most_cells, double most_cost)


@cython.locals(i=Index, other=Unit)
cdef bint _holds_only_smaller(Floor floor, Unit unit, Index target) except -1

cdef list _way_to(dict parents, cell)
