"""The drop-in `astar`. It has loops of its own, since it reads live Python objects."""

cimport cython
from cpython.list cimport PyList_CheckExact
from cpython.long cimport PyLong_AsLongAndOverflow
from cpython.object cimport PyObject

from gridstar._core.model.map.geometry cimport unpack_cell
from gridstar._core.support.common cimport Index

import math

from gridstar._model.input.rows import as_rows, check_passable
from gridstar._model.map.move_rules import astar_rules

include "../support/tuples.pxi"
include "../reading/memo.pxi"
include "../reading/cells.pxi"
include "scratch.pxi"
include "four_moves.pxi"
include "eight_moves.pxi"

cdef enum:
    MAX_KNOWN_OPTIONS = 64
    SURELY_ALLOWED_SIDE = 1 << 14  # The square of this is the most cells that `check_size` allows.
    FAR_OFF = -2  # A coordinate that is neither on the map nor beside it.

cdef object SQRT_2 = math.sqrt(2)
cdef dict known_options = {}


def astar(
    grid, start, goal, *, indexing="xy", passable=0, moves=4, corners="avoid", diagonal_cost=SQRT_2
):
    """Return a cheapest path with both ends, or None. The grid is read only where the search goes.

    With 4 moves, the path is the one that the usual tutorial code finds, cell for cell.

    Args:
        indexing: The point `(a, b)` is `grid[b][a]` with "xy", and `grid[a][b]` with "ij".
        passable: What is open: one value, a set of values, or a function of the value.
        moves: 4 or 8.
        corners: What a diagonal step needs of the two cells beside it: both open ("avoid"),
            one open ("cut") or nothing ("squeeze").
        diagonal_cost: What a diagonal step costs, from 1 to 2.
    """
    cdef bint transposed
    cdef DiagonalRules diagonals
    transposed, diagonals = checked_options((indexing, moves, corners, diagonal_cost))
    cdef Ends ends
    cdef Cells cells = cells_of(grid, read_rows(grid, &ends), passable)
    start = read_point(start, "start", &ends.x, &ends.y)
    goal = read_point(goal, "goal", &ends.goal_x, &ends.goal_y)
    if transposed:
        ends.width, ends.height = ends.height, ends.width
    cdef Ends by_row = swapped(ends) if transposed else ends

    cdef bint hopeless = goal_is_wall(cells, &by_row)  # First, since it also checks `passable`.
    if ends.x == ends.goal_x and ends.y == ends.goal_y and start == goal:
        return [start]
    if hopeless or not (-1 <= ends.x <= ends.width and -1 <= ends.y <= ends.height):
        return None
    if diagonals is None:
        return search_four_moves(cells, ends, transposed)
    return search_eight_moves(cells, by_row, diagonals, transposed)


cdef tuple checked_options(tuple options):
    """Return whether points are `(row, column)`, and the rules for eight moves or None.

    Checking takes longer than a short search, so the results are cached.
    """
    try:
        if type(options[3]) is not complex:  # 1+0j is no valid cost, but the cache takes it for 1.
            return known_options[options]
    except (KeyError, TypeError):
        pass
    transposed, rules = astar_rules(*options)
    checked = transposed, DiagonalRules(rules) if rules.moves == 8 else None
    if len(known_options) >= MAX_KNOWN_OPTIONS:
        known_options.clear()
    indexing = "ij" if transposed else "xy"
    known_options[indexing, rules.moves, rules.corners, rules.diagonal_cost] = checked
    return checked


cdef inline Ends swapped(Ends ends) noexcept:
    return Ends(ends.height, ends.width, ends.y, ends.x, ends.goal_y, ends.goal_x)


@cython.boundscheck(True)
cdef object read_rows(grid, Ends* ends):
    """Do what `as_rows` does, without a call to Python for the usual list of lists."""
    if PyList_CheckExact(grid) and len(<list>grid):
        first = grid[0]
        if PyList_CheckExact(first):
            ends.width, ends.height = len(<list>first), len(<list>grid)
            if 0 < ends.width <= SURELY_ALLOWED_SIDE and ends.height <= SURELY_ALLOWED_SIDE:
                return grid
    rows, ends.width, ends.height = as_rows(grid)
    return rows


cdef tuple read_point(point, str name, Index* x, Index* y):
    """Return a point as a tuple of ints, and set its coordinates as C integers."""
    cdef int overflow_x, overflow_y
    cdef tuple cell = unpack_cell(point, name)
    x[0] = PyLong_AsLongAndOverflow(cell[0], &overflow_x)
    y[0] = PyLong_AsLongAndOverflow(cell[1], &overflow_y)
    if overflow_x or overflow_y:
        x[0] = y[0] = FAR_OFF
    return cell


cdef bint goal_is_wall(Cells cells, const Ends* ends) except -1:
    """If it is, every cell may be one, so check that `passable` suits the map."""
    cdef Index x = ends.goal_x, y = ends.goal_y
    if not (0 <= x < ends.width and 0 <= y < ends.height):
        return True
    value = 0  # To `check_passable`, this stands for any number in an array.
    if cells.matrix is None and peek_at_cell(cells.rows, x, y) != <PyObject*>cells.open_value:
        try:
            value = cells.rows[<object>y][<object>x]
        except (IndexError, TypeError):
            return False  # A short row is an error only if the search gets there.
    if cells.is_open(x, y):
        return False
    if type(value) is not type(cells.passable):
        check_passable(cells.rows, cells.passable, value)
    return True
