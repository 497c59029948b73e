from gridstar._core.support.common cimport Index
from gridstar._core.workspace.search cimport Search

cdef Index towards_source(const Search* search, Index cell) except -1 nogil
cdef Index step_all_down(const Search* search, int* cells, Index count, double level) noexcept nogil
