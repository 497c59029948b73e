# The drop-in `astar`. It has its own loop, since it reads live Python objects in a fixed order.
#
# With four moves and the Manhattan distance, a step keeps f or raises it by 2. So the open cells
# are a set for this f, popped in the order of (x, y), and a plain list for the next f.

cdef enum:
    # A cell's byte is 0 until it is read. Its low bits then give the side that its parent is on.
    SIDE = 3
    LATER = 4  # Waits at the next f, so a better parent may yet turn up.
    SETTLED = 8  # At this f or an earlier one, or a wall.

    # A pad that is large or worn by this many cells is freed, not kept for the next call.
    LARGE_PAD = 1 << 22
    WORN_PAD = 1 << 20


@cython.final
@cython.no_gc
cdef class Pad:
    """The scratch memory of one `astar` call, by key: `(x + 1) << shift | (y + 1)`."""

    cdef uint8_t[::1] states
    # The cells at this f. Each bit of a level says that a word of the level below is not 0.
    cdef uint64_t[::1] leaves, branches, roots
    cdef size_t lowest_root, queued
    cdef Numbers later, touched
    cdef Index wear

    def __cinit__(self, Index keys):
        self.states = zeros(keys, 1, "B")
        self.leaves = zeros((keys >> 6) + 1, 8, "Q")
        self.branches = zeros((keys >> 12) + 1, 8, "Q")
        self.roots = zeros((keys >> 18) + 1, 8, "Q")
        self.later, self.touched = Numbers(), Numbers()

    cdef inline void push(self, size_t key) noexcept:
        self.leaves[key >> 6] |= bit_at(key)
        self.branches[key >> 12] |= bit_at(key >> 6)
        self.roots[key >> 18] |= bit_at(key >> 12)
        self.lowest_root = min(self.lowest_root, key >> 18) if self.queued else key >> 18
        self.queued += 1

    cdef inline size_t pop(self) noexcept:
        """Remove and return the least key."""
        while not self.roots[self.lowest_root]:
            self.lowest_root += 1
        cdef size_t root = self.lowest_root
        cdef size_t branch = root << 6 | lowest_bit(self.roots[root])
        cdef size_t leaf = branch << 6 | lowest_bit(self.branches[branch])
        cdef size_t key = leaf << 6 | lowest_bit(self.leaves[leaf])
        self.leaves[leaf] &= self.leaves[leaf] - 1
        self.branches[branch] &= self.branches[branch] - (self.leaves[leaf] == 0)
        self.roots[root] &= self.roots[root] - (self.branches[branch] == 0)
        self.queued -= 1
        return key

    cdef void raise_f(self) noexcept:
        cdef size_t key
        while self.later.count:
            key = self.later.pop()
            if self.states[key] & LATER:
                self.states[key] ^= LATER | SETTLED
                self.push(key)

    cdef bint wipe(self) noexcept:
        """Undo what a search wrote. Return whether the pad is worth keeping."""
        cdef Index i, count = self.touched.count
        cdef uint8_t* states = &self.states[0]
        cdef uint32_t* touched = self.touched.items
        self.wear += count
        if (self.wear if self.states.shape[0] > LARGE_PAD else count) > WORN_PAD:
            return False
        for i in range(count):
            states[touched[i]] = 0
        while self.queued:
            self.pop()
        self.later.count = self.touched.count = 0
        return True


cdef struct Errand:
    Index width, height, goal_x, goal_y
    int shift


cdef list spare_pads = []


def astar(grid, start, goal, **options):
    """Return the shortest path of `(x, y)` cells by four moves, or None.

    A cell of `grid[y][x]` is open when it equals 0. The path is the one that the usual tutorial
    code finds, cell for cell. The grid is read afresh, and only where the search goes.
    """
    cdef Errand errand
    cdef Index x, y
    if options:
        return fallback_astar(grid, start, goal, **options)
    rows = measure(grid, &errand)
    cdef Matrix matrix = Matrix(rows) if type(rows) is memoryview else None
    start = as_near_cell(start, "start", &x, &y)
    goal = as_near_cell(goal, "goal", &errand.goal_x, &errand.goal_y)
    cdef bint hopeless = is_hopeless(rows, matrix, &errand)
    if x == errand.goal_x and y == errand.goal_y and start == goal:
        return [start]
    if hopeless or not (-1 <= x <= errand.width and -1 <= y <= errand.height):
        return None

    errand.shift = highest_bit(errand.height + 1) + 1
    cdef Pad pad = take_pad((errand.width + 2) << errand.shift)
    cdef size_t source = (x + 1) << errand.shift | (y + 1)
    path = None
    if follow_tutorial(pad, rows, matrix, errand, source):
        path = retrace(pad, &errand, source)
    if pad.wipe() and not spare_pads:
        spare_pads.append(pad)
    return path


