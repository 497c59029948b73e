"""Wrong input raises the same error on both back ends, names the culprit and changes nothing."""

import math
import pickle
import re
from itertools import product

import pytest
from conftest import BACKENDS, use_backend

# Each entry is a call, its error and a pattern for the message. `grid` is 4 wide and 2 high.
ASTAR = [
    ("astar([], A, B)", ValueError, "empty"),
    ("astar([[]], A, A)", ValueError, "empty"),
    ("astar(np.zeros((0, 3)), A, B)", ValueError, "empty"),
    ("astar([[0, 0], [0]], A, (1, 1))", ValueError, "row 1"),
    ("astar([[0, 0], bytearray(1)], A, (1, 1))", ValueError, "row 1"),
    ("astar(['..', '..'], A, B)", TypeError, "from_text"),
    ("astar([['0', '0']], A, B)", TypeError, "from_text"),
    ("astar(np.array([['0', '0']]), A, B)", TypeError, "from_text"),
    ("astar('..', A, B)", TypeError, "from_text"),
    ("astar([[..., ...]], A, B)", TypeError, "passable.*costs"),
    ("astar([['1', '1']], A, B, passable=1)", TypeError, "passable.*costs"),
    ("astar([[0, 0]], A, B, moves=6)", ValueError, "moves.*6"),
    ("astar([[0, 0]], A, B, moves='odd-r')", ValueError, "moves.*odd-r"),
    ("astar([[0, 0]], A, B, moves=[8])", ValueError, "moves"),
    ("astar([[0, 0]], A, B, corners='cutt')", ValueError, "corners.*cutt"),
    ("astar([[0, 0]], A, B, indexing='yx')", ValueError, "indexing.*yx"),
    ("astar([[0, 0]], A, B, diagonal_cost=3)", ValueError, "diagonal_cost.*3"),
    ("astar([[0, 0]], A, B, passable={0: 1})", TypeError, "passable"),
    ("astar([[0, 0]], A, B, move=8)", TypeError, "move"),
    ("astar(None, A, B)", TypeError, "grid.*None"),
    ("astar([0, 0], A, B)", TypeError, "grid"),
    ("astar([[0, 0], None], A, (1, 1))", TypeError, "row 1.*None"),
    ("astar(np.zeros((2, 2, 3)), A, B)", ValueError, "2-D"),
    ("astar([range(2**20 + 1)], A, B)", ValueError, "too large"),
]
CONSTRUCTION = [
    ("Grid([])", ValueError, "empty"),
    ("Grid([[], []])", ValueError, "empty"),
    ("Grid.from_text(' \\n ')", ValueError, "empty"),
    ("Grid([[0, 0], [0]])", ValueError, "row 1"),
    ("Grid([[0], [0, 0]])", ValueError, "row 1"),
    ("Grid.from_text('..\\n.')", ValueError, "row 1"),
    ("Grid([[0], 0])", TypeError, "row 1"),
    ("Grid(7)", TypeError, "grid.*7"),
    ("Grid([[[0, 0, 0]]])", ValueError, "2-D"),
    ("Grid(np.zeros((2, 2, 3)))", ValueError, "2-D"),
    ("Grid(np.zeros(4))", ValueError, "2-D"),
    ("Grid(['.#', '..'])", TypeError, "from_text"),
    ("Grid([['0', '1']])", TypeError, "from_text"),
    ("Grid.from_text(['..'])", TypeError, "text"),
    ("Grid.from_text('.?')", ValueError, r"'\?'.*\(1, 0\)"),
    ("Grid([[0, 0], [7, 0]], {0: 1})", ValueError, r"7.*\(0, 1\)"),
    ("Grid(np.array([[0, 0], [7, 0]]), {0: 1})", ValueError, r" 7,.*\(0, 1\)"),
    ("Grid([[0, 5]], {0: 1, 5: 0})", ValueError, r"\(1, 0\).*WALL"),
    ("Grid([[0]], lambda value: 'x')", TypeError, r"\(0, 0\).*'x'"),
    ("Grid([[0]], [1])", TypeError, "costs"),
    ("Grid.from_costs([[1, 0]])", ValueError, r"\(1, 0\).*WALL"),
    ("Grid.from_costs(np.array([[1, 0]]))", ValueError, r"\(1, 0\).*WALL"),
    ("Grid.from_costs([[1, '2']])", TypeError, r"\(1, 0\).*'2'"),
    ("Grid.from_costs([[1, 10**400]])", ValueError, r"\(1, 0\)"),
    *(
        (f"Grid.from_costs({form}([[1, 1], [{cost}, 1]]))", ValueError, r"\(0, 1\)")
        for form, cost in product(["list", "np.array"], ["-1", "nan", "-inf", "1.1e30"])
    ),
    ("Grid([range(2**20 + 1)])", ValueError, "too large"),
    ("Grid([range(2**20)] * 2**20)", ValueError, "too large"),
    ("Grid(np.broadcast_to(0, (2**14, 2**14 + 1)))", ValueError, "too large"),
    ("Grid([[...]])", TypeError, "passable.*costs"),
    ("Grid([[0]], {0: 1}, passable=0)", TypeError, "costs or passable"),
    ("Grid([[0]], move=8)", TypeError, "Grid.*move"),
    ("Grid.from_text('.', move=8)", TypeError, "move"),
    ("Grid.from_text('# #\\n# #')", ValueError, "spaces.*costs=.*remove"),
    ("Grid([[0]], indexing='yx')", ValueError, "indexing.*yx"),
    ("Grid([[0, 7]], {0: 1}, indexing='ij')", ValueError, r"7.*\(0, 1\)"),
    ("Grid.from_costs([[nan]])", ValueError, "nan.*WALL for a wall.*number"),
    ("Grid.from_costs([[0]])", ValueError, "WALL for a wall.*small cost"),
    ("Grid.from_walls(2, 0)", ValueError, "empty"),
    ("Grid.from_walls(2, 1.5)", ValueError, "height.*1.5"),
    ("Grid.from_walls(2, 2, [(2, 0)])", ValueError, "walls.*off the map"),
    ("Grid([[0]], moves=6)", ValueError, "moves.*6"),
    ("Grid([[0]], moves='hex')", ValueError, "moves.*hex"),
    ("Grid([[0]], corners='never')", ValueError, "corners.*never"),
    ("Grid([[0]], diagonal_cost=0.99)", ValueError, "diagonal_cost.*0.99"),
    ("Grid([[0]], diagonal_cost=2.01)", ValueError, "diagonal_cost.*2.01"),
    ("Grid([[0]], diagonal_cost=nan)", ValueError, "diagonal_cost.*nan"),
    ("Grid([[0]], cell_size=0)", ValueError, "cell_size.*0"),
    ("Grid([[0]], cell_size=(1, -2))", ValueError, "cell_size.*-2"),
    ("Grid([[0]], origin=(0, inf))", ValueError, "origin.*inf"),
    ("Grid([[0]], origin=3)", TypeError, "origin.*3"),
]
EDITS = [
    ("grid.set_cost(A, 0)", ValueError, r"\(0, 0\).*WALL"),
    ("grid.set_cost(A, -2)", ValueError, r"\(0, 0\).*-2"),
    ("grid.set_cost(A, nan)", ValueError, r"\(0, 0\).*nan"),
    ("grid.set_cost(A, 1e31)", ValueError, r"\(0, 0\).*1e\+31"),
    ("grid.set_cost(A, '2')", TypeError, "'2'"),
    ("grid.block([A, (4, 0)])", ValueError, "where.*off the map"),
    ("grid.block((2, 1, -1, 1))", ValueError, "where.*-1"),
    ("grid.block((0, 0, 1.5, 1))", ValueError, "where.*1.5"),
    ("grid.add_fence(A, (1, 1))", ValueError, "share a side"),
    ("grid.add_fence(A, (2, 0))", ValueError, "share a side"),
    ("grid.add_fence(A, A)", ValueError, "share a side"),
    ("grid.add_fence((3, 0), (0, 1))", ValueError, "share a side"),
    ("hexes.add_fence(A, (1, 1))", ValueError, "share a side"),
    ("grid.add_portal(A, A)", ValueError, r"\(0, 0\)"),
    ("grid.add_portal(A, B, -1)", ValueError, "cost.*-1"),
    ("grid.add_portal(A, B, nan)", ValueError, "cost.*nan"),
    ("grid.set_step_factor(A, (1, 1), 2)", ValueError, r"direction.*not \(1, 1\)"),
    ("hexes.set_step_factor(A, (2, 0), 2)", ValueError, r"direction.*not \(2, 0\)"),
    ("grid.set_step_factor(A, (0, 0), 2)", ValueError, r"direction.*not \(0, 0\)"),
    ("grid.set_step_factor(A, 'east', 2)", TypeError, "direction.*east"),
    ("grid.set_step_factor((4, 0), (1, 0), 2)", ValueError, "where.*off the map"),
    ("grid.set_step_factor(A, (1, 0), 0)", ValueError, "factor.*above 0.*not 0"),
    ("grid.set_step_factor(A, (1, 0), -1)", ValueError, "factor.*-1"),
    ("grid.set_step_factor(A, (1, 0), nan)", ValueError, "factor.*nan"),
    ("grid.set_step_factor(A, (1, 0), 1e31)", ValueError, r"factor.*1e\+31"),
    ("grid.set_step_factor(A, (1, 0), '2')", TypeError, "factor.*'2'"),
    ("grid.set_step_factor(A, (1, 0), {A: 2})", TypeError, "factor.*rows of numbers"),
    ("grid.set_step_factor(A, (1, 0), np.ones((4, 2)))", ValueError, r"factor.*\(4, 2\)"),
    ("grid.set_step_factor(None, (1, 0), [[2] * 4, [0] * 4])", ValueError, r"factor at \(0, 1\)"),
    ("grid.set_step_factor(None, (1, 0), -np.ones((2, 4)))", ValueError, "factor at.*-1"),
    ("grid.set_slopes(np.full((2, 4), nan))", ValueError, r"heights at \(0, 0\).*nan"),
    ("grid.set_slopes([[0] * 4, [0, 1, inf, 0]])", ValueError, r"heights at \(2, 1\).*inf"),
    ("grid.set_slopes([[0] * 4, [0, 1, -inf, 0]])", ValueError, r"heights at \(2, 1\).*-inf"),
    ("grid.set_slopes(np.zeros((4, 2)))", ValueError, r"heights.*\(2, 4\).*\(4, 2\)"),
    ("grid.set_slopes(np.zeros(8))", ValueError, r"heights.*\(8,\)"),
    ("grid.set_slopes([[0] * 4, [0]])", ValueError, "heights.*row 1"),
    ("grid.set_slopes(['0000', '0000'])", TypeError, "heights.*numbers"),
    ("grid.set_slopes(3)", TypeError, "heights.*3"),
    ("grid.set_slopes([[0] * 4] * 2, uphill=inf)", ValueError, "uphill.*inf"),
    ("grid.set_slopes([[0] * 4] * 2, max_drop=-1)", ValueError, "max_drop.*-1"),
    ("grid.set_slopes([[0, 0, 2, 2]] * 2, downhill=-1)", ValueError, r"\(2, 0\).*factor of -1"),
    ("grid.step_cost(A, (4, 0))", ValueError, "b.*off the map"),
]
QUERIES = [
    ("grid.path((1, 3), A)", ValueError, "swapping x and y"),
    ("grid.path((9, 9), A)", ValueError, "^(?!.*swap)"),
    ("grid.path(A, B, sise=2)", TypeError, "sise"),
    ("grid.path(A, B, size=0)", ValueError, "size.*0"),
    ("grid.path(A, B, size=1.5)", ValueError, "size.*1.5"),
    ("grid.path(A, B, within=-1)", ValueError, "within.*-1"),
    ("grid.path(A, B, max_cost=-1)", ValueError, "max_cost.*-1"),
    ("grid.path(A, B, max_cost=nan)", ValueError, "max_cost.*nan"),
    ("grid.path(A, B, turn_cost=-1)", ValueError, "turn_cost.*-1"),
    ("grid.path(A, B, turn_cost='1')", TypeError, "turn_cost.*'1'"),
    ("grid.path(A, B, avoid=(1, 1))", TypeError, "avoid.*1"),
    ("grid.path(A, B, avoid=3)", TypeError, "avoid.*3"),
    ("grid.path(A, B, extra_cost=[B])", TypeError, "extra_cost"),
    ("grid.path(A, B, extra_cost={B: -1})", ValueError, "extra_cost.*-1"),
    ("grid.path(A, B, extra_cost={A: 1, B: nan})", ValueError, "extra_cost.*nan"),
    ("grid.path(A)", TypeError, "Grid.path.*goal"),
    ("grid.block()", TypeError, "Grid.block.*where"),
    ("grid.path(A, (2**31, 0), partial=True)", ValueError, "goal.*off the map"),
    ("grid.paths([((9, 9), A)], partial=True)", ValueError, "start.*off the map"),
    ("grid.path_to_any(A, B)", TypeError, "goals"),
    ("grid.paths([(A, B)], workers=0)", ValueError, "workers.*0"),
    ("grid.paths([(A, B, A)])", ValueError, "pairs"),
    ("grid.reachable(A, None)", TypeError, "max_cost.*None"),
    ("grid.field(B)", TypeError, "goals"),
    ("grid.field({B: nan})", ValueError, "goals.*nan"),
    ("grid.field({B: -inf})", ValueError, "goals.*-inf"),
    ("grid.search(A, B).step(-1)", ValueError, "n .*-1"),
    ("grid.inflated(-1)", ValueError, "radius.*-1"),
    ("grid.to_cell((nan, 0))", ValueError, "point.*nan"),
    ("grid.to_world((0.5, 0))", ValueError, "cell.*0.5"),
    ("grid.is_open((0.5, 0))", ValueError, "cell.*0.5"),
    ("grid.distance(A, (0.5, 0))", ValueError, "b.*0.5"),
    ("grid.visible(A, -1)", ValueError, "radius.*-1"),
    ("grid.line_of_sight(A, B, radius=nan)", ValueError, "radius.*nan"),
    ("grid.smooth([A], radius='1')", TypeError, "radius.*'1'"),
    ("grid.smooth([A], extra_cost={A: -1})", ValueError, "extra_cost.*-1"),
    ("grid.chokepoints(A, B)", TypeError, "starts"),
    ("grid.route((nan, 0), B)", ValueError, "start.*nan"),
    ("grid.route((-0.1, 0), B)", ValueError, "start.*-0.1.*off the map"),
    ("grid.route(A, (4.5, 0))", ValueError, "goal.*4.5.*off the map"),
    ("grid.route(A, B, speed=2)", TypeError, "speed"),
    ("hexes.route(B, B, radius=0.6)", ValueError, "radius 0.6.*wider"),
    ("hexes.route(A, B, radius=0.6)", ValueError, "radius 0.6.*wider"),
    ("grid.set_costs([[2, 0]])", ValueError, r"\(1, 0\) is 0"),
    ("grid.set_costs([[2, 2], [2]])", ValueError, "ragged"),
    ("grid.set_costs([[2]], at=(0.5, 0))", ValueError, "at.*0.5"),
    ("grid.to_cell_many([(0, nan)])", ValueError, "point.*nan"),
    ("grid.to_cell_many(np.array([(0, nan)]))", ValueError, "points.*nan"),
    ("grid.to_cell_many(np.array([(0, 1e12)]))", ValueError, "point.*too far"),
    ("grid.to_cell_many(np.zeros((2, 3)))", ValueError, r"points.*\(2, 3\)"),
    ("grid.to_cell_many(np.array([('1', '2')]))", TypeError, "points.*numbers"),
    ("grid.to_world_many([(0.5, 0)])", ValueError, "cells.*0.5"),
    ("grid.field([A]).flee(-1)", ValueError, "factor.*-1"),
    ("grid.field([A]).flee(1e30)", ValueError, r"factor 1e\+30"),
    *(
        (f"hexes.{call}, size=2)", ValueError, "size.*2")
        for call in ["path(A, B", "paths([(A, B)]", "connected(A, B", "field([B]", "search(A, B"]
    ),
]

