# Turns a query's goals into those of a search. An *end* is a cell that is within range of a goal.

from gridstar._core.engine.worker cimport Goals, Worker
from gridstar._core.map.bitmap cimport has
from gridstar._core.map.components cimport apart
from gridstar._core.map.geometry cimport Area, Lattice, Position, box_of, from_user, position_at
from gridstar._core.map.overlay cimport hold, release
from gridstar._core.map.view cimport Amounts, MapView
from gridstar._core.planner cimport suits_jumps
from gridstar._core.problem cimport GoalSet, Problem, without_goal
from gridstar._core.search.flood cimport is_finished, is_flooded
from gridstar._core.support.common cimport Index
from gridstar._core.support.hash_table cimport add_item, clear_table
from gridstar._core.support.kd_tree cimport Box, add_point, build_tree, gap


cdef struct Ends:
    # Goes through the ends of each goal in turn.
    const Lattice* lattice
    Goals goals
    Index next_goal
    Box goal
    Area area  # That of the goal's range.
    Index x, y  # The next cell to try.


cdef inline Ends ends_of(const Lattice* lattice, Goals goals) noexcept nogil:
    return Ends(lattice, goals, 0, Box(0, 0, 0, 0), Area(0, 0, 0, 0), 0, 0)


cdef inline Index next_end(Ends* ends) noexcept nogil:
    """Return the next end, wall or not, or else 0."""
    cdef Position cell
    cdef Box unit
    while True:
        if ends.x >= ends.area.right:
            ends.x, ends.y = ends.area.left, ends.y + 1
        if ends.y < ends.area.bottom and ends.x < ends.area.right:
            cell, ends.x = position_at(ends.lattice, ends.x, ends.y), ends.x + 1
            unit = box_of(ends.lattice, cell, ends.goals.extent)
            if gap(ends.lattice.steps, &unit, &ends.goal) <= ends.goals.within:
                return cell.cell
        elif ends.next_goal < ends.goals.count:
            cell = from_user(ends.lattice, ends.goals.xy + 2 * ends.next_goal)
            ends.goal, ends.next_goal = box_of(ends.lattice, cell, 0), ends.next_goal + 1
            ends.area = _clipped(ends.lattice, _range_box(ends.goals, cell))
            ends.x, ends.y = ends.area.left, ends.area.top
        else:
            return 0


cdef inline double most_ends(Goals goals) noexcept nogil:
    cdef double across = 2 * goals.within + goals.extent + 1
    return goals.count * across * across


cdef inline Box _range_box(Goals goals, Position goal) noexcept nogil:
    """Return the box round a goal's ends. On a 32-bit build it may not fit in an `Area`."""
    cdef double before = goals.within + goals.extent
    return Box(goal.x - before, goal.y - before, goal.x + goals.within, goal.y + goals.within)


cdef inline Area _clipped(const Lattice* lattice, Box box) noexcept nogil:
    return Area(
        _clamped(box.left, lattice.width), _clamped(box.top, lattice.height),
        _clamped(box.right + 1, lattice.width), _clamped(box.bottom + 1, lattice.height),
    )


cdef inline Index _clamped(double line, Index side) noexcept nogil:
    return <Index>min(max(line, 1.0), side + 1.0)


cdef inline bint is_hopeful(const Worker* worker, Goals goals) noexcept nogil:
    """Return whether a search might find a goal, by what is known without one."""
    cdef Ends ends = ends_of(worker.search.view.lattice, goals)
    cdef Index cell = next_end(&ends)
    if cell and most_ends(goals) > max(worker.search.view.lattice.size, 4096):
        return True  # To look at them all could take longer than the search.
    while cell and not may_reach(worker, cell):
        cell = next_end(&ends)
    return cell != 0


