# The C types of `_model/crowd/corridors.py`.

cimport cython

from gridstar._core.model.crowd.floor cimport Floor, Unit
from gridstar._core.model.crowd.guide cimport Guide, Terrain
from gridstar._core.model.map.geometry cimport Index

cdef Index DEAD_END, JUNCTION


@cython.locals(pusher=Unit, partner=Unit, cell=Index, best=Index)
cpdef Unit swap_partner(Floor floor, Unit unit, Unit ahead)


@cython.locals(guide=Guide, start=Index, onward=Index)
cdef bint _must_swap(Floor floor, Unit pusher, Unit other, Index behind, Index cell) except -1


@cython.locals(seen=set)
cdef bint _leads_to_junction(Floor floor, Unit unit, Index behind, Index cell) except -1


@cython.locals(terrain=Terrain, onward=Index, target=Index, resident=Unit, is_full=bint)
cdef Py_ssize_t _onward(Floor floor, Unit unit, Index behind, Index cell) except -2
