# Copies a user's cells into a new board.

cdef enum:
    OPEN = 0
    SOLID = 3
    PRICE_SLOTS = 256


def read_walls(rows, Board board not None):
    """Open the cells whose value is 0, and return their number."""
    cdef Matrix matrix = Matrix(rows) if type(rows) is memoryview else None
    cdef Index x, y, width = board.width, wall_count = 0
    cdef uint8_t* walls
    for y in range(board.height):
        walls = &board.walls[(y + 1) * board.stride + 1]
        if matrix is not None:
            read_matrix_walls(matrix, y, walls, width)
        elif not read_list_of_bits(row_at(rows, y), walls, width):
            row = copy_of_row(rows, y, width)
            for x in range(width):
                walls[x] = OPEN if equals_zero(row[x]) else SOLID
        wall_count += count_walls(walls, width)
    return width * board.height - wall_count


cdef uint32_t count_walls(const uint8_t* walls, Index width) noexcept:
    cdef uint32_t count = 0
    cdef Index x
    for x in range(width):
        count += walls[x] & 1
    return count


cdef void read_matrix_walls(Matrix matrix, Index y, uint8_t* walls, Index width) noexcept:
    cdef const char* first = matrix.address(0, y)
    cdef Index x, step = matrix.view.strides[1], size = matrix.view.itemsize
    cdef uint64_t significant = matrix.significant
    if size == step == 1:  # The compiler turns this case into vector code.
        for x in range(width):
            walls[x] = SOLID * (first[x] != 0)
    else:
        for x in range(width):
            walls[x] = SOLID * (bits_at(first + x * step, size) & significant != 0)


cdef bint read_list_of_bits(row, uint8_t* walls, Index width) noexcept:
    """Read a list of 0 and 1 by address alone, with no branch. Return whether it was one."""
    cdef PyObject** items
    cdef PyObject* zero = <PyObject*>ZERO
    cdef PyObject* one = <PyObject*>ONE
    cdef Index x
    cdef bint plain = True
    if not PyList_CheckExact(row):
        return False
    with cython.critical_section(row):
        if PyList_GET_SIZE(row) < width:
            return False
        items = PySequence_Fast_ITEMS(row)
        for x in range(width):
            plain &= (items[x] == zero) | (items[x] == one)
            walls[x] = SOLID * (items[x] != zero)
    return plain


@cython.boundscheck(True)
cdef object row_at(rows, Index y):
    try:
        return rows[y]
    except IndexError:
        raise short_row_error(0, y) from None


cdef tuple copy_of_row(rows, Index y, Index width):
    """Return a copy, since comparing or pricing a cell runs code that may change the row."""
    cdef tuple row = tuple(row_at(rows, y))
    if len(row) < width:
        raise short_row_error(len(row), y)
    return row


@cython.final
cdef class Prices:
    """Remembers what `price` said, by a value's address or bits, so that few cells call Python."""

    cdef object price
    cdef uint64_t[PRICE_SLOTS] keys
    cdef double[PRICE_SLOTS] costs  # 0 in an empty slot.
    cdef list values  # Kept alive, so that their addresses stay theirs.
    cdef dict known

    def __cinit__(self, price):
        self.price, self.values, self.known = price, [None] * PRICE_SLOTS, {}

    cdef inline double recall(self, uint64_t key) noexcept:
        cdef Index slot = price_slot(key)
        return self.costs[slot] if self.keys[slot] == key else 0

    cdef double ask(self, uint64_t key, value, Index x, Index y) except -1:
        cdef Index slot = price_slot(key)
        # Equal values of these types are often separate objects.
        cdef bint by_value = type(value) is int or type(value) is float or type(value) is str
        cost = self.known.get(value) if by_value else None
        if cost is None:
            cost = self.price(value, x, y)
            if by_value:
                self.known[value] = cost
        self.keys[slot], self.costs[slot], self.values[slot] = key, cost, value
        return cost


cdef inline Index price_slot(uint64_t key) noexcept:
    return (key * 0x9E3779B97F4A7C15ULL) >> 56


cdef inline bint is_cost(double number) noexcept:
    return (0 < number <= 1e30) or number == INFINITY


def read_costs(rows, Board board not None, price, bint literal):
    """Fill `board.costs`."""
    cdef Matrix matrix = Matrix(rows) if type(rows) is memoryview else None
    cdef Prices prices = Prices(price)
    cdef Index y
    cdef double* costs
    for y in range(board.height):
        costs = &board.costs[(y + 1) * board.stride + 1]
        if matrix is None:
            row = copy_of_row(rows, y, board.width)
            read_row_costs(row, y, costs, board.width, prices, literal)
        else:
            read_matrix_costs(matrix, y, costs, board.width, prices, literal)


cdef int read_row_costs(
    tuple row, Index y, double* costs, Index width, Prices prices, bint literal
) except -1:
    cdef Index x
    cdef PyObject* value
    for x in range(width):
        value = PyTuple_GET_ITEM(row, x)
        if literal and PyFloat_CheckExact(<object>value):
            costs[x] = PyFloat_AS_DOUBLE(<object>value)
            if is_cost(costs[x]):
                continue
        costs[x] = prices.recall(<size_t>value) or prices.ask(<size_t>value, <object>value, x, y)
    return 0


cdef int read_matrix_costs(
    Matrix matrix, Index y, double* costs, Index width, Prices prices, bint literal
) except -1:
    cdef bint doubles = literal and matrix.format == "d", singles = literal and matrix.format == "f"
    cdef Index x
    cdef float single
    cdef uint64_t bits
    for x in range(width):
        if doubles:
            memcpy(&costs[x], matrix.address(x, y), sizeof(double))
        elif singles:
            memcpy(&single, matrix.address(x, y), sizeof(float))
            costs[x] = single
        if not ((doubles or singles) and is_cost(costs[x])):
            bits = matrix.bits(x, y)
            costs[x] = prices.recall(bits) or prices.ask(bits, matrix.value(x, y), x, y)
    return 0