cdef inline bint may_reach(const Worker* worker, Index cell) noexcept nogil:
    cdef const MapView* view = &worker.search.view
    if cell == view.start or has(&view.walls, cell):
        return cell == view.start
    if is_finished(&worker.flood):
        return is_flooded(&worker.flood, cell)
    return not apart(worker.components, view, view.start, cell)


cdef inline int list_ends(Worker* worker, Goals goals) except -1 nogil:
    """List the open ones in the worker's table."""
    cdef Ends ends = ends_of(worker.search.view.lattice, goals)
    cdef Index cell = next_end(&ends)
    clear_table(&worker.ends, <Index>most_ends(goals))
    worker.end_values = Amounts(NULL, NULL, &worker.ends, 0)
    while cell:
        if not has(&worker.search.view.walls, cell):
            add_item(&worker.ends, cell, 0, 0)
        cell = next_end(&ends)
    return 0


cdef inline int pose_problem(Worker* worker, Goals goals, double cost_limit) except -1 nogil:
    """Make the search go from the unit's cell to some goals. If all are walls, it has no goal.

    The components depend on earlier queries. So they may save a search, but must never drop one
    of its goals: that could break a tie another way.
    """
    cdef Problem* problem = &worker.search.problem
    cdef GoalSet* goal_set = &worker.goal_set
    cdef MapView* view = &worker.search.view
    cdef Position goal
    cdef Index i
    if worker.overlay != NULL:
        release(worker.overlay, &worker.overlay.breaks, worker.option_breaks)
        view.break_count = worker.breaks_before_goals
    problem[0], goal_set.tree.count = without_goal(NULL, False, cost_limit), 0
    if goals.count == 1 and not goals.within:
        problem.goal = from_user(view.lattice, goals.xy)
        return 0

    for i in range(goals.count):
        goal = from_user(view.lattice, goals.xy + 2 * i)
        if goals.within or goal.cell == view.start or not has(&view.walls, goal.cell):
            add_point(&goal_set.tree, box_of(view.lattice, goal, 0))
            problem.goal = goal
    if goal_set.tree.count > 1 or (goals.within and goal_set.tree.count):
        build_tree(&goal_set.tree)
        goal_set[0] = GoalSet(goal_set.tree, goals.within, goals.extent, NULL, False)
        problem.goal, problem.goals = Position(0, 0, 0), goal_set
    return 0


cdef inline int break_jumps_at(Worker* worker, Goals goals) except -1 nogil:
    """If jumps suit a search for a goal set, put breaks where they would enter a goal's range."""
    cdef MapView* view = &worker.search.view
    cdef double outline = 8 * goals.within + 4 * goals.extent + 1
    cdef Index i
    if worker.overlay != NULL and suits_jumps(view, goals.count * outline):
        for i in range(goals.count):
            _hold_outline(worker, goals, from_user(view.lattice, goals.xy + 2 * i))
        view.break_count += worker.overlay.breaks.held.count - worker.option_breaks
        worker.goal_set.are_breaks = True
    return 0


cdef inline int _hold_outline(Worker* worker, Goals goals, Position goal) except -1 nogil:
    """On squares, the range is a box with 8 moves, and a diamond round a box with 4."""
    cdef const Lattice* lattice = worker.search.view.lattice
    cdef Box box = _range_box(goals, goal)
    cdef Area area = _clipped(lattice, box)
    cdef Index y
    cdef double rise, left, right
    for y in range(area.top, area.bottom):
        rise = max(goal.y - goals.extent - y, y - goal.y, 0)
        left, right = box.left, box.right
        if lattice.directions == 4:
            left, right = left + rise, right - rise
        if rise == goals.within:
            _hold_breaks(worker, Box(left, y, right, y))
        else:
            _hold_breaks(worker, Box(left, y, left, y))
            _hold_breaks(worker, Box(right, y, right, y))
    return 0


cdef inline int _hold_breaks(Worker* worker, Box box) except -1 nogil:
    return hold(worker.overlay, &worker.overlay.breaks, _clipped(worker.overlay.lattice, box))
