# The lower bound on the cost from a cell to a goal, which every kernel shares.
#
# It is admissible, but it need not be consistent, since the kernels reopen what they improve.

from gridstar._core.heuristics.cheap_steps cimport Savings, raised_bound, sum_savings
from gridstar._core.heuristics.landmark_bound cimport (
    LandmarkBound, add_goal, clear_goals, landmark_bound,
)
from gridstar._core.heuristics.waypoints cimport (
    Waypoints, add_goals, add_portals, add_waypoint, chain_cheap_cells, chain_portals,
    distance_bound,
)
from gridstar._core.map.geometry cimport Position, box_of
from gridstar._core.map.view cimport MapView
from gridstar._core.problem cimport Problem
from gridstar._core.support.common cimport Index

# `engine.pyx` names these for the tests, in this order.
cdef enum HeuristicKind:
    ZERO  # This makes A* Dijkstra's algorithm.
    DISTANCE
    CHAINED_PORTALS  # The distance, with a closer look at a few portals.
    CHEAP_CELLS  # The distance at the usual cost, with a closer look at the few cells below it.
    CHEAP_STEPS  # The greater of the distance, and that with no factors less what a few can save.
    LANDMARKS  # The greater of the distance and the landmarks' bound.


cdef struct Heuristic:
    HeuristicKind kind
    LandmarkBound bound
    Waypoints waypoints
    Savings savings


cdef inline void aim(
    Heuristic* heuristic, HeuristicKind kind, const MapView* view, const Problem* problem
) noexcept nogil:
    """Get ready to estimate the cost to a problem's goals."""
    cdef Waypoints* ways = &heuristic.waypoints
    heuristic.kind = kind
    if kind == ZERO:
        return
    ways.count, ways.metric = 0, view.lattice.walk
    ways.scale = view.cost_range.usual if kind == CHEAP_CELLS else view.cost_range.least
    if problem.goals == NULL:
        add_waypoint(ways, box_of(view.lattice, problem.goal, 0), 0)
    else:
        add_goals(ways, view.lattice, problem.goals)

    if kind == CHEAP_CELLS:
        chain_cheap_cells(ways, view)
    elif kind == CHEAP_STEPS:
        sum_savings(&heuristic.savings, ways, view)
    elif kind == CHAINED_PORTALS:
        chain_portals(ways, view)
    elif view.portals != NULL:
        add_portals(ways, view.portals)
    if kind == LANDMARKS:
        _aim_landmarks(&heuristic.bound, view, problem)


cdef inline void _aim_landmarks(
    LandmarkBound* bound, const MapView* view, const Problem* problem
) noexcept nogil:
    cdef Index i
    clear_goals(bound, view.landmarks)
    if problem.goals == NULL:
        add_goal(bound, view, problem.goal.cell)
        return
    for i in range(1, problem.goals.ends.count + 1):
        add_goal(bound, view, problem.goals.ends.items[i].cell)


cdef inline double estimate(
    const Heuristic* heuristic, const MapView* view, Position here
) noexcept nogil:
    if heuristic.kind == ZERO:
        return 0
    cdef double h = distance_bound(&heuristic.waypoints, box_of(view.lattice, here, 0))
    if heuristic.kind == CHEAP_STEPS:
        return raised_bound(&heuristic.savings, h)
    if heuristic.kind == LANDMARKS and here.cell != view.start:  # The start may be a wall.
        return max(h, landmark_bound(&heuristic.bound, view, here.cell))
    return h