# Each place where a cell goes, and what the error calls it.
CELL_ARGUMENTS = {
    "grid.path({}, B)": "start",
    "grid.path(A, {})": "goal",
    "grid.path_to_any(A, [B, {}])": "goals",
    "grid.paths([(A, B), (A, {})])": "pairs",
    "grid.connected({}, B)": "start",
    "grid.reachable({}, 1)": "start",
    "grid.reachable(A, 1).path({})": "cell",
    "grid.field([{}])": "goals",
    "grid.field([A]).cost({})": "cell",
    "grid.field([A]).next({})": "cell",
    "grid.field([A]).path({})": "cell",
    "grid.field([A]).moves({})": "cell",
    "grid.field([A]).next_many([A, {}])": "cells",
    "grid.visible({}, 1)": "cell",
    "grid.chokepoints([A, {}], B)": "starts",
    "grid.chokepoints([A], {})": "goal",
    "grid.search(A, {})": "goal",
    "grid.search(A, B).scores({})": "cell",
    "grid.line_of_sight(A, {})": "b",
    "grid.smooth([A, {}])": "path",
    "grid.is_walkable([A, {}])": "path",
    "grid.render([{}])": "path",
    "grid.cost({})": "cell",
    "grid.neighbors({})": "cell",
    "grid.block({})": "where",
    "grid.unblock({})": "where",
    "grid.set_cost({}, 2)": "where",
    "grid.add_fence(A, {})": "b",
    "grid.add_portal({}, B)": "a",
}
# Those where a cell may be off the map.
ANYWHERE_ARGUMENTS = {
    "grid.path(A, {}, within=9)": "goal",
    "grid.path(A, B, avoid=[{}])": "avoid",
    "grid.path(A, B, stop_at=[{}])": "stop_at",
    "grid.path(A, B, pass_only=[{}])": "pass_only",
    "grid.path(A, B, extra_cost={{{}: 1}})": "extra_cost",
}
MALFORMED_CELLS = [
    ("(0.5, 0)", ValueError, r"\(0.5, 0\)"),
    ("(0, nan)", ValueError, "nan"),
    ("(inf, 0)", ValueError, "inf"),
    ("(0, 0, 0)", ValueError, r"\(0, 0, 0\)"),
    ("('0', '0')", TypeError, "'0'"),
    ("'00'", TypeError, "'00'"),
    ("None", TypeError, "None"),
]
OFF_MAP_CELLS = [
    (str(cell), ValueError, f"{cell[0]}.*off the map")
    for cell in [(4, 0), (0, 2), (-1, 0), (2**32, 0), (0, -(2**63)), (2**70, 0)]
]


