from libc.stdint cimport int64_t

from gridstar._core.support.common cimport Index
from gridstar._core.workspace.search cimport Search

cdef int start(Search* search, bint keeps_nodes) except -1 nogil
cdef bint advance(Search* search, int64_t expansions) except -1 nogil
cdef double estimate(Search* search, Index cell) noexcept nogil
cdef void free_search(Search* search) noexcept
