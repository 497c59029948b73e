# A k-d tree of points, which finds the nearest of them and covers them with a few boxes.

from libc.stdlib cimport free

from gridstar._core.support.common cimport Index, reserve

cdef enum:
    MAX_DEPTH = 80  # Each level halves the longer side of a box, and no side is above 2**32.


cdef struct Box:
    double left, top, right, bottom


cdef struct Metric:
    double p, q  # The distance across `du` and `dv` is `max(du + p * dv, q * du + dv)`.


cdef struct Branch:
    Box box
    Index second  # The first child follows its parent. This is the other, or 0 in a leaf.


cdef struct KdTree:
    double* points  # The u and v of each in turn.
    Branch* branches
    Index count, point_capacity, branch_capacity


cdef inline double span(Metric metric, double du, double dv) noexcept nogil:
    return max(du + metric.p * dv, metric.q * du + dv)


cdef inline double gap(Metric metric, const Box* a, const Box* b) noexcept nogil:
    """Return the distance between the nearest points of two boxes."""
    cdef double du = max(max(a.left - b.right, b.left - a.right), 0.0)
    cdef double dv = max(max(a.top - b.bottom, b.top - a.bottom), 0.0)
    return span(metric, du, dv)


cdef inline Box empty_box() noexcept nogil:
    """It is finite, since a metric may multiply a distance by 0."""
    return Box(1e100, 1e100, -1e100, -1e100)


cdef inline Box union_of(Box a, Box b) noexcept nogil:
    return Box(
        min(a.left, b.left), min(a.top, b.top), max(a.right, b.right), max(a.bottom, b.bottom)
    )


cdef inline void free_tree(KdTree* tree) noexcept nogil:
    free(tree.points)
    free(tree.branches)


cdef inline int add_point(KdTree* tree, Box point) except -1 nogil:
    reserve(&tree.points, &tree.point_capacity, tree.count + 1, 2 * sizeof(double))
    tree.points[2 * tree.count], tree.points[2 * tree.count + 1] = point.left, point.top
    tree.count += 1
    return 0


cdef inline int build_tree(KdTree* tree) except -1 nogil:
    """Index the points that were added. There is at least one."""
    cdef Index[MAX_DEPTH] parents, stops  # Of the second halves that wait their turn.
    cdef Index branch = 0, first = 0, stop = tree.count, split, depth = 0
    reserve(&tree.branches, &tree.branch_capacity, 2 * tree.count, sizeof(Branch))
    while True:
        tree.branches[branch] = Branch(_bounds(tree.points, first, stop), 0)
        split = _partition(tree.points, &tree.branches[branch].box, first, stop)
        if split < stop:
            parents[depth], stops[depth] = branch, stop
            stop, depth = split, depth + 1
        elif depth:
            depth -= 1
            first, stop = stop, stops[depth]
            tree.branches[parents[depth]].second = branch + 1
        else:
            return 0
        branch += 1


cdef inline Box _bounds(const double* points, Index first, Index stop) noexcept nogil:
    cdef Box box = empty_box()
    cdef Index i
    for i in range(first, stop):
        box = union_of(box, Box(points[2 * i], points[2 * i + 1], points[2 * i], points[2 * i + 1]))
    return box


cdef inline Index _partition(
    double* points, const Box* box, Index first, Index stop
) noexcept nogil:
    """Move the points in the lower half of a box's longer side first, and return their end."""
    cdef int axis = box.right - box.left < box.bottom - box.top
    cdef double u, v, middle = (box.top + box.bottom if axis else box.left + box.right) / 2
    cdef Index i, split = first
    cdef bint lower
    for i in range(first, stop):
        u, v, lower = points[2 * i], points[2 * i + 1], points[2 * i + axis] <= middle
        points[2 * i], points[2 * i + 1] = points[2 * split], points[2 * split + 1]
        points[2 * split], points[2 * split + 1] = u, v
        split += lower
    return split


cdef inline double nearest(
    const KdTree* tree, Metric metric, const Box* box, double limit
) noexcept nogil:
    """Return the distance from a box to the nearest point, or a limit if that is less."""
    cdef Index[MAX_DEPTH] waiting
    cdef Index near, far, depth = 1
    cdef double distance
    waiting[0] = 0
    while depth:
        depth -= 1
        near = waiting[depth]
        distance, far = gap(metric, &tree.branches[near].box, box), tree.branches[near].second
        if distance >= limit:
            continue
        if not far:
            limit = distance
            continue
        near += 1
        if gap(metric, &tree.branches[far].box, box) < gap(metric, &tree.branches[near].box, box):
            near, far = far, near
        waiting[depth], waiting[depth + 1] = far, near
        depth += 2
    return limit


cdef inline Index cover(const KdTree* tree, Box* boxes, Index most) noexcept nogil:
    """Give at most so many boxes that hold all the points, and return their number."""
    cdef Index[MAX_DEPTH] branches
    cdef Index i, widest, count = 1
    branches[0], boxes[0] = 0, tree.branches[0].box
    while count < most:
        widest = 0
        for i in range(count):
            if _girth(&boxes[i]) > _girth(&boxes[widest]):
                widest = i
        if not tree.branches[branches[widest]].second:
            break
        branches[count] = tree.branches[branches[widest]].second
        branches[widest] += 1
        boxes[widest] = tree.branches[branches[widest]].box
        boxes[count] = tree.branches[branches[count]].box
        if _girth(&boxes[widest]) < 0:  # That half is empty.
            branches[widest], boxes[widest] = branches[count], boxes[count]
        elif _girth(&boxes[count]) >= 0:
            count += 1
    return count


cdef inline double _girth(const Box* box) noexcept nogil:
    return box.right - box.left + box.bottom - box.top
