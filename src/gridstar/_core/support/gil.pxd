# Lets a call release the GIL only once it proves long, and notice Ctrl-C while it runs.

from cpython.exc cimport PyErr_CheckSignals
from cpython.pystate cimport PyThreadState
from cpython.time cimport monotonic

cdef extern from "Python.h" nogil:
    PyThreadState* PyEval_SaveThread()
    void PyEval_RestoreThread(PyThreadState* state)
    # Taking the GIL from a busy thread takes up to 5 ms, so this is as rare as Ctrl-C allows.
    const double SIGNAL_SECONDS "0.04"


cdef struct Gil:
    PyThreadState* released  # NULL while the GIL is held.
    double checked  # When signals were last checked.


cdef inline int checkpoint(Gil* gil) except -1 nogil:
    """Call this every millisecond or so of long work. The caller must end with `retake`."""
    cdef double now = monotonic()
    if gil.released == NULL:
        gil.released, gil.checked = PyEval_SaveThread(), now
    elif now - gil.checked > SIGNAL_SECONDS:
        _check_signals()
        gil.checked = monotonic()
    return 0


cdef inline int _check_signals() except -1 with gil:
    return PyErr_CheckSignals()


cdef inline void retake(Gil* gil) noexcept nogil:
    if gil.released != NULL:
        PyEval_RestoreThread(gil.released)
        gil.released = NULL
