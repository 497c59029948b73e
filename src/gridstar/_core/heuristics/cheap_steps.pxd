# A lower bound for a map on which a few steps have a factor below 1.
#
# The distance bound, called a cell's *level* here, prices every step at the least factor. A walk
# must come down through every level below its own, and pays the full price for each drop unless it
# takes a cheap step. So a better bound is the full price, less what can be saved by the cheap steps
# that lead downwards and end below the cell.

from gridstar._core.heuristics.waypoints cimport Waypoints, distance_bound
from gridstar._core.map.geometry cimport box_of, locate
from gridstar._core.map.view cimport MapView
from gridstar._core.support.common cimport Index

cdef enum:
    MAX_CHEAP_STEPS = 256  # Each query looks at them all once.
    BANDS = 32  # Of levels. The start is in the middle one, and the last has no upper end.


cdef struct Savings:
    double stretch  # From a level to its full price.
    double bands_per_level
    double[BANDS] up_to  # What the cheap steps that end in each band, or below it, can save.


cdef inline void sum_savings(
    Savings* savings, const Waypoints* ways, const MapView* view
) noexcept nogil:
    cdef Index i, step, source, direction
    cdef double cost, level, saved
    savings.stretch = 1 / view.step_factors.least
    savings.bands_per_level = (BANDS // 2) / (_level(ways, view, view.start) + ways.scale)
    for i in range(BANDS):
        savings.up_to[i] = 0
    for step in view.step_factors.cheap[:view.step_factors.cheap_count]:
        source, direction = step // view.lattice.directions, step % view.lattice.directions
        level = _level(ways, view, source + view.lattice.offsets[direction])
        cost = ways.scale * view.lattice.factors[direction] * view.step_factors.values[step]
        saved = (_level(ways, view, source) - level - cost) * savings.stretch
        savings.up_to[_band(savings, level)] += max(saved, 0.0)
    for i in range(1, BANDS):
        savings.up_to[i] += savings.up_to[i - 1]


cdef inline double raised_bound(const Savings* savings, double level) noexcept nogil:
    return max(level, level * savings.stretch - savings.up_to[_band(savings, level)])


cdef inline double _level(const Waypoints* ways, const MapView* view, Index cell) noexcept nogil:
    return distance_bound(ways, box_of(view.lattice, locate(view.lattice, cell), 0))


cdef inline Index _band(const Savings* savings, double level) noexcept nogil:
    return <Index>min(level * savings.bands_per_level, BANDS - 1.0)
