"""The drop-in `astar`. It has loops of its own, since it reads live Python objects."""

from cpython.list cimport PyList_CheckExact
from cpython.long cimport PyLong_AsLongAndOverflow
from cpython.object cimport PyObject

from gridstar._core.support.common cimport Index

import math

from gridstar._model.checks import as_cell
from gridstar._model.map.move_rules import astar_rules
from gridstar._model.input.rows import as_rows, check_passable

include "../support/tuples.pxi"
include "cells.pxi"
include "reading.pxi"
include "scratch.pxi"
include "four_moves.pxi"
include "eight_moves.pxi"

cdef enum:
    MAX_KNOWN_OPTIONS = 64
    SURELY_ALLOWED_SIDE = 1 << 14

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
    cdef bint transposed = False
    cdef DiagonalRules diagonals = None
    if not (indexing is "xy" and moves is 4 and corners is "avoid" and diagonal_cost is SQRT_2):
        transposed, diagonals = checked_options((indexing, moves, corners, diagonal_cost))
    cdef Ends ends
    cdef Cells cells = cells_of(grid, measure(grid, &ends), passable)
    start = as_near_cell(start, "start", &ends.x, &ends.y)
    goal = as_near_cell(goal, "goal", &ends.goal_x, &ends.goal_y)
    if transposed:
        ends.width, ends.height = ends.height, ends.width
    cdef Ends by_row = swapped(ends) if transposed else ends

    cdef bint hopeless = goal_is_wall(cells, &by_row)
    if ends.x == ends.goal_x and ends.y == ends.goal_y and start == goal:
        return [start]
    if hopeless or not (-1 <= ends.x <= ends.width and -1 <= ends.y <= ends.height):
        return None
    if diagonals is None:
        return search_four_moves(cells, ends, transposed)
    return search_eight_moves(cells, by_row, diagonals, transposed)


cdef tuple checked_options(tuple options):
    """Return whether points are `(row, column)`, and the rules for eight moves or None."""
    try:
        if type(options[1]) is int and type(options[3]) is not complex:  # Equal is not enough.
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


cdef object measure(grid, Ends* ends):
    """Do what `as_rows` does, without a call to Python for the usual list of lists."""
    if PyList_CheckExact(grid) and len(<list>grid):
        first = row_at(grid, 0)
        if PyList_CheckExact(first):
            ends.width, ends.height = len(<list>first), len(<list>grid)
            if 0 < ends.width <= SURELY_ALLOWED_SIDE and ends.height <= SURELY_ALLOWED_SIDE:
                return grid
    rows, ends.width, ends.height = as_rows(grid)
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


cdef bint goal_is_wall(Cells cells, const Ends* ends) except -1:
    cdef Index x = ends.goal_x, y = ends.goal_y
    if not (0 <= x < ends.width and 0 <= y < ends.height):
        return True
    if cells.values is not None:
        if cells.is_open(x, y):
            return False
        if not cells.zero_is_open:
            check_passable(cells.rows, cells.passable)
        return True
    if known_item(cells.rows, x, y) == <PyObject*>cells.open_value:
        return False
    try:
        value = cells.rows[<object>y][<object>x]
    except (IndexError, TypeError):
        return False  # An error only if the search gets there.
    if cells.value_is_open(value):
        return False
    if type(value) is not type(cells.passable):
        check_passable(cells.rows, cells.passable, value)
    return True
