# The least, the greatest and the usual cost of the open cells.
#
# They come from a tree of summaries. So an edit costs what it changes, and the answer depends only
# on the map as it is.

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint8_t

from gridstar._core.map.geometry cimport Area, Lattice
from gridstar._core.support.common cimport Index, zeros

cdef enum:
    LEAF_CELLS = 64  # Consecutive indices. Every map's size is a multiple of it.
    FAN_OUT = 8
    MAX_LEVELS = 10
    MAX_CHEAP_CELLS = 24  # Each is a term in every estimate.


cdef struct CostRange:
    double least, most
    # The winner of Boyer and Moore's majority vote. At least `lead` of the open cells have it.
    double usual
    int32_t lead, open_cells


cdef struct CostTree:
    CostRange* ranges  # The leaves, then each level above them.
    Index[MAX_LEVELS + 1] starts
    int levels


cdef inline int init_cost_tree(CostTree* tree, const Lattice* lattice) except -1 nogil:
    cdef Index count = lattice.size // LEAF_CELLS
    tree.starts[0], tree.levels = 0, 0
    while True:
        tree.starts[tree.levels + 1] = tree.starts[tree.levels] + count
        tree.levels += 1
        if count == 1:
            break
        count = (count + FAN_OUT - 1) // FAN_OUT
    tree.ranges = <CostRange*>zeros(tree.starts[tree.levels], sizeof(CostRange))
    return 0


cdef inline CostRange one_cost(double cost) noexcept nogil:
    return CostRange(cost, cost, cost, 1, 1)


cdef inline CostRange whole_range(const CostTree* tree) noexcept nogil:
    cdef CostRange root = tree.ranges[tree.starts[tree.levels] - 1]
    return root if root.open_cells else one_cost(1)


cdef inline bint has_usual_cost(const CostRange* costs) noexcept nogil:
    return 2 * <Index>costs.lead > costs.open_cells


cdef inline void mend_cost_tree(
    CostTree* tree, const Lattice* lattice, const uint8_t* walls, const double* costs, Area area
) noexcept nogil:
    cdef Index y, at, first, last, child, done
    cdef int level, shift = 0
    cdef CostRange* below
    for level in range(tree.levels):
        done = 0
        for y in range(area.top, area.bottom):
            first = (y * lattice.stride + area.left) // LEAF_CELLS >> shift
            last = (y * lattice.stride + area.right - 1) // LEAF_CELLS >> shift
            for at in range(max(first, done), last + 1):
                if not level:
                    tree.ranges[at] = _leaf(walls, costs, at * LEAF_CELLS)
                    continue
                below = tree.ranges + tree.starts[level - 1]
                tree.ranges[tree.starts[level] + at] = below[at * FAN_OUT]
                for child in range(at * FAN_OUT + 1, _children_end(tree, level, at)):
                    _merge(&tree.ranges[tree.starts[level] + at], &below[child])
            done = last + 1
        shift += 3


cdef inline Index _children_end(const CostTree* tree, int level, Index at) noexcept nogil:
    return min((at + 1) * FAN_OUT, tree.starts[level] - tree.starts[level - 1])


cdef inline CostRange _leaf(const uint8_t* walls, const double* costs, Index first) noexcept nogil:
    """Its one candidate for the usual cost is that of its first open cell."""
    cdef CostRange leaf = CostRange(INFINITY, 0, 0, 0, 0)
    cdef Index i
    cdef double cost
    for i in range(first, first + LEAF_CELLS):
        cost = costs[i]
        if not walls[i]:
            leaf.least, leaf.most = min(leaf.least, cost), max(leaf.most, cost)
            leaf.usual = leaf.usual if leaf.open_cells else cost
            leaf.lead += 2 * (cost == leaf.usual) - 1
            leaf.open_cells += 1
    leaf.lead = max(leaf.lead, 0)
    return leaf


cdef inline void _merge(CostRange* total, const CostRange* part) noexcept nogil:
    if not total.open_cells:
        total[0] = part[0]
    elif part.open_cells:
        total.least, total.most = min(total.least, part.least), max(total.most, part.most)
        total.open_cells += part.open_cells
        if part.usual == total.usual:
            total.lead += part.lead
        elif part.lead > total.lead:
            total.usual, total.lead = part.usual, part.lead - total.lead
        else:
            total.lead -= part.lead


cdef struct CheapCells:
    Index count  # -1 if there are too many to list.
    Index[MAX_CHEAP_CELLS] cells


cdef inline void find_cheap_cells(
    const CostTree* tree, const uint8_t* walls, const double* costs, double usual, CheapCells* cheap
) noexcept nogil:
    """List the open cells that cost less than usual, by a depth-first walk of the tree."""
    cdef Index[MAX_LEVELS * FAN_OUT] waiting
    cdef int[MAX_LEVELS * FAN_OUT] levels
    cdef Index at, i, depth = 1
    cdef int level
    cdef const CostRange* summary
    waiting[0], levels[0] = 0, tree.levels - 1
    cheap.count = 0
    while depth:
        depth -= 1
        at, level = waiting[depth], levels[depth]
        summary = &tree.ranges[tree.starts[level] + at]
        if not summary.open_cells or summary.least >= usual:
            continue
        if level:
            for i in range(at * FAN_OUT, _children_end(tree, level, at)):
                waiting[depth], levels[depth] = i, level - 1
                depth += 1
            continue
        for i in range(at * LEAF_CELLS, (at + 1) * LEAF_CELLS):
            if costs[i] < usual and not walls[i]:
                if cheap.count == MAX_CHEAP_CELLS:
                    cheap.count = -1
                    return
                cheap.cells[cheap.count] = i
                cheap.count += 1
