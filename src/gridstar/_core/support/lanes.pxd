# Vector operations on four doubles at once. `lanes.h` has a version for each kind of processor.

from gridstar._core.support.common cimport Index

cdef enum:
    LANES = 4

cdef extern from "lanes.h" nogil:
    ctypedef struct Lanes:
        pass

    Lanes lanes_of(double a, double b, double c, double d)
    double get_lane(const Lanes* lanes, int lane)
    void set_lane(Lanes* lanes, int lane, double value)

    Lanes add "lanes_add" (Lanes a, Lanes b)
    Lanes subtract "lanes_subtract" (Lanes a, Lanes b)
    Lanes multiply "lanes_multiply" (Lanes a, Lanes b)
    Lanes minimum "lanes_min" (Lanes a, Lanes b)
    Lanes maximum "lanes_max" (Lanes a, Lanes b)

    int lanes_less(Lanes a, Lanes b)  # A bit for each lane in which `a` is less.

    # These make and merge values of which all that matters is whether any lane is not zero.
    Lanes differences "lanes_xor" (Lanes a, Lanes b)
    Lanes either "lanes_or" (Lanes a, Lanes b)
    bint lanes_any(Lanes lanes)

    Lanes lanes_load(const double* low, const double* high)  # Two doubles from each address.
    void lanes_store(double* low, double* high, Lanes lanes)
    Lanes lanes_firsts(Lanes a, Lanes b)  # a[0], b[0], a[2], b[2].
    Lanes lanes_seconds(Lanes a, Lanes b)  # a[1], b[1], a[3], b[3].


cdef inline Lanes in_each_lane(double value) noexcept nogil:
    return lanes_of(value, value, value, value)


cdef inline Lanes gather(const double** arrays, Index i) noexcept nogil:
    """Return item `i` of four arrays, one in each lane."""
    return lanes_of(arrays[0][i], arrays[1][i], arrays[2][i], arrays[3][i])


cdef inline void gather_two(
    const double** arrays, Index i, Lanes* first, Lanes* second
) noexcept nogil:
    """Gather items `i` and `i + 1`, in about the time that one takes."""
    cdef Lanes even = lanes_load(arrays[0] + i, arrays[2] + i)
    cdef Lanes odd = lanes_load(arrays[1] + i, arrays[3] + i)
    first[0], second[0] = lanes_firsts(even, odd), lanes_seconds(even, odd)


cdef inline void scatter_two(double** arrays, Index i, Lanes first, Lanes second) noexcept nogil:
    """Do the reverse of `gather_two`."""
    lanes_store(arrays[0] + i, arrays[2] + i, lanes_firsts(first, second))
    lanes_store(arrays[1] + i, arrays[3] + i, lanes_seconds(first, second))
