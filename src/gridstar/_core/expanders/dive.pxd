# Breaks ties among scattered walls, where one node at a time dives for the goal.
#
# A cheapest path mixes two kinds of step. Using up one kind first would leave a single line to the
# goal, which the next wall blocks. So the kind of which more are left goes first.

from gridstar._core.map.geometry cimport Position, locate
from gridstar._core.support.common cimport Index
from gridstar._core.workspace.search cimport Edge, Search


cdef inline void steer_dive(
    const Search* search, Index cell, Edge* end, bint is_reversed
) noexcept nogil:
    """Order one node's new edges, of which the last is expanded first.

    They come with horizontal steps before vertical ones or, with 8 moves, straight before diagonal,
    unless that order `is_reversed`.
    """
    cdef Position here = locate(search.view.lattice, cell), goal = search.problem.goal
    cdef Index across = max(here.x - goal.x, goal.x - here.x)
    cdef Index down = max(here.y - goal.y, goal.y - here.y)
    cdef Edge* first = search.workspace.edges + search.workspace.edge_count
    if search.view.lattice.directions == 8:
        across, down = max(across, down) - min(across, down), min(across, down)
    while (across > down) != is_reversed and first + 1 < end:
        end -= 1
        first[0], end[0] = end[0], first[0]
        first += 1
