# What a search is asked: where it starts, where it may end and what its moves cost.

from libc.stdint cimport uint32_t

from gridstar._core.map.geometry cimport Lattice, Position, box_of, locate
from gridstar._core.support.common cimport Index, reserve
from gridstar._core.support.kd_tree cimport Box, KdTree, nearest

# A state is a cell. With a `turn_cost` it is `cell << axis_bits | axis`, where the axis is the line
# along which the cell was entered. Turning back along it never pays, so that needs no state.
ctypedef uint32_t State


cdef struct Source:
    Index cell
    double g


cdef struct Sources:
    Source* items
    Index count, capacity


cdef struct GoalSet:
    KdTree tree
    Index within  # Any cell will do from which the unit's square is this many steps from a goal.
    Index extent  # The side of that square, less 1.
    bint are_stops  # Whether a jump cannot pass into their range.


cdef struct Problem:
    # The search ends at `goal` if it has a cell, or else at `goals` if there are any, or else
    # only when it has reached all that it can.
    Position goal
    const GoalSet* goals
    double cost_limit
    double largest_source  # The greatest size of a source's g.
    double turn_cost
    int axis_bits
    Index start  # The unit's own cell, which it may leave even if that is a wall or a dead end.
    bint backward  # Whether the search follows moves against their direction.
    bint keeps_parents  # Whether users will read paths from a search that has no goal.
    bint symmetrised  # See `symmetrised_cost`.


cdef inline int add_source(Sources* sources, Index cell, double g) except -1 nogil:
    reserve(&sources.items, &sources.capacity, sources.count + 1, sizeof(Source))
    sources.items[sources.count] = Source(cell, g)
    sources.count += 1
    return 0


cdef inline bint has_goal(const Problem* problem) noexcept nogil:
    return problem.goal.cell != 0 or problem.goals != NULL


cdef inline bint in_goal_set(
    const GoalSet* goals, const Lattice* lattice, Index cell
) noexcept nogil:
    cdef Box unit = box_of(lattice, locate(lattice, cell), goals.extent)
    return nearest(&goals.tree, lattice.steps, &unit, goals.within + 0.5) <= goals.within


cdef inline unsigned axis_count(const Problem* problem, const Lattice* lattice) noexcept nogil:
    return lattice.axis_count if problem.axis_bits else 1
