# The C types of `_model/map/edit_log.py`.

cimport cython

from gridstar._core.model.map.geometry cimport Geometry, Index


@cython.final
cdef class EditLog:
    cdef Geometry geometry
    cdef public long long version
    cdef object entries

    cdef record(self, long long version, list areas)

    @cython.locals(areas=list, edit="long long")
    cpdef list since(self, long long version)


@cython.locals(
    left=Index, top=Index, right=Index, bottom=Index, x=Index, y=Index, width=Index, height=Index
)
cdef tuple _bounding_box(list areas)
