from libc.stdint cimport int64_t

from gridstar._core.support.common cimport Index
from gridstar._core.workspace.search cimport Search

cdef int clear_cell_search(Search* search) except -1 nogil
cdef int open_source(Search* search, Index cell, double g) except -1 nogil
cdef bint expand_cells(Search* search, int64_t stop) except -1 nogil
