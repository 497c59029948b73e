# What a search is asked: where it starts, where it may end, and how far it may go.
#
# A search gets a whole new `Problem` each time, so nothing is left over from the one before.

from gridstar._core.map.geometry cimport Lattice, Position, box_of, locate
from gridstar._core.map.view cimport Amounts
from gridstar._core.support.common cimport Index
from gridstar._core.support.hash_table cimport HashTable
from gridstar._core.support.kd_tree cimport Box, KdTree, nearest


cdef struct GoalSet:
    KdTree tree
    double within  # Any cell will do from which the unit's square is this many steps from a goal.
    Index extent  # The side of that square, less 1.
    const HashTable* ends  # Those cells, or NULL if they were too many to list.
    bint are_breaks  # Whether no jump can pass into their range.


cdef struct Problem:
    const Amounts* sources  # The g of each cell that it starts from. NULL means the unit's own.
    bint backward  # Whether it follows moves against their direction.
    # It ends at `goal` if that has a cell, or else at `goals` unless that is NULL, or else only
    # when it has reached all that it can.
    Position goal
    const GoalSet* goals
    double cost_limit


cdef inline Problem without_goal(
    const Amounts* sources, bint backward, double cost_limit
) noexcept nogil:
    return Problem(sources, backward, Position(0, 0, 0), NULL, cost_limit)


cdef inline bint has_goal(const Problem* problem) noexcept nogil:
    return problem.goal.cell != 0 or problem.goals != NULL


cdef inline bint is_goal(const Problem* problem, const Lattice* lattice, Index cell) noexcept nogil:
    if problem.goals == NULL:
        return cell == problem.goal.cell
    return is_in_range(problem.goals, lattice, box_of(lattice, locate(lattice, cell), 0))


cdef inline bint is_in_range(const GoalSet* goals, const Lattice* lattice, Box box) noexcept nogil:
    """Return whether a unit somewhere in a box is within range of a goal."""
    box.right, box.bottom = box.right + goals.extent, box.bottom + goals.extent
    return nearest(&goals.tree, lattice.steps, &box, goals.within + 0.5) <= goals.within