cdef object measure(grid, Errand* errand):
    """Do what `as_rows` does, without a call to Python for the usual list of lists."""
    if PyList_CheckExact(grid) and len(<list>grid):
        first = row_at(grid, 0)
        if PyList_CheckExact(first):
            errand.width, errand.height = len(<list>first), len(<list>grid)
            if 0 < errand.width <= 1 << 14 and errand.height <= 1 << 14:
                return grid
    rows, errand.width, errand.height = as_rows(grid)
    return rows


cdef tuple as_near_cell(cell, str name, Index* x, Index* y):
    """Return `as_cell`, and give its coordinates, with any that is far off the map brought near."""
    cdef int overflow_x, overflow_y
    if not (type(cell) is tuple and len(<tuple>cell) == 2):
        cell = as_cell(cell, name)
    elif not (type((<tuple>cell)[0]) is int and type((<tuple>cell)[1]) is int):
        cell = as_cell(cell, name)
    x[0] = PyLong_AsLongAndOverflow((<tuple>cell)[0], &overflow_x)
    y[0] = PyLong_AsLongAndOverflow((<tuple>cell)[1], &overflow_y)
    if overflow_x or overflow_y:
        x[0] = y[0] = -2
    return cell


cdef bint is_hopeless(rows, Matrix matrix, const Errand* errand) except -1:
    cdef Index x = errand.goal_x, y = errand.goal_y
    if not (0 <= x < errand.width and 0 <= y < errand.height):
        return True
    if matrix is not None:
        return not matrix.is_zero(x, y)
    return known_item(rows, x, y) != <PyObject*>ZERO and goal_is_wall(rows, 0, cell_reader(rows, rows, 0), x, y)


cdef Pad take_pad(Index keys):
    """Take the spare pad away, since a cell's `__eq__` or another thread may call `astar` too."""
    cdef Pad pad = take_spare(spare_pads)
    return pad if pad is not None and pad.states.shape[0] >= keys else Pad(keys)


cdef bint follow_tutorial(Pad pad, rows, Matrix matrix, Errand errand, size_t source) except -1:
    """Search, and return whether the goal was reached."""
    cdef size_t column = <size_t>1 << errand.shift
    cdef size_t key, target = (errand.goal_x + 1) << errand.shift | (errand.goal_y + 1)
    cdef Index x, y
    cdef bint in_a_row, in_a_column
    pad.touched.append(source)
    pad.states[source] = SETTLED
    pad.push(source)
    while pad.queued:
        key = pad.pop()
        if key == target:
            return True
        x, y = (key >> errand.shift) - 1, (key & (column - 1)) - 1
        in_a_row, in_a_column = <size_t>y < <size_t>errand.height, <size_t>x < <size_t>errand.width
        if in_a_row and x + 1 < errand.width:
            look_at(pad, rows, matrix, key + column, x + 1, y, x < errand.goal_x, 0)
        if in_a_row and x > 0:
            look_at(pad, rows, matrix, key - column, x - 1, y, x > errand.goal_x, 1)
        if in_a_column and y + 1 < errand.height:
            look_at(pad, rows, matrix, key + 1, x, y + 1, y < errand.goal_y, 2)
        if in_a_column and y > 0:
            look_at(pad, rows, matrix, key - 1, x, y - 1, y > errand.goal_y, 3)
        if not pad.queued:
            pad.raise_f()
    return False


cdef inline int look_at(
    Pad pad, rows, Matrix matrix, size_t key, Index x, Index y, bint closer, int side
) except -1:
    cdef uint8_t state = pad.states[key]
    if state & (SETTLED if closer else SETTLED | LATER):
        return 0
    if not state:
        pad.touched.append(key)
        if not (row_cell_is_zero(rows, x, y) if matrix is None else matrix.is_zero(x, y)):
            pad.states[key] = SETTLED
            return 0
    if closer:
        pad.states[key] = SETTLED | side
        pad.push(key)
    else:
        pad.states[key] = LATER | side
        pad.later.append(key)
    return 0


cdef list retrace(Pad pad, const Errand* errand, size_t source):
    cdef Index column = <Index>1 << errand.shift
    cdef Index[4] back = [-column, column, -1, 1]
    cdef Index key = (errand.goal_x + 1) << errand.shift | (errand.goal_y + 1)
    cdef list path = []
    while True:
        path.append(new_cell((key >> errand.shift) - 1, (key & (column - 1)) - 1))
        if <size_t>key == source:
            path.reverse()
            return path
        key += back[pad.states[key] & SIDE]
