# Turns a query's goals into those of a search.

from gridstar._core.engine.worker cimport Goals, Worker, show_changed_lines
from gridstar._core.map.bitmap cimport Bitmap, has
from gridstar._core.map.components cimport apart
from gridstar._core.map.geometry cimport (
    Area, Lattice, Position, area_of, box_of, from_user, position_at, widened,
)
from gridstar._core.map.overlay cimport hold, release
from gridstar._core.planner cimport suits_jumps
from gridstar._core.support.common cimport Index
from gridstar._core.support.kd_tree cimport Box, add_point, build_tree, gap
from gridstar._core.workspace.problem cimport GoalSet, Problem, Sources, add_source


cdef inline bint is_hopeful(const Worker* worker, Goals goals) noexcept nogil:
    """Return whether a search might find a goal, by what the walls and the components say."""
    cdef const Lattice* lattice = worker.search.view.lattice
    cdef Index i, x, y
    cdef Position goal, cell
    cdef Area area
    for i in range(goals.count):
        goal = from_user(lattice, goals.xy + 2 * i)
        area = range_area(lattice, goals, goal)
        for y in range(area.top, area.bottom):
            for x in range(area.left, area.right):
                cell = position_at(lattice, x, y)
                if may_reach(worker, cell.cell) and _in_range(lattice, goals, goal, cell):
                    return True
    return False


cdef inline bint may_reach(const Worker* worker, Index cell) noexcept nogil:
    cdef Index start = worker.search.problem.start
    if cell == start or has(&worker.search.view.walls, cell):
        return cell == start
    return not apart(worker.components, &worker.search.view, start, cell)


cdef inline Area range_area(const Lattice* lattice, Goals goals, Position goal) noexcept nogil:
    """Return an area that holds every cell in range of a goal."""
    return widened(lattice, area_of(goal), goals.within + goals.extent, goals.within)


cdef inline bint _in_range(
    const Lattice* lattice, Goals goals, Position goal, Position cell
) noexcept nogil:
    if not goals.within:
        return True
    cdef Box unit = box_of(lattice, cell, goals.extent), target = box_of(lattice, goal, 0)
    return gap(lattice.steps, &unit, &target) <= goals.within


cdef inline int set_goals(Worker* worker, Goals goals) except -1 nogil:
    """Make the search end at these goals. If none can be entered, it has no goal.

    The components depend on earlier queries. So they may save a search, but must never drop one
    of its goals: that could break a tie another way.
    """
    cdef Problem* problem = &worker.search.problem
    cdef GoalSet* goal_set = &worker.goal_set
    cdef const Bitmap* walls = &worker.search.view.walls
    cdef const Lattice* lattice = worker.search.view.lattice
    cdef Position goal
    cdef Index i
    if worker.overlay != NULL:
        release(worker.overlay, &worker.overlay.stops, worker.option_stops)
        worker.search.view.stop_count = worker.stops_before_goals
    problem.goal, problem.goals, goal_set.tree.count = Position(0, 0, 0), NULL, 0
    if goals.count == 1 and not goals.within:
        problem.goal = from_user(lattice, goals.xy)
        return 0

    for i in range(goals.count):
        goal = from_user(lattice, goals.xy + 2 * i)
        if goals.within or goal.cell == problem.start or not has(walls, goal.cell):
            add_point(&goal_set.tree, box_of(lattice, goal, 0))
            problem.goal = goal
    if goal_set.tree.count > 1 or (goals.within and goal_set.tree.count):
        build_tree(&goal_set.tree)
        goal_set.within, goal_set.extent, goal_set.are_stops = goals.within, goals.extent, False
        problem.goal, problem.goals = Position(0, 0, 0), goal_set
    return 0


cdef inline int stop_jumps_at(Worker* worker, Goals goals) except -1 nogil:
    """If jumps suit a search for a goal set, put stops where they would enter a goal's range."""
    cdef const Lattice* lattice = worker.search.view.lattice
    cdef double outline = 8.0 * goals.within + 4 * goals.extent + 1
    cdef Index i
    worker.goal_set.are_stops = worker.overlay != NULL
    if not suits_jumps(&worker.search, goals.count * outline):
        worker.goal_set.are_stops = False
        return 0
    for i in range(goals.count):
        _hold_outline(worker, goals, from_user(lattice, goals.xy + 2 * i))
    worker.search.view.stop_count += worker.overlay.stops.held.count - worker.option_stops
    show_changed_lines(worker)
    return 0


cdef inline int _hold_outline(Worker* worker, Goals goals, Position goal) except -1 nogil:
    """On squares, the range is a box with 8 moves, and a diamond round a box with 4."""
    cdef const Lattice* lattice = worker.search.view.lattice
    cdef Area area = range_area(lattice, goals, goal)
    cdef Index y, rise, reach, left, right
    for y in range(area.top, area.bottom):
        rise = max(goal.y - goals.extent - y, y - goal.y, 0)
        reach = goals.within - rise * (lattice.directions == 4)
        left, right = goal.x - goals.extent - reach, goal.x + reach
        if rise == goals.within:
            _hold_row(worker, left, right, y)
        else:
            _hold_row(worker, left, left, y)
            _hold_row(worker, right, right, y)
    return 0


cdef inline int _hold_row(Worker* worker, Index left, Index right, Index y) except -1 nogil:
    cdef Area row = widened(worker.search.view.lattice, Area(left, y, right + 1, y + 1), 0, 0)
    return hold(worker.overlay, &worker.overlay.stops, row)


cdef inline int list_ends(const Worker* worker, Goals goals, Sources* sources) except -1 nogil:
    """List the open cells at which a path may end."""
    cdef const Lattice* lattice = worker.search.view.lattice
    cdef Index i, x, y
    cdef Position goal, cell
    cdef Area area
    cdef const Bitmap* walls = &worker.search.view.walls
    sources.count = 0
    for i in range(goals.count):
        goal = from_user(lattice, goals.xy + 2 * i)
        area = range_area(lattice, goals, goal)
        for y in range(area.top, area.bottom):
            for x in range(area.left, area.right):
                cell = position_at(lattice, x, y)
                if not has(walls, cell.cell) and _in_range(lattice, goals, goal, cell):
                    add_source(sources, cell.cell, 0)
    return 0
