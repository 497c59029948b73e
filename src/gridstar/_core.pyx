"""The compiled back end. Its parts are one translation unit, so that the compiler can inline.

Each part uses only those above it, but for `Engine`, which makes a `Tree`.
`docs/internals.md` is the guided tour.
"""

cimport cython
from cpython.buffer cimport PyBUF_RECORDS_RO, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.exc cimport PyErr_CheckSignals
from cpython.float cimport PyFloat_AS_DOUBLE, PyFloat_CheckExact
from cpython.list cimport PyList_CheckExact, PyList_GET_ITEM, PyList_GET_SIZE
from cpython.long cimport PyLong_AsLongAndOverflow
from cpython.object cimport PyObject
from cpython.pyport cimport PY_SSIZE_T_MAX
from cpython.pythread cimport (
    NOWAIT_LOCK, WAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock,
    PyThread_get_thread_ident, PyThread_release_lock, PyThread_type_lock,
)
from cpython.sequence cimport PySequence_Fast_ITEMS
from cpython.tuple cimport PyTuple_GET_ITEM
from cython.view cimport array as CythonArray
from libc.float cimport DBL_MAX
from libc.math cimport INFINITY, fabs, frexp, ldexp
from libc.stdint cimport (
    INT64_MAX, UINT32_MAX, int16_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t,
)
from libc.stdlib cimport calloc, free, malloc, qsort, realloc
from libc.string cimport memcpy, memmove, memset

from gridstar._shared.board_c cimport Board, Index
from gridstar._shared.sites_c cimport Sites

import os
import struct
from array import array

from gridstar._fallback import astar as fallback_astar
from gridstar._model.checks import as_cell, reentry_error
from gridstar._model.move_rules import DIRECTIONS
from gridstar._model.links import portal_moves
from gridstar._model.query import Query
from gridstar._model.rows import as_rows, cell_reader, goal_is_wall, row_error, short_row_error


cdef extern from "bits.h" nogil:
    const bint FREE_THREADED
    void prefetch(const void* address)
    int lowest_bit(uint64_t word)
    int highest_bit(uint64_t word)
    uint64_t load_word(const uint8_t* bytes)
    void store_word(uint8_t* bytes, uint64_t word)

cdef extern from *:
    ctypedef int volatile_int "volatile int"
    bint likely(bint condition) nogil
    bint unlikely(bint condition) nogil
    void PyObject_GC_UnTrack(PyObject* object)


cdef inline uint64_t bit_at(size_t position) noexcept nogil:
    return <uint64_t>1 << (position & 63)


# Plumbing
include "_kernel/memory.pxi"
include "_kernel/gate.pxi"
include "_kernel/trail.pxi"

# Users' cells
include "_kernel/cells.pxi"
include "_kernel/reading.pxi"
include "_kernel/astar.pxi"

# The parts of a search
include "_kernel/chart.pxi"
include "_kernel/bitmap.pxi"
include "_kernel/nodes.pxi"
include "_kernel/table.pxi"
include "_kernel/queues.pxi"
include "_kernel/estimates.pxi"

# What is derived from the map
include "_kernel/walls.pxi"
include "_kernel/pruning.pxi"
include "_kernel/leads.pxi"
include "_kernel/regions.pxi"
include "_kernel/atlas.pxi"

# The loop and its ways of expanding
include "_kernel/run.pxi"
include "_kernel/detours.pxi"
include "_kernel/steps.pxi"
include "_kernel/even.pxi"
include "_kernel/scans.pxi"
include "_kernel/jumps.pxi"
include "_kernel/loop.pxi"

# Questions and answers
include "_kernel/policy.pxi"
include "_kernel/drive.pxi"
include "_kernel/results.pxi"
include "_kernel/queries.pxi"
include "_kernel/survey.pxi"
include "_kernel/engine.pxi"
include "_kernel/tree.pxi"