def refusal(backend, call, error, pattern):
    """Make a call that must fail and leave the grid alone; return the message."""
    gs = use_backend(backend)
    names = {"astar": gs.astar, "Grid": gs.Grid, "nan": math.nan, "inf": math.inf}
    names |= {"A": (0, 0), "B": (1, 0), "hexes": gs.Grid([[0] * 4] * 2, moves="odd-r")}
    names["grid"] = gs.Grid([[0] * 4] * 2)
    if "np." in call:
        names["np"] = pytest.importorskip("numpy")

    before = pickle.dumps(names["grid"])
    with pytest.raises(error, match=pattern) as caught:
        eval(call, names)
    assert pickle.dumps(names["grid"]) == before
    names["grid"].block((1, 0))  # This would wait for ever if the call had kept a lock.
    assert names["grid"].path((0, 0), (2, 0)).cost == 4
    assert not re.search(
        r"\b(_[A-Z]\w+|Map|GridMap|Query|Engine|Geometry|World)\b", str(caught.value)
    )
    # From 3.13 on, Python adds a guess at a misspelt keyword, but only for functions in Python.
    return re.sub(r"(keyword argument '\w+')\. Did you mean .*", r"\1", str(caught.value))


def check_refused(call, error, pattern):
    assert len({refusal(backend, call, error, pattern) for backend in BACKENDS}) == 1


@pytest.mark.parametrize("case", ASTAR + CONSTRUCTION + EDITS + QUERIES, ids=lambda case: case[0])
def test_a_wrong_call_is_refused(case):
    check_refused(*case)


@pytest.mark.parametrize(("call", "name"), (CELL_ARGUMENTS | ANYWHERE_ARGUMENTS).items())
def test_a_grid_refuses_a_wrong_cell_by_name(call, name):
    for cell, error, pattern in MALFORMED_CELLS + OFF_MAP_CELLS * (call in CELL_ARGUMENTS):
        check_refused(call.format(cell), error, rf"\b{name}\b.*{pattern}")


@pytest.mark.parametrize(("cell", "error", "pattern"), MALFORMED_CELLS)
def test_astar_refuses_a_malformed_cell_by_name(cell, error, pattern):
    check_refused(f"astar([[0, 0]], {cell}, B)", error, f"start.*{pattern}")
    check_refused(f"astar([[0, 0]], A, {cell})", error, f"goal.*{pattern}")
