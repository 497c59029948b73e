# Makes the `(x, y)` tuples of results.

from cpython.object cimport PyObject

from gridstar._core.support.common cimport Index

cdef extern from *:
    void PyObject_GC_UnTrack(PyObject* object)

# Making an int costs as much as a step of a search, so those of the usual maps are made once.
cdef list small_ints = list(range(1024))


cdef inline tuple new_cell(Index x, Index y):
    cdef tuple cell
    if <size_t>(x | y) < 1024:
        cell = (small_ints[x], small_ints[y])
    else:
        cell = (x, y)
    PyObject_GC_UnTrack(<PyObject*>cell)  # Two ints make no cycle: spare the collector the visit.
    return cell
