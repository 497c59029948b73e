# Bit operations and memory.

from cpython.exc cimport PyErr_NoMemory
from libc.stdint cimport int16_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, realloc

ctypedef Py_ssize_t Index

cdef extern from "bits.h" nogil:
    const bint FREE_THREADED
    void prefetch(const void* address)
    int greatest_excess(const int16_t* numbers, const int16_t* low, const int16_t* high)
    int lowest_bit(uint64_t word)
    int highest_bit(uint64_t word)
    uint64_t load_word(const uint8_t* bytes)
    void store_word(uint8_t* bytes, uint64_t word)

# A `.pxd` file can hold no variable, so a constant that is no small integer is given as C text.
cdef extern from * nogil:
    const uint64_t LOW_BITS "0x0101010101010101ULL"  # The lowest bit of each byte.
    bint likely(bint condition)
    bint unlikely(bint condition)


cdef inline uint64_t bit_at(size_t position) noexcept nogil:
    return <uint64_t>1 << (position & 63)


cdef inline int count_bits(uint64_t word) noexcept nogil:
    word -= (word >> 1) & 0x5555555555555555ULL
    word = (word & 0x3333333333333333ULL) + ((word >> 2) & 0x3333333333333333ULL)
    return (((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * LOW_BITS) >> 56


cdef inline uint32_t hash_bits(uint32_t number, int shift) noexcept nogil:
    """Return a Fibonacci hash of `32 - shift` bits."""
    return <uint32_t>(number * 2654435769U) >> shift


cdef inline int out_of_memory() except -1 with gil:
    PyErr_NoMemory()
    return -1


cdef inline void* zeros(size_t count, size_t item_size) except NULL nogil:
    """Allocate an array. The system backs only the pages of a large one that get written."""
    cdef void* items = calloc(count or 1, item_size)
    if items == NULL:
        out_of_memory()
    return items


cdef inline int reserve(
    void* items, Index* capacity, Index count, size_t item_size
) except -1 nogil:
    """Make room for so many items, given the address of their pointer. Failure changes nothing."""
    cdef Index wanted
    cdef void* block
    if unlikely(count > capacity[0]):
        wanted = max(2 * capacity[0], count, 64)
        block = realloc((<void**>items)[0], wanted * item_size)
        if block == NULL:
            return out_of_memory()
        (<void**>items)[0], capacity[0] = block, wanted
    return 0
