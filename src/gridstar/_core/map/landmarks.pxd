# Each cell's distances from a few landmarks, side by side. `landmark_builder.pxi` measures them.

from libc.stdint cimport int16_t

cdef enum:
    MAX_LANDMARKS = 16
    MAX_DISTANCE = 32767  # In units. Distances stop here, so that their differences fit 16 bits.


cdef struct Landmarks:
    void* block  # What was allocated, or NULL if there are no landmarks.
    int16_t* distances  # Aligned, so that a cell's distances never straddle two cache lines.
    int count
    double unit
    double margin  # What rounding to units may have added to a difference.
    # Where every move can be made both ways, distances count only half the cost of each end cell.
    # A walk then costs the same both ways, so one difference bounds both. Otherwise this is 0.
    double end_share
