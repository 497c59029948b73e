# Remembers what Python code said about a cell's value, so that few cells need to call it.

cimport cython
from libc.stdint cimport uint64_t

cdef enum:
    MEMO_BITS = 8
    MEMO_SLOTS = 1 << MEMO_BITS


@cython.final
cdef class Memo:
    """A direct-mapped cache. A key is an object's address, or the bits of a number in an array."""

    cdef uint64_t[MEMO_SLOTS] keys
    cdef double[MEMO_SLOTS] answers  # Never 0, which marks an empty slot.

    cdef inline double get(self, uint64_t key) noexcept:
        """Return the answer for a key, or 0."""
        return self.answers[memo_slot(key)] if self.keys[memo_slot(key)] == key else 0

    cdef inline void put(self, uint64_t key, double answer) noexcept:
        self.keys[memo_slot(key)], self.answers[memo_slot(key)] = key, answer


cdef inline size_t memo_slot(uint64_t key) noexcept:
    """Fibonacci hashing: the factor is 2**64 divided by the golden ratio."""
    return (key * 0x9E3779B97F4A7C15ULL) >> (64 - MEMO_BITS)
