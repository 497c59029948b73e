# A ring of lists, each for a narrow range of f: constant time, in nearly the exact order.
#
# The result is exact all the same. A node that was expanded too early is reopened when a cheaper
# way to it turns up, and the search ends only when no bucket can hold anything better.

from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.stdlib cimport free

from gridstar._core.support.common cimport Index, bit_at, likely, lowest_bit, unlikely, zeros
from gridstar._core.support.heap cimport Entry, Heap, pop_entry, push_entry
from gridstar._core.support.vector cimport Vector, append

cdef enum:
    MAX_BATCH = 64  # Nodes that are expanded together.
    RING_WORDS = 16
    RING = 64 * RING_WORDS

cdef extern from * nogil:
    const double DIVE_GROWTH "0.4"  # See `_batch_size`.


cdef struct BucketQueue:
    Vector* ring
    uint64_t[RING_WORDS] occupied
    Heap beyond  # The nodes that are too far ahead for the ring.
    double origin, scale  # Bucket `n` starts where `(f - origin) * scale` is `n`.
    int64_t current
    bint oldest_first
    Index served  # From the front of the current bucket.

    int64_t taken, most_taken  # The nodes taken from this bucket; the most from an earlier one.
    double growth


cdef inline int clear_buckets(
    BucketQueue* queue, double least_f, double width, double steps
) except -1 nogil:
    """Become empty, for a search whose goal is at least so many steps away."""
    cdef Index word
    if unlikely(queue.ring == NULL):
        queue.ring = <Vector*>zeros(RING, sizeof(Vector))
    for word in range(RING_WORDS):
        while queue.occupied[word]:
            queue.ring[64 * word + lowest_bit(queue.occupied[word])].count = 0
            queue.occupied[word] &= queue.occupied[word] - 1
    queue.origin, queue.scale, queue.growth = least_f, 1 / width, DIVE_GROWTH / (steps + 1)
    queue.current = queue.served = queue.taken = queue.most_taken = queue.beyond.count = 0
    return 0


cdef inline void free_buckets(BucketQueue* queue) noexcept nogil:
    cdef Index slot
    if queue.ring != NULL:
        for slot in range(RING):
            free(queue.ring[slot].items)
    free(queue.ring)
    free(queue.beyond.entries)


cdef inline int push_to_bucket(BucketQueue* queue, uint32_t id, double f) except -1 nogil:
    cdef double ahead = _ahead(queue, f)
    if not likely(ahead < RING):
        return push_entry(&queue.beyond, Entry(f, 0, id))
    cdef size_t slot = (queue.current + <int>max(ahead, 0.0)) & (RING - 1)
    queue.occupied[slot >> 6] |= bit_at(slot)
    return append(&queue.ring[slot], id)


cdef inline Index pop_batch(BucketQueue* queue, double bound, uint32_t** batch) except -1 nogil:
    """Remove some nodes of about the least f, and return how many: 0 if all are past a bound.

    They lie inside the queue, so they last until the next push.
    """
    cdef Vector* bucket = &queue.ring[queue.current & (RING - 1)]
    cdef Index count = _batch_size(queue)
    if bucket.count == queue.served:
        bucket.count = queue.served = 0
        if not _advance(queue) or _ahead(queue, bound) < 0:
            return 0
        bucket = &queue.ring[queue.current & (RING - 1)]
    if queue.oldest_first:
        count = min(MAX_BATCH, bucket.count - queue.served)
        batch[0] = bucket.items + queue.served
        queue.served += count
    else:
        count = min(count, bucket.count - queue.served)
        bucket.count -= count
        batch[0] = bucket.items + bucket.count
    queue.taken += count
    return count


cdef inline Index _batch_size(const BucketQueue* queue) noexcept nogil:
    """Return how many nodes to expand together.

    Every bucket but the last must be emptied, which large batches do quickest. In the last, taking
    the newest node each time *dives* straight for the goal. A bucket that gives far more nodes than
    those before is likely to be the last. If the dive outlasts the steps to the goal, it is not
    going straight, so its batches grow again.
    """
    cdef int64_t dived = queue.taken - 3 * queue.most_taken
    return MAX_BATCH if dived < 0 else <Index>min(1 + dived * queue.growth, <double>MAX_BATCH)


cdef inline double _ahead(const BucketQueue* queue, double f) noexcept nogil:
    """Return how many buckets an f is past the start of the current one."""
    return (f - queue.origin) * queue.scale - queue.current


cdef inline bint _advance(BucketQueue* queue) except -1 nogil:
    """Move on to the next bucket that holds anything, if there is one."""
    cdef size_t slot = queue.current & (RING - 1)
    cdef int64_t number = queue.current
    cdef uint64_t ahead
    cdef Entry entry
    queue.occupied[slot >> 6] &= ~bit_at(slot)
    queue.taken, queue.most_taken = 0, max(queue.taken, queue.most_taken)
    while number < queue.current + RING:
        ahead = queue.occupied[(number & (RING - 1)) >> 6] >> (number & 63)
        if ahead:
            queue.current = number + lowest_bit(ahead)
            break
        number = (number | 63) + 1
    else:
        if not queue.beyond.count:
            return False
        queue.origin, queue.current = queue.beyond.entries[1].f, 0
    while queue.beyond.count and _ahead(queue, queue.beyond.entries[1].f) < RING:
        entry = pop_entry(&queue.beyond)
        push_to_bucket(queue, entry.id, entry.f)
    return True
