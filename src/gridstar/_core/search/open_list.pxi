# The interface of an open list, and the list of those there are.
#
#     start(search, least_f)      Become empty.
#     push(search, edges, g, h, count)
#                                 Add the nodes of up to `MAX_BATCH` edges, unless past the bound.
#                                 One that is pushed again stays in twice.
#     pop(search, &batch)         Remove some nodes of about the least f, and return how many. It is
#                                 0 once none is left whose f may be within the workspace's bound.
#                                 They lie inside the list, so they last until the next push.
#     is_settled(search)          Return whether the goal that was just closed needs no more proof.

include "binary_heap.pxi"
include "bucket_queue.pxi"
include "dial_queue.pxi"

ctypedef fused OpenList:
    BinaryHeap
    BucketQueue
    DialQueue
