# Each cell's distances from a few landmarks, side by side. `landmark_builder.pxi` measures them.

from libc.stdint cimport int16_t

cdef enum:
    LANDMARKS = 16
    MAX_DISTANCE = 32767  # In units. Distances stop here, so that their differences fit 16 bits.


cdef struct Landmarks:
    void* block  # What was allocated, or NULL if there are no landmarks.
    int16_t* distances  # Aligned, so that a cell's distances never straddle two cache lines.
    double unit
    double margin  # What rounding to units may have added to a difference.
    bint reversible  # Whether a walk costs the same both ways, but for its two end cells.


cdef inline double end_share(const Landmarks* landmarks) noexcept nogil:
    """Return the share of a cell's own cost that its distances leave out.

    A walk that pays for half of each end costs the same both ways, so one difference bounds both.
    """
    return 0.5 * landmarks.reversible
