# ALT (Goldberg and Harrelson): a lower bound that knows about walls and terrain.
#
# No move changes a cell's distance from a landmark by more than the move costs. So the difference
# between two cells' distances is a lower bound, for as long as edits make no move cheaper.

from libc.math cimport INFINITY
from libc.stdint cimport int16_t

from gridstar._core.map.landmarks cimport MAX_DISTANCE, MAX_LANDMARKS, Landmarks
from gridstar._core.map.view cimport MapView
from gridstar._core.support.common cimport Index, greatest_excess


cdef struct LandmarkBound:
    Landmarks landmarks
    # The least and the greatest distance of any goal from each landmark.
    int16_t[MAX_LANDMARKS] nearest, farthest
    double at_goal  # The share of a goal's own cost that its distances leave out, less the margin.


cdef inline void clear_goals(LandmarkBound* bound, const Landmarks* landmarks) noexcept nogil:
    cdef int i
    bound.landmarks, bound.at_goal = landmarks[0], INFINITY
    for i in range(landmarks.count):
        bound.nearest[i] = MAX_DISTANCE
        # If moves may be one-way, being farther from a landmark than the goal proves nothing.
        bound.farthest[i] = 0 if landmarks.end_share else MAX_DISTANCE


cdef inline void add_goal(LandmarkBound* bound, const MapView* view, Index goal) noexcept nogil:
    cdef const int16_t* distances = bound.landmarks.distances + goal * bound.landmarks.count
    cdef int i
    for i in range(bound.landmarks.count):
        bound.nearest[i] = min(bound.nearest[i], distances[i])
        bound.farthest[i] = max(bound.farthest[i], distances[i])
    bound.at_goal = min(bound.at_goal, _end_cost(bound, view, goal) - bound.landmarks.margin)


cdef inline double landmark_bound(
    const LandmarkBound* bound, const MapView* view, Index cell
) noexcept nogil:
    """The cell must be open, since a wall has no distances."""
    cdef const int16_t* distances = bound.landmarks.distances + cell * bound.landmarks.count
    cdef int most = greatest_excess(distances, bound.nearest, bound.farthest)
    if bound.landmarks.count > 8:
        most = max(most, greatest_excess(distances + 8, bound.nearest + 8, bound.farthest + 8))
    return most * bound.landmarks.unit + (bound.at_goal - _end_cost(bound, view, cell))


cdef inline double _end_cost(
    const LandmarkBound* bound, const MapView* view, Index cell
) noexcept nogil:
    return bound.landmarks.end_share * view.costs[cell & view.cost_mask]
