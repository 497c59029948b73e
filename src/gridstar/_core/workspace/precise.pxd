# A cost as the sum of two doubles (Dekker's double-double), in which a huge cost hides no step.


cdef extern from * nogil:
    # Of the cheapest step. However huge two precise costs are, they differ if by more than this.
    const double STEP_TOLERANCE "1e-6"


cdef struct PreciseCost:
    double high, low  # `high` is the sum, rounded. `low` is the rest.


cdef inline PreciseCost precise_sum(PreciseCost cost, double amount) noexcept nogil:
    """Add a finite amount, by Knuth's two-sum."""
    cdef double high = cost.high + amount, taken = high - cost.high
    cdef double low = (cost.high - (high - taken)) + (amount - taken) + cost.low
    cdef double total = high + low
    taken = total - high
    return PreciseCost(total, (high - (total - taken)) + (low - taken))


cdef inline double difference(PreciseCost a, PreciseCost b) noexcept nogil:
    return (a.high - b.high) + (a.low - b.low)
