"""Kinds of fault that users have reported in other path finders."""

import json

import pytest
from oracle import WALL, close
from twin import Twin

EIGHT = {"moves": 8}

# A drawing (digits are costs, rows end at a slash), its rules, the two ends and the right cost.
CASES = {
    "an estimate scaled by the local cost": ("1411/1441", {}, (0, 0), (3, 1), 7),
    "a Manhattan estimate": ("11111/1#11#/11111/11111", EIGHT, (0, 0), (4, 3), 3 + 2 * 2**0.5),
    "a diagonal priced as a straight step": ("14/15", EIGHT, (0, 0), (1, 1), 6),
    "costs cut to whole numbers": ("1h1/111", EIGHT, (0, 0), (2, 0), 2.5),
    "cell costs ignored": ("181/111", {}, (0, 0), (2, 0), 4),
    "a jump past a side door with four moves": ("1111111/####1##/1111111", {}, (0, 0), (1, 2), 9),
    "a jump that recurses": ("1" * 3000, EIGHT, (2999, 0), (0, 0), 2999),
    "a diagonal through a corner": ("11/#1/11", EIGHT, (0, 0), (0, 2), 4),
    "a map read transposed": ("1111/1##1", {}, (0, 1), (3, 1), 5),
    "neighbours beyond the side": ("11#1/11#1", EIGHT, (3, 0), (0, 1), None),
    "neighbours beyond the top": ("11/##/11", EIGHT, (0, 0), (0, 2), None),
    "a round trip when the start is the goal": ("55/55", EIGHT, (1, 1), (1, 1), 0),
    "a freeze when the goal is a wall": ("111/1#1/111", EIGHT, (0, 0), (1, 1), None),
}


def check_cost(twin, start, goal, cost):
    for path in twin.check_path(start, goal), twin.check_search(start, goal):
        assert path is None if cost is None else close(path.cost, cost)


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_the_fault_is_absent(gs, case):
    drawing, rules, *question = case
    costs = {"#": WALL, "h": 1.5} | {str(digit): digit for digit in range(1, 10)}
    rows = [[costs[letter] for letter in row] for row in drawing.split("/")]
    check_cost(Twin(gs, rows, **rules), *question)


def test_the_reported_inputs_give_the_right_costs(gs, shared):
    for case in json.loads((shared / "cases.json").read_text()):
        twin = Twin(gs, case["costs"], moves=case["moves"], corners=case["corners"])
        check_cost(twin, tuple(case["start"]), tuple(case["goal"]), case["cost"])
