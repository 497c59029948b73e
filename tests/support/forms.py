"""Each form in which a plan of 0 and 1 may be handed over."""

import ctypes
from array import array
from collections import UserList
from fractions import Fraction

import pytest


def numpy():
    return pytest.importorskip("numpy")


class ArrayLike:
    """Stands in for a tensor or a data frame, but offers nothing except `__array__`."""

    def __init__(self, rows):
        self._array = numpy().array(rows)

    def __array__(self, dtype=None, copy=None):
        return self._array


def translated(plan, floor, wall):
    return [[wall if value else floor for value in row] for row in plan]


def read_only(plan):
    cells = numpy().array(plan)
    cells.flags.writeable = False
    return cells


def unaligned(plan):
    records = numpy().zeros((len(plan), len(plan[0])), [("pad", "u1"), ("cell", "f8")])
    records["pad"], records["cell"] = 1, plan
    return records["cell"]


def c_array(plan):
    return (ctypes.c_int16 * len(plan[0]) * len(plan))(*map(tuple, plan))


def view(plan):
    return memoryview(b"".join(map(bytes, plan))).cast("B", (len(plan), len(plan[0])))


def typed(dtype):
    # Only the highest byte of a wall is set, so a reader that takes too few bytes sees none.
    def convert(plan):
        kind = numpy().dtype(dtype)
        wall = 1 << 8 * (kind.itemsize - 1) if kind.kind in "iu" else 0.5
        return numpy().array(translated(plan, -0.0, wall), kind)

    return convert


DTYPES = ["?", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8", "g", "O"]
DTYPES += [">i2", ">u4", ">i8", ">f2", ">f4", ">f8"]

FORMS = {
    "lists": lambda plan: translated(plan, 0, 1),
    "tuples": lambda plan: tuple(map(tuple, plan)),
    "bytearrays": lambda plan: list(map(bytearray, plan)),
    "bytes": lambda plan: list(map(bytes, plan)),
    "arrays": lambda plan: [array("f", row) for row in plan],
    "user lists": lambda plan: UserList(map(UserList, plan)),
    "mixed rows": lambda plan: [(list, tuple, bytearray)[y % 3](r) for y, r in enumerate(plan)],
    "bools": lambda plan: translated(plan, False, True),
    "floats": lambda plan: translated(plan, -0.0, float("nan")),
    "fractions": lambda plan: translated(plan, Fraction(0), Fraction(1, 2)),
    "huge walls": lambda plan: translated(plan, 0, 2**64),
    "negative walls": lambda plan: translated(plan, 0, -1),
    "None walls": lambda plan: translated(plan, 0, None),
    "object walls": lambda plan: translated(plan, 0, object()),
    "memoryview": view,
    "ctypes": c_array,
    "numpy rows": lambda plan: list(numpy().array(plan)),
    "numpy scalars": lambda plan: list(map(list, numpy().array(plan))),
    "numpy read-only": read_only,
    "numpy by column": lambda plan: numpy().asfortranarray(plan),
    "numpy strided": lambda plan: numpy().kron(plan, [[1, 0, 0], [0, 0, 0]])[::2, ::3],
    "numpy reversed": lambda plan: numpy().flip(numpy().flip(plan).copy()),
    "numpy unaligned": unaligned,
    **{f"numpy {dtype}": typed(dtype) for dtype in DTYPES},
}

each_form = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
